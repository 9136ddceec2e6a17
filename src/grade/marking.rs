//! From students' files to marks. A fault of the tool is never booked as the student's.

use super::assignment::{Assignment, Part, WayToRun};
use super::choice::{Choice, choose, overshadowed, spare_solvers};
use super::hand_in::{Content, HandIn};
use super::marks::{self, Checked, Class, PartMark, PartResult, StudentMark};
use super::roster::Student;
use super::workshop;
use crate::check::{self, Extent, Report, Settings, Work};
use crate::files;
use crate::judge::{Outcome, Problem, ProblemKind, Verdict};
use crate::process::{Cancel, Cancelled};
use crate::subject::{Upload, Uploads};
use anyhow::{Result, anyhow};
use rayon::prelude::*;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::time::Duration;

pub struct Marker<'a> {
    pub assignment: &'a Assignment,
    pub cancel: &'a Cancel,
    /// How long one try at one part may take in all, where the whole run is on a clock.
    pub time_per_try: Option<Duration>,
}

impl Marker<'_> {
    /// `jobs` of None uses every core. `on_done` is called once for each student.
    pub fn class(&self, students: &[Student], jobs: Option<usize>, on_done: impl Fn() + Sync) -> Result<Class> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs.unwrap_or(0)).build()?;
        let first_try = |student: &Student| self.first_try(student).inspect(|_| on_done());
        let marks: Result<Vec<StudentMark>, Cancelled> =
            pool.install(|| students.par_iter().with_max_len(1).map(first_try).collect());
        let students = students.iter().zip(marks?).map(|(student, mark)| self.second_try(student, mark));
        Ok(Class { title: self.assignment.title.clone(), students: students.collect::<Result<_, Cancelled>>()? })
    }

    pub fn student(&self, student: &Student) -> Result<StudentMark, Cancelled> {
        self.second_try(student, self.first_try(student)?)
    }

    fn first_try(&self, student: &Student) -> Result<StudentMark, Cancelled> {
        let files = student.files();
        let parts = self.assignment.parts.iter().map(|part| self.part(student, &files, part));
        Ok(StudentMark { name: student.name.clone(), parts: parts.collect::<Result<_, Cancelled>>()? })
    }

    /// A part that hit the clock may only have suffered from a busy machine.
    fn second_try(&self, student: &Student, mut mark: StudentMark) -> Result<StudentMark, Cancelled> {
        for (part, first) in self.assignment.parts.iter().zip(&mut mark.parts) {
            if first.report().is_some_and(|report| report.hit_the_clock) {
                *first = self.part(student, &student.files(), part)?;
            }
        }
        Ok(mark)
    }

    fn part(&self, student: &Student, files: &Result<Vec<HandIn>>, part: &Part) -> Result<PartMark, Cancelled> {
        let result = match files {
            Ok(files) => catch_unwind(AssertUnwindSafe(|| self.result(student, files, part)))
                .unwrap_or_else(|_| unchecked(&anyhow!("hanoi itself failed on this work"), None)),
            Err(error) => unchecked(error, None),
        };
        self.cancel.check()?;
        Ok(PartMark { name: part.name.clone(), most: part.points, result })
    }

    fn result(&self, student: &Student, files: &[HandIn], part: &Part) -> PartResult {
        let (cancel, parts) = (&self.cancel.within(self.time_per_try), &self.assignment.parts);
        let repeat =
            |file: &HandIn, settings: &Settings| [vec![as_argument(&file.path)], settings.arguments()].concat();
        let (file, arguments, report) = match choose(part, parts, files) {
            Choice::Missing(reason) => return PartResult::Missing { reason },
            Choice::InDoubt(reason) => return PartResult::Unchecked { reason, command: None },
            Choice::Code(file, WayToRun::AsSolver(language)) => {
                let all: Vec<Upload> =
                    files.iter().filter(|file| file.content != Content::Unfollowed).map(HandIn::upload).collect();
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
                    report
                        .remarks
                        .extend(spare.map(|names| format!("Not judged, since no part asks for it by name: {names}.")));
                }
                (file, repeat(file, &part.settings), report)
            }
            Choice::List(file) => {
                let Some(settings) = part.list_settings() else {
                    let name = file.name.display();
                    let reason = format!(
                        "{name} is a list, and nobody stated its size: give --disks N, or list-disks in an assignment"
                    );
                    return PartResult::Unchecked { reason, command: None };
                };
                let check = |list| check::list::check(&file.path.display().to_string(), list, &settings, cancel);
                (file, repeat(file, &settings), files::open(&file.path).and_then(check))
            }
            Choice::Code(file, WayToRun::By(runner)) => {
                let paths = self.assignment.file.iter().chain(&student.places).map(|path| as_argument(path));
                let arguments = std::iter::once("--assignment".to_owned()).chain(paths).collect();
                (file, arguments, workshop::check(file, files, runner, &part.settings, cancel).map(steady))
            }
        };
        let command = shlex::try_join(["hanoi", "check"].into_iter().chain(arguments.iter().map(String::as_str))).ok();
        let checked = match report {
            Ok(report) => Checked { file: file.name.display().to_string(), report: Box::new(report), command },
            Err(error) => return unchecked(&error, command),
        };
        match doubt(&checked.report, parts, files) {
            Some(doubt) => PartResult::Doubted { reason: format!("{}{doubt}", checked.file), checked },
            None => PartResult::Graded { score: marks::score(part, &checked.report), checked },
        }
    }
}

fn unchecked(error: &anyhow::Error, command: Option<String>) -> PartResult {
    let is_overdue = error.is::<Cancelled>();
    let reason =
        if is_overdue { "checking took longer than the autograder allows".to_owned() } else { format!("{error:#}") };
    PartResult::Unchecked { reason, command }
}

/// Why a failure may not be the student's, worded to follow the file's name.
fn doubt(report: &Report, parts: &[Part], files: &[HandIn]) -> Option<String> {
    let unreadable = report.cases.iter().find(|case| case.verdict == Verdict::Unreadable);
    if let Some(Problem { place, message, .. }) = unreadable.and_then(|case| case.problem.as_ref()) {
        return Some(format!(
            "{}: {message}",
            place.map(|place| format!(", {}", report.locate(place))).unwrap_or_default()
        ));
    }
    let Outcome { verdict, moves, .. } = report.outcome;
    match report.work {
        _ if verdict.reaches_goal() => None,
        Work::List(_) => overshadowed(parts, files, verdict == Verdict::Unfinished && moves < 3)
            .map(|names| format!(" does not solve it, but the answer may be in {names}")),
        Work::Solver(ref solver) if solver.reading.is_some() && report.cases.iter().all(fails_only_afterwards) => {
            Some(format!(" finishes the tower, and then fails: {}", report.problem()?.message))
        }
        Work::Command(..) if moves == 0 && check::exec::wants_more_input(report.stderr()) => {
            Some(" asks for more than the size: give the rest with the key input".to_owned())
        }
        _ => {
            report.stderr().iter().find(|line| line.starts_with("ModuleNotFoundError")).map(|line| format!(": {line}"))
        }
    }
}

fn fails_only_afterwards(outcome: &Outcome) -> bool {
    outcome.kind() == Some(ProblemKind::Runtime) && outcome.puzzle.is_solved(&outcome.board) && outcome.moves > 0
}

fn as_argument(path: &Path) -> String {
    let text = path.display().to_string();
    if text.starts_with('-') { format!("./{text}") } else { text }
}

/// How far a program got before the clock stopped it differs from run to run, so that is left out.
fn steady(mut report: Report) -> Report {
    let is_cut_off = |case: &Outcome| case.kind() == Some(ProblemKind::TooLong);
    if let Work::Command(list, stderr) = &mut report.work
        && is_cut_off(&report.outcome)
    {
        (list.reading, *stderr, report.remarks) = (None, Vec::new(), Vec::new());
    }
    let problem = Problem::new(ProblemKind::TooLong, "the program ran out of time: look for a loop that never ends");
    for case in report.cases.iter_mut().chain([&mut report.outcome]).filter(|case| is_cut_off(case) && case.moves > 0) {
        *case = Outcome::failed(case.puzzle, problem.clone());
    }
    report
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grade::Standing;

    #[test]
    fn a_part_that_outlasts_the_autograder_is_up_for_review() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("moves.txt"), "A -> C").unwrap();
        let assignment =
            Assignment::of_options(Settings::from_arguments(&["--disks=1".to_owned()]).unwrap(), false).unwrap();
        let student = crate::grade::one_student(&[folder.path().to_owned()]).unwrap();
        let standing = |time_per_try| {
            Marker { assignment: &assignment, cancel: &Cancel::default(), time_per_try }
                .student(&student)
                .unwrap()
                .standing()
        };
        assert_eq!([None, Some(Duration::ZERO)].map(standing), [Standing::Graded, Standing::Review]);
    }
}
