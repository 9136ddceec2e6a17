//! `hanoi run`.

use crate::actions::Status;
use crate::actions::run::{RunOptions, read_solver};
use crate::check::solver;
use crate::puzzle::PuzzleOptions;
use crate::term::Console;
use crate::view::{self, MOST_MOVES_SHOWN};
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// The solver, a .rhai file; it gets 3 disks unless --disks says otherwise
    file: PathBuf,
    #[command(flatten)]
    options: RunOptions,
    #[command(flatten)]
    puzzle: PuzzleOptions,
}

impl Arguments {
    pub fn perform(self, console: &Console) -> Result<Status> {
        let puzzle = self.puzzle.puzzle(self.puzzle.size()?.unwrap_or(3))?;
        let source = read_solver(&self.file)?;
        let (report, recording) = solver::run(&source, puzzle, &self.options.settings(), &console.signals.cancel)?;
        let look = console.look();
        // Nobody wants the moves of an endless loop, even in a file.
        let most = if report.outcome.kind() == Some(crate::judge::ProblemKind::TooLong) {
            40
        } else if look.is_screen {
            MOST_MOVES_SHOWN as usize
        } else {
            usize::MAX
        };
        console.print_all(view::run::transcript(&recording, true, most))?;
        let gap = if recording.steps.is_empty() && recording.prints.is_empty() { "" } else { "\n" };
        console.print_to_whoever_listens(&format!(
            "{gap}{}{}",
            view::report::draw(&report, look),
            view::run::effort(&recording)
        ))?;
        Ok(Status::of_work(report.passed))
    }
}
