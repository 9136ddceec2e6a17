//! The formats of `hanoi solve`.

use crate::puzzle::{Board, Step};
use crate::solve::{Plan, Subtask, Task};
use std::collections::HashMap;
use std::io::{self, Write};

/// Calls of at most this many moves are spelt out once and then copied.
const BLOCK_MOVES: u128 = 1 << 12;
const MOST_BLOCKS: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Move disk 1 from peg A to peg C
    Text,
    /// A C
    Pairs,
    /// An array of objects with step, disk, from and to
    Json,
    /// The columns step, disk, from and to
    Csv,
    /// Each position, as in [3, 2] [] [1]
    States,
}

/// Writes consecutive moves. `start` is the position before the first of them, which has the number `first`.
pub fn write_steps(
    out: &mut dyn Write,
    format: Format,
    start: Board,
    first: u128,
    steps: impl Iterator<Item = Step>,
) -> io::Result<()> {
    match format {
        Format::Json => write!(out, "[")?,
        Format::Csv => writeln!(out, "step,disk,from,to")?,
        Format::States => write_state(out, &start)?,
        Format::Text | Format::Pairs => {}
    }
    let mut board = start;
    for (number, step) in (first..).zip(steps) {
        let Step { disk, from, to } = step;
        board.apply(step);
        match format {
            Format::Text => writeln!(out, "Move disk {disk} from peg {from} to peg {to}")?,
            Format::Pairs => writeln!(out, "{from} {to}")?,
            Format::Csv => writeln!(out, "{number},{disk},{from},{to}")?,
            Format::States => write_state(out, &board)?,
            Format::Json => {
                let comma = if number == first { "" } else { "," };
                write!(
                    out,
                    "{comma}\n  {{\"step\": {number}, \"disk\": {disk}, \"from\": \"{from}\", \"to\": \"{to}\"}}"
                )?;
            }
        }
    }
    if format == Format::Json { writeln!(out, "\n]") } else { Ok(()) }
}

fn write_state(out: &mut dyn Write, board: &Board) -> io::Result<()> {
    let stack = |peg| format!("{:?}", board.stack(peg).map(|disk| disk.size()).collect::<Vec<u8>>());
    writeln!(out, "{}", board.pegs().map(stack).collect::<Vec<String>>().join(" "))
}

/// `on_moves` is told, now and then, how many more moves were written.
pub fn write_plan(out: &mut dyn Write, format: Format, plan: &Plan, on_moves: &dyn Fn(u64)) -> io::Result<()> {
    match (format, plan.root()) {
        // A line of these formats does not depend on its place, so a call always has the same text.
        (Format::Text | Format::Pairs, Some(root)) => {
            Blocks { plan, format, known: HashMap::new() }.write(out, Subtask::Call(root), on_moves)
        }
        _ => {
            let counted = (1..).zip(plan.steps()).map(|(number, step): (u128, Step)| {
                if number % BLOCK_MOVES == 0 {
                    on_moves(BLOCK_MOVES as u64);
                }
                step
            });
            write_steps(out, format, plan.start(), 1, counted)
        }
    }
}

struct Blocks<'a> {
    plan: &'a Plan,
    format: Format,
    known: HashMap<Task, Vec<u8>>,
}

impl Blocks<'_> {
    fn write(&mut self, out: &mut dyn Write, part: Subtask, on_moves: &dyn Fn(u64)) -> io::Result<()> {
        let task = match part {
            Subtask::Move(step) => return write_steps(out, self.format, self.plan.start(), 1, [step].into_iter()),
            Subtask::Call(task) => task,
        };
        if self.plan.part_len(part) > BLOCK_MOVES {
            return self.plan.parts(task).into_iter().try_for_each(|inner| self.write(out, inner, on_moves));
        }
        on_moves(self.plan.part_len(part) as u64);
        if let Some(block) = self.known.get(&task) {
            return out.write_all(block);
        }
        let mut block = Vec::new();
        self.plan.parts(task).into_iter().try_for_each(|inner| self.write(&mut block, inner, &|_| ()))?;
        out.write_all(&block)?;
        if self.known.len() >= MOST_BLOCKS * usize::from(self.plan.start().peg_count()) {
            self.known.clear();
        }
        self.known.insert(task, block);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::PuzzleOptions;
    use crate::solve::Solver;

    #[test]
    fn copied_blocks_equal_moves_written_one_by_one() {
        for (options, disks) in [
            ("", 14),
            ("--rules adjacent", 9),
            ("--rules cyclic", 10),
            ("--pegs 4", 50),
            ("--pegs 8", 64),
            ("--scramble=3", 15),
            ("", 0),
        ] {
            let puzzle = PuzzleOptions::from_arguments(options).unwrap().puzzle(disks).unwrap();
            let plan = Solver::new(puzzle).plan(&puzzle.start).unwrap();
            for format in [Format::Text, Format::Pairs] {
                let (mut fast, mut plain) = (Vec::new(), Vec::new());
                write_plan(&mut fast, format, &plan, &|_| ()).unwrap();
                write_steps(&mut plain, format, puzzle.start, 1, plan.steps()).unwrap();
                assert!(fast == plain, "{options} {format:?}");
            }
        }
    }
}
