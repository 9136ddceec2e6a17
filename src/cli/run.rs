//! `hanoi run`.

use crate::actions::Status;
use crate::actions::run::{RunOptions, as_plan, read_solver};
use crate::check::solver;
use crate::game::Tree;
use crate::judge::ProblemKind;
use crate::puzzle::PuzzleOptions;
use crate::term::Console;
use crate::view::calls::Focus;
use crate::view::{self, MOST_MOVES_SHOWN};
use anyhow::Result;
use std::path::PathBuf;

const MOST_TREE_LINES: usize = 120;

#[derive(clap::Args)]
pub struct Arguments {
    /// The solver, a .rhai file; it gets 3 disks unless --disks says otherwise
    file: PathBuf,
    /// Show the tree of calls with the moves in it
    #[arg(long)]
    tree: bool,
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
        let effort = view::run::effort(&recording);
        let run = as_plan(&source, &report, recording);
        let most = match report.outcome.kind() {
            // Nobody wants the moves of an endless loop, even in a file.
            Some(ProblemKind::TooLong) => 40,
            _ if look.is_screen => MOST_MOVES_SHOWN as usize,
            _ => usize::MAX,
        };
        let tree = self.tree.then(|| Tree::of_run(&run)).flatten();
        if self.tree && tree.is_none() {
            console.aside("There is no tree to show: the run made no calls that could be matched to its moves, or more than 150,000.\n");
        }
        let focus = if run.fault.is_some() { Focus::Fault(report.outcome.moves) } else { Focus::Nothing };
        let outline = tree.as_ref().map(|tree| view::calls::outline(tree, focus, MOST_TREE_LINES, look));
        let mut listing = view::run::transcript(&run.recording, tree.is_none(), most).chain(outline).peekable();
        let gap = if listing.peek().is_some() { "\n" } else { "" };
        console.print_all(listing)?;
        console.print_to_whoever_listens(&format!("{gap}{}{effort}", view::report::draw(&report, look)))?;
        Ok(Status::of_work(report.passed))
    }
}
