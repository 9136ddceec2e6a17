//! Judges the moves of one source. It may hold several runs: each must be right, and one must have the size asked for.

use super::move_source::{LIST_MOVE_PATTERN, MoveSource, Transcript};
use super::{Expected, MOST_CHANCE_MOVES, OutputJudge};
use crate::code::program::execution::{Event, Execution, Value};
use crate::moves::list::{MOVES_KEPT, Reading, Replay, Ruling, Task, moves_in_text};
use crate::moves::read::{Counting, Layout, ReadOptions, Reader};
use crate::puzzle::judge::{Outcome, Problem, ProblemKind, Verdict};
use crate::puzzle::{Move, PuzzleOptions};
use anyhow::Result;
use std::cell::OnceCell;
use std::ops::Range;

/// More outermost calls than this are the steps of one solution.
const MOST_RUNS: usize = 40;
/// How many runs are tried as the one for the size asked for.
const MOST_RUNS_TRIED: usize = 3;

/// The ruling on the run that counts: a wrong one if there is any, and else the one for the size asked for.
pub struct JudgedMoves {
    pub source: MoveSource,
    pub ruling: Ruling,
    pub reading: Option<Reading>,
    pub layout: Layout,
    pub transcript: Transcript,
    /// The events that belong to that run.
    pub events: Range<usize>,
    /// The sizes of all the runs that reach their goal.
    pub right_sizes: Vec<u8>,
    pub has_several_runs: bool,
    count: OnceCell<usize>,
}

impl JudgedMoves {
    pub fn outcome(&self) -> &Outcome {
        &self.ruling.outcome
    }

    pub fn is_right(&self) -> bool {
        self.outcome().verdict.reaches_goal() && self.transcript.fault.is_none()
    }

    /// How many moves the run holds, legal or not.
    pub fn count(&self) -> usize {
        *self
            .count
            .get_or_init(|| self.layout.moves_in(&self.transcript.text))
    }

    /// Every move of the run, those after a fault too, with the event that told it. None stands for an unknown peg.
    pub fn moves(&self) -> Vec<(usize, Option<Move>)> {
        self.moves_in(&self.transcript)
    }

    /// The events that told the moves of all the runs.
    pub fn events_of_all_moves(&self, execution: &Execution) -> Vec<usize> {
        let whole = self.source.transcript(execution, 0..execution.events.len());
        self.moves_in(&whole)
            .into_iter()
            .map(|(event, _)| event)
            .collect()
    }

    fn moves_in(&self, transcript: &Transcript) -> Vec<(usize, Option<Move>)> {
        let read = moves_in_text(&transcript.text, &self.layout, &self.outcome().puzzle);
        let told = read.into_iter().filter_map(|read| {
            let (event, attempt) = (transcript.event_of_line(read.line)?, read.what.ok()?);
            Some((
                event,
                attempt
                    .from
                    .ok()
                    .zip(attempt.to.ok())
                    .map(|(from, to)| Move { from, to }),
            ))
        });
        told.collect()
    }

    /// For a right run beside a wrong one that may be an illustration, or another puzzle.
    fn put_in_doubt_by(mut self, wrong: &Self) -> Self {
        let first = wrong
            .reading
            .as_ref()
            .map_or("", |reading| &reading.first_move_as_written);
        let message = format!(
            "beside a right solution it shows more moves, from \"{first}\" on, which are no solution: \
             a person must look at whether they are meant as one"
        );
        let outcome = &mut self.ruling.outcome;
        (outcome.verdict, outcome.problem) = (
            Verdict::Unreadable,
            Some(Problem::new(ProblemKind::Unclear, message)),
        );
        self
    }
}

/// A part of an execution that may be a run of its own.
struct RunSegment {
    events: Range<usize>,
    /// False for what lies between the calls.
    is_call: bool,
}

pub struct MoveReader<'a> {
    pub judge: &'a OutputJudge,
    pub execution: &'a Execution,
    pub source: &'a MoveSource,
    /// What was learnt at a size large enough to show how a move is written.
    pub layout: Option<&'a Layout>,
    pub expected: Expected,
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
        let by_headings = self.judge_segments(
            &[RunSegment {
                events: everything,
                is_call: false,
            }],
            &whole,
        )?;
        if self.expected.disks.is_some() && by_headings.as_ref().is_some_and(JudgedMoves::is_right)
        {
            return Ok(by_headings);
        }
        // Calls of a function that does not recurse may be single moves, and say nothing of where a run ends.
        let has_recursed = !self.execution.recursive_functions().is_empty();
        let is_clearer = |moves: &JudgedMoves| {
            (has_recursed || moves.count() > MOST_CHANCE_MOVES)
                && moves.has_several_runs
                && !whole.is_right()
        };
        Ok(by_calls.filter(is_clearer).or(Some(whole)))
    }

    /// One layout is learnt for a text, so a second solver with its own wording goes unseen in the whole.
    fn wrong_run_in_other_words(&self, whole: &JudgedMoves) -> Result<Option<JudgedMoves>> {
        for segment in self
            .segments()
            .into_iter()
            .filter(|segment| segment.events != whole.events)
        {
            let text = self
                .source
                .transcript(self.execution, segment.events.clone())
                .text;
            if whole.layout.moves_in(&text) == 0
                && let Some(other) = self.read(segment.events, &self.task(None)?)?
                && !other.is_right()
                && other.count() > MOST_CHANCE_MOVES
                && other.layout.is_plainly_worded()
            {
                return Ok(Some(other));
            }
        }
        Ok(None)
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
            let is_silent = self
                .source
                .transcript(self.execution, call.events.clone())
                .text
                .trim()
                .is_empty();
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
            if segment.is_call
                || segment.events == whole.events
                || (run.count() > MOST_CHANCE_MOVES && is_worded_as_moves)
            {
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
            let task = self.task(Some(disks))?;
            let run = self.read(
                segment.events.clone(),
                &if segment.is_call {
                    task
                } else {
                    task.for_any_runs()
                },
            )?;
            if run.as_ref().is_some_and(JudgedMoves::is_right) {
                return Ok(run);
            }
            likeliest = likeliest.or(run);
        }
        Ok(likeliest)
    }

    fn task(&self, disks: Option<u8>) -> Result<Task> {
        let options = &self.judge.options;
        match disks {
            None if options.places_the_disks() && self.expected.disks.is_some() => {
                self.task(self.expected.disks)
            }
            None => Task::new(PuzzleOptions {
                disks: None,
                from: None,
                to: None,
                ..options.clone()
            }),
            Some(disks) => {
                let mut task = Task::for_size(options, disks)?;
                self.expected.pegs.iter().for_each(|pegs| task.follow(pegs));
                Ok(task)
            }
        }
    }

    fn read(&self, events: Range<usize>, task: &Task) -> Result<Option<JudgedMoves>> {
        let transcript = self.source.transcript(self.execution, events.clone());
        let Some((mut replay, layout)) = self.replay(&transcript.text, task)? else {
            return Ok(None);
        };
        let is_right = |ruling: &&Ruling| ruling.outcome.verdict.reaches_goal();
        let right_sizes = replay
            .rulings
            .iter()
            .filter(is_right)
            .map(|ruling| ruling.outcome.puzzle.disks())
            .collect();
        let has_several_runs = replay.rulings.len() > 1;
        let counted = replay
            .rulings
            .iter()
            .position(|ruling| !is_right(&ruling))
            .unwrap_or(replay.rulings.len() - 1);
        Ok(Some(JudgedMoves {
            source: self.source.clone(),
            ruling: replay.rulings.swap_remove(counted),
            reading: replay.reading,
            layout,
            transcript,
            events,
            right_sizes,
            has_several_runs,
            count: OnceCell::new(),
        }))
    }

    /// By the known layout, or by the text's own where that one cannot read it.
    fn replay(&self, text: &str, task: &Task) -> Result<Option<(Replay, Layout)>> {
        let replay_by = |layout: Layout| {
            let moves_kept = self.expected.moves_kept.max(MOVES_KEPT);
            let replay = Replay::of(
                &mut Reader::new(text.as_bytes()),
                &layout,
                task,
                moves_kept,
                &self.judge.cancel,
            )?;
            anyhow::Ok((replay, layout))
        };
        let Some(known) = self.layout else {
            return self.learn(text)?.map(replay_by).transpose();
        };
        let (replay, layout) = replay_by(known.clone())?;
        let has_moves = replay.reading.is_some();
        let is_unread = |ruling: &Ruling| {
            ruling.outcome.verdict == Verdict::Unreadable
                || ruling.outcome.kind() == Some(ProblemKind::UnknownPeg)
        };
        let may_be_misread = !replay.reaches_goal()
            && (known.shows_only_boards() || replay.rulings.iter().any(is_unread));
        if (!has_moves || may_be_misread)
            && let Some((own_replay, own_layout)) = self.learn(text)?.map(replay_by).transpose()?
        {
            // "A number from 2 to 8, please" would read as a whole solution for one disk.
            let is_known = |name: &String| known.labels.names.values().any(|one| one == name);
            let has_the_same_pegs = own_layout.labels.names.values().all(is_known);
            let is_more_than_chance = own_layout.moves_in(text) > MOST_CHANCE_MOVES;
            let is_right = own_replay.reaches_goal() && (has_the_same_pegs || is_more_than_chance);
            let is_another_solver =
                !has_moves && is_more_than_chance && own_layout.is_plainly_worded();
            if is_right || is_another_solver {
                return Ok(Some((own_replay, own_layout)));
            }
        }
        Ok(has_moves.then_some((replay, layout)))
    }

    fn learn(&self, text: &str) -> Result<Option<Layout>> {
        if !matches!(self.source, MoveSource::PegLists(_)) {
            return self.judge.learn(text);
        }
        let options = ReadOptions::new(
            self.judge.options.rules()?.peg_count(),
            true,
            &[],
            Some(LIST_MOVE_PATTERN),
        )?;
        Ok(Reader::new(text.as_bytes())
            .learn(&options, &self.judge.cancel)?
            .map(|mut layout| {
                layout.counting = Counting::default();
                layout
            }))
    }
}
