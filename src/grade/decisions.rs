//! The marker's rows in `overrides.csv`, given to their students and laid over the class's marks.

use super::assignment::{Assignment, Part};
use super::decision::{Decision, LastRow, VERSION_LABEL};
use super::directory::Directory;
use super::fingerprint::Fingerprint;
use super::gathering::Gathered;
use super::gradebook::Gradebook;
use super::marks::{PartResult, StudentMark};
use super::overrides::{OpenRow, Overrides, RowOptions};
use super::points::Points;
use super::reason::{Change, Reason};
use super::record::{Record, ScoreKey};
use super::roster::Student;
use std::collections::{BTreeMap, HashMap};

#[derive(Default)]
pub struct Decisions {
    by_student: HashMap<String, Decision>,
    pub notices: Vec<String>,
}

impl Decisions {
    /// A row may also call a student as their platform or its `gradebook` does.
    pub fn of(
        overrides: &Overrides,
        assignment: &Assignment,
        students: &[Student],
        gradebook: Option<&Gradebook>,
        record: &mut Record,
    ) -> Self {
        let (mut decisions, directory) = (Self::default(), Directory::new(students, gradebook));
        let mut fingerprints: HashMap<&str, Fingerprint> = HashMap::new();
        for row in overrides.rows() {
            let place = format!("{}, row {}", Overrides::FILE, row.number);
            let student = match directory.find(row.student) {
                Ok(student) => student,
                Err(error) => {
                    decisions.notices.push(format!("{place}: {error}"));
                    continue;
                }
            };
            let change_since = |key: ScoreKey, most: Points| {
                let work = *fingerprints
                    .entry(&student.name)
                    .or_insert_with(|| fingerprint_of(student));
                // With the record lost, a row that still asks for a new score shows that the work had changed.
                let is_asked_for = || {
                    overrides
                        .open_question(&student.name)
                        .is_some_and(|why| why.contains(VERSION_LABEL))
                };
                let seen = record.work_scored(&key).unwrap_or_else(|| {
                    if is_asked_for() {
                        Fingerprint::default()
                    } else {
                        work
                    }
                });
                record.remember(&key, if work.is_same_as(seen) { work } else { seen });
                let old_most = record.first_out_of(&key, most);
                if work.is_same_as(seen) {
                    (old_most != most).then_some(Change::Points(old_most))
                } else {
                    Some(Change::Work)
                }
            };
            let in_the_gradebook = gradebook
                .into_iter()
                .flat_map(|gradebook| gradebook.names_of(student));
            let names: Vec<&str> = [&student.name]
                .into_iter()
                .chain(in_the_gradebook)
                .map(String::as_str)
                .collect();
            let decision = decisions
                .by_student
                .entry(student.name.clone())
                .or_default();
            if let Err(error) = decision.take(&row, &names, assignment, change_since) {
                let student = &student.name;
                decisions.notices.push(format!(
                    "{place}: {error:#}. Until that is mended, {student} has no mark."
                ));
                decision.faults.insert(row.number, format!("{error:#}"));
            }
        }
        for student in students {
            decisions.note_outdated_scores(&student.name, assignment);
        }
        decisions
    }

    /// Obeys each option `--id`, and gives a notice for those that cannot be. This comes before all else, since it
    /// settles who is who.
    pub fn link_to_roster(
        overrides: &Overrides,
        students: &[Student],
        gradebook: &mut Gradebook,
    ) -> Vec<String> {
        let (directory, mut notices) = (Directory::new(students, None), Vec::new());
        for row in overrides.rows() {
            // A row that names nobody, or whose options cannot be read, is reported later.
            if let Ok(Some(RowOptions { id: Some(id), .. })) = RowOptions::read(row.options)
                && let Ok(student) = directory.find(row.student)
                && let Err(error) = gradebook.link(&student.name, &id)
            {
                notices.push(format!(
                    "{}, row {}: {error}, so --id was not used.",
                    Overrides::FILE,
                    row.number
                ));
            }
        }
        notices
    }

    fn note_outdated_scores(&mut self, student: &str, assignment: &Assignment) {
        let Some(decision) = self.by_student.get_mut(student) else {
            return;
        };
        let has_score = |part: Option<&String>| decision.scores.contains_key(&part.cloned());
        let has_all_scores = has_score(None)
            || assignment
                .parts
                .iter()
                .all(|part| has_score(Some(&part.name)));
        let is_superseded = |part: &Option<String>| has_all_scores || has_score(part.as_ref());
        decision.outdated.retain(|part, _| !is_superseded(part));
        self.notices
            .extend(decision.outdated.values().map(|(old, change)| {
                let what = match change {
                    Change::Work => format!("the work of {student} has changed since you gave it"),
                    Change::Points(_) => {
                        format!("the points have changed since you gave the work of {student}")
                    }
                };
                format!(
                    "{}, row {}: {what} {}, so it is back in review. \
                 Look at it again, and fill in its new row.",
                    Overrides::FILE,
                    old.row_number,
                    old.points
                )
            }));
    }

    pub fn is_empty(&self) -> bool {
        self.by_student.is_empty()
    }

    /// The row that an entry for this part would change. None is the whole of an assignment with several parts.
    pub fn last_row(&self, student: &str, part: Option<&str>) -> Option<&LastRow> {
        self.by_student
            .get(student)?
            .rows
            .get(&part.map(str::to_owned))
    }

    /// Those that an entry could change, in no order.
    pub fn comments(&self) -> impl Iterator<Item = &str> {
        let rows = self
            .by_student
            .values()
            .flat_map(|decision| decision.rows.values());
        rows.map(|row| row.entry.comment.as_str())
            .filter(|comment| !comment.is_empty())
    }

    /// By the number of the row.
    pub fn faults(&self, student: &str) -> BTreeMap<usize, String> {
        self.by_student
            .get(student)
            .map(|decision| decision.faults.clone())
            .unwrap_or_default()
    }

    pub fn runs_programs(&self) -> bool {
        self.by_student
            .values()
            .flat_map(|decision| decision.parts.values())
            .any(|part| !part.programs.is_empty())
    }

    pub fn part_for<'a>(&'a self, student: &str, part: &'a Part) -> &'a Part {
        self.by_student
            .get(student)
            .and_then(|decision| decision.parts.get(&part.name))
            .unwrap_or(part)
    }

    pub fn apply(&self, mut mark: StudentMark) -> StudentMark {
        let Some(decision) = self.by_student.get(&mark.name) else {
            return mark;
        };
        mark.total = decision
            .scores
            .get(&None)
            .filter(|_| decision.faults.is_empty())
            .map(|score| score.points);
        mark.comments.clone_from(&decision.comments);
        for part in &mut mark.parts {
            let placeholder = PartResult::Missing {
                reason: Reason::NothingHandedIn,
            };
            part.result =
                decision.result(&part.name, std::mem::replace(&mut part.result, placeholder));
        }
        mark
    }

    /// A row for each review that the marker has none for yet.
    pub fn open_rows(&self, students: &[StudentMark]) -> Vec<OpenRow> {
        let (mut rows, no_decision) = (Vec::new(), Decision::default());
        for student in students.iter().filter(|student| student.score().is_none()) {
            let decision = self.by_student.get(&student.name).unwrap_or(&no_decision);
            if !decision.faults.is_empty() {
                continue;
            }
            let row = |part: &str, reason| OpenRow {
                student: student.name.clone(),
                part: part.to_owned(),
                reason,
            };
            for (part, (old, change)) in &decision.outdated {
                let reason = with_version(
                    &old.why_in_review(*change, part.is_none()).to_string(),
                    student,
                    old.most,
                );
                rows.push(row(part.as_deref().unwrap_or_default(), reason));
            }
            for part in student.parts.iter().filter(|part| part.score().is_none()) {
                if !decision.touched.contains(&part.name) {
                    rows.push(row(
                        &part.name,
                        part.reason_and_suggestion().unwrap_or_default(),
                    ));
                }
            }
        }
        rows
    }
}

/// Makes a score in a row with this reason differ from any that was given for other work, or out of other points.
pub fn with_version(reason: &str, student: &StudentMark, most: Points) -> String {
    format!("{reason}{VERSION_LABEL}{}/{most}]", student.fingerprint)
}

pub fn fingerprint_of(student: &Student) -> Fingerprint {
    Gathered::of(student)
        .map(|gathered| gathered.fingerprint())
        .unwrap_or_default()
}
