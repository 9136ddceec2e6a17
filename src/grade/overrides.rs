//! The marker's own decisions. The cells of a row that they filled in are never changed.

use super::assignment::{Assignment, Part};
use super::gradebook::Gradebook;
use super::marks::{PartResult, StudentMark};
use super::points::Points;
use super::record::Record;
use super::roster::Student;
use super::runner::Runner;
use super::sheet::{Sheet, as_text};
use crate::arguments;
use crate::check::Settings;
use crate::words::{closest, series};
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use unicode_normalization::UnicodeNormalization;

const COLUMNS: [&str; 6] = ["student", "part", "score", "comment", "options", "reason"];
/// The columns that the tool fills in.
const OURS: [&str; 3] = ["student", "part", "reason"];

pub struct Overrides {
    /// With only the rows that were filled in.
    sheet: Sheet,
    /// Where each of those stood, counted as a spreadsheet does.
    numbers: Vec<usize>,
    as_read: Option<Sheet>,
}

#[derive(Default)]
pub struct Decisions {
    by_student: HashMap<String, Decision>,
    pub notices: Vec<String>,
}

#[derive(Default)]
struct Decision {
    /// By the name of the part, or None for the whole.
    scores: HashMap<Option<String>, Score>,
    comments: Vec<String>,
    parts: HashMap<String, Part>,
    /// The parts that a row is about.
    touched: HashSet<String>,
    /// Why a row could not be obeyed. The tool's own mark is then not what the marker wants either.
    fault: Option<String>,
}

struct Score {
    points: Points,
    /// What the row says, by which it is known again.
    row: String,
    number: usize,
}

#[derive(clap::Args)]
struct Options {
    #[arg(long)]
    file: Option<PathBuf>,
    #[arg(long)]
    exec: Option<String>,
    #[command(flatten)]
    settings: Settings,
}

/// A name as it comes back from a spreadsheet, which may drop the `'` that kept it text, or a number's leading zeros.
fn as_typed(name: &str) -> String {
    as_text(name.trim()).replace('\'', "").trim_start_matches('0').to_lowercase().nfc().collect()
}

impl Overrides {
    pub const FILE: &str = "overrides.csv";

    pub fn read(path: &Path) -> Result<Self> {
        let as_read = path.exists().then(|| Sheet::read(path)).transpose()?.filter(|sheet| !sheet.header.is_empty());
        let mut sheet = as_read.clone().unwrap_or_else(|| Sheet::new(COLUMNS));
        if let Some(missing) = ["student", "score"].iter().find(|title| sheet.column(title).is_none()) {
            let titles = COLUMNS.join(",");
            bail!(
                "{} has no column \"{missing}\", and was left as it is: its first row should be {titles}",
                path.display()
            );
        }
        let ours = OURS.map(|title| sheet.column(title));
        let is_filled = |(_, row): &(usize, Vec<String>)| {
            row.iter().enumerate().any(|(column, cell)| !ours.contains(&Some(column)) && !cell.trim().is_empty())
        };
        let numbers;
        (numbers, sheet.rows) = (2..).zip(std::mem::take(&mut sheet.rows)).filter(is_filled).unzip();
        Ok(Self { sheet, numbers, as_read })
    }

    fn push(sheet: &mut Sheet, cells: &[(&str, &str)]) {
        let cell = |title: &String| cells.iter().find(|(known, _)| title.trim().eq_ignore_ascii_case(known));
        sheet.rows.push(
            sheet.header.iter().map(|title| cell(title).map(|(_, text)| as_text(text)).unwrap_or_default()).collect(),
        );
    }

    pub fn names(&self, student: &str) -> bool {
        self.sheet.rows.iter().any(|row| as_typed(self.sheet.cell(row, "student")) == as_typed(student))
    }

    /// Takes over the marks that were typed into a `marks.csv` for work in review, and says whose they are.
    pub fn adopt(&mut self, marks: &Sheet) -> Vec<String> {
        let mut adopted = Vec::new();
        for row in marks.rows.iter().filter(|row| marks.cell(row, "status") == "review") {
            let (student, score) = (marks.cell(row, "student"), marks.cell(row, "score"));
            if !score.is_empty() && !self.names(student) {
                Self::push(
                    &mut self.sheet,
                    &[("student", student), ("score", score), ("reason", "typed into marks.csv")],
                );
                self.numbers.push(self.sheet.rows.len() + 1);
                adopted.push(student.to_owned());
            }
        }
        adopted
    }

    /// A row may also call a student as their platform or its `gradebook` does.
    pub fn decide(&self, assignment: &Assignment, students: &[Student], gradebook: Option<&Gradebook>) -> Decisions {
        let mut known: HashMap<String, BTreeSet<&str>> = HashMap::new();
        for student in students {
            let of_account = student.account.iter().flat_map(|account| account.id.iter().chain([&account.name]));
            let of_sheet = gradebook.into_iter().flat_map(|gradebook| gradebook.names_of(student));
            for name in of_account.chain(of_sheet).chain([&student.name]).filter(|name| !name.is_empty()) {
                known.entry(as_typed(name)).or_default().insert(&student.name);
            }
        }
        let mut decisions = Decisions::default();
        for (row, &number) in self.sheet.rows.iter().zip(&self.numbers) {
            let (name, place) = (self.sheet.cell(row, "student"), format!("{}, row {number}", Self::FILE));
            let alike = Vec::from_iter(known.get(&as_typed(name)).into_iter().flatten().copied());
            let Some(student) = alike.iter().find(|&&student| alike.len() == 1 || as_text(student) == as_text(name))
            else {
                let meant = closest(name, students.iter().map(|student| student.name.as_str()));
                let meant =
                    series(alike.iter().copied().chain(meant.filter(|_| alike.is_empty())).map(String::from), "or");
                let advice = if meant.is_empty() { meant } else { format!(" Did you mean {meant}?") };
                let who = if alike.is_empty() { "nobody" } else { "more than one student" };
                decisions.notices.push(format!(
                    "{place}: {who} in this class is called \"{name}\", so the row was not used.{advice}"
                ));
                continue;
            };
            let decision = decisions.by_student.entry((*student).to_owned()).or_default();
            if let Err(error) = decision.take(|title| self.sheet.cell(row, title), number, assignment) {
                decisions.notices.push(format!("{place}: {error:#}. Until that is mended, {student} has no mark."));
                decision.fault = Some(format!("the marker's row in {} needs mending", Self::FILE));
                decision.touched.extend(assignment.parts.iter().map(|part| part.name.clone()));
            }
        }
        decisions
    }

    /// The file with a row for each review that has none, unless it is so already.
    pub fn renewed(&self, students: &[StudentMark], decisions: &Decisions) -> Result<Option<String>> {
        let mut sheet = self.sheet.clone();
        for student in students.iter().filter(|student| student.score().is_none()) {
            let decision = decisions.by_student.get(&student.name);
            for part in student.parts.iter().filter(|part| part.score().is_none()) {
                if decision.is_none_or(|decision| !decision.touched.contains(&part.name)) {
                    let reason = part.reason().unwrap_or_default();
                    Self::push(&mut sheet, &[("student", &student.name), ("part", &part.name), ("reason", reason)]);
                }
            }
        }
        // The marker's rows stay where they are, unless a row of ours has to come or go.
        let sorted = |sheet: &Sheet| sheet.rows.iter().cloned().collect::<BTreeSet<Vec<String>>>();
        self.as_read
            .as_ref()
            .is_none_or(|old| sorted(old) != sorted(&sheet))
            .then(|| sheet.for_a_spreadsheet())
            .transpose()
    }
}

impl Decision {
    fn take<'a>(&mut self, cell: impl Fn(&str) -> &'a str, number: usize, assignment: &Assignment) -> Result<()> {
        let (named, score, comment) = (cell("part"), cell("score"), cell("comment"));
        let is_meant = |part: &&Part| named.is_empty() || as_typed(&part.name) == as_typed(named);
        let parts: Vec<&Part> = assignment.parts.iter().filter(is_meant).collect();
        let names = || series(assignment.parts.iter().map(|part| format!("\"{}\"", part.name)), "or");
        ensure!(!parts.is_empty(), "there is no part \"{named}\": write {}, or nothing for the whole", names());
        self.touched.extend(parts.iter().map(|part| part.name.clone()));
        if !score.is_empty() {
            let points =
                Points::read(score).with_context(|| format!("the score \"{score}\" is not a number of points"))?;
            let most: Points = parts.iter().map(|part| part.points).sum();
            ensure!(points <= most, "the score {points} is above the {most} points that there are");
            let (part, row) =
                ((parts.len() == 1).then(|| parts[0].name.clone()), format!("{named} {points} {comment}"));
            let other = self.scores.insert(part, Score { points, row, number }).filter(|other| other.points != points);
            other.map_or(Ok(()), |other| Err(anyhow!("row {} gives another score for the same work", other.number)))?;
        }
        if !comment.is_empty() {
            let is_of_a_part = parts.len() < assignment.parts.len();
            self.comments.push(if is_of_a_part { format!("{}: {comment}", parts[0].name) } else { comment.to_owned() });
        }
        if let Some(Options { file, exec, settings }) = read_options(cell("options"))? {
            let exec = exec.as_deref().map(Runner::of_exec).transpose()?;
            for part in parts {
                let own =
                    self.parts.get(&part.name).unwrap_or(part).with_options(&settings, file.clone(), exec.clone())?;
                self.parts.insert(part.name.clone(), own);
            }
        }
        Ok(())
    }
}

/// A spreadsheet takes a cell that starts with `-` for a formula, and turns `--` into a dash, so the first may be left out.
fn read_options(cell: &str) -> Result<Option<Options>> {
    let text = cell
        .trim_start_matches(['\'', '=', '-', '–', '—'])
        .replace(" –", " --")
        .replace(" —", " --")
        .replace(['“', '”'], "\"");
    if text.is_empty() {
        return Ok(None);
    }
    let words = match text.strip_prefix("file ").filter(|name| !name.contains(" --") && !name.starts_with(['"', '\'']))
    {
        // It is pasted from the reason, spaces and all.
        Some(name) => vec![format!("--file={}", name.trim())],
        None => shlex::split(&format!("--{text}")).context("a quote in the options is not closed")?,
    };
    let options: Options =
        arguments::parse(words).map_err(|reason| anyhow!("the options cannot be read ({reason})"))?;
    ensure!(
        options.settings.sandbox == Settings::default().sandbox,
        "--unconfined and --allow are for the command line only"
    );
    Ok(Some(options))
}

impl Decisions {
    pub fn is_empty(&self) -> bool {
        self.by_student.is_empty()
    }

    pub fn runs_programs(&self) -> bool {
        self.by_student.values().flat_map(|decision| decision.parts.values()).any(|part| !part.programs.is_empty())
    }

    pub fn part_for<'a>(&'a self, student: &str, part: &'a Part) -> &'a Part {
        self.by_student.get(student).and_then(|decision| decision.parts.get(&part.name)).unwrap_or(part)
    }

    pub fn apply(&self, mut mark: StudentMark) -> StudentMark {
        let Some(decision) = self.by_student.get(&mark.name) else { return mark };
        let score = |part: Option<String>| decision.scores.get(&part).map(|score| score.points);
        (mark.total, mark.comments) = (score(None).filter(|_| decision.fault.is_none()), decision.comments.clone());
        for part in &mut mark.parts {
            let held = PartResult::Unchecked { reason: decision.fault.clone().unwrap_or_default(), command: None };
            if decision.fault.is_some() {
                part.result = held;
            } else if let Some(score) = score(Some(part.name.clone())) {
                part.result = PartResult::Marked { score, found: Box::new(std::mem::replace(&mut part.result, held)) };
            }
        }
        mark
    }

    /// On scores that were given for work which has changed since.
    pub fn stale(&self, students: &[StudentMark], record: &mut Record) -> Vec<String> {
        let mut stale = Vec::new();
        for student in students {
            for score in self.by_student.get(&student.name).into_iter().flat_map(|decision| decision.scores.values()) {
                if !record.is_still_true(format!("{} {}", student.name, score.row), student) {
                    stale.push((score.number, format!(
                        "{}, row {}: the work of {} has changed since you gave it {}. That score still counts: look again, and change the score or the comment.",
                        Overrides::FILE, score.number, student.name, score.points
                    )));
                }
            }
        }
        stale.sort();
        stale.into_iter().map(|(_, notice)| notice).collect()
    }
}
