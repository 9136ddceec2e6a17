//! From one execution of a surveyed program to the judged run.

use super::channel::Channel;
use super::hearing::Heard;
use super::plan::Afterwards;
use super::runtime::{Ending, Event, Execution};
use super::{Program, ending};
use crate::judge::{Outcome, Problem, ProblemKind, Verdict};
use crate::list::{Replay, Task, cite};
use crate::notation::read::stated_total;
use crate::subject::{Cause, Failure, Run};
use crate::trace::{Print, Recording};
use crate::words::count;
use anyhow::Result;
use std::collections::HashSet;

impl Program {
    pub(super) fn verdict(&self, log: &Execution, heard: Option<&Heard>, disks: u8) -> Result<Run> {
        let survey = self.survey()?;
        let mut run = Run { death: ending::death(&log.ending), ..self.outcome_of_moves(log, heard, disks)?.into() };
        if let Some(heard) = heard {
            // A total that is written in like the size is true as it was handed in, and says nothing about other sizes.
            let written = survey
                .as_written
                .heard()
                .filter(|written| written.is_right() && written.outcome().moves != run.outcome.moves);
            let fixed = written.and_then(|written| {
                self.stated_total(&survey.as_written.log, written).filter(|&total| total == written.outcome().moves)
            });
            run.outcome.stated_total = self.stated_total(log, heard).filter(|&total| Some(total) != fixed);
            run.names = heard.ruling.names.clone();
            run.reading = heard.reading.clone().filter(|_| *self.channel() == Channel::Prints);
        }
        let (verdict, plan) = (run.outcome.verdict, &self.probe()?.plan);
        let is_right_as_written = survey.as_written.is_right() && !survey.as_written.has_failed();
        let misplaced = heard.and_then(|heard| heard.transcript.fault.clone()).map(Failure::from);
        let failure = match misplaced.or(ending::failure(&self.lab, &log.ending)?) {
            // What follows the solution may expect the size that was written in, or more than Enter for an answer.
            Some(_)
                if verdict.reaches_goal()
                    && matches!(log.ending, Ending::Raised(_))
                    && (plan.afterwards != Afterwards::Silence
                        || (plan.dial.is_some() && !survey.as_written.has_failed())) =>
            {
                None
            }
            _ if verdict == Verdict::Illegal => None,
            None if log.ending == Ending::Asked
                && run.outcome.kind() == Some(ProblemKind::Incomplete)
                && !self.is_known_to_be_wrong() =>
            {
                Some(ending::unanswered(log).into())
            }
            failure => failure,
        };
        let is_tied_to_its_size = match &failure {
            _ if survey.varied.is_none() => verdict.reaches_goal() && !self.lab.options.places_the_disks(),
            Some(failure) => plan.dial.is_some() && is_right_as_written && failure.problem.kind == ProblemKind::Runtime,
            None => false,
        };
        run.failure = match survey.as_written.heard().filter(|_| is_tied_to_its_size && is_right_as_written) {
            Some(written) => Some(fixed_size(written.outcome().puzzle.disks())),
            None if verdict.reaches_goal() && log.is_cut_off() => Some(Problem::new(
                ProblemKind::Unclear,
                "the tower is finished, but the program then goes on for longer than can be followed, so a person must look",
            ).into()),
            None => failure,
        };
        if let Some(Failure { problem, .. }) = &run.failure {
            let verdict = if problem.kind == ProblemKind::Unclear { Verdict::Unreadable } else { Verdict::Error };
            (run.outcome.verdict, run.outcome.problem, run.outcome.better) = (verdict, Some(problem.clone()), None);
        }
        Ok(run)
    }

    pub(super) fn stated_total(&self, log: &Execution, heard: &Heard) -> Option<u128> {
        let is_printed = *self.channel() == Channel::Prints;
        if is_printed && !heard.has_several_runs {
            return heard.outcome().stated_total;
        }
        // Of several runs, each has the lines up to the next call.
        let (start, end) =
            if heard.has_several_runs { (heard.events.start, heard.events.end) } else { (0, log.events.len()) };
        let rest = log.events[end..].iter().take_while(|event| !matches!(event, Event::Call(..))).count();
        let text = Channel::Prints.transcript(log, start..end + rest).text;
        let lines = text
            .lines()
            .filter(|line| !line.trim().is_empty() && (!is_printed || heard.layout.read(line).as_move().is_none()));
        stated_total(&lines.map(str::to_owned).collect::<Vec<String>>(), heard.outcome().puzzle.disks())
    }

    /// Whether it was seen to make a whole attempt that fails, so that a question after that is only "again?".
    fn is_known_to_be_wrong(&self) -> bool {
        self.probe().is_ok_and(|probe| !probe.is_right() && probe.moves() > 2)
    }

    fn outcome_of_moves(&self, log: &Execution, heard: Option<&Heard>, disks: u8) -> Result<Outcome> {
        let Some(heard) = heard else {
            let task = Task::for_size(&self.lab.options, disks)?;
            // A whole recursion that shows only a move or two has been misread, as from a list of disks.
            let probe = self.probe()?;
            let is_by_chance = probe.moves() < 4
                && probe.log.calls() >= 15
                && probe.heard().is_some_and(|heard| heard.outcome().moves == 0);
            let mut outcome = match probe.heard().filter(|_| !is_by_chance) {
                None if !task.needs_no_moves() && self.precedent.borrow().is_none() => {
                    Replay::unreadable(&task, ending::no_moves(log))?
                }
                _ => Replay::without_moves(&task, None)?,
            }
            .rulings
            .remove(0)
            .outcome;
            if outcome.verdict == Verdict::Unfinished {
                outcome.problem = Some(Problem::new(
                    ProblemKind::NoMoves,
                    format!("the program makes no move for {}", count(disks, "disk")),
                ));
            }
            return Ok(outcome);
        };
        let mut outcome = heard.outcome().clone();
        if let Some(problem) = &mut outcome.problem {
            // That is a line of the output, and a report points into the source.
            problem.place = None;
            if let Some(excerpt) = heard.ruling.excerpt.as_ref().filter(|_| outcome.verdict == Verdict::Unreadable) {
                problem.message = format!("it prints \"{}\", and {}", excerpt.text, problem.message);
            }
        }
        if let Some(precedent) = self.precedent.borrow().as_ref() {
            cite(precedent, &mut outcome, &heard.ruling.names, &self.lab.options);
        }
        Ok(outcome)
    }

    /// Whether it answers a size with words of its own in place of moves, as in "at least 2, please".
    pub(super) fn declines(&self, log: &Execution, heard: Option<&Heard>, disks: u8) -> Result<bool> {
        let probe = self.probe()?;
        let lines = |log: &Execution| -> HashSet<u64> {
            log.events
                .iter()
                .filter_map(|event| if let Event::Print(_, line) = event { Some(*line) } else { None })
                .collect()
        };
        let raises = |line: u64| {
            self.lab
                .source
                .words(line)
                .is_some_and(|words| words.iter().any(|word| ["raise", "throw", "assert"].contains(word)))
        };
        let objects = match &log.ending {
            Ending::Raised(error) => raises(error.line) && heard.is_none(),
            Ending::Asked if heard.is_none() => true,
            Ending::Finished | Ending::Asked => !lines(log).is_subset(&lines(&probe.log)),
            _ => false,
        };
        let demonstrates = |heard: &Heard| {
            let free = self.court(None, 0)?.hear(log, None)?;
            anyhow::Ok(
                !heard.right_sizes.contains(&disks)
                    && free.is_some_and(|free| {
                        free.is_right() && !free.right_sizes.contains(&disks) && free.outcome().puzzle.disks() > 1
                    }),
            )
        };
        Ok(probe.is_right() && probe.disks.is_some() && objects && heard.map_or(Ok(true), demonstrates)?)
    }

    pub(super) fn recording(&self, log: &Execution, heard: Option<&Heard>) -> Recording {
        const MOST_BYTES: usize = 1 << 20;
        let text = |event: &Event| match event {
            Event::Print(text, _) => text.clone(),
            Event::Answer(answer) => format!("{answer}\n"),
            _ => String::new(),
        };
        let printed: String = log.events.iter().map(text).collect();
        let print = |line: &str| Print { moves_before: usize::MAX, text: line.to_owned(), place: None };
        let kept = heard.and_then(|heard| heard.ruling.kept.clone()).filter(|kept| kept.moves_before == 0);
        Recording {
            steps: kept.map(|kept| kept.steps).unwrap_or_default(),
            prints: crate::notation::read::plain(&printed[..printed.floor_char_boundary(MOST_BYTES)])
                .lines()
                .map(print)
                .collect(),
            prints_dropped: printed.len() > MOST_BYTES,
            moves_are_printed: *self.channel() == Channel::Prints,
            ..Recording::default()
        }
    }
}

fn fixed_size(disks: u8) -> Failure {
    let message = format!(
        "the moves are right for {}, but the program could not be run with other sizes, so a person must look",
        count(disks, "disk")
    );
    Failure { problem: Problem::new(ProblemKind::Unclear, message), cause: Cause::FixedSize(disks), slip: None }
}
