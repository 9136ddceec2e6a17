//! Judges what one execution put out. Of several runs in it, each must be right, and one must have the size asked for.

use super::channel::{Channel, PILE_PATTERN, Transcript};
use super::runtime::{Event, Execution, Value};
use crate::judge::{Outcome, ProblemKind, Verdict};
use crate::list::{MOVES_KEPT, Reading, Replay, Ruling, Task};
use crate::notation::read::{Counting, Layout, Options, Reader};
use crate::process::Cancel;
use crate::puzzle::{Puzzle, PuzzleOptions};
use anyhow::Result;
use std::cell::OnceCell;
use std::collections::HashSet;
use std::ops::Range;

pub struct Court<'a> {
    pub options: &'a PuzzleOptions,
    pub reading: &'a Options,
    pub cancel: &'a Cancel,
    pub channel: &'a Channel,
    /// What was learnt at a size large enough to show how a move is written.
    pub layout: Option<&'a Layout>,
    /// The start and the goal to keep to.
    pub pegs: Option<Puzzle>,
    pub moves_kept: usize,
}

/// The ruling on the run that counts.
pub struct Heard {
    pub ruling: Ruling,
    pub reading: Option<Reading>,
    pub layout: Layout,
    pub transcript: Transcript,
    /// The events that belong to that run.
    pub events: Range<usize>,
    /// The sizes of all the runs that reach their goal.
    pub right_sizes: Vec<u8>,
    pub has_several_runs: bool,
    moves: OnceCell<usize>,
}

impl Heard {
    pub fn outcome(&self) -> &Outcome {
        &self.ruling.outcome
    }

    pub fn is_right(&self) -> bool {
        self.outcome().verdict.reaches_goal() && self.transcript.fault.is_none()
    }

    /// How many moves it holds, legal or not.
    pub fn moves(&self) -> usize {
        *self.moves.get_or_init(|| self.layout.moves_in(&self.transcript.text))
    }
}

/// An outermost call of a function that calls itself, or else of any function.
pub struct Root<'a> {
    pub events: Range<usize>,
    pub arguments: &'a [Value],
}

pub fn recursive_functions(log: &Execution) -> HashSet<&str> {
    let (mut open, mut recursive) = (Vec::new(), HashSet::new());
    for event in &log.events {
        match event {
            Event::Call(name, ..) => {
                recursive.extend((!recursive.contains(name.as_str()) && open.contains(&name)).then_some(name.as_str()));
                open.push(name);
            }
            Event::Return(_) => _ = open.pop(),
            _ => {}
        }
    }
    recursive
}

/// The outermost calls among those that `counts`.
pub fn roots<'a>(log: &'a Execution, counts: impl Fn(&str) -> bool) -> Vec<Root<'a>> {
    let (mut roots, mut depth, mut root_depth) = (Vec::<Root>::new(), 0usize, None);
    for (index, event) in log.events.iter().enumerate() {
        match event {
            Event::Call(name, arguments, _) => {
                if root_depth.is_none() && counts(name) {
                    root_depth = Some(depth);
                    roots.push(Root { events: index..log.events.len(), arguments });
                }
                depth += 1;
            }
            Event::Return(_) => {
                depth = depth.saturating_sub(1);
                if let (Some(root), Some(_)) = (roots.last_mut(), root_depth.take_if(|root| *root == depth)) {
                    root.events.end = index + 1;
                }
            }
            _ => {}
        }
    }
    roots
}

impl Court<'_> {
    /// None if there are no moves. Without `disks`, the runs may have any size.
    pub fn hear(&self, log: &Execution, disks: Option<u8>) -> Result<Option<Heard>> {
        let whole = self.read(log, 0..log.events.len(), &self.task(disks)?)?;
        if whole.as_ref().is_none_or(|whole| whole.outcome().verdict == Verdict::Optimal) {
            return Ok(whole);
        }
        let recursive = recursive_functions(log);
        let by_recursion = roots(log, |name| recursive.contains(name));
        let by_calls = if by_recursion.is_empty() { roots(log, |_| true) } else { by_recursion };
        let mut several = self.hear_each(log, &self.stretches(log, &by_calls), disks)?;
        if several.as_ref().is_none_or(|several| !several.is_right()) && disks.is_some() {
            let by_headings = self.hear_each(log, &[(0..log.events.len(), true)], disks)?;
            several = by_headings.filter(Heard::is_right).or(several.filter(|_| !recursive.is_empty()));
        }
        let is_whole_right = whole.as_ref().is_some_and(Heard::is_right);
        Ok(several.filter(|several| several.is_right() || (several.has_several_runs && !is_whole_right)).or(whole))
    }

    fn task(&self, disks: Option<u8>) -> Result<Task> {
        let Some(disks) = disks else {
            return Task::new(PuzzleOptions { disks: None, from: None, to: None, ..self.options.clone() });
        };
        let mut task = Task::for_size(self.options, disks)?;
        self.pegs.iter().for_each(|pegs| task.follow(pegs));
        Ok(task)
    }

    /// The events of each root call, with those after it if its moves only come out there.
    fn stretches(&self, log: &Execution, roots: &[Root]) -> Vec<(Range<usize>, bool)> {
        const MOST_RUNS: usize = 40;
        let stretch = |(index, root): (usize, &Root)| {
            let next = roots.get(index + 1).map(|next| next.events.start);
            let is_silent = self.channel.transcript(log, root.events.clone()).text.trim().is_empty();
            let end = next.map_or(log.events.len(), |next| if is_silent { next } else { root.events.end });
            (root.events.start..end, false)
        };
        roots.iter().enumerate().map(stretch).take(if roots.len() <= MOST_RUNS { MOST_RUNS } else { 0 }).collect()
    }

    /// Each stretch comes with whether it may itself hold several runs.
    fn hear_each(
        &self,
        log: &Execution,
        stretches: &[(Range<usize>, bool)],
        disks: Option<u8>,
    ) -> Result<Option<Heard>> {
        let mut runs: Vec<(Heard, bool)> = Vec::new();
        for (events, is_mixed) in stretches {
            runs.extend(self.read(log, events.clone(), &self.task(None)?)?.map(|run| (run, *is_mixed)));
        }
        let right_sizes: Vec<u8> = runs.iter().flat_map(|(run, _)| run.right_sizes.clone()).collect();
        let has_several_runs = runs.len() > 1 || runs.iter().any(|(run, _)| run.has_several_runs);
        let mut follower: Option<Heard> = None;
        if let Some(disks) = disks {
            let is_given_it = |run: &Heard| matches!(&log.events[run.events.start], Event::Call(_, arguments, _) if arguments.contains(&Value::Number(disks.into())));
            let mut likely: Vec<&(Heard, bool)> = runs.iter().rev().collect();
            likely.sort_by_key(|(run, _)| (!run.right_sizes.contains(&disks), !is_given_it(run)));
            for (run, is_mixed) in likely.into_iter().take(3) {
                let task = self.task(Some(disks))?;
                let heard = self.read(log, run.events.clone(), &if *is_mixed { task.for_any_runs() } else { task })?;
                if follower
                    .as_ref()
                    .is_none_or(|known| !known.is_right() && heard.as_ref().is_some_and(Heard::is_right))
                {
                    follower = heard;
                }
            }
        }
        let mut runs: Vec<Heard> = runs.into_iter().map(|(run, _)| run).collect();
        let wrong = runs.iter().position(|run| !run.is_right()).map(|index| runs.swap_remove(index));
        let counted = match follower {
            Some(follower) if !follower.is_right() => Some(follower),
            follower => wrong.or(follower).or(runs.pop()),
        };
        Ok(counted.map(|counted| Heard { right_sizes, has_several_runs, ..counted }))
    }

    /// By the known layout, or by the text's own where that one cannot read it.
    fn read(&self, log: &Execution, events: Range<usize>, task: &Task) -> Result<Option<Heard>> {
        let transcript = self.channel.transcript(log, events.clone());
        let replay = |layout: &Layout| {
            let moves_kept = self.moves_kept.max(MOVES_KEPT);
            Replay::of(&mut Reader::new(transcript.text.as_bytes()), layout, task, moves_kept, self.cancel)
        };
        let mut found = match self.layout {
            Some(layout) => Some((replay(layout)?, layout.clone())).filter(|(replay, _)| replay.reading.is_some()),
            None => None,
        };
        let is_foreign = |(replay, layout): &(Replay, Layout)| {
            let is_unread = |ruling: &Ruling| {
                ruling.outcome.verdict == Verdict::Unreadable || ruling.outcome.kind() == Some(ProblemKind::UnknownPeg)
            };
            !replay.reaches_goal() && (layout.shows_only_boards() || replay.rulings.iter().any(is_unread))
        };
        if found.as_ref().is_none_or(is_foreign)
            && let Some(own) = self.learn(&transcript.text)?
        {
            let own = (replay(&own)?, own);
            found = if own.0.reaches_goal() || self.layout.is_none() { Some(own) } else { found };
        }
        let Some((mut replay, layout)) = found else { return Ok(None) };
        let reaches_goal = |ruling: &Ruling| ruling.outcome.verdict.reaches_goal();
        let right_sizes = replay
            .rulings
            .iter()
            .filter(|ruling| reaches_goal(ruling))
            .map(|ruling| ruling.outcome.puzzle.disks())
            .collect();
        let has_several_runs = replay.rulings.len() > 1;
        let worst = replay.rulings.iter().position(|ruling| !reaches_goal(ruling)).unwrap_or(replay.rulings.len() - 1);
        let (ruling, reading) = (replay.rulings.swap_remove(worst), replay.reading);
        Ok(Some(Heard {
            ruling,
            reading,
            layout,
            transcript,
            events,
            right_sizes,
            has_several_runs,
            moves: OnceCell::new(),
        }))
    }

    fn learn(&self, text: &str) -> Result<Option<Layout>> {
        if !matches!(self.channel, Channel::Piles(_)) {
            return Reader::new(text.as_bytes()).learn(self.reading, self.cancel);
        }
        let options = Options::new(self.options.rules()?.peg_count(), true, &[], Some(PILE_PATTERN))?;
        let mut layout = Reader::new(text.as_bytes()).learn(&options, self.cancel)?;
        layout.iter_mut().for_each(|layout| layout.counting = Counting::default());
        Ok(layout)
    }
}
