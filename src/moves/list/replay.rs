//! From text to verdicts, for files and for what programs print.

use super::excerpt::{Excerpt, LONGEST_LABEL, SourceText};
use super::findings::ListRemark;
use super::run::ListRun;
use super::run_splitter::RunSplitter;
use super::run_verdict::RunVerdict;
use super::selection::RunSelection;
use super::surroundings::SurroundingLines;
use super::task::Task;
use crate::moves::read::{
    Item, Layout, PegOrLabel, ReadEvent, ReadOptions, Reader, Skip, WrittenMove, stated_total,
};
use crate::puzzle::Names;
use crate::puzzle::judge::{Fault, Judge, Problem};
use crate::system::process::Cancel;
use crate::system::words::clipped;
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::io::Read;
use std::ops::ControlFlow;

/// After a fault the list is read on only to learn its size, and an endless one must not keep us.
const MOST_RECORDS_AFTER_A_FAULT: u64 = 1 << 20;
/// After the last move, fewer lines or moves than two disks take are not pointed out as another run.
const FEWEST_LEFT_OVER: usize = 3;

/// How a move list was understood.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Reading {
    pub first_move_as_written: String,
    /// As in "disk 1 from A to C".
    pub first_move_as_understood: String,
    pub lines_passed_over: u64,
}

/// The verdicts on the runs of a list.
#[derive(Default)]
pub struct Replay {
    pub run_verdicts: Vec<RunVerdict>,
    pub reading: Option<Reading>,
    pub remarks: Vec<ListRemark>,
}

impl Replay {
    /// The verdict where there are no moves to judge. A puzzle that needs none may do without a problem.
    pub fn without_moves(task: &Task, fault: Option<Fault>) -> Result<Self> {
        let puzzle = task.puzzle(
            task.sizes().map_or(0, |sizes| sizes.largest),
            task.start(None),
            None,
        )?;
        let names = Names::default();
        let outcome = Judge::new(puzzle).outcome(puzzle, fault, &names);
        Ok(Self {
            run_verdicts: vec![RunVerdict {
                outcome,
                names,
                excerpt: None,
                kept: None,
            }],
            ..Self::default()
        })
    }

    pub fn unreadable(task: &Task, problem: Problem) -> Result<Self> {
        Self::without_moves(task, Some(Fault::Unreadable(problem)))
    }

    pub fn of(
        reader: &mut Reader<impl Read>,
        layout: &Layout,
        task: &Task,
        moves_kept: usize,
        cancel: &Cancel,
    ) -> Result<Self> {
        if let Some(problem) = task.needs_labels(layout) {
            return Self::unreadable(task, problem);
        }
        let head = ListHead {
            first_line: reader.line(),
            text: reader.head()?,
        };
        let mut player = ListPlayer {
            task,
            layout,
            runs: RunSplitter::new(task, layout, moves_kept),
            lines: LineCount {
                passed_over: head.first_line.saturating_sub(1),
                ..LineCount::default()
            },
            surroundings: SurroundingLines::default(),
            reading: None,
            records_after_fault: 0,
        };
        let mut failure = None;
        reader.read(layout, |event| {
            player.take(&event, cancel).unwrap_or_else(|error| {
                failure = Some(error);
                ControlFlow::Break(())
            })
        })?;
        match failure {
            Some(error) => Err(error),
            None => player.finish(&head),
        }
    }

    pub fn reaches_goal(&self) -> bool {
        self.run_verdicts
            .iter()
            .all(|run_verdict| run_verdict.outcome.verdict.reaches_goal())
    }
}

/// A replay under way.
struct ListPlayer<'a> {
    task: &'a Task,
    layout: &'a Layout,
    runs: RunSplitter<'a>,
    lines: LineCount,
    surroundings: SurroundingLines,
    reading: Option<Reading>,
    records_after_fault: u64,
}

impl ListPlayer<'_> {
    /// Breaks off when the rest of the list cannot change the verdict.
    #[inline]
    fn take(&mut self, event: &ReadEvent, cancel: &Cancel) -> Result<ControlFlow<(), Skip>> {
        let at = SourceText::of(event);
        self.runs.take(event.item, at)?;
        cancel.check()?;
        self.lines.note(event);
        self.surroundings.note(event, self.lines.last_with_move > 0);
        let skip = self.runs.skip_repeat(event);
        self.lines.last_with_move += skip.lines;
        let Some(run) = self.runs.current() else {
            return Ok(ControlFlow::Continue(skip));
        };
        if self.reading.is_none()
            && let Some(first) = event.item.as_move()
        {
            self.reading = Some(first_move(first, at, run, self.layout));
        }
        self.records_after_fault = if run.has_failed() {
            self.records_after_fault + 1
        } else {
            0
        };
        let is_too_tall = |size: u8| self.task.fixed.is_none() && run.largest_moved() > size;
        let is_settled = self
            .task
            .only_size
            .is_some_and(|size| run.has_failed() || is_too_tall(size));
        if is_settled || self.records_after_fault > MOST_RECORDS_AFTER_A_FAULT {
            return Ok(ControlFlow::Break(()));
        }
        Ok(ControlFlow::Continue(skip))
    }

    fn finish(self, head: &ListHead) -> Result<Replay> {
        let Self {
            task,
            layout,
            lines,
            ..
        } = self;
        let (selection, passed_over) = self.runs.finish()?;
        let is_one_run = selection.runs == 1;
        let mut replay = Replay {
            remarks: remarks(&selection, passed_over),
            run_verdicts: selection.into_rulings(),
            reading: self.reading,
        };
        if replay.reaches_goal() && head.has_more_moves_after(lines.last_with_move, task) {
            let line = lines.last_with_move;
            replay.remarks.push(ListRemark::MoreMovesAfter { line });
        }
        if is_one_run && let Some(RunVerdict { outcome, .. }) = replay.run_verdicts.first_mut() {
            let other_lines = self.surroundings.into_lines(layout, lines.last_with_move);
            outcome.stated_total = stated_total(&other_lines, outcome.puzzle.disks());
        }
        for run_verdict in &mut replay.run_verdicts {
            let place = run_verdict
                .outcome
                .problem
                .as_ref()
                .and_then(|problem| problem.place);
            if run_verdict.excerpt.is_none()
                && let Some(place) = place
            {
                run_verdict.excerpt = head.excerpt(place.line);
            }
        }
        if let Some(reading) = &mut replay.reading
            && !layout.shows_only_boards()
        {
            reading.lines_passed_over = lines.passed_over;
        }
        Ok(replay)
    }
}

fn remarks(selection: &RunSelection, passed_over: Option<Excerpt>) -> Vec<ListRemark> {
    let (runs, picked) = (selection.runs, selection.runs_picked);
    let several = (runs > 1).then_some(ListRemark::SeveralRuns { runs, picked });
    several
        .into_iter()
        .chain(passed_over.map(ListRemark::PassedOver))
        .collect()
}

/// The start of a list, which is all of it that is still at hand once it has been read.
struct ListHead {
    first_line: u64,
    text: String,
}

impl ListHead {
    fn lines(&self) -> impl Iterator<Item = (u64, &str)> {
        (self.first_line..).zip(self.text.lines())
    }

    fn excerpt(&self, line: u64) -> Option<Excerpt> {
        let (_, text) = self.lines().find(|&(number, _)| number == line)?;
        let text = text.as_bytes();
        Some(SourceText { line, text }.excerpt())
    }

    /// One layout is learnt for a file, so a further run in quite another one would go unseen.
    fn has_more_moves_after(&self, last: u64, task: &Task) -> bool {
        let after = self.lines().skip_while(|&(number, _)| number != last + 1);
        let rest: Vec<&str> = after.map(|(_, text)| text).collect();
        if rest.len() < FEWEST_LEFT_OVER {
            return false;
        }
        let rest = rest.join("\n");
        let options = ReadOptions::new(task.rules.peg_count(), true, &[], None);
        let layout = options
            .ok()
            .and_then(|options| Layout::learn(&rest, &options));
        layout.is_some_and(|layout| {
            !layout.shows_only_boards() && layout.moves_in(&rest) >= FEWEST_LEFT_OVER
        })
    }
}

fn first_move(written: &WrittenMove, at: SourceText, run: &ListRun, layout: &Layout) -> Reading {
    let attempt = written.attempt(run.numbering, run.first_board());
    let names = run.names(layout);
    let name = |label: PegOrLabel| match label {
        Ok(peg) => names.peg(peg),
        Err(label) => clipped(&label, LONGEST_LABEL),
    };
    let disk = written
        .disk
        .map_or_else(|| "the top disk".to_owned(), |disk| format!("disk {disk}"));
    Reading {
        first_move_as_written: at.excerpt().text,
        first_move_as_understood: format!(
            "{disk} from {} to {}",
            name(attempt.from),
            name(attempt.to)
        ),
        lines_passed_over: 0,
    }
}

/// Counts the lines that hold text but no move.
#[derive(Default)]
struct LineCount {
    passed_over: u64,
    last_with_move: u64,
    last_counted: u64,
}

impl LineCount {
    #[inline]
    fn note(&mut self, event: &ReadEvent) {
        let is_a_move = match event.item {
            Item::Move(_) | Item::MoveIfFirst(_) | Item::Unclear(_) => true,
            Item::MoveIfNext(_) => self.last_with_move > 0,
            _ => false,
        };
        if is_a_move {
            // The line was counted for other text that came before its first move.
            let was_counted = self.last_counted == event.line && self.last_with_move != event.line;
            self.passed_over -= u64::from(was_counted);
            self.last_with_move = event.line;
        } else if event.line > self.last_with_move.max(self.last_counted)
            && !event.text.trim_ascii().is_empty()
        {
            self.passed_over += 1;
            self.last_counted = event.line;
        }
    }
}
