//! `hanoi run`, and the ways to show a run that the prompts share with it.

use super::Status;
use super::shared::assignment_file;
use super::shared::playback::{Playback, PlayedAs};
use super::shared::{export, stepping};
use crate::check::{self, PegOrder, Report, Settings, parse_seconds, solver};
use crate::code::language::{FileKind, rhai};
use crate::code::solver::{RunOptions, Solver};
use crate::code::trace::MOST_CALLS_KEPT;
use crate::code::trace::Recording;
use crate::learn::game::{Game, ScriptRun, Tree};
use crate::puzzle::Puzzle;
use crate::puzzle::PuzzleOptions;
use crate::puzzle::judge::ProblemKind;
use crate::system::process::sandbox::SandboxOptions;
use crate::system::words::number;
use crate::ui::play::DEFAULT_DISKS;
use crate::ui::term::Console;
use crate::ui::view::calls::Focus;
use crate::ui::view::run::script_run;
use crate::ui::view::{self, MOST_MOVES_SHOWN, page};
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};
use std::time::Duration;

pub const EXAMPLES: &str = "\
Examples:
  hanoi run solver.rhai
  hanoi run hanoi.py --step
  hanoi run hanoi.py --tree
  hanoi run hanoi.py --assignment homework.toml --step
  hanoi run solver.rhai --disks 4 --from B --to A
  hanoi run solver.rhai --animate --stack
  hanoi run solver.rhai --html run.html";

const MOST_TREE_LINES: usize = 120;
/// Nobody wants more of an endless loop's moves, even in a file.
const MOST_RUNAWAY_MOVES: usize = 40;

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
    /// Run it as this assignment does
    #[arg(long, value_name = "FILE", conflicts_with_all = ["entry", "order"])]
    assignment: Option<PathBuf>,
    /// The part of that assignment, if several could be meant
    #[arg(long, value_name = "NAME", requires = "assignment")]
    part: Option<String>,
    #[command(flatten)]
    options: SolverOptions,
    #[command(flatten)]
    playback: Playback,
    #[command(flatten)]
    puzzle: PuzzleOptions,
}

impl RunArguments {
    pub fn perform(self, console: &Console) -> Result<Status> {
        let has_animation = self.animate || self.html.is_some();
        if !has_animation && self.playback != Playback::default() {
            bail!("--delay, --stack and --plain shape an animation: add --animate");
        }
        let (report, recording) = self.run_solver(console)?;
        let effort = view::run::effort(&recording);
        let run = script_run(&report, recording);
        if let Some(path) = &self.html {
            let page = page::of_report(&report, Some(&run), self.playback.delay());
            export::write(path, &page, export::HTML, console)?;
        }
        if self.step {
            stepping::from_the_start(&report, &run, console)?;
        } else {
            list(&report, &run, self.listing(), console)?;
        }
        if self.animate {
            animate(&report, run, self.playback, console)?;
        }
        let verdict = view::report::draw(&report, console.viewport());
        console.print_ignoring_closed_pipe(&format!("{verdict}{effort}"))?;
        Ok(Status::of_work(report.passed()))
    }

    fn run_solver(&self, console: &Console) -> Result<(Report, Recording)> {
        let disks = self.puzzle.size()?.unwrap_or(DEFAULT_DISKS);
        let (settings, puzzle) = match &self.assignment {
            Some(path) => self.as_in_the_assignment(path, disks, console)?,
            None => (
                self.options.settings(self.puzzle.clone()),
                self.puzzle.puzzle(disks)?,
            ),
        };
        console.with_progress("Running", |_| {
            let options = settings.run_options(puzzle, &console.signals.cancel);
            solver::run(&*open_solver(&self.file, &options)?, puzzle, &settings)
        })
    }

    /// Only `--disks`, `--from` and `--to` pick among the assignment's puzzles.
    fn as_in_the_assignment(
        &self,
        path: &Path,
        disks: u8,
        console: &Console,
    ) -> Result<(Settings, Puzzle)> {
        let rest = PuzzleOptions {
            disks: None,
            from: None,
            to: None,
            ..self.puzzle.clone()
        };
        let mut assignment = assignment_file::read(path, &self.options.settings(rest))?;
        assignment_file::run_models(&mut assignment, console)?;
        let settings =
            assignment_file::settings_for(&assignment, self.part.as_deref(), &self.file)?;
        if settings
            .specification
            .as_ref()
            .is_some_and(|stated| stated.ignores_moves)
        {
            bail!("this part has no moves to show: use check in place of run");
        }
        let own = &settings.puzzle;
        let options = PuzzleOptions {
            from: self.puzzle.from.or(own.from),
            to: self.puzzle.to.or(own.to),
            ..own.clone()
        };
        let disks = match own.sizes() {
            Some(sizes) if self.puzzle.disks.is_none() => {
                disks.clamp(sizes.smallest, sizes.largest)
            }
            _ => disks,
        };
        let puzzle = options.puzzle(disks)?;
        Ok((settings, puzzle))
    }

    fn listing(&self) -> RunListing {
        if self.tree {
            RunListing::Tree
        } else if self.animate {
            RunListing::PrintsOnly
        } else {
            RunListing::Moves
        }
    }
}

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
        _ => {
            // A plain script has no function by which it could be known.
            let source = rhai::read(path)?;
            if !source.text().contains('(') {
                bail!(
                    "run takes a solver or a program. To judge a list of moves, use check in place of run"
                );
            }
            Ok(Box::new(rhai::Proxy::open(source, run_options)?))
        }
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
    let most = if has_run_away(report) {
        MOST_RUNAWAY_MOVES
    } else if console.viewport().is_screen {
        MOST_MOVES_SHOWN as usize
    } else {
        usize::MAX
    };
    let outline = match listing {
        RunListing::Tree => draw_tree(report, run, console),
        RunListing::Moves | RunListing::PrintsOnly => None,
    };
    // A tree has the moves in it.
    let with_moves = outline.is_none() && listing != RunListing::PrintsOnly;
    let mut lines = view::run::transcript(&run.recording, with_moves, most)
        .chain(outline)
        .peekable();
    let gap = lines.peek().map(|_| "\n".to_owned());
    Ok(console.print_all(lines.chain(gap))?)
}

/// Says why, if there is no tree to draw.
fn draw_tree(report: &Report, run: &ScriptRun, console: &Console) -> Option<String> {
    let Some(tree) = Tree::of_run(run) else {
        console.eprint(&format!("There is no tree to show: the run made no calls that could be matched to its moves, or more than {}.\n", number(MOST_CALLS_KEPT as u64)));
        return None;
    };
    let focus = match run.fault {
        Some(_) => Focus::Fault(report.outcome.moves),
        None => Focus::Nothing,
    };
    let viewport = console.viewport();
    Some(view::calls::outline(
        &tree,
        focus,
        0,
        MOST_TREE_LINES,
        viewport,
    ))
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
        console.print(&format!(
            "{}\n",
            view::game::draw(&game, console.viewport())
        ))?;
    }
    Ok(())
}

fn has_run_away(report: &Report) -> bool {
    report.outcome.kind() == Some(ProblemKind::TooLong)
}
