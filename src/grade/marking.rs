//! From students' files to marks. A fault of the tool is never booked as the student's.

use super::assignment::{Assignment, Part, WayToRun};
use super::attempts::Attempts;
use super::checking::{check_code, solves_the_puzzle};
use super::choice::{Choice, choose, spare_solvers};
use super::decisions::Decisions;
use super::doubt::{doubt, doubt_untested_calls, unmended};
use super::exhibit::Exhibit;
use super::formula;
use super::gathering::Gathered;
use super::hand_in::HandIn;
use super::inputs::{Digest, Inputs};
use super::lessons;
use super::marks::{Checked, PartMark, PartResult, StudentMark};
use super::reason::Reason;
use super::results::Results;
use super::roster::Student;
use super::work_file::WorkFile;
use crate::check::{self, Remark, Report, Settings, Work};
use crate::system::files;
use crate::system::process::{Cancel, Cancelled};
use anyhow::Result;
use rayon::prelude::*;
use std::cell::Cell;
use std::collections::HashSet;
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
    /// What its parts depend on. None if they were not worked out in this run, or if the files could not be read.
    inputs: Option<Digest>,
}

/// What an earlier run found, and how to tell whether that still holds.
type Earlier<'a> = Option<(&'a Results, &'a Inputs)>;

impl Marker<'_> {
    /// Checks only those whose `results` are out of date, and renews these. `jobs` of None uses every core. `on_done`
    /// is called once for each student.
    pub fn class(
        &self,
        students: &[Student],
        results: &mut Results,
        inputs: &Inputs,
        jobs: Option<usize>,
        on_done: impl Fn() + Sync,
    ) -> Result<Vec<StudentMark>> {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(jobs.unwrap_or(0))
            .build()?;
        let first_try = |student: &Student| {
            self.try_once(student, Some((results, inputs)))
                .inspect(|_| on_done())
        };
        let tries: Result<Vec<MarkingRun>, Cancelled> =
            pool.install(|| students.par_iter().with_max_len(1).map(first_try).collect());
        let mut marks = Vec::new();
        for (student, first) in students.iter().zip(tries?) {
            let run = self.retry_if_slow(student, first, Some((results, inputs)))?;
            if let Some(inputs) = run.inputs {
                results.keep(&student.name, inputs, &run.mark.parts, run.hit_the_clock);
            }
            marks.push(run.mark);
        }
        let names: HashSet<&str> = students
            .iter()
            .map(|student| student.name.as_str())
            .collect();
        results.keep_only(|name| names.contains(name));
        doubt_untested_calls(&self.assignment.parts, &mut marks);
        Ok(marks
            .into_iter()
            .map(|mark| self.decisions.apply(mark))
            .collect())
    }

    pub fn student(&self, student: &Student) -> Result<StudentMark, Cancelled> {
        let run = self.retry_if_slow(student, self.try_once(student, None)?, None)?;
        Ok(self.decisions.apply(run.mark))
    }

    /// Work that hit the clock may only have suffered from a busy machine, so it is tried once more.
    fn retry_if_slow(
        &self,
        student: &Student,
        first: MarkingRun,
        earlier: Earlier,
    ) -> Result<MarkingRun, Cancelled> {
        if first.hit_the_clock {
            self.try_once(student, earlier)
        } else {
            Ok(first)
        }
    }

    fn try_once(&self, student: &Student, earlier: Earlier) -> Result<MarkingRun, Cancelled> {
        let (gathered, hit_the_clock) = (Gathered::of(student), Cell::new(false));
        let files = gathered
            .as_ref()
            .map_or(&[][..], |gathered| &gathered.files);
        let own_part = |part| self.decisions.part_for(&student.name, part);
        let parts = Vec::from_iter(self.assignment.parts.iter().map(own_part));
        let (known, inputs) = match earlier {
            Some((results, inputs)) if gathered.is_ok() => {
                let inputs = inputs.of_student(student, files, &parts);
                (results.of_student(&student.name, inputs), Some(inputs))
            }
            _ => (None, None),
        };
        let mark_part = |part: &Part| {
            let result = match &gathered {
                Ok(_) => catch_unwind(AssertUnwindSafe(|| {
                    self.counted_result(student, files, part, &hit_the_clock)
                }))
                .unwrap_or_else(|_| PartResult::Unchecked {
                    reason: Reason::ToolFailed,
                    command: None,
                }),
                Err(error) => unchecked(error, None),
            };
            self.cancel.check()?;
            Ok(PartMark {
                name: part.name.clone(),
                most: part.points,
                exhibits: exhibits(&result, files),
                result,
            })
        };
        let mark = StudentMark {
            name: student.name.clone(),
            full_name: student.full_name.clone(),
            account: student.account.clone(),
            parts: match known {
                Some(parts) => parts.to_vec(),
                None => parts
                    .into_iter()
                    .map(mark_part)
                    .collect::<Result<_, Cancelled>>()?,
            },
            fingerprint: gathered
                .as_ref()
                .map(Gathered::fingerprint)
                .unwrap_or_default(),
            files: WorkFile::all(files),
            ..StudentMark::default()
        };
        Ok(MarkingRun {
            mark,
            hit_the_clock: hit_the_clock.get(),
            inputs: inputs.filter(|_| known.is_none()),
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
            .map(|files| self.result(student, files, part, cancel, hit_the_clock))
            .inspect(|result| {
                hit_the_clock.set(
                    hit_the_clock.get()
                        || result
                            .checked()
                            .is_some_and(|checked| checked.report.hit_the_clock),
                );
            });
        rule.pick(results, part.points)
            .unwrap_or_else(|| self.result(student, &[], part, cancel, hit_the_clock))
    }

    fn result(
        &self,
        student: &Student,
        files: &[HandIn],
        part: &Part,
        cancel: &Cancel,
        hit_the_clock: &Cell<bool>,
    ) -> PartResult {
        if !part.lessons.is_empty() && !student.deliveries.is_empty() {
            let marked =
                lessons::mark(part, files, self.assignment.deadline, cancel, hit_the_clock);
            return marked.unwrap_or_else(|error| unchecked(&error, None));
        }
        let parts = &self.assignment.parts;
        let is_replaced = |file: &HandIn| file.upload().is_replaced_by(&part.exercise.provided);
        let (replaced, mut files): (Vec<HandIn>, Vec<HandIn>) =
            files.iter().cloned().partition(is_replaced);
        if parts.iter().any(|other| !other.lessons.is_empty()) {
            files.retain(|file| lessons::may_answer(part, file));
        }
        if files.len() > 1 {
            files.retain(|file| !self.assignment.is_a_model(&file.path));
        }
        let files = &files;
        let mut is_only_off_task = false;
        let (file, arguments, report) = match choose(part, parts, files) {
            // The answer may have been written into it.
            Choice::Missing(_) if !replaced.is_empty() => {
                let reason = Reason::OnlyProvided(replaced[0].name.display().to_string());
                return PartResult::Unchecked {
                    reason,
                    command: None,
                };
            }
            Choice::Missing(_) if student.deliveries.is_empty() => {
                return PartResult::Missing {
                    reason: Reason::NoHandInMatches,
                };
            }
            Choice::Missing(reason) => return PartResult::Missing { reason },
            Choice::InDoubt(reason) => {
                return PartResult::Unchecked {
                    reason,
                    command: None,
                };
            }
            Choice::Code(file, way) => {
                let Some(settings) = part.settings_for(way.medium(&file.ending())) else {
                    let reason = Reason::NotAsStated(file.name.display().to_string());
                    return PartResult::Unchecked {
                        reason,
                        command: None,
                    };
                };
                let arguments = match way {
                    WayToRun::By(runner) if !runner.is_from_the_assignment() => None,
                    WayToRun::AsSolver(_) if settings.specification.is_none() => {
                        Some(arguments_for(file, &settings))
                    }
                    _ => Some(self.arguments_for_all_parts(student)),
                };
                let mut report = check_code(file, files, way, &settings, cancel);
                if let (Ok(report), WayToRun::AsSolver(_)) = (&mut report, way)
                    && !report.passed()
                {
                    report
                        .remarks
                        .extend(spare_solvers(file, part, parts, files).map(Remark::NotJudged));
                }
                is_only_off_task = report.as_ref().is_ok_and(|report| {
                    solves_the_puzzle(file, files, way, &settings, report, cancel)
                });
                (file, arguments, report)
            }
            Choice::List(file) => {
                let Some(settings) = part.list_settings() else {
                    let name = file.name.display().to_string();
                    let reason = if part.exercise.needs_code() {
                        Reason::NotCode(name)
                    } else {
                        Reason::ListWithoutSize(name)
                    };
                    return PartResult::Unchecked {
                        reason,
                        command: None,
                    };
                };
                let name = file.path.display().to_string();
                let report = files::open(&file.path)
                    .and_then(|list| check::list::check(&name, list, &settings, cancel));
                (file, Some(arguments_for(file, &settings)), report)
            }
        };
        // A typed answer is in no file that a command could name.
        let command = if file.is_typed {
            None
        } else {
            arguments.and_then(check_command)
        };
        let shown = file.shown.display().to_string();
        match report {
            Ok(mut report) => {
                // It may have been read from a temporary copy, whose name would differ from run to run.
                if let Work::Solver(work) = &mut report.work {
                    work.source.name.clone_from(&shown);
                }
                let deadline = self.assignment.deadline;
                let is_late = deadline.is_missed_by(file.attempt.timing) == Some(true);
                let checked = Checked {
                    file: file.name.display().to_string(),
                    credit: formula::credit(part, &report, is_only_off_task),
                    report: Box::new(Report {
                        file: shown,
                        ..report
                    }),
                    command,
                    late_share: is_late.then_some(deadline.late_share),
                };
                self.mark(checked, file, files, part)
            }
            Err(error) if error.is::<Cancelled>() => unchecked(&error, command),
            Err(error) => {
                let message =
                    format!("{error:#}").replace(&file.path.display().to_string(), &shown);
                let reason = Reason::Error(message);
                PartResult::Unchecked { reason, command }
            }
        }
    }

    /// A score, unless the verdict is in doubt.
    fn mark(&self, checked: Checked, file: &HandIn, files: &[HandIn], part: &Part) -> PartResult {
        let rivals = if part.picked_file.is_some() {
            &[]
        } else {
            files
        };
        let doubt =
            doubt(&checked, file, &self.assignment.parts, rivals).or(unmended(&checked, part));
        match doubt {
            Some(reason) => PartResult::Doubted { reason, checked },
            None => PartResult::Graded {
                score: checked.score(part.points),
                checked,
            },
        }
    }

    /// Only an assignment can name a runner or state an exercise, so a verdict that used one is repeated with the whole assignment.
    fn arguments_for_all_parts(&self, student: &Student) -> Vec<String> {
        let work = student.deliveries.iter().map(|delivery| &delivery.path);
        let paths = self
            .assignment
            .file
            .iter()
            .chain(work)
            .map(|path| as_argument(path));
        ["--assignment".to_owned()]
            .into_iter()
            .chain(paths)
            .collect()
    }
}

/// Those with which `hanoi check` repeats the verdict on a file.
fn arguments_for(file: &HandIn, settings: &Settings) -> Vec<String> {
    [
        vec![as_argument(&file.shown)],
        settings.arguments(),
        settings.sandbox.arguments(),
    ]
    .concat()
}

fn check_command(arguments: Vec<String>) -> Option<String> {
    shlex::try_join(
        ["hanoi", "check"]
            .into_iter()
            .chain(arguments.iter().map(String::as_str)),
    )
    .ok()
}

fn exhibits(result: &PartResult, files: &[HandIn]) -> Vec<Exhibit> {
    let checked = result.checked();
    let of_solver = checked.and_then(|checked| Exhibit::of_solver(&checked.report, &checked.file));
    let report = checked.map(|checked| &*checked.report);
    of_solver.unwrap_or_else(|| Exhibit::of_files(files, report, result.score().is_none()))
}

fn unchecked(error: &anyhow::Error, command: Option<String>) -> PartResult {
    let is_overdue = error.is::<Cancelled>();
    let reason = if is_overdue {
        Reason::Overdue
    } else {
        Reason::Error(format!("{error:#}"))
    };
    PartResult::Unchecked { reason, command }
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
