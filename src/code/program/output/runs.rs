//! Judges the moves of one source. It may hold several runs: each must be right, and one must have the size asked for.

use super::judged::{JudgedMoves, MOST_CHANCE_MOVES};
use super::reader::MoveReader;
use crate::code::program::execution::{Event, Value};
use crate::puzzle::judge::{ProblemKind, Verdict};
use anyhow::Result;
use std::ops::Range;

/// More outermost calls than this are the steps of one solution.
const MOST_RUNS: usize = 40;
/// How many runs are tried as the one for the size asked for.
const MOST_RUNS_TRIED: usize = 3;

/// A part of an execution that may be a run of its own.
struct RunSegment {
    events: Range<usize>,
    /// False for what lies between the calls.
    is_call: bool,
}

impl MoveReader<'_> {
    /// As one run if that is a shortest solution. Else as several, cut at its calls or at its headings.
    /// None if there are no moves.
    pub fn judge(&self) -> Result<Option<JudgedMoves>> {
        let everything = 0..self.execution.events.len();
        let Some(whole) = self.read(everything.clone(), &self.task(self.expected.disks)?)? else {
            return Ok(None);
        };
        if whole.outcome().verdict == Verdict::Optimal {
            return Ok(Some(match self.wrong_run_in_other_words(&whole)? {
                Some(wrong) => whole.put_in_doubt_by(&wrong),
                None => whole,
            }));
        }
        let by_calls = self.judge_segments(&self.segments(), &whole)?;
        if by_calls.as_ref().is_some_and(JudgedMoves::is_right) {
            return Ok(by_calls);
        }
        let uncut = RunSegment {
            events: everything,
            is_call: false,
        };
        let by_headings = self.judge_segments(&[uncut], &whole)?;
        if self.expected.disks.is_some() && by_headings.as_ref().is_some_and(JudgedMoves::is_right)
        {
            return Ok(by_headings);
        }
        // Calls of a function that does not recurse may be single moves, and say nothing of where a run ends.
        let has_recursed = !self.execution.recursive_functions().is_empty();
        let are_runs = |moves: &JudgedMoves| {
            moves.has_several_runs && (has_recursed || moves.count() > MOST_CHANCE_MOVES)
        };
        Ok(Some(match by_calls {
            Some(moves) if !whole.is_right() && are_runs(&moves) => moves,
            _ => whole,
        }))
    }

    /// One layout is learnt for a text, so a second solver with its own wording goes unseen in the whole.
    fn wrong_run_in_other_words(&self, whole: &JudgedMoves) -> Result<Option<JudgedMoves>> {
        for RunSegment { events, .. } in self.segments() {
            if events == whole.events || whole.layout.moves_in(&self.text_of(&events)) > 0 {
                continue;
            }
            let Some(other) = self.read(events, &self.task(None)?)? else {
                continue;
            };
            let are_surely_moves =
                other.count() > MOST_CHANCE_MOVES && other.layout.is_plainly_worded();
            if are_surely_moves && !other.is_right() {
                return Ok(Some(other));
            }
        }
        Ok(None)
    }

    fn text_of(&self, events: &Range<usize>) -> String {
        self.source.transcript(self.execution, events.clone()).text
    }

    /// Each outermost call, of a recursive function if there is one, and what lies between them.
    fn segments(&self) -> Vec<RunSegment> {
        let mut calls = self.execution.outermost_recursive_calls();
        if calls.is_empty() {
            calls = self.execution.outermost_calls(|_| true);
        }
        if calls.is_empty() || calls.len() > MOST_RUNS {
            return Vec::new();
        }
        let mut segments = vec![RunSegment {
            events: 0..calls[0].events.start,
            is_call: false,
        }];
        for (index, call) in calls.iter().enumerate() {
            let next = calls
                .get(index + 1)
                .map_or(self.execution.events.len(), |next| next.events.start);
            // The moves of a silent call come out after it.
            let is_silent = self.text_of(&call.events).trim().is_empty();
            let end = if is_silent { next } else { call.events.end };
            segments.push(RunSegment {
                events: call.events.start..end,
                is_call: true,
            });
            segments.push(RunSegment {
                events: end..next,
                is_call: false,
            });
        }
        segments
    }

    fn judge_segments(
        &self,
        segments: &[RunSegment],
        whole: &JudgedMoves,
    ) -> Result<Option<JudgedMoves>> {
        let mut runs: Vec<(&RunSegment, JudgedMoves)> = Vec::new();
        for segment in segments {
            let Some(run) = self.read(segment.events.clone(), &self.task(None)?)? else {
                continue;
            };
            // Between calls stand headings and totals, which may read as a move or two.
            let is_worded_as_moves =
                run.layout.is_plainly_worded() || whole.layout.moves_in(&run.transcript.text) > 0;
            let is_meant_as_a_run = segment.is_call || segment.events == whole.events;
            if is_meant_as_a_run || (is_worded_as_moves && run.count() > MOST_CHANCE_MOVES) {
                runs.push((segment, run));
            }
        }
        let right_sizes: Vec<u8> = runs
            .iter()
            .flat_map(|(_, run)| run.right_sizes.clone())
            .collect();
        let has_several_runs = runs.len() > 1 || runs.iter().any(|(_, run)| run.has_several_runs);
        let asked_for = self.run_for_the_size(&runs)?;
        let wrong = runs
            .iter()
            .position(|(_, run)| !run.is_right())
            .map(|index| runs.swap_remove(index));
        let counted = match (asked_for, wrong) {
            (Some(asked_for), _) if !asked_for.is_right() => Some(asked_for),
            // A run on more pegs may be another puzzle.
            (Some(right), Some((segment, wrong)))
                if !segment.is_call || wrong.outcome().kind() == Some(ProblemKind::UnknownPeg) =>
            {
                Some(right.put_in_doubt_by(&wrong))
            }
            (_, Some((_, wrong))) => Some(wrong),
            (asked_for, None) => asked_for.or(runs.pop().map(|(_, run)| run)),
        };
        Ok(counted.map(|counted| JudgedMoves {
            right_sizes,
            has_several_runs,
            ..counted
        }))
    }

    /// The run that is right for the size asked for, or else the one that was most likely meant to be.
    fn run_for_the_size(&self, runs: &[(&RunSegment, JudgedMoves)]) -> Result<Option<JudgedMoves>> {
        let Some(disks) = self.expected.disks else {
            return Ok(None);
        };
        let is_given_it =
            |segment: &RunSegment| match self.execution.events.get(segment.events.start) {
                Some(Event::Call(_, arguments, _)) => {
                    segment.is_call && arguments.contains(&Value::Number(disks.into()))
                }
                _ => false,
            };
        let mut likeliest_first: Vec<&(&RunSegment, JudgedMoves)> = runs.iter().rev().collect();
        likeliest_first.sort_by_key(|(segment, run)| {
            (!run.right_sizes.contains(&disks), !is_given_it(segment))
        });
        let mut likeliest = None;
        for (segment, _) in likeliest_first.into_iter().take(MOST_RUNS_TRIED) {
            let mut task = self.task(Some(disks))?;
            if !segment.is_call {
                task = task.for_any_runs();
            }
            let run = self.read(segment.events.clone(), &task)?;
            if run.as_ref().is_some_and(JudgedMoves::is_right) {
                return Ok(run);
            }
            likeliest = likeliest.or(run);
        }
        Ok(likeliest)
    }
}
