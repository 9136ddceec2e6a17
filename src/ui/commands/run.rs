//! `hanoi run`.

use super::Status;
use super::shared::playback::{Playback, PlayedAs};
use super::shared::{export, stepping};
use crate::check::{self, PegOrder, Report, Settings, parse_seconds, solver};
use crate::code::language::{FileKind, rhai};
use crate::code::solver::{RunOptions, Solver};
use crate::code::trace::Recording;
use crate::learn::game::{Game, ScriptRun, Tree};
use crate::puzzle::PuzzleOptions;
use crate::puzzle::judge::ProblemKind;
use crate::system::process::sandbox::SandboxOptions;
use crate::ui::term::Console;
use crate::ui::view::calls::Focus;
use crate::ui::view::{self, MOST_MOVES_SHOWN, page};
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};
use std::time::Duration;

pub const EXAMPLES: &str = "\
Examples:
  hanoi run solver.rhai
  hanoi run hanoi.py --step
  hanoi run hanoi.py --tree
  hanoi run solver.rhai --disks 4 --from B --to A
  hanoi run solver.rhai --animate --stack
  hanoi run solver.rhai --html run.html";

#[derive(clap::Args)]
pub struct RunArguments {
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
    options: SolverOptions,
    #[command(flatten)]
    playback: Playback,
    #[command(flatten)]
    puzzle: PuzzleOptions,
}

impl RunArguments {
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
        let run = script_run(&report, recording);
        if let Some(path) = &self.html {
            export::write(
                path,
                &page::of_report(&report, Some(&run), self.playback.delay()),
                export::HTML,
                console,
            )?;
        }
        let listing = match (self.tree, self.animate) {
            (true, _) => RunListing::Tree,
            (false, true) => RunListing::PrintsOnly,
            (false, false) => RunListing::Moves,
        };
        match self.step {
            true => stepping::from_the_start(&report, &run, console)?,
            false => list(&report, &run, listing, console)?,
        }
        if self.animate {
            animate(&report, run, self.playback, console)?;
        }
        console.print_ignoring_closed_pipe(&format!(
            "{}{effort}",
            view::report::draw(&report, console.look())
        ))?;
        Ok(Status::of_work(report.passed()))
    }
}

const MOST_TREE_LINES: usize = 120;
/// Nobody wants more of an endless loop's moves, even in a file.
const MOST_RUNAWAY_MOVES: usize = 40;

#[derive(Clone, Default, clap::Args)]
pub struct SolverOptions {
    /// The function to call [default: solve]
    #[arg(long, value_name = "NAME")]
    entry: Option<String>,
    /// The order in which that function must take its pegs
    #[arg(long, value_name = "from,via,to")]
    order: Option<PegOrder>,
    /// How long the solver may take [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, allow_negative_numbers = true)]
    timeout: Option<Duration>,
    #[command(flatten)]
    sandbox: SandboxOptions,
}

impl SolverOptions {
    pub fn settings(&self, puzzle: PuzzleOptions) -> Settings {
        Settings {
            puzzle,
            order: self.order.clone(),
            entry: self.entry.clone(),
            timeout: self.timeout,
            sandbox: self.sandbox.clone(),
            ..Settings::default()
        }
    }
}

pub fn open_solver(path: &Path, run_options: &RunOptions) -> Result<Box<dyn Solver>> {
    match check::recognise(path)? {
        FileKind::Solver(language) => (language.open)(&language.uploads(path)?, run_options),
        FileKind::ForeignCode(command) => {
            bail!(
                "run does not know this language. To check this program: {}",
                check::exec_advice(command, path)
            )
        }
        // A plain script has no function by which it could be known.
        _ => match rhai::read(path)? {
            source if source.text().contains('(') => {
                Ok(Box::new(rhai::Proxy::open(source, run_options)?))
            }
            _ => bail!(
                "run takes a solver or a program. To judge a list of moves, use check in place of run"
            ),
        },
    }
}

/// A run, ready to be stepped through.
pub fn script_run(report: &Report, recording: Recording) -> ScriptRun {
    let fault = report
        .problem()
        .filter(|_| !report.outcome.verdict.reaches_goal())
        .map(|problem| view::report::cause(report, problem));
    let source = report.solver().map(|solver| solver.source.clone());
    ScriptRun {
        source,
        names: report.names.clone(),
        recording,
        fault,
        refused: report.outcome.refused,
    }
}

/// What is listed of a run beside its prints.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RunListing {
    Moves,
    Tree,
    PrintsOnly,
}

pub fn list(
    report: &Report,
    run: &ScriptRun,
    listing: RunListing,
    console: &Console,
) -> Result<()> {
    let look = console.look();
    let most = match look.is_screen {
        _ if has_run_away(report) => MOST_RUNAWAY_MOVES,
        true => MOST_MOVES_SHOWN as usize,
        false => usize::MAX,
    };
    let tree = (listing == RunListing::Tree)
        .then(|| Tree::of_run(run))
        .flatten();
    if listing == RunListing::Tree && tree.is_none() {
        console.eprint("There is no tree to show: the run made no calls that could be matched to its moves, or more than 150,000.\n");
    }
    let focus = if run.fault.is_some() {
        Focus::Fault(report.outcome.moves)
    } else {
        Focus::Nothing
    };
    let outline = tree
        .as_ref()
        .map(|tree| view::calls::outline(tree, focus, 0, MOST_TREE_LINES, look));
    let with_moves = tree.is_none() && listing != RunListing::PrintsOnly;
    let mut lines = view::run::transcript(&run.recording, with_moves, most)
        .chain(outline)
        .peekable();
    let gap = lines.peek().map(|_| "\n".to_owned());
    Ok(console.print_all(lines.chain(gap))?)
}

pub fn animate(
    report: &Report,
    mut run: ScriptRun,
    playback: Playback,
    console: &Console,
) -> Result<()> {
    if run.refused.is_none() && run.recording.steps.is_empty() {
        return Ok(());
    }
    if has_run_away(report) {
        run.recording.steps.truncate(MOST_RUNAWAY_MOVES);
    }
    let mut game = Game::new(report.outcome.puzzle);
    game.follow(run);
    // A report that has a problem draws its own board.
    if playback.play(&mut game, console)? == PlayedAs::Screen && report.problem().is_none() {
        console.print(&format!("{}\n", view::game::draw(&game, console.look())))?;
    }
    Ok(())
}

fn has_run_away(report: &Report) -> bool {
    report.outcome.kind() == Some(ProblemKind::TooLong)
}
