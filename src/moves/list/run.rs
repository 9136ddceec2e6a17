//! One run of moves in a list, from a tower to its end. It is judged before its size and goal are known.

use super::kept::MoveBuffer;
use super::repeats::Repeats;
use super::task::Task;
use super::{Excerpt, KeptMoves, ReadMove};
use crate::moves::read::{self, Layout, Skip, UnclearReason, WholeLine, WrittenMove, WrittenRoute};
use crate::puzzle::judge::{Fault, Judge, Outcome, Place, Problem, ProblemKind, Verdict};
use crate::puzzle::solve::Planner;
use crate::puzzle::{Board, MAX_DISKS, Move, Names, Numbering, Peg, Step};
use crate::system::words::clipped;
use anyhow::Result;

const LONGEST_EXCERPT: usize = 200;

/// A piece of the list, and the line that it is on.
#[derive(Clone, Copy)]
pub struct SourceText<'a> {
    pub line: u64,
    pub text: &'a [u8],
}

impl<'a> SourceText<'a> {
    pub fn of(excerpt: &'a Excerpt) -> Self {
        Self {
            line: excerpt.first_line,
            text: excerpt.text.as_bytes(),
        }
    }

    /// Fit to print: a student's escape codes must not reach the teacher's terminal.
    pub fn excerpt(self) -> Excerpt {
        let text = String::from_utf8_lossy(&self.text[..self.text.len().min(8 * LONGEST_EXCERPT)]);
        let text = read::plain(&text).replace(char::is_control, " ");
        Excerpt {
            first_line: self.line,
            text: clipped(
                &text.split_whitespace().collect::<Vec<_>>().join(" "),
                LONGEST_EXCERPT,
            ),
        }
    }
}

/// How things stood just before a move that ends the run, or would end it for a smaller tower.
struct RunSnapshot {
    moves: u128,
    board: Board,
    kept: Option<KeptMoves>,
    attempt: Option<(Move, Option<i64>)>,
    excerpt: Excerpt,
}

/// The verdict on one run, with what a report shows of it.
pub struct Ruling {
    pub outcome: Outcome,
    pub names: Names,
    pub excerpt: Option<Excerpt>,
    pub kept: Option<KeptMoves>,
}

pub struct ListRun {
    judge: Judge,
    first_board: Board,
    pub start: Peg,
    pub numbering: Numbering,
    /// The size of the largest disk named or shown.
    named: u8,
    /// All the moves, those after a fault too.
    written: u64,
    kept: MoveBuffer,
    repeats: Repeats,
    /// The first move of disk 1, of disk 2, and so on.
    first_moves: Vec<RunSnapshot>,
    fault: Option<(Fault, RunSnapshot)>,
    is_bottomless: bool,
    /// A line just before the run that may be its first move.
    pub doubt_before: Option<Excerpt>,
    /// Each move as it was asked for, where that is wanted.
    pub told: Option<Vec<ReadMove>>,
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
            named: named.max(first.map_or(0, |first| first.disks_shown)),
            written: 0,
            kept: MoveBuffer::new(moves_kept),
            repeats: Repeats::default(),
            first_moves: Vec::new(),
            fault: None,
            doubt_before: None,
            told: None,
            is_bottomless: task.fixed.is_none(),
        }
    }

    fn board(&self) -> &Board {
        self.judge.board()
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
    pub fn play(&mut self, written: &WrittenMove, origin: SourceText) {
        let named = written.size(self.numbering);
        self.written += 1;
        if let Some(told) = &mut self.told {
            told.push(ReadMove {
                line: origin.line,
                what: Ok(written.attempt(self.numbering, self.judge.board())),
            });
        }
        if let Some(size) =
            named.filter(|&size| size > self.named.into() && size <= MAX_DISKS.into())
        {
            self.named = size as u8;
        }
        match written.route {
            _ if self.fault.is_some() => {}
            WrittenRoute::Between(Ok(from), Ok(to)) => {
                self.attempt(Move { from, to }, named, origin)
            }
            _ => self.play_indirect(written, origin),
        }
    }

    /// `line` holds the move that was just played.
    #[inline]
    pub fn skip_repeat(&mut self, number: u64, line: WholeLine) -> Option<Skip> {
        let step = self.kept.last().filter(|_| self.fault.is_none())?;
        let repeat = self
            .repeats
            .follow(number, line, step, self.judge.board())?;
        self.judge.repeat(&repeat.steps, &repeat.after, number + 1);
        self.kept.extend(&repeat.steps);
        self.written += repeat.steps.len() as u64;
        Some(Skip {
            bytes: repeat.text.len(),
            lines: repeat.steps.len() as u64,
        })
    }

    fn play_indirect(&mut self, written: &WrittenMove, origin: SourceText) {
        let attempt = written.attempt(self.numbering, self.board());
        match (attempt.from, attempt.to) {
            (Ok(from), Ok(to)) => self.attempt(Move { from, to }, attempt.disk, origin),
            (Err(label), _) | (_, Err(label)) => {
                self.fail(
                    Fault::unknown_peg(clipped(&label, 40), Some(Place::line(origin.line))),
                    None,
                    origin,
                );
            }
        }
    }

    #[inline]
    fn attempt(&mut self, attempt: Move, named: Option<i64>, origin: SourceText) {
        match self
            .judge
            .play(attempt, named, Some(Place::line(origin.line)))
        {
            Ok(step) => {
                if self.is_bottomless && usize::from(step.disk.size()) > self.first_moves.len() {
                    let before = self.board().after(Step {
                        from: step.to,
                        to: step.from,
                        ..step
                    });
                    self.first_moves.push(self.snapshot(
                        self.judge.moves() - 1,
                        before,
                        Some((attempt, named)),
                        origin,
                    ));
                }
                self.kept.extend(&[step]);
            }
            Err(fault) => self.fail(fault, Some((attempt, named)), origin),
        }
    }

    pub fn fail_to_read(&mut self, problem: Problem, origin: SourceText) {
        self.told.iter_mut().for_each(|told| {
            told.push(ReadMove {
                line: origin.line,
                what: Err(problem.clone()),
            })
        });
        if self.fault.is_none() {
            self.fail(Fault::Unreadable(problem), None, origin);
        }
    }

    #[cold]
    fn fail(&mut self, fault: Fault, attempt: Option<(Move, Option<i64>)>, origin: SourceText) {
        // Without its first move, a right run fails within two.
        self.doubt_before
            .take_if(|_| self.written > 2 || attempt.is_none());
        self.fault = Some((
            fault,
            self.snapshot(self.judge.moves(), *self.board(), attempt, origin),
        ));
    }

    #[cold]
    fn snapshot(
        &self,
        moves: u128,
        board: Board,
        attempt: Option<(Move, Option<i64>)>,
        origin: SourceText,
    ) -> RunSnapshot {
        RunSnapshot {
            moves,
            board,
            kept: self.kept.ending_at(moves, board),
            attempt,
            excerpt: origin.excerpt(),
        }
    }

    /// As many disks as the run names or uncovers.
    pub fn size(&self) -> u8 {
        let reached_for = match self
            .fault
            .as_ref()
            .and_then(|(_, snapshot)| snapshot.attempt)
        {
            Some((attempt, None)) => self.board().top(attempt.from).map_or(0, |disk| disk.size()),
            _ => 0,
        };
        self.named.max(self.largest_moved()).max(reached_for).max(1)
    }

    /// The size that the run was meant for. An early fault hides disks that the number of moves still tells of.
    pub fn intended_size(&self, task: &Task) -> u8 {
        let is_telling = self.has_failed()
            && self.named == 0
            && task.rules.is_classic()
            && task.rules.peg_count() == 3;
        if is_telling {
            (self.written + self.written / 2 + 1).ilog2().max(1) as u8
        } else {
            self.size()
        }
    }

    /// Whether the moves are more than a solution needs for the disks that they touch, on three pegs.
    pub fn is_longer_than_needed(&self) -> bool {
        u128::from(self.written) >= 1 << self.size()
    }

    /// The verdict for a tower of this many disks.
    pub fn conclude(&mut self, task: &Task, layout: &Layout, disks: u8) -> Result<Ruling> {
        let has_every_move =
            task.only_size.is_none() && self.written > 2 && (self.written + 1).is_power_of_two();
        if let Some(doubt) = self
            .doubt_before
            .take()
            .filter(|_| self.has_failed() && !has_every_move)
        {
            self.fail(
                Fault::Unreadable(UnclearReason::WordedDifferently.problem(doubt.first_line)),
                None,
                SourceText::of(&doubt),
            );
        }
        let names = Names {
            pegs: layout.labels.names.clone(),
            numbering: self.numbering,
        };
        let beyond_the_tower = self.first_moves.get(usize::from(disks));
        let snapshot = beyond_the_tower.or(self.fault.as_ref().map(|(_, snapshot)| snapshot));
        let board = snapshot
            .map_or(self.judge.board(), |snapshot| &snapshot.board)
            .with_only(disks);
        let puzzle = task.puzzle(disks, self.start, board.tower_peg())?;
        // The judge's tower has no bottom, so it never finds the start peg empty.
        let rejudged = snapshot.and_then(|snapshot| {
            let (attempt, named) = snapshot.attempt?;
            let violation = task.rules.check(&board, attempt, named).err()?;
            Some(Fault::Illegal {
                violation,
                attempt: Some(attempt),
                place: Some(Place::line(snapshot.excerpt.first_line)),
            })
        });
        let fault = rejudged.or_else(|| self.fault.as_ref().map(|(fault, _)| fault.clone()));
        let mut outcome = self.judge.outcome(puzzle, fault, &names);
        if let (Some(snapshot), Some(problem)) = (beyond_the_tower, &mut outcome.problem) {
            problem.move_number = Some(snapshot.moves + 1);
            (outcome.moves, outcome.board, outcome.ended_on) =
                (snapshot.moves, board, board.tower_peg());
            outcome.better = Planner::new(puzzle).best_step(&board);
        }
        if let Some(problem) = unsure_reading(&outcome, layout) {
            (outcome.problem, outcome.verdict, outcome.better) =
                (Some(problem), Verdict::Unreadable, None);
        }
        let kept = match (snapshot, &outcome.problem) {
            (Some(snapshot), _) => snapshot.kept.clone(),
            (None, Some(problem)) if problem.kind != ProblemKind::Detour => {
                self.kept.ending_at(outcome.moves, board)
            }
            (None, problem) => {
                let wasted = problem
                    .as_ref()
                    .and_then(|problem| problem.move_number)
                    .filter(|_| !self.kept.is_whole());
                wasted.and_then(|wasted| self.kept.ending_at(wasted, board))
            }
        };
        let kept = kept.unwrap_or_else(|| self.kept.opening(puzzle.start));
        let kept = Some(KeptMoves {
            start: kept.start.with_only(disks),
            ..kept
        });
        Ok(Ruling {
            outcome,
            names,
            excerpt: snapshot.map(|snapshot| snapshot.excerpt.clone()),
            kept,
        })
    }
}

/// What stands in place of a verdict that may come from a misreading.
fn unsure_reading(outcome: &Outcome, layout: &Layout) -> Option<Problem> {
    let place = outcome.problem.as_ref().and_then(|problem| problem.place);
    let problem = match (layout.doubt(), &outcome.problem) {
        _ if outcome.verdict == Verdict::Unreadable => return None,
        (Some(doubt), problem) if problem.is_some() || doubt.bars_a_pass() => doubt.problem(),
        (_, Some(problem))
            if problem.kind == ProblemKind::WrongDisk && !layout.is_sure_of_disks() =>
        {
            let message = format!(
                "if the other number here is the disk, then {}: mend it, or say how a move looks with --pattern",
                problem.message
            );
            Problem::new(ProblemKind::Unclear, message)
        }
        _ => return None,
    };
    Some(problem.at(place))
}
