//! The text of a student's work, kept for the marker's eyes.

use super::hand_in::HandIn;
use super::marks::PartResult;
use crate::check::Report;
use crate::system::words::clipped;

const MOST_FILES: usize = 6;
const MOST_LINES: u64 = 300;
const LONGEST_LINE: usize = 200;

pub struct Exhibit {
    pub name: String,
    pub first_line: u64,
    pub lines: Vec<String>,
    pub blamed: Vec<u64>,
    pub is_whole: bool,
}

impl Exhibit {
    /// Of a long text, the stretch around the line that is blamed.
    fn new(name: String, text: &str, blamed: Vec<u64>) -> Self {
        let total = text.lines().count() as u64;
        let skipped = blamed
            .first()
            .map_or(0, |line| line.saturating_sub(MOST_LINES / 2))
            .min(total.saturating_sub(MOST_LINES));
        let lines = text
            .lines()
            .skip(skipped as usize)
            .take(MOST_LINES as usize)
            .map(|line| clipped(line, LONGEST_LINE));
        Self {
            name,
            first_line: skipped + 1,
            lines: lines.collect(),
            blamed,
            is_whole: total <= MOST_LINES,
        }
    }

    /// What was judged, and for work in doubt all that might have been.
    pub fn all(result: &PartResult, files: &[HandIn]) -> Vec<Self> {
        let checked = result.checked();
        if let Some(checked) = checked
            && let Some(solver) = checked.report.solver()
        {
            let blamed = blamed_lines(&checked.report);
            let exhibit =
                |(section, first_line, text): (&crate::code::solver::Section, u64, &str)| {
                    let name = if section.is_main {
                        checked.file.clone()
                    } else {
                        section.file.display().to_string()
                    };
                    let own = blamed
                        .iter()
                        .filter_map(|line| (line + 1).checked_sub(first_line));
                    let own = own
                        .filter(|line| (1..=text.lines().count() as u64).contains(line))
                        .collect();
                    Self::new(
                        section
                            .cell
                            .map_or(name.clone(), |cell| format!("{name}, cell {cell}")),
                        text,
                        own,
                    )
                };
            return solver.source.sections().map(exhibit).collect();
        }
        let exhibit = |file: &HandIn| {
            let judged =
                checked.filter(|checked| checked.report.file == file.shown.display().to_string());
            let is_list = |report: &&Report| matches!(report.work, crate::check::Work::List(_));
            let blamed = judged
                .map(|checked| &*checked.report)
                .filter(is_list)
                .map(blamed_lines)
                .unwrap_or_default();
            (judged.is_some() || result.score().is_none())
                .then(|| Self::new(file.name.display().to_string(), &file.text(), blamed))
        };
        files
            .iter()
            .filter(|file| file.is_text())
            .filter_map(exhibit)
            .take(MOST_FILES)
            .collect()
    }
}

fn blamed_lines(report: &Report) -> Vec<u64> {
    let diagnosis = report.diagnosis();
    let place = diagnosis
        .and_then(|diagnosis| diagnosis.place)
        .or_else(|| report.problem()?.place);
    let repair = diagnosis
        .and_then(|diagnosis| diagnosis.repair.as_ref())
        .filter(|repair| repair.changes.len() > 1);
    let of_repair = repair
        .into_iter()
        .flat_map(|repair| &repair.changes)
        .map(|change| change.line);
    place
        .map(|place| place.line)
        .into_iter()
        .chain(of_repair)
        .collect()
}
