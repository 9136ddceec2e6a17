//! The text of a student's work, kept for the marker's eyes.

use super::hand_in::HandIn;
use crate::check::{Report, Work};
use crate::code::solver::Comments;
use crate::system::words::clipped;
use serde::{Deserialize, Serialize};

/// These keep the class page small.
const MOST_FILES: usize = 6;
const MOST_LINES: u64 = 300;
const LONGEST_LINE: usize = 200;

#[derive(Clone, Serialize, Deserialize)]
pub struct Exhibit {
    pub name: String,
    pub first_line: u64,
    pub lines: Vec<String>,
    pub blamed: Vec<u64>,
    pub is_whole: bool,
    /// None if it is no code.
    pub comments: Option<Comments>,
}

impl Exhibit {
    /// Of a long text, the stretch around the line that is blamed.
    pub fn new(name: String, text: &str, comments: Option<Comments>, blamed: Vec<u64>) -> Self {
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
            comments,
            is_whole: total <= MOST_LINES,
        }
    }

    /// Each file or cell of a solver. `file` is the student's name for the main one.
    pub fn of_solver(report: &Report, file: &str) -> Option<Vec<Self>> {
        let blamed = blamed_lines(report);
        let mut exhibits = Vec::new();
        let source = &report.solver()?.source;
        for (section, first_line, text) in source.sections() {
            let mut name = if section.is_main {
                file.to_owned()
            } else {
                section.file.display().to_string()
            };
            if let Some(cell) = section.cell {
                name += &format!(", cell {cell}");
            }
            let own_lines = first_line..first_line + text.lines().count() as u64;
            let own = blamed
                .iter()
                .filter(|&line| own_lines.contains(line))
                .map(|line| line + 1 - first_line);
            exhibits.push(Self::new(
                name,
                text,
                Some(source.dialect.comments),
                own.collect(),
            ));
        }
        Some(exhibits)
    }

    /// The file that was judged, and for work in review all that might have been.
    pub fn of_files(files: &[HandIn], report: Option<&Report>, is_in_review: bool) -> Vec<Self> {
        let exhibit = |file: &HandIn| {
            let own_report =
                report.filter(|report| report.file == file.shown.display().to_string());
            let blamed = match own_report {
                Some(report) if matches!(report.work, Work::List(_)) => blamed_lines(report),
                None if !is_in_review => return None,
                _ => Vec::new(),
            };
            Some(Self::new(
                file.name.display().to_string(),
                &file.text(),
                file.comments(),
                blamed,
            ))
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
    let mut lines = Vec::from_iter(place.map(|place| place.line));
    // A repair of one line is at the place of the diagnosis.
    if let Some(repair) = diagnosis.and_then(|diagnosis| diagnosis.repair.as_ref())
        && repair.changes.len() > 1
    {
        lines.extend(repair.changes.iter().map(|change| change.line));
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn of_a_long_text_the_lines_around_the_fault_are_shown() {
        let first_line = |blamed: Vec<u64>| {
            Exhibit::new(String::new(), &"x\n".repeat(1000), None, blamed).first_line
        };
        assert_eq!(
            [vec![], vec![500], vec![990]].map(first_line),
            [1, 351, 701]
        );
    }
}
