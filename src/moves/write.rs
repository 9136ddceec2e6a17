//! The formats of `hanoi solve`.

use crate::puzzle::solve::{Plan, PlanCall, Subtask};
use crate::puzzle::{Board, Step};
use std::collections::{HashMap, hash_map::Entry};
use std::io::{self, Write};

/// Calls of at most this many moves are spelt out once and then copied.
const BLOCK_MOVES: u128 = 1 << 12;
/// Bounds the memory that the copies take.
const MOST_BLOCKS_PER_PEG: usize = 48;
/// The first step has no comma.
const JSON_LEAD: &str = ",\n  {\"step\": ";
/// The last digits of a number are copied from a table.
const LOW_DIGITS: usize = 4;
const LOW_NUMBERS: u128 = 10_000;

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

impl Format {
    fn is_numbered(self) -> bool {
        matches!(self, Self::Csv | Self::Json)
    }
}

/// Writes consecutive moves. `start` is the position before the first of them, which has the number `first`.
pub fn write_steps(
    out: &mut dyn Write,
    format: Format,
    start: Board,
    first: u128,
    steps: impl Iterator<Item = Step>,
) -> io::Result<()> {
    write_opening(out, format, &start)?;
    let mut board = start;
    for (number, step) in (first..).zip(steps) {
        board.apply(step);
        match format {
            Format::Json if number == first => write!(out, "{}{number}", &JSON_LEAD[1..])?,
            Format::Json => write!(out, "{JSON_LEAD}{number}")?,
            Format::Csv => write!(out, "{number}")?,
            Format::States => write_state(out, &board)?,
            Format::Text | Format::Pairs => {}
        }
        write_move(out, format, step)?;
    }
    write_closing(out, format)
}

fn write_opening(out: &mut dyn Write, format: Format, start: &Board) -> io::Result<()> {
    match format {
        Format::Json => write!(out, "["),
        Format::Csv => writeln!(out, "step,disk,from,to"),
        Format::States => write_state(out, start),
        Format::Text | Format::Pairs => Ok(()),
    }
}

/// All of a move's text that comes after its number.
fn write_move(
    out: &mut dyn Write,
    format: Format,
    Step { disk, from, to }: Step,
) -> io::Result<()> {
    match format {
        Format::Text => writeln!(out, "Move disk {disk} from peg {from} to peg {to}"),
        Format::Pairs => writeln!(out, "{from} {to}"),
        Format::Csv => writeln!(out, ",{disk},{from},{to}"),
        Format::Json => write!(
            out,
            ", \"disk\": {disk}, \"from\": \"{from}\", \"to\": \"{to}\"}}"
        ),
        Format::States => Ok(()),
    }
}

fn write_closing(out: &mut dyn Write, format: Format) -> io::Result<()> {
    if format == Format::Json {
        writeln!(out, "\n]")
    } else {
        Ok(())
    }
}

fn write_state(out: &mut dyn Write, board: &Board) -> io::Result<()> {
    let stack = |peg| {
        let sizes: Vec<u8> = board.stack(peg).map(|disk| disk.size()).collect();
        format!("{sizes:?}")
    };
    let stacks: Vec<String> = board.pegs().map(stack).collect();
    writeln!(out, "{}", stacks.join(" "))
}

/// `on_moves` is told, now and then, how many more moves were written.
pub fn write_plan(
    out: &mut dyn Write,
    format: Format,
    plan: &Plan,
    on_moves: &dyn Fn(u64),
) -> io::Result<()> {
    let has_blocks_to_copy = plan.len() > BLOCK_MOVES && plan.is_recursive();
    if format == Format::States || !has_blocks_to_copy {
        let counted = (1..).zip(plan.steps()).map(|(number, step): (u128, Step)| {
            if number % BLOCK_MOVES == 0 {
                on_moves(BLOCK_MOVES as u64);
            }
            step
        });
        return write_steps(out, format, plan.start(), 1, counted);
    }
    write_opening(out, format, &plan.start())?;
    let mut writer = BlockWriter {
        plan,
        format,
        known: HashMap::new(),
        written: 0,
        low_digits: low_digits(),
    };
    for &part in plan.outline().iter() {
        writer.write(out, part, on_moves)?;
    }
    write_closing(out, format)
}

fn low_digits() -> Vec<[u8; LOW_DIGITS]> {
    (0..LOW_NUMBERS as u32)
        .map(|number| [1000, 100, 10, 1].map(|unit| b'0' + (number / unit % 10) as u8))
        .collect()
}

/// A call always has the same text, but for its step numbers.
struct BlockWriter<'a> {
    plan: &'a Plan,
    format: Format,
    /// By the call and the width of its numbers.
    known: HashMap<(PlanCall, usize), TextBlock>,
    written: u128,
    low_digits: Vec<[u8; LOW_DIGITS]>,
}

#[derive(Default)]
struct TextBlock {
    text: Vec<u8>,
    /// Where each step number starts.
    numbers: Vec<usize>,
}

impl BlockWriter<'_> {
    fn write(
        &mut self,
        out: &mut dyn Write,
        part: Subtask,
        on_moves: &dyn Fn(u64),
    ) -> io::Result<()> {
        let (first, length) = (self.written + 1, self.plan.part_len(part));
        let is_numbered = self.format.is_numbered();
        let width = |number: u128| {
            if is_numbered {
                number.ilog10() as usize + 1
            } else {
                0
            }
        };
        // `renumber` overwrites digits in place, so all the numbers must be as wide, and wider than the table's.
        let is_uniform =
            !is_numbered || (width(first) > LOW_DIGITS && width(first) == width(first + length));
        match part {
            Subtask::Call(task) if length > BLOCK_MOVES || !is_uniform => {
                for inner in self.plan.parts(task) {
                    self.write(out, inner, on_moves)?;
                }
                return Ok(());
            }
            Subtask::Call(task) => {
                if self.known.len()
                    >= MOST_BLOCKS_PER_PEG * usize::from(self.plan.start().peg_count())
                {
                    self.known.clear();
                }
                let block = match self.known.entry((task, width(first))) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(room) => room.insert(TextBlock::new(
                        self.format,
                        first,
                        self.plan.steps_of(part),
                    )?),
                };
                block.renumber(first, &self.low_digits);
                out.write_all(&block.text)?;
            }
            Subtask::Move(step) => {
                out.write_all(&TextBlock::new(self.format, first, [step].into_iter())?.text)?
            }
        }
        self.written += length;
        on_moves(length as u64);
        Ok(())
    }
}

impl TextBlock {
    fn new(format: Format, first: u128, steps: impl Iterator<Item = Step>) -> io::Result<Self> {
        let mut block = Self::default();
        for (number, step) in (first..).zip(steps) {
            if format == Format::Json {
                block
                    .text
                    .extend(JSON_LEAD[usize::from(number == 1)..].bytes());
            }
            if format.is_numbered() {
                block.numbers.push(block.text.len());
                write!(block.text, "{number}")?;
            }
            write_move(&mut block.text, format, step)?;
        }
        Ok(block)
    }

    /// Overwrites the step numbers with those from `next` on.
    fn renumber(&mut self, mut next: u128, low_digits: &[[u8; LOW_DIGITS]]) {
        let mut numbers = &self.numbers[..];
        while !numbers.is_empty() {
            let high = (next / LOW_NUMBERS).to_string();
            let lows = &low_digits[(next % LOW_NUMBERS) as usize..];
            for (&at, low) in numbers.iter().zip(lows) {
                let (upper, lower) = self.text[at..].split_at_mut(high.len());
                upper.copy_from_slice(high.as_bytes());
                lower[..LOW_DIGITS].copy_from_slice(low);
            }
            next += lows.len() as u128;
            numbers = numbers.get(lows.len()..).unwrap_or_default();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::PuzzleOptions;
    use crate::puzzle::solve::Planner;

    #[test]
    fn copied_blocks_equal_moves_written_one_by_one() {
        for (options, disks) in [
            ("", 17),
            ("--goal 15,12,3/14,11,10,9,2,1/13,8,7,6,5,4", 15),
            ("--rules adjacent", 9),
            ("--rules cyclic", 10),
            ("--pegs 4", 50),
            ("--pegs 8", 64),
            ("--scramble=3", 15),
            ("", 0),
        ] {
            let puzzle = PuzzleOptions::from_arguments(options)
                .unwrap()
                .puzzle(disks)
                .unwrap();
            let plan = Planner::new(puzzle).plan(&puzzle.start).unwrap();
            for format in [Format::Text, Format::Pairs, Format::Csv, Format::Json] {
                let (mut fast, mut plain) = (Vec::new(), Vec::new());
                write_plan(&mut fast, format, &plan, &|_| ()).unwrap();
                write_steps(&mut plain, format, puzzle.start, 1, plan.steps()).unwrap();
                assert!(fast == plain, "{options} {format:?}");
            }
        }
    }
}
