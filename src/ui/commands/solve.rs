//! `hanoi solve`.

use super::Status;
use super::shared::{abridge, size};
use crate::moves::{Format, write_plan, write_steps};
use crate::puzzle::solve::{Claim, Plan, Planner};
use crate::puzzle::{PuzzleOptions, SizedOptions, parse_move_count};
use crate::system::words::{count, number};
use crate::ui::term::Console;
use crate::ui::view::MOST_MOVES_SHOWN;
use crate::ui::view::table::{self, Align};
use anyhow::{Result, bail};
use std::io::{self, BufWriter, Write};

pub const EXAMPLES: &str = "\
Examples:
  hanoi solve 3
  hanoi solve 64 --count
  hanoi solve 64 --move 10^18
  hanoi solve 5 --rules cyclic --format csv
  hanoi solve --start 3,2//1
  hanoi solve --start 3/2,1/ --goal 2,1/3/";

const OUTPUT_BUFFER_BYTES: usize = 1 << 16;

#[derive(clap::Args)]
pub struct SolveArguments {
    /// How to write the moves
    #[arg(long, default_value = "text", ignore_case = true)]
    format: Format,
    /// Print only the number of moves
    #[arg(long, conflicts_with_all = ["only", "table"])]
    count: bool,
    /// Print only the K-th move
    #[arg(long = "move", value_name = "K", value_parser = parse_move_count, conflicts_with = "table", allow_negative_numbers = true)]
    only: Option<u128>,
    /// Print the moves, calls and depth for each size up to N
    #[arg(long, conflicts_with_all = ["start", "goal", "format"])]
    table: bool,
    #[command(flatten)]
    puzzle: SizedOptions,
}

impl SolveArguments {
    pub fn perform(self, console: &Console) -> Result<Status> {
        let options = self.puzzle.options();
        let disks = size::given_or_asked(&options, console)?;
        let puzzle = options.puzzle(disks)?;
        let plan = Planner::new(puzzle).plan(&puzzle.start)?;
        if options.scramble.is_some() {
            console.eprint(&format!("Scrambled: --start {}\n", puzzle.start));
        }
        match plan.claim() {
            Claim::Shortest => {}
            Claim::BestKnown => console.eprint(
                "This is the best way known; on more than 4 pegs nobody has proved it shortest.\n",
            ),
            Claim::Legal => console.eprint(
                "This way is legal, but the puzzle is too large to search for the shortest.\n",
            ),
        }
        let mut out = BufWriter::with_capacity(OUTPUT_BUFFER_BYTES, io::stdout().lock());
        if self.count {
            writeln!(out, "{}", plan.len())?;
        } else if self.table {
            console.print(&growth_table(&options, disks)?)?;
        } else if let Some(wanted) = self.only {
            write_one_move(&mut out, self.format, &plan, wanted)?;
        } else if console.viewport().is_screen && plan.len() > MOST_MOVES_SHOWN {
            write_both_ends(&mut out, self.format, &plan)?;
        } else if console.writes_to_a_file() {
            console.with_progress("Writing", |bar| {
                bar.set_length(plan.len().try_into().unwrap_or(u64::MAX));
                write_plan(&mut out, self.format, &plan, &|moves| bar.inc(moves))
            })?;
        } else {
            write_plan(&mut out, self.format, &plan, &|_| ())?;
        }
        out.flush()?;
        Ok(Status::Done)
    }
}

fn write_one_move(out: &mut dyn Write, format: Format, plan: &Plan, wanted: u128) -> Result<()> {
    if !(1..=plan.len()).contains(&wanted) {
        let (wanted, moves) = (number(wanted), count(plan.len(), "move"));
        bail!("there is no move {wanted}: the solution has {moves}, counted from 1");
    }
    let (board, steps) = plan.seek(wanted - 1);
    Ok(write_steps(out, format, board, wanted, steps.take(1))?)
}

fn write_both_ends(out: &mut dyn Write, format: Format, plan: &Plan) -> io::Result<()> {
    let shown = abridge::MOVES_AT_EACH_END;
    let first_steps = plan.steps().take(shown as usize);
    write_steps(out, format, plan.start(), 1, first_steps)?;
    writeln!(out, "{}", abridge::gap(plan.len() - 2 * shown))?;
    let (board, last_steps) = plan.seek(plan.len() - shown);
    write_steps(out, format, board, plan.len() - shown + 1, last_steps)
}

fn growth_table(options: &PuzzleOptions, largest: u8) -> Result<String> {
    let mut rows = Vec::new();
    for disks in largest.min(1)..=largest {
        let puzzle = options.puzzle(disks)?;
        let plan = Planner::new(puzzle).plan(&puzzle.start)?;
        let (calls, depth) = match plan.effort() {
            Some(effort) => (effort.calls.to_string(), effort.depth.to_string()),
            // A plan found by search makes no calls.
            None => ("-".to_owned(), "-".to_owned()),
        };
        let moves = plan.len().to_string();
        rows.push(vec![disks.to_string(), moves, calls, depth]);
    }
    let columns = ["disks", "moves", "calls", "depth"].map(|title| (title, Align::Right));
    Ok(table::draw("", &columns, rows))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_abridged_list_keeps_the_numbers_of_its_moves() {
        let puzzle = PuzzleOptions::default().puzzle(5).unwrap();
        let plan = Planner::new(puzzle).plan(&puzzle.start).unwrap();
        let mut out = Vec::new();
        write_both_ends(&mut out, Format::Csv, &plan).unwrap();
        let text = String::from_utf8(out).unwrap();
        let (first, last) = text.split_once("... 11 more;").unwrap();
        assert!(first.ends_with("\n10,2,C,A\n"), "{first}");
        assert!(last.contains("\n22,") && !last.contains("\n21,"), "{last}");
        assert!(last.ends_with("\n31,1,A,C\n"), "{last}");
    }
}
