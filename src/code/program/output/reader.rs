//! Reads a stretch of one source's text as moves, and replays them.

use super::judged::{JudgedMoves, MOST_CHANCE_MOVES};
use super::move_source::LIST_MOVE_PATTERN;
use crate::code::program::execution::Execution;
use crate::code::program::runtime::Routine;
use crate::code::solver::MoveSource;
use crate::code::solver::RunOptions;
use crate::moves::list::{MOVES_KEPT, Replay, RunVerdict, Task};
use crate::moves::read::{Counting, Layout, ReadOptions, Reader};
use crate::puzzle::judge::{ProblemKind, Verdict};
use crate::puzzle::{Puzzle, PuzzleOptions};
use crate::system::process::Cancel;
use anyhow::Result;
use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

/// What holds for all runs of one program.
#[derive(Clone)]
pub struct OutputReader {
    pub options: PuzzleOptions,
    reading: ReadOptions,
    /// For the text that the tool makes of moves between lists. Its pattern is slow to compile.
    reading_of_lists: Rc<OnceCell<ReadOptions>>,
    cancel: Cancel,
    /// By the text that each was learnt from. Learning is slow, and most trials and edits print what another did.
    layouts: Rc<RefCell<HashMap<String, Option<Layout>>>>,
}

impl OutputReader {
    pub fn new(options: &RunOptions, routines: &[Routine]) -> Result<Self> {
        /// The size and three pegs.
        const PARAMETERS_WITH_EVERY_PEG: usize = 4;
        let task = Task::for_size(&options.puzzle, options.first_case.disks())?;
        let mut reading = task.reading(&options.labels, options.pattern.as_deref())?;
        // Where no function is handed three pegs, the third is worked out, and a stray number is a wrong sum.
        reading.counts_its_pegs = !routines.is_empty()
            && routines
                .iter()
                .all(|routine| routine.parameters.len() < PARAMETERS_WITH_EVERY_PEG);
        Ok(Self {
            options: options.puzzle.clone(),
            reading,
            cancel: options.cancel.clone(),
            reading_of_lists: Rc::default(),
            layouts: Rc::default(),
        })
    }

    fn reading_of_lists(&self) -> Result<&ReadOptions> {
        if let Some(options) = self.reading_of_lists.get() {
            return Ok(options);
        }
        let peg_count = self.options.rules()?.peg_count();
        let options = ReadOptions::new(peg_count, true, &[], Some(LIST_MOVE_PATTERN))?;
        Ok(self.reading_of_lists.get_or_init(|| options))
    }

    fn learn(&self, text: &str) -> Result<Option<Layout>> {
        /// Only the output of a small case comes again.
        const LONGEST_KEPT: usize = 1 << 13;
        if let Some(known) = self.layouts.borrow().get(text) {
            return Ok(known.clone());
        }
        let layout = Reader::new(text.as_bytes()).learn(&self.reading, &self.cancel)?;
        if text.len() <= LONGEST_KEPT {
            self.layouts
                .borrow_mut()
                .insert(text.to_owned(), layout.clone());
        }
        Ok(layout)
    }
}

/// What a run is held to.
#[derive(Clone, Copy, Default)]
pub struct Expected {
    /// None if any size will do.
    pub disks: Option<u8>,
    /// The start and the goal to keep to.
    pub pegs: Option<Puzzle>,
    pub moves_kept: usize,
}

impl Expected {
    pub fn of_size(disks: Option<u8>) -> Self {
        Self {
            disks,
            ..Self::default()
        }
    }
}

/// Reads one source of one run.
pub struct MoveReader<'a> {
    pub reader: &'a OutputReader,
    pub execution: &'a Execution,
    pub source: &'a MoveSource,
    /// What was learnt at a size large enough to show how a move is written.
    pub layout: Option<&'a Layout>,
    pub expected: Expected,
}

impl MoveReader<'_> {
    /// With no size, any tower between any pegs will do.
    pub fn task(&self, disks: Option<u8>) -> Result<Task> {
        let options = &self.reader.options;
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
                if let Some(pegs) = &self.expected.pegs {
                    task.follow(pegs);
                }
                Ok(task)
            }
        }
    }

    pub fn read(&self, events: Range<usize>, task: &Task) -> Result<Option<JudgedMoves>> {
        let transcript = self.source.transcript(self.execution, events.clone());
        let Some((mut replay, layout)) = self.replay(&transcript.text, task)? else {
            return Ok(None);
        };
        let is_right = |run_verdict: &&RunVerdict| run_verdict.outcome.verdict.reaches_goal();
        let right_sizes = replay
            .run_verdicts
            .iter()
            .filter(is_right)
            .map(|run_verdict| run_verdict.outcome.puzzle.disks())
            .collect();
        let has_several_runs = replay.run_verdicts.len() > 1;
        let counted = replay
            .run_verdicts
            .iter()
            .position(|run_verdict| !is_right(&run_verdict))
            .unwrap_or(replay.run_verdicts.len() - 1);
        Ok(Some(JudgedMoves {
            source: self.source.clone(),
            run_verdict: replay.run_verdicts.swap_remove(counted),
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
        let Some(known) = self.layout else {
            return self.replay_by_its_own_layout(text, task);
        };
        let replay = self.replay_by(known, text, task)?;
        let has_moves = replay.reading.is_some();
        let needs_another_look = !has_moves || may_be_misread(&replay, known);
        if needs_another_look
            && let Some((own_replay, own_layout)) = self.replay_by_its_own_layout(text, task)?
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
        Ok(has_moves.then(|| (replay, known.clone())))
    }

    fn replay_by_its_own_layout(
        &self,
        text: &str,
        task: &Task,
    ) -> Result<Option<(Replay, Layout)>> {
        let Some(layout) = self.learn(text)? else {
            return Ok(None);
        };
        Ok(Some((self.replay_by(&layout, text, task)?, layout)))
    }

    fn replay_by(&self, layout: &Layout, text: &str, task: &Task) -> Result<Replay> {
        let moves_kept = self.expected.moves_kept.max(MOVES_KEPT);
        let mut lines = Reader::new(text.as_bytes());
        Replay::of(&mut lines, layout, task, moves_kept, &self.reader.cancel)
    }

    fn learn(&self, text: &str) -> Result<Option<Layout>> {
        if !matches!(self.source, MoveSource::PegLists(_)) {
            return self.reader.learn(text);
        }
        // The tool wrote this text itself.
        let options = self.reader.reading_of_lists()?;
        let mut layout = Reader::new(text.as_bytes()).learn(options, &self.reader.cancel)?;
        if let Some(layout) = &mut layout {
            layout.counting = Counting::default();
        }
        Ok(layout)
    }
}

fn may_be_misread(replay: &Replay, layout: &Layout) -> bool {
    if replay.reaches_goal() {
        return false;
    }
    let is_unread = |run_verdict: &RunVerdict| {
        run_verdict.outcome.verdict == Verdict::Unreadable
            || run_verdict.outcome.kind() == Some(ProblemKind::UnknownPeg)
    };
    layout.shows_only_boards() || replay.run_verdicts.iter().any(is_unread)
}
