//! `hanoi run`.

use crate::actions::animate::{Medium, Playback};
use crate::actions::run::{RunOptions, as_plan, read_solver};
use crate::actions::{Status, export};
use crate::check::{Report, solver};
use crate::game::{Game, ScriptRun, Tree};
use crate::judge::ProblemKind;
use crate::puzzle::PuzzleOptions;
use crate::term::Console;
use crate::view::calls::Focus;
use crate::view::{self, MOST_MOVES_SHOWN, page};
use anyhow::{Result, bail};
use std::path::PathBuf;

const MOST_TREE_LINES: usize = 120;
/// Nobody wants more of an endless loop's moves, even in a file.
const MOST_RUNAWAY_MOVES: usize = 40;

#[derive(clap::Args)]
pub struct Arguments {
    /// The solver, a .rhai file; it gets 3 disks unless --disks says otherwise
    file: PathBuf,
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
    options: RunOptions,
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
        let source = read_solver(&self.file)?;
        let (report, recording) = solver::run(&source, puzzle, &self.options.settings(), &console.signals.cancel)?;
        let effort = view::run::effort(&recording);
        let mut run = as_plan(&report, recording);
        if let Some(path) = &self.html {
            export::write(path, &page::of_report(&report, Some(&run), self.playback.delay()), export::HTML, console)?;
        }
        self.list(&report, &run, console)?;
        if self.animate && (run.refused.is_some() || !run.recording.steps.is_empty()) {
            if has_run_away(&report) {
                run.recording.steps.truncate(MOST_RUNAWAY_MOVES);
            }
            let mut game = Game::new(puzzle);
            game.follow(run);
            if self.playback.play(&mut game, console)? == Medium::Screen && report.problem().is_none() {
                console.print(&format!("{}\n", view::game::draw(&game, console.look())))?;
            }
        }
        console.print_to_whoever_listens(&format!("{}{effort}", view::report::draw(&report, console.look())))?;
        Ok(Status::of_work(report.passed))
    }

    /// The prints, and the moves unless a tree or an animation shows them.
    fn list(&self, report: &Report, run: &ScriptRun, console: &Console) -> Result<()> {
        let look = console.look();
        let most = match look.is_screen {
            _ if has_run_away(report) => MOST_RUNAWAY_MOVES,
            true => MOST_MOVES_SHOWN as usize,
            false => usize::MAX,
        };
        let tree = self.tree.then(|| Tree::of_run(run)).flatten();
        if self.tree && tree.is_none() {
            console.aside("There is no tree to show: the run made no calls that could be matched to its moves, or more than 150,000.\n");
        }
        let focus = if run.fault.is_some() { Focus::Fault(report.outcome.moves) } else { Focus::Nothing };
        let outline = tree.as_ref().map(|tree| view::calls::outline(tree, focus, 0, MOST_TREE_LINES, look));
        let with_moves = tree.is_none() && !self.animate;
        let mut listing = view::run::transcript(&run.recording, with_moves, most).chain(outline).peekable();
        let gap = listing.peek().map(|_| "\n".to_owned());
        Ok(console.print_all(listing.chain(gap))?)
    }
}

fn has_run_away(report: &Report) -> bool {
    report.outcome.kind() == Some(ProblemKind::TooLong)
}
