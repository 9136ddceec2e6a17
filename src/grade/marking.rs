//! From students' files to marks. A fault of the tool is never booked as the student's.

use super::assignment::{Assignment, Part, WayToRun};
use super::attempts::Attempts;
use super::choice::{Choice, choose, overshadowed, spare_solvers};
use super::decisions::Decisions;
use super::exhibit::Exhibit;
use super::gathering::Gathered;
use super::hand_in::{HandIn, HandInKind};
use super::marks::{self, Checked, PartMark, PartResult, StudentMark};
use super::roster::Student;
use super::working_copy;
use crate::check::{self, Extent, Report, Settings, Work};
use crate::code::solver::{Upload, Uploads};
use crate::puzzle::judge::{Outcome, Problem, ProblemKind, Verdict};
use crate::system::files;
use crate::system::process::{Cancel, Cancelled};
use anyhow::{Result, anyhow};
use rayon::prelude::*;
use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::time::Duration;

pub struct Marker<'a> {
    pub assignment: &'a Assignment,
    pub decisions: &'a Decisions,
    pub cancel: &'a Cancel,
    /// How long one try at one part may take in all, where the whole run is on a clock.
    pub time_per_try: Option<Duration>,
}

struct MarkingRun {
    mark: StudentMark,
    hit_the_clock: bool,
}

impl Marker<'_> {
    /// `jobs` of None uses every core. `on_done` is called once for each student.
    pub fn class(
        &self,
        students: &[Student],
        jobs: Option<usize>,
        on_done: impl Fn() + Sync,
    ) -> Result<Vec<StudentMark>> {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(jobs.unwrap_or(0))
            .build()?;
        let first_try = |student: &Student| self.try_once(student).inspect(|_| on_done());
        let tries: Result<Vec<MarkingRun>, Cancelled> =
            pool.install(|| students.par_iter().with_max_len(1).map(first_try).collect());
        students
            .iter()
            .zip(tries?)
            .map(|(student, first)| Ok(self.settle(student, first)?))
            .collect()
    }

    pub fn student(&self, student: &Student) -> Result<StudentMark, Cancelled> {
        self.settle(student, self.try_once(student)?)
    }

    /// Work that hit the clock may only have suffered from a busy machine, so it is tried once more.
    fn settle(&self, student: &Student, first: MarkingRun) -> Result<StudentMark, Cancelled> {
        let mark = if first.hit_the_clock {
            self.try_once(student)?.mark
        } else {
            first.mark
        };
        Ok(self.decisions.apply(mark))
    }

    fn try_once(&self, student: &Student) -> Result<MarkingRun, Cancelled> {
        let (gathered, hit_the_clock) = (Gathered::of(student), Cell::new(false));
        let mark_part = |part: &Part| {
            let part = self.decisions.part_for(&student.name, part);
            let files = gathered
                .as_ref()
                .map_or(&[][..], |gathered| &gathered.files);
            let result = match &gathered {
                Ok(_) => catch_unwind(AssertUnwindSafe(|| {
                    self.counted_result(student, files, part, &hit_the_clock)
                }))
                .unwrap_or_else(|_| unchecked(&anyhow!("hanoi itself failed on this work"), None)),
                Err(error) => unchecked(error, None),
            };
            self.cancel.check()?;
            Ok(PartMark {
                name: part.name.clone(),
                most: part.points,
                exhibits: Exhibit::all(&result, files),
                result,
            })
        };
        let mark = StudentMark {
            name: student.name.clone(),
            account: student.account.clone(),
            parts: self
                .assignment
                .parts
                .iter()
                .map(mark_part)
                .collect::<Result<_, Cancelled>>()?,
            total: None,
            comments: Vec::new(),
            fingerprint: gathered
                .as_ref()
                .map(Gathered::fingerprint)
                .unwrap_or_default(),
        };
        Ok(MarkingRun {
            mark,
            hit_the_clock: hit_the_clock.get(),
        })
    }

    /// The result of the attempt that counts.
    fn counted_result(
        &self,
        student: &Student,
        files: &[HandIn],
        part: &Part,
        hit_the_clock: &Cell<bool>,
    ) -> PartResult {
        let (rule, cancel) = (
            self.assignment.attempts,
            &self.cancel.within(self.time_per_try),
        );
        let are_together = rule == Attempts::Review || part.picked_file.is_some();
        let attempts = files
            .chunk_by(|a, b| are_together || a.attempt == b.attempt)
            .rev();
        let results = attempts
            .map(|files| self.result(student, files, part, cancel))
            .inspect(|result| {
                hit_the_clock.set(
                    hit_the_clock.get()
                        || result
                            .checked()
                            .is_some_and(|checked| checked.report.hit_the_clock),
                );
            });
        rule.pick(results, part.points)
            .unwrap_or_else(|| self.result(student, &[], part, cancel))
    }

    fn result(
        &self,
        student: &Student,
        files: &[HandIn],
        part: &Part,
        cancel: &Cancel,
    ) -> PartResult {
        let parts = &self.assignment.parts;
        let repeat = |file: &HandIn, settings: &Settings| {
            Some(
                [
                    vec![as_argument(&file.shown)],
                    settings.arguments(),
                    settings.sandbox.arguments(),
                ]
                .concat(),
            )
        };
        let (file, arguments, report) = match choose(part, parts, files) {
            Choice::Missing(reason) => return PartResult::Missing { reason },
            Choice::InDoubt(reason) => {
                return PartResult::Unchecked {
                    reason,
                    command: None,
                };
            }
            Choice::Code(file, WayToRun::AsSolver(language)) => {
                let all: Vec<Upload> = files
                    .iter()
                    .filter(|file| file.content != HandInKind::Unfollowed)
                    .map(HandIn::upload)
                    .collect();
                let mut report = check::check_solver(
                    language,
                    &Uploads::among(&file.upload(), &all),
                    &part.settings,
                    Extent::EveryCase,
                    cancel,
                    &|_| {},
                );
                if let Some(report) = report.as_mut().ok().filter(|report| !report.passed()) {
                    let spare = spare_solvers(file, part, parts, files);
                    report.remarks.extend(spare.map(|names| {
                        format!("Not judged, since no part asks for it by name: {names}.")
                    }));
                }
                (file, repeat(file, &part.settings), report)
            }
            Choice::List(file) => {
                let Some(settings) = part.list_settings() else {
                    let name = file.name.display();
                    let reason = format!(
                        "{name} is a list, and nobody stated its size: give --disks N, or list-disks in an assignment"
                    );
                    return PartResult::Unchecked {
                        reason,
                        command: None,
                    };
                };
                let check = |list| {
                    check::list::check(&file.path.display().to_string(), list, &settings, cancel)
                };
                (
                    file,
                    repeat(file, &settings),
                    files::open(&file.path).and_then(check),
                )
            }
            Choice::Code(file, WayToRun::By(runner)) => {
                let paths = self
                    .assignment
                    .file
                    .iter()
                    .chain(student.deliveries.iter().map(|delivery| &delivery.path))
                    .map(|path| as_argument(path));
                let arguments = std::iter::once("--assignment".to_owned())
                    .chain(paths)
                    .collect();
                let arguments = runner.is_from_the_assignment().then_some(arguments);
                (
                    file,
                    arguments,
                    working_copy::check(file, files, runner, &part.settings, cancel),
                )
            }
        };
        let command = arguments.and_then(|arguments: Vec<String>| {
            shlex::try_join(
                ["hanoi", "check"]
                    .into_iter()
                    .chain(arguments.iter().map(String::as_str)),
            )
            .ok()
        });
        let (command, shown) = (
            command.filter(|_| !file.is_typed),
            file.shown.display().to_string(),
        );
        let report = match report {
            Ok(report) => Box::new(Report {
                file: shown,
                ..report
            }),
            Err(error) if error.is::<Cancelled>() => return unchecked(&error, command),
            Err(error) => {
                let reason = format!("{error:#}").replace(&file.path.display().to_string(), &shown);
                return PartResult::Unchecked { reason, command };
            }
        };
        let deadline = self.assignment.deadline;
        let late_share =
            (deadline.is_missed_by(file.attempt.0) == Some(true)).then_some(deadline.late_share);
        let checked = Checked {
            file: file.name.display().to_string(),
            report,
            command,
            late_share,
        };
        let rivals = if part.picked_file.is_some() {
            &[]
        } else {
            files
        };
        match doubt(&checked.report, file, parts, rivals) {
            Some(doubt) => PartResult::Doubted {
                reason: format!("{}{doubt}", checked.file),
                checked,
            },
            None => {
                let score = marks::score(part, &checked.report).times(late_share.unwrap_or(1.0));
                PartResult::Graded { score, checked }
            }
        }
    }
}

fn unchecked(error: &anyhow::Error, command: Option<String>) -> PartResult {
    let is_overdue = error.is::<Cancelled>();
    let reason = if is_overdue {
        "checking took longer than the autograder allows".to_owned()
    } else {
        format!("{error:#}")
    };
    PartResult::Unchecked { reason, command }
}

/// Why a failure may not be the student's, worded to follow the file's name.
fn doubt(report: &Report, file: &HandIn, parts: &[Part], files: &[HandIn]) -> Option<String> {
    let unreadable = report
        .cases
        .iter()
        .find(|case| case.verdict == Verdict::Unreadable);
    if let Some(Problem { place, message, .. }) = unreadable.and_then(|case| case.problem.as_ref())
    {
        return Some(format!(
            "{}: {message}",
            place
                .map(|place| format!(", {}", report.locate(place)))
                .unwrap_or_default()
        ));
    }
    let Outcome { verdict, moves, .. } = report.outcome;
    let is_a_scrap =
        matches!(report.work, Work::List(_)) && verdict == Verdict::Unfinished && moves < 3;
    match report.work {
        _ if verdict.reaches_goal() => None,
        _ if file.is_typed && report.outcome.kind() == Some(ProblemKind::Syntax) => {
            Some(" has a syntax error, which the platform's form may have caused".to_owned())
        }
        _ if let Some(names) = overshadowed(file, parts, files, is_a_scrap) => Some(format!(
            " does not solve it, but the answer may be in {names}"
        )),
        Work::Solver(ref solver)
            if solver.reading.is_some() && report.cases.iter().all(fails_only_afterwards) =>
        {
            Some(format!(
                " finishes the tower, and then fails: {}",
                report.problem()?.message
            ))
        }
        _ => None,
    }
}

fn fails_only_afterwards(outcome: &Outcome) -> bool {
    outcome.kind() == Some(ProblemKind::Runtime)
        && outcome.puzzle.is_solved(&outcome.board)
        && outcome.moves > 0
}

fn as_argument(path: &Path) -> String {
    let text = path.display().to_string();
    if text.starts_with('-') {
        format!("./{text}")
    } else {
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grade::Standing;

    #[test]
    fn a_part_that_outlasts_the_autograder_is_up_for_review() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("moves.txt"), "A -> C").unwrap();
        let assignment = Assignment::of_options(
            Settings::from_arguments(&["--disks=1".to_owned()]).unwrap(),
            Default::default(),
        )
        .unwrap();
        let student = crate::grade::one_student(&[folder.path().to_owned()]).unwrap();
        let standing = |time_per_try| {
            Marker {
                assignment: &assignment,
                decisions: &Decisions::default(),
                cancel: &Cancel::default(),
                time_per_try,
            }
            .student(&student)
            .unwrap()
            .standing()
        };
        assert_eq!(
            [None, Some(Duration::ZERO)].map(standing),
            [Standing::Graded, Standing::Review]
        );
    }
}
