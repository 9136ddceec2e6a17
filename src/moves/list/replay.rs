//! From text to verdicts, for files and for what programs print.

use super::run::{ListRun, Ruling, SourceText};
use super::run_splitter::RunSplitter;
use super::surroundings::Surroundings;
use super::task::Task;
use crate::moves::read::{
    Item, Layout, PegOrLabel, ReadEvent, ReadOptions, Reader, WrittenMove, stated_total,
};
use crate::puzzle::Names;
use crate::puzzle::judge::{Fault, Judge, Problem};
use crate::system::process::Cancel;
use crate::system::words::{count, number};
use anyhow::Result;
use std::io::Read;
use std::ops::ControlFlow;

/// After a fault the list is read on only to learn its size, and an endless one must not keep us.
const MOST_RECORDS_AFTER_A_FAULT: u64 = 1 << 20;

/// How a move list was understood.
#[derive(Clone, Debug)]
pub struct Reading {
    pub first_move_as_written: String,
    /// As in "disk 1 from A to C".
    pub first_move_as_understood: String,
    pub lines_passed_over: u64,
}

#[derive(Default)]
pub struct Replay {
    pub rulings: Vec<Ruling>,
    pub reading: Option<Reading>,
    pub remarks: Vec<String>,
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
            rulings: vec![Ruling {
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
        let (head_line, head) = (reader.line(), reader.head()?);
        let mut runs = RunSplitter::new(task, layout, moves_kept);
        let mut lines = LineCount {
            passed_over: head_line.saturating_sub(1),
            ..LineCount::default()
        };
        let (mut reading, mut failure, mut after_fault, mut surroundings) =
            (None, None, 0, Surroundings::default());
        reader.read(layout, |event| {
            let at = SourceText {
                line: event.line,
                text: event.text,
            };
            if let Err(error) = runs.take(event.item, at).and_then(|()| Ok(cancel.check()?)) {
                failure = Some(error);
                return ControlFlow::Break(());
            }
            lines.note(&event);
            surroundings.note(&event, lines.last_with_move > 0);
            let skip = runs.skip_repeat(&event);
            lines.last_with_move += skip.lines;
            let Some(run) = runs.current() else {
                return ControlFlow::Continue(skip);
            };
            if reading.is_none() {
                reading = event
                    .item
                    .as_move()
                    .map(|first| first_move(first, at, run, layout));
            }
            after_fault = if run.has_failed() { after_fault + 1 } else { 0 };
            let is_settled = task.only_size.is_some_and(|size| {
                run.has_failed() || (task.fixed.is_none() && run.largest_moved() > size)
            });
            if is_settled || after_fault > MOST_RECORDS_AFTER_A_FAULT {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(skip)
            }
        })?;
        failure.map_or(Ok(()), Err)?;
        let (rulings, excused) = runs.finish()?;
        let mut remarks = Vec::new();
        if rulings.runs > 1 {
            let judged = match rulings.runs_picked {
                all if all == rulings.runs => "each was judged".to_owned(),
                0 => "none has the size asked for".to_owned(),
                some => format!("--disks picks {}", number(some)),
            };
            remarks.push(format!(
                "The file holds {}, and {judged}.",
                count(rulings.runs, "run")
            ));
        }
        remarks.extend(excused.map(|line| {
            format!(
                "Line {} (\"{}\") was passed over: it stands outside the moves and is worded unlike them.",
                line.first_line, line.text
            )
        }));
        let (is_one_run, mut rulings) = (rulings.runs == 1, rulings.into_cases());
        if rulings
            .iter()
            .all(|ruling| ruling.outcome.verdict.reaches_goal())
        {
            remarks.extend(moves_left_over(
                &head,
                head_line,
                lines.last_with_move,
                task,
            ));
        }
        if let Some(Ruling { outcome, .. }) = rulings.first_mut().filter(|_| is_one_run) {
            outcome.stated_total = stated_total(
                &surroundings.into_lines(layout, lines.last_with_move),
                outcome.puzzle.disks(),
            );
        }
        for ruling in rulings.iter_mut().filter(|ruling| ruling.excerpt.is_none()) {
            let line = ruling
                .outcome
                .problem
                .as_ref()
                .and_then(|problem| problem.place)
                .map(|place| place.line);
            let found = (head_line..)
                .zip(head.lines())
                .find(|&(number, _)| Some(number) == line);
            ruling.excerpt = found.map(|(line, text)| {
                SourceText {
                    line,
                    text: text.as_bytes(),
                }
                .excerpt()
            });
        }
        let lines_passed_over = if layout.shows_only_boards() {
            0
        } else {
            lines.passed_over
        };
        Ok(Self {
            rulings,
            reading: reading.map(|reading| Reading {
                lines_passed_over,
                ..reading
            }),
            remarks,
        })
    }

    pub fn reaches_goal(&self) -> bool {
        self.rulings
            .iter()
            .all(|ruling| ruling.outcome.verdict.reaches_goal())
    }
}

/// One layout is learnt for a file, so a further run in quite another one would go unseen.
fn moves_left_over(head: &str, head_line: u64, last_with_move: u64, task: &Task) -> Option<String> {
    let rest: Vec<&str> = head
        .lines()
        .skip(usize::try_from((last_with_move + 1).checked_sub(head_line)?).ok()?)
        .collect();
    let rest = Some(rest.join("\n")).filter(|_| rest.len() >= 3)?;
    let layout = Layout::learn(
        &rest,
        &ReadOptions::new(task.rules.peg_count(), true, &[], None).ok()?,
    )?;
    (!layout.shows_only_boards() && layout.moves_in(&rest) >= 3).then(|| {
        format!("After line {last_with_move} there seem to be more moves, written in another way. They were not judged: put them in a file of their own.")
    })
}

fn first_move(written: &WrittenMove, at: SourceText, run: &ListRun, layout: &Layout) -> Reading {
    let attempt = written.attempt(run.numbering, run.first_board());
    let names = Names {
        pegs: layout.labels.names.clone(),
        numbering: run.numbering,
    };
    let name = |label: PegOrLabel| {
        label.map_or_else(
            |label| crate::system::words::clipped(&label, 40),
            |peg| names.peg(peg),
        )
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
        if matches!(
            event.item,
            Item::Move(_) | Item::MoveIfFirst(_) | Item::Unclear(_)
        ) || matches!(event.item, Item::MoveIfNext(_) if self.last_with_move > 0)
        {
            self.passed_over -=
                u64::from(self.last_counted == event.line && self.last_with_move != event.line);
            self.last_with_move = event.line;
        } else if event.line > self.last_with_move.max(self.last_counted)
            && !event.text.trim_ascii().is_empty()
        {
            self.passed_over += 1;
            self.last_counted = event.line;
        }
    }
}
