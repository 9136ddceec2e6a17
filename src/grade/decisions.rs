//! What the marker's rows in `overrides.csv` mean for each student.

use super::assignment::{Assignment, Part};
use super::directory::Directory;
use super::fingerprint::Fingerprint;
use super::gathering::Gathered;
use super::gradebook::Gradebook;
use super::marks::{PartResult, StudentMark};
use super::overrides::{FilledRow, OpenRow, Overrides, RowOptions, as_typed};
use super::points::Points;
use super::reason::Reason;
use super::record::{Record, ScoreKey};
use super::roster::Student;
use super::runner::Runner;
use crate::system::words::series;
use anyhow::{Context, Result, bail, ensure};
use std::collections::{BTreeMap, HashMap, HashSet};

/// It ends the reason in a row that asks for a new score. So that row differs from the old one, even with the same score.
const VERSION_LABEL: &str = " [version ";

#[derive(Default)]
pub struct Decisions {
    by_student: HashMap<String, Decision>,
    pub notices: Vec<String>,
}

#[derive(Default)]
struct Decision {
    /// By the name of the part, or None for the whole.
    scores: HashMap<Option<String>, HandScore>,
    /// Those that were given for work which has changed since.
    outdated: BTreeMap<Option<String>, HandScore>,
    comments: Vec<String>,
    parts: HashMap<String, Part>,
    /// The parts that a row is about.
    touched: HashSet<String>,
    /// Whether a row could not be obeyed. The tool's own mark is then not what the marker wants either.
    is_faulty: bool,
}

struct HandScore {
    points: Points,
    comment: String,
    row_number: usize,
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
            let is_current = |key: ScoreKey| {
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
                work.is_same_as(seen)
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
            if let Err(error) = decision.take(&row, &names, assignment, is_current) {
                let student = &student.name;
                decisions.notices.push(format!(
                    "{place}: {error:#}. Until that is mended, {student} has no mark."
                ));
                decision.is_faulty = true;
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
        self.notices.extend(decision.outdated.values().map(|old| {
            format!(
                "{}, row {}: the work of {student} has changed since you gave it {}, so it is back in review. \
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
            .filter(|_| !decision.is_faulty)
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
            if decision.is_faulty {
                continue;
            }
            let row = |part: &str, reason| OpenRow {
                student: student.name.clone(),
                part: part.to_owned(),
                reason,
            };
            for (part, old) in &decision.outdated {
                let reason = format!(
                    "{}{VERSION_LABEL}{}]",
                    old.why_in_review(part.is_none()),
                    student.fingerprint
                );
                rows.push(row(part.as_deref().unwrap_or_default(), reason));
            }
            for part in student.parts.iter().filter(|part| part.score().is_none()) {
                if !decision.touched.contains(&part.name) {
                    rows.push(row(
                        &part.name,
                        part.reason().map(Reason::to_string).unwrap_or_default(),
                    ));
                }
            }
        }
        rows
    }
}

fn fingerprint_of(student: &Student) -> Fingerprint {
    Gathered::of(student)
        .map(|gathered| gathered.fingerprint())
        .unwrap_or_default()
}

impl Decision {
    /// `names` are the student's. `is_current` tells whether the work is still what a score was given for.
    fn take(
        &mut self,
        row: &FilledRow,
        names: &[&str],
        assignment: &Assignment,
        is_current: impl FnOnce(ScoreKey) -> bool,
    ) -> Result<()> {
        let is_meant =
            |part: &&Part| row.part.is_empty() || as_typed(&part.name) == as_typed(row.part);
        let parts: Vec<&Part> = assignment.parts.iter().filter(is_meant).collect();
        let part_names = || {
            series(
                assignment
                    .parts
                    .iter()
                    .map(|part| format!("\"{}\"", part.name)),
                "or",
            )
        };
        ensure!(
            !parts.is_empty(),
            "there is no part \"{}\": write {}, or nothing for the whole",
            row.part,
            part_names()
        );
        self.touched
            .extend(parts.iter().map(|part| part.name.clone()));
        let is_of_a_part = parts.len() < assignment.parts.len();
        if let Some(RowOptions {
            file,
            exec,
            settings,
            ..
        }) = RowOptions::read(row.options)?
        {
            let exec = exec.as_deref().map(Runner::of_exec).transpose()?;
            for &part in &parts {
                let own = self.parts.get(&part.name).unwrap_or(part);
                self.parts.insert(
                    part.name.clone(),
                    own.with_options(&settings, file.clone(), exec.clone())?,
                );
            }
        }
        if !row.score.is_empty() {
            let points = read_score(row.score, parts.iter().map(|part| part.points).sum())?;
            let score = HandScore {
                points,
                comment: row.comment.to_owned(),
                row_number: row.number,
            };
            let part = (parts.len() == 1).then(|| parts[0].name.clone());
            let version = row
                .reason
                .rfind(VERSION_LABEL)
                .map_or("", |start| &row.reason[start..]);
            let true_name = if is_of_a_part { &parts[0].name } else { "" };
            if !is_current(ScoreKey {
                students: names,
                part: [true_name, row.part],
                points,
                comment: row.comment,
                version,
            }) {
                // Its comment was about the old work too.
                self.outdated.insert(part, score);
                return Ok(());
            }
            if let Some(other) = self
                .scores
                .insert(part, score)
                .filter(|other| other.points != points)
            {
                bail!(
                    "row {} gives another score for the same work",
                    other.row_number
                );
            }
        }
        if !row.comment.is_empty() {
            let heading = if is_of_a_part {
                format!("{}: ", parts[0].name)
            } else {
                String::new()
            };
            self.comments.push(heading + row.comment);
        }
        Ok(())
    }

    /// What stands for a part, given what the tool `found`.
    fn result(&self, part: &str, found: PartResult) -> PartResult {
        let own = Some(part.to_owned());
        if self.is_faulty {
            PartResult::Unchecked {
                reason: Reason::FaultyOverride,
                command: None,
            }
        } else if let Some(score) = self.scores.get(&own) {
            PartResult::Marked {
                score: score.points,
                found: Box::new(found),
            }
        } else if let Some((name, old)) = self
            .outdated
            .get_key_value(&own)
            .or(self.outdated.get_key_value(&None))
        {
            PartResult::Changed {
                reason: old.why_in_review(name.is_none()),
                found: Box::new(found),
            }
        } else {
            found
        }
    }
}

fn read_score(text: &str, most: Points) -> Result<Points> {
    let points = Points::read(text)
        .with_context(|| format!("the score \"{text}\" is not a number of points"))?;
    ensure!(
        points <= most,
        "the score {points} is above the {most} points that there are"
    );
    if let Some(other) =
        Points::read_with_thousands(text).filter(|&other| other != points && other <= most)
    {
        bail!("the score \"{text}\" may be {points} or {other}: write it as one of those");
    }
    Ok(points)
}

impl HandScore {
    fn why_in_review(&self, is_for_all_parts: bool) -> Reason {
        Reason::WorkChanged {
            score: self.points,
            comment: self.comment.clone(),
            is_for_all_parts,
        }
    }
}
