//! One run of moves in a list, from a tower to its end.
//!
//! It is played before its size and goal are known, on a tower that has no bottom. `conclude` then gives the verdict for
//! a tower of a certain height.

use super::excerpt::{Excerpt, LONGEST_LABEL, SourceText};
use super::kept::{KeptMoves, MoveBuffer, undo};
use super::repeats::Repeats;
use super::run_verdict::{RunVerdict, withhold_if_unsure};
use super::task::Task;
use crate::moves::read::{
    Layout, ResolvedMove, Skip, UnclearReason, WholeLine, WrittenMove, WrittenRoute,
};
use crate::puzzle::judge::{Fault, Judge, Outcome, Place, Problem, ProblemKind};
use crate::puzzle::solve::Planner;
use crate::puzzle::{Board, MAX_DISKS, Move, Names, Numbering, Peg};
use crate::system::words::clipped;
use anyhow::Result;

/// A right run that has lost its first move fails within this many.
const MOVES_TO_MISS_THE_FIRST: u64 = 2;

#[derive(Clone, Debug)]
pub struct ReadMove {
    pub line: u64,
    /// The error is a line that looks like a move and cannot be read.
    pub what: Result<ResolvedMove, Problem>,
}

#[derive(Clone, Copy)]
struct TriedMove {
    pegs: Move,
    /// The size of the disk that was named.
    disk: Option<i64>,
}

/// How things stood just before a move that ends the run, or would end it for a smaller tower.
struct RunSnapshot {
    moves: u128,
    board: Board,
    kept: Option<KeptMoves>,
    tried: Option<TriedMove>,
    excerpt: Excerpt,
}

impl RunSnapshot {
    /// What is wrong with the move on the real board. The judge's tower has no bottom, so it never finds the start empty.
    fn fault_on(&self, board: &Board, task: &Task) -> Option<Fault> {
        let TriedMove { pegs, disk } = self.tried?;
        Some(Fault::Illegal {
            violation: task.rules.check(board, pegs, disk).err()?,
            attempt: Some(pegs),
            place: Some(Place::line(self.excerpt.first_line)),
        })
    }
}

pub struct ListRun {
    judge: Judge,
    first_board: Board,
    pub start: Peg,
    pub numbering: Numbering,
    /// The size of the largest disk named or shown.
    largest_named: u8,
    /// All the moves, those after a fault too.
    moves_written: u64,
    kept: MoveBuffer,
    repeats: Repeats,
    /// The first move of disk 1, of disk 2, and so on.
    first_moves: Vec<RunSnapshot>,
    fault: Option<(Fault, RunSnapshot)>,
    is_bottomless: bool,
    /// A line just before the run that may be its first move.
    pub doubt_before: Option<Excerpt>,
    /// Each move as it was asked for, where that is wanted.
    pub log: Option<Vec<ReadMove>>,
}

impl ListRun {
    pub fn new(
        task: &Task,
        layout: &Layout,
        first: Option<&WrittenMove>,
        moves_kept: usize,
    ) -> Self {
        let start = task.start(first.and_then(|first| match &first.route {
            WrittenRoute::Between(from, _) => from.clone().ok(),
            WrittenRoute::Onto(_) => Some(layout.unnamed_start),
            WrittenRoute::Round { .. } => None,
        }));
        let numbering = layout
            .counting
            .numbering(first.and_then(|first| first.disk));
        // Where 1 is the largest, the smallest disk's number tells how many there are.
        let named = if numbering.stride < 0 {
            numbering.smallest.clamp(0, MAX_DISKS.into()) as u8
        } else {
            0
        };
        let judge = task
            .fixed
            .map_or_else(|| Judge::bottomless(task.rules, start), Judge::new);
        Self {
            first_board: *judge.board(),
            judge,
            start,
            numbering,
            largest_named: named.max(first.map_or(0, |first| first.disks_shown)),
            moves_written: 0,
            kept: MoveBuffer::new(moves_kept),
            repeats: Repeats::default(),
            first_moves: Vec::new(),
            fault: None,
            doubt_before: None,
            log: None,
            is_bottomless: task.fixed.is_none(),
        }
    }

    fn board(&self) -> &Board {
        self.judge.board()
    }

    pub fn names(&self, layout: &Layout) -> Names {
        Names {
            pegs: layout.labels.names.clone(),
            numbering: self.numbering,
        }
    }

    pub fn first_board(&self) -> &Board {
        &self.first_board
    }

    pub fn largest_moved(&self) -> u8 {
        self.judge.largest_moved()
    }

    pub fn has_failed(&self) -> bool {
        self.fault.is_some()
    }

    pub fn is_unreadable(&self) -> bool {
        matches!(self.fault, Some((Fault::Unreadable(_), _)))
    }

    /// The peg, other than the start, on which all the disks seen so far stand.
    pub fn finished_on(&self) -> Option<Peg> {
        let disks = if self.is_bottomless {
            self.size()
        } else {
            self.board().disk_count()
        };
        self.board()
            .with_only(disks)
            .tower_peg()
            .filter(|&peg| peg != self.start || !self.is_bottomless)
    }

    #[inline]
    pub fn play(&mut self, written: &WrittenMove, at: SourceText) {
        let named = written.size(self.numbering);
        self.moves_written += 1;
        if let Some(log) = &mut self.log {
            log.push(ReadMove {
                line: at.line,
                what: Ok(written.attempt(self.numbering, self.judge.board())),
            });
        }
        if let Some(size) = named
            && size > i64::from(self.largest_named)
            && size <= i64::from(MAX_DISKS)
        {
            self.largest_named = size as u8;
        }
        match written.route {
            _ if self.fault.is_some() => {}
            WrittenRoute::Between(Ok(from), Ok(to)) => self.try_move(Move { from, to }, named, at),
            _ => self.play_indirect(written, at),
        }
    }

    /// Plays at once the lines after this one, if they were seen before. `line` holds the move that was just played.
    #[inline]
    pub fn skip_repeat(&mut self, number: u64, line: WholeLine) -> Option<Skip> {
        if self.has_failed() {
            return None;
        }
        let step = self.kept.last()?;
        let repeat = self
            .repeats
            .follow(number, line, step, self.judge.board())?;
        self.judge.repeat(&repeat.steps, &repeat.after, number + 1);
        self.kept.extend(&repeat.steps);
        self.moves_written += repeat.steps.len() as u64;
        Some(Skip {
            bytes: repeat.text.len(),
            lines: repeat.steps.len() as u64,
        })
    }

    fn play_indirect(&mut self, written: &WrittenMove, at: SourceText) {
        let attempt = written.attempt(self.numbering, self.board());
        match (attempt.from, attempt.to) {
            (Ok(from), Ok(to)) => self.try_move(Move { from, to }, attempt.disk, at),
            (Err(label), _) | (_, Err(label)) => {
                let (label, place) = (clipped(&label, LONGEST_LABEL), Place::line(at.line));
                self.fail(Fault::unknown_peg(label, Some(place)), None, at);
            }
        }
    }

    #[inline]
    fn try_move(&mut self, pegs: Move, disk: Option<i64>, at: SourceText) {
        let tried = Some(TriedMove { pegs, disk });
        match self.judge.play(pegs, disk, Some(Place::line(at.line))) {
            Ok(step) => {
                if self.is_bottomless && usize::from(step.disk.size()) > self.first_moves.len() {
                    let before = undo(*self.board(), step);
                    let snapshot = self.snapshot(self.judge.moves() - 1, before, tried, at);
                    self.first_moves.push(snapshot);
                }
                self.kept.extend(&[step]);
            }
            Err(fault) => self.fail(fault, tried, at),
        }
    }

    pub fn fail_to_read(&mut self, reason: UnclearReason, at: SourceText) {
        let problem = reason.problem(at.line);
        if let Some(log) = &mut self.log {
            log.push(ReadMove {
                line: at.line,
                what: Err(problem.clone()),
            });
        }
        if self.fault.is_none() {
            self.fail(Fault::Unreadable(problem), None, at);
        }
    }

    #[cold]
    fn fail(&mut self, fault: Fault, tried: Option<TriedMove>, at: SourceText) {
        let may_lack_its_first_move =
            tried.is_some() && self.moves_written <= MOVES_TO_MISS_THE_FIRST;
        if !may_lack_its_first_move {
            self.doubt_before = None;
        }
        let snapshot = self.snapshot(self.judge.moves(), *self.board(), tried, at);
        self.fault = Some((fault, snapshot));
    }

    #[cold]
    fn snapshot(
        &self,
        moves: u128,
        board: Board,
        tried: Option<TriedMove>,
        at: SourceText,
    ) -> RunSnapshot {
        RunSnapshot {
            moves,
            board,
            kept: self.kept.ending_at(moves, board),
            tried,
            excerpt: at.excerpt(),
        }
    }

    /// As many disks as the run names or uncovers.
    pub fn size(&self) -> u8 {
        let reached_for = match self.fault.as_ref().and_then(|(_, snapshot)| snapshot.tried) {
            Some(TriedMove { pegs, disk: None }) => {
                self.board().top(pegs.from).map_or(0, |disk| disk.size())
            }
            _ => 0,
        };
        self.largest_named
            .max(self.largest_moved())
            .max(reached_for)
            .max(1)
    }

    /// The size that the run was meant for. An early fault hides disks that the number of moves still tells of.
    pub fn intended_size(&self, task: &Task) -> u8 {
        let may_hide_disks = self.has_failed() && self.largest_named == 0;
        let is_standard = task.rules.is_classic() && task.rules.peg_count() == 3;
        if may_hide_disks && is_standard {
            // The size whose solution is nearest in length.
            (self.moves_written + self.moves_written / 2 + 1)
                .ilog2()
                .max(1) as u8
        } else {
            self.size()
        }
    }

    /// Whether the moves are more than a solution needs for the disks that they touch, on three pegs.
    pub fn is_longer_than_needed(&self) -> bool {
        u128::from(self.moves_written) >= 1 << self.size()
    }

    /// The verdict for a tower of this many disks.
    pub fn conclude(&mut self, task: &Task, layout: &Layout, disks: u8) -> Result<RunVerdict> {
        self.blame_the_doubtful_line(task);
        let (fault, at_fault) = self.fault.as_ref().map(|(fault, at)| (fault, at)).unzip();
        let beyond_the_tower = self.first_moves.get(usize::from(disks));
        let end = beyond_the_tower.or(at_fault);
        let board = end.map_or(self.board(), |end| &end.board).with_only(disks);
        let puzzle = task.puzzle(disks, self.start, board.tower_peg())?;
        let fault = end
            .and_then(|end| end.fault_on(&board, task))
            .or(fault.cloned());
        let names = self.names(layout);
        let mut outcome = self.judge.outcome(puzzle, fault, &names);
        // The judge played on with disks that this tower lacks.
        if let (Some(end), Some(problem)) = (beyond_the_tower, &mut outcome.problem) {
            problem.move_number = Some(end.moves + 1);
            outcome.moves = end.moves;
            outcome.board = board;
            outcome.ended_on = board.tower_peg();
            outcome.better = Planner::new(puzzle).best_step(&board);
        }
        withhold_if_unsure(&mut outcome, layout);
        let kept = match end {
            Some(end) => end.kept.clone(),
            None => self.moves_up_to_the_problem(&outcome, board),
        };
        let mut kept = kept.unwrap_or_else(|| self.kept.opening(puzzle.start));
        kept.start = kept.start.with_only(disks);
        Ok(RunVerdict {
            outcome,
            names,
            excerpt: end.map(|end| end.excerpt.clone()),
            kept: Some(kept),
        })
    }

    /// A run that fails at once may only lack the line before it, unless it has the length of a solution without that.
    fn blame_the_doubtful_line(&mut self, task: &Task) {
        let has_every_move = task.only_size.is_none()
            && self.moves_written > 1
            && (self.moves_written + 1).is_power_of_two();
        if let Some(doubt) = self.doubt_before.take()
            && self.has_failed()
            && !has_every_move
        {
            let problem = UnclearReason::WordedDifferently.problem(doubt.first_line);
            self.fail(Fault::Unreadable(problem), None, doubt.source());
        }
    }

    /// For a run whose moves are all legal. None where its opening is the part to show.
    fn moves_up_to_the_problem(&self, outcome: &Outcome, board: Board) -> Option<KeptMoves> {
        let problem = outcome.problem.as_ref()?;
        let last = match problem.kind {
            ProblemKind::Detour if self.kept.is_whole() => return None,
            ProblemKind::Detour => problem.move_number?,
            _ => outcome.moves,
        };
        self.kept.ending_at(last, board)
    }
}
