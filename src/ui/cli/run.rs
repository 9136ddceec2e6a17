//! `hanoi run`.

use crate::check::solver;
use crate::puzzle::PuzzleOptions;
use crate::ui::actions::animate::Playback;
use crate::ui::actions::run::{self, Listing, SolverArguments, as_plan, open_solver};
use crate::ui::actions::{Status, export, step};
use crate::ui::term::Console;
use crate::ui::view::{self, page};
use anyhow::{Result, bail};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// The solver or program; it gets 3 disks unless --disks says otherwise
    file: PathBuf,
    /// Step through the calls, moves and returns, with the source, the stack and the board on one screen
    #[arg(long, conflicts_with_all = ["tree", "animate"])]
    step: bool,
    /// Show the tree of calls with the moves in it
    #[arg(long)]
    tree: bool,
    /// Play the moves on the screen, up to the first fault
    #[arg(long)]
    animate: bool,
    /// Also write a page that replays the run, opening at its fault
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    options: SolverArguments,
    #[command(flatten)]
    playback: Playback,
    #[command(flatten)]
    puzzle: PuzzleOptions,
}

impl Arguments {
    pub fn perform(self, console: &Console) -> Result<Status> {
        if !self.animate && self.html.is_none() && self.playback != Playback::default() {
            bail!("--delay, --stack and --plain shape an animation: add --animate");
        }
        let puzzle = self.puzzle.puzzle(self.puzzle.size()?.unwrap_or(3))?;
        let settings = self.options.settings(self.puzzle.clone());
        let (report, recording) = console.with_progress("Running", |_| {
            solver::run(
                &*open_solver(
                    &self.file,
                    &settings.run_options(puzzle, &console.signals.cancel),
                )?,
                puzzle,
                &settings,
            )
        })?;
        let effort = view::run::effort(&recording);
        let run = as_plan(&report, recording);
        if let Some(path) = &self.html {
            export::write(
                path,
                &page::of_report(&report, Some(&run), self.playback.delay()),
                export::HTML,
                console,
            )?;
        }
        let listing = match (self.tree, self.animate) {
            (true, _) => Listing::Tree,
            (false, true) => Listing::PrintsOnly,
            (false, false) => Listing::Moves,
        };
        match self.step {
            true => step::from_the_start(&report, &run, console)?,
            false => run::list(&report, &run, listing, console)?,
        }
        if self.animate {
            run::animate(&report, run, self.playback, console)?;
        }
        console.print_to_whoever_listens(&format!(
            "{}{effort}",
            view::report::draw(&report, console.look())
        ))?;
        Ok(Status::of_work(report.passed()))
    }
}
