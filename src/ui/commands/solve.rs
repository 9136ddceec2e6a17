//! `hanoi solve`.

use crate::moves::{Format, write_plan, write_steps};
use crate::puzzle::solve::{Claim, Plan, Planner};
use crate::puzzle::{PuzzleOptions, SizedOptions, parse_move_count};
use crate::system::words::{count, number};
use crate::ui::commands::Status;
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
        let disks = super::shared::size::given_or_asked(&options, console)?;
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
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        if self.count {
            writeln!(out, "{}", plan.len())?;
        } else if self.table {
            console.print(&growth(&options, disks)?)?;
        } else if let Some(wanted) = self.only {
            if !(1..=plan.len()).contains(&wanted) {
                bail!(
                    "there is no move {}: the solution has {}, counted from 1",
                    number(wanted),
                    count(plan.len(), "move")
                );
            }
            let (board, steps) = plan.seek(wanted - 1);
            write_steps(&mut out, self.format, board, wanted, steps.take(1))?;
        } else if console.look().is_screen && plan.len() > MOST_MOVES_SHOWN {
            abridge(&mut out, self.format, &plan)?;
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

fn abridge(out: &mut dyn Write, format: Format, plan: &Plan) -> io::Result<()> {
    const END: u128 = 10;
    write_steps(
        out,
        format,
        plan.start(),
        1,
        plan.steps().take(END as usize),
    )?;
    writeln!(
        out,
        "... {} more; to get them all, send the output to a file or a pipe ...",
        number(plan.len() - 2 * END)
    )?;
    let (board, steps) = plan.seek(plan.len() - END);
    write_steps(out, format, board, plan.len() - END + 1, steps)
}

fn growth(options: &PuzzleOptions, largest: u8) -> Result<String> {
    let row = |disks: u8| -> Result<Vec<String>> {
        let puzzle = options.puzzle(disks)?;
        let plan = Planner::new(puzzle).plan(&puzzle.start)?;
        // A plan found by search makes no calls.
        let [calls, depth] = plan
            .effort()
            .map_or(["-".to_owned(), "-".to_owned()], |effort| {
                [effort.calls.to_string(), effort.depth.to_string()]
            });
        Ok(vec![
            disks.to_string(),
            plan.len().to_string(),
            calls,
            depth,
        ])
    };
    let rows = (largest.min(1)..=largest)
        .map(row)
        .collect::<Result<Vec<Vec<String>>>>()?;
    Ok(table::draw(
        "",
        &["disks", "moves", "calls", "depth"].map(|title| (title, Align::Right)),
        rows,
    ))
}
