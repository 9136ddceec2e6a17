//! A part that is a course folder. Each lesson's file is checked again, since the progress file could say anything.

use super::assignment::{FilePattern, Part};
use super::attempts::Deadline;
use super::hand_in::{HandIn, HandInKind};
use super::marks::{LessonMark, LessonVerdict, PartResult};
use super::reason::Reason;
use super::results::may_lack_something;
use crate::check::Settings;
use crate::learn::course::{self, Answer, CourseLanguage, Lesson};
use crate::puzzle::judge::{ProblemKind, Verdict};
use crate::system::files;
use crate::system::process::Cancel;
use anyhow::{Context, Result, bail, ensure};
use std::cell::Cell;
use std::collections::BTreeSet;

/// As in `1-5, 12`.
pub fn numbers(text: &str) -> Result<BTreeSet<usize>> {
    let last = Lesson::all(CourseLanguage::Rhai)?.len();
    let mut numbers = BTreeSet::new();
    for piece in text.split(',') {
        let (from, to) = piece.split_once('-').unwrap_or((piece, piece));
        let [from, to] = [from, to].map(|number| number.trim().parse::<usize>().ok());
        let range = from
            .zip(to)
            .filter(|&(from, to)| 1 <= from && from <= to && to <= last);
        let (from, to) = range.with_context(|| {
            format!("lessons are numbers from 1 to {last}, as in lessons = \"1-5, 12\"")
        })?;
        numbers.extend(from..=to);
    }
    Ok(numbers)
}

/// For a part beside the course. A file of the course answers it only if it is asked for by name, and not as `*.py`.
pub fn may_answer(part: &Part, file: &HandIn) -> bool {
    let is_picked = part
        .picked_file
        .as_ref()
        .is_some_and(|name| file.is_called(name));
    let is_named = |pattern: &FilePattern| {
        pattern
            .as_written
            .to_lowercase()
            .contains(stem(&own_name(file)))
    };
    !is_of_the_course(file) || is_picked || part.files.as_ref().is_some_and(is_named)
}

fn stem(name: &str) -> &str {
    name.split('.').next().unwrap_or_default()
}

fn is_of_the_course(file: &HandIn) -> bool {
    course::is_course_file(&own_name(file))
}

fn own_name(file: &HandIn) -> String {
    let name = file.name.file_name().unwrap_or_default().to_string_lossy();
    files::as_first_uploaded(&name).to_lowercase()
}

/// `hit_the_clock` is set if a lesson ran out of time. An error asks for a person.
pub fn mark(
    part: &Part,
    files: &[HandIn],
    deadline: Deadline,
    cancel: &Cancel,
    hit_the_clock: &Cell<bool>,
) -> Result<PartResult> {
    if !files
        .iter()
        .any(|file| is_of_the_course(file) || file.is_archive())
    {
        return Ok(PartResult::Missing {
            reason: Reason::NoCourseFolder,
        });
    }
    let courses = [
        Lesson::all(CourseLanguage::Rhai)?,
        Lesson::all(CourseLanguage::Python)?,
    ];
    let checker = LessonChecker {
        files,
        deadline,
        options: Settings {
            sandbox: part.settings.sandbox.clone(),
            skips_repair: true,
            ..Settings::default()
        },
        cancel,
        hit_the_clock,
    };
    let mut lessons = Vec::new();
    for &number in &part.lessons {
        let mut versions = Vec::from_iter(courses.iter().map(|course| &course[number - 1]));
        versions.dedup_by_key(|lesson| lesson.file);
        lessons.push(LessonMark {
            number,
            title: versions[0].title.clone(),
            verdict: checker.verdict(&versions)?,
        });
    }
    let share = |lesson: &LessonMark| match lesson.verdict {
        LessonVerdict::Passed { late_share } => late_share.unwrap_or(1.0),
        _ => 0.0,
    };
    let score = part
        .points
        .times(lessons.iter().map(share).sum::<f64>() / lessons.len() as f64);
    Ok(PartResult::Course { score, lessons })
}

struct LessonChecker<'a> {
    files: &'a [HandIn],
    deadline: Deadline,
    options: Settings,
    cancel: &'a Cancel,
    hit_the_clock: &'a Cell<bool>,
}

impl LessonChecker<'_> {
    /// `versions` are one lesson in each language. One file that passes is enough, and one that came in time is best.
    fn verdict(&self, versions: &[&Lesson]) -> Result<LessonVerdict> {
        let lesson_of =
            |file: &HandIn| versions.iter().find(|lesson| own_name(file) == lesson.file);
        let mut answers = Vec::from_iter(
            self.files
                .iter()
                .filter_map(|file| Some((*lesson_of(file)?, file))),
        );
        answers.sort_by_key(|(_, file)| self.is_late(file));
        let is_absent = answers.is_empty();
        let (mut verdict, mut doubt) = (LessonVerdict::NotDone, None);
        for (lesson, file) in answers {
            match self.check(lesson, file) {
                Ok(passed @ LessonVerdict::Passed { .. }) => return Ok(passed),
                Ok(LessonVerdict::NotDone) => {}
                Ok(failed) => verdict = failed,
                Err(error) => doubt = Some(error.context(file.name.display().to_string())),
            }
        }
        let is_unread = |file: &&HandIn| {
            lesson_of(file).is_none()
                && (may_hold(file, versions[0]) || (is_absent && self.is_a_stray(file, versions)))
        };
        if verdict == LessonVerdict::NotDone
            && let Some(file) = self.files.iter().find(is_unread)
        {
            bail!(
                "{} was not read, and may hold the answer to {}",
                file.name.display(),
                versions[0].file
            );
        }
        doubt.map_or(Ok(verdict), Err)
    }

    /// As `lesson5.py`: it lies among the course's files and is of this lesson's kind, but has none of their names.
    fn is_a_stray(&self, file: &HandIn, versions: &[&Lesson]) -> bool {
        let is_beside =
            |other: &HandIn| is_of_the_course(other) && other.name.parent() == file.name.parent();
        let ending = format!(".{}", file.ending());
        !is_of_the_course(file)
            && versions.iter().any(|lesson| lesson.file.ends_with(&ending))
            && self.files.iter().any(is_beside)
    }

    fn is_late(&self, file: &HandIn) -> bool {
        self.deadline.is_missed_by(file.attempt.timing) == Some(true)
    }

    fn check(&self, lesson: &Lesson, file: &HandIn) -> Result<LessonVerdict> {
        ensure!(
            file.content != HandInKind::Unfollowed,
            "links are not followed"
        );
        if file.content == HandInKind::Empty || lesson.is_untouched(&file.text()) {
            return Ok(LessonVerdict::NotDone);
        }
        let report = Answer {
            lesson,
            path: &file.path,
            options: &self.options,
            cancel: self.cancel,
        }
        .judge(&|_| {})?;
        if report.passed() {
            let late_share = self.is_late(file).then_some(self.deadline.late_share);
            return Ok(LessonVerdict::Passed { late_share });
        }
        self.hit_the_clock
            .set(self.hit_the_clock.get() || report.hit_the_clock);
        let message = report
            .problem()
            .map(|problem| problem.message.replace('\n', " "))
            .unwrap_or_default();
        // A lesson's code moves only through move_disk, so there is no move that may have been missed.
        let made_no_move =
            report.solver().is_some() && report.outcome.kind() == Some(ProblemKind::NoMoves);
        let has_no_verdict = report.outcome.verdict == Verdict::Unreadable && !made_no_move;
        ensure!(
            !has_no_verdict && !report.hit_the_clock && !may_lack_something(&report),
            message
        );
        Ok(LessonVerdict::Failed {
            file: lesson.file.to_owned(),
            message,
        })
    }
}

/// As `04-leap copy.py` or an archive that cannot be opened. `04-leap.old-1.py` is what `reset` put aside.
fn may_hold(file: &HandIn, lesson: &Lesson) -> bool {
    let name = own_name(file);
    file.is_archive() || (name.contains(stem(lesson.file)) && !name.contains(".old-"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lessons_are_named_by_numbers_and_ranges() {
        assert_eq!(numbers("1-3, 12,2").unwrap(), BTreeSet::from([1, 2, 3, 12]));
        for bad in ["", "0", "5-2", "1-99", "leap"] {
            assert!(numbers(bad).is_err(), "{bad}");
        }
    }
}
