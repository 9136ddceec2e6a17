//! Rounds a program for one size, and judges its output as it comes.

use super::Program;
use crate::check::Settings;
use crate::files;
use crate::judge::{Outcome, Problem, ProblemKind, Verdict};
use crate::list::{MOVES_KEPT, Origin, Replay, Task};
use crate::notation::read::{Layout, Options, Reader};
use crate::process::{Cancel, Ending};
use crate::words::count;
use anyhow::{Result, bail};

const STDERR_LINES: usize = 6;

/// What was learnt from the output for a size large enough to show a repeating shape.
pub struct Sample {
    disks: u8,
    layout: Layout,
    moves: usize,
}

pub struct Case {
    pub replay: Replay,
    pub stderr: Vec<String>,
    pub hit_the_clock: bool,
    /// How the program ended, if badly and after a whole solution.
    pub bad_exit: Option<String>,
}

pub struct Trial<'a> {
    pub program: &'a Program,
    pub settings: &'a Settings,
    pub options: Options,
    pub cancel: &'a Cancel,
}

impl Trial<'_> {
    pub fn sample(&self, disks: u8) -> Result<Option<Sample>> {
        let mut child = self.program.start(disks, self.settings, self.cancel)?;
        let head = Reader::new(files::decode(&mut child)).head()?;
        self.cancel.check()?;
        Ok(Layout::learn(&head, &self.options).map(|layout| Sample { disks, moves: layout.moves_in(&head), layout }))
    }

    pub fn case(&self, task: &Task, disks: u8, sample: Option<&Sample>) -> Result<Case> {
        let mut child = self.program.start(disks, self.settings, self.cancel)?;
        let mut reader = Reader::new(files::decode(&mut child));
        let head = reader.head()?;
        let is_short = reader.is_drained();
        let moves = sample.map_or(0, |sample| sample.layout.moves_in(&head));
        let layout = match sample {
            Some(sample) if moves > 0 => Some(sample.layout.clone()),
            _ => reader.learn(&self.options, self.cancel)?,
        };
        let mut replay = match &layout {
            Some(layout) => Replay::of(&mut reader, layout, task, MOVES_KEPT, self.cancel)?,
            None if task.needs_no_moves() => Replay::without_moves(task, None)?,
            None if sample.is_some_and(|sample| sample.layout.sees_no_move_in(&head)) => without_moves(task, disks)?,
            None => Replay::unreadable(task, no_moves(&head))?,
        };
        if let Some(layout) = layout.as_ref().filter(|_| is_short && !replay.reaches_goal())
            && self.has_a_right_run(&head, layout, task)?
        {
            replay = Replay::unreadable(task, several_runs(disks))?;
        }
        let is_drained = reader.is_drained();
        drop(reader);
        let ending = if is_drained { child.wait() } else { child.stop() };
        self.cancel.check()?;
        let stderr = last_lines(&ending.stderr);
        if layout.is_none() && ending.could_not_start() {
            bail!(
                "cannot run {}: {}",
                self.program.name,
                stderr.last().map_or("the shell found no such program", String::as_str)
            );
        }
        let (mut hit_the_clock, mut bad_exit) = (false, None);
        for ruling in &mut replay.rulings {
            let outcome = &mut ruling.outcome;
            let is_cut_short = matches!(outcome.verdict, Verdict::Unfinished | Verdict::Unreadable);
            let failure = match failed_exit(&ending) {
                _ if ending.timed_out && outcome.verdict != Verdict::Illegal => Some(self.too_long(outcome)),
                _ if layout.is_none() && !is_drained => Some(Problem::new(
                    ProblemKind::TooBig,
                    "the program printed more than 1 MiB and no move in it: look for a loop that never ends",
                )),
                _ if outcome.kind() == Some(ProblemKind::TooBig) => outcome.problem.clone(),
                Some(how) if is_cut_short && outcome.kind() != Some(ProblemKind::WrongGoal) => Some(Problem::new(
                    ProblemKind::Runtime,
                    format!(
                        "the program {how} after {}{}",
                        count(outcome.moves, "move"),
                        self.on_its_input(outcome, &stderr)
                    ),
                )),
                how => {
                    bad_exit = how.filter(|_| outcome.verdict.reaches_goal());
                    None
                }
            };
            if let Some(problem) = failure {
                hit_the_clock = ending.timed_out;
                (outcome.verdict, outcome.problem, outcome.better, ruling.excerpt) =
                    (Verdict::Error, Some(problem), None, None);
            } else if let Some(sample) =
                sample.filter(|sample| is_short && sample.moves == moves && sample.disks != disks)
            {
                blame_the_size(outcome, sample);
            }
        }
        Ok(Case { replay, stderr, hit_the_clock, bad_exit })
    }

    /// Whether the output would pass as a file, from whose runs `--disks` picks.
    fn has_a_right_run(&self, output: &str, layout: &Layout, task: &Task) -> Result<bool> {
        let task = task.for_any_runs();
        Ok(Replay::of(&mut Reader::new(output.as_bytes()), layout, &task, MOVES_KEPT, self.cancel)?.reaches_goal())
    }

    fn on_its_input(&self, outcome: &Outcome, stderr: &[String]) -> &'static str {
        let misses_an_argument =
            stderr.iter().any(|line| ["argv", "ArrayIndexOutOfBounds", "sage:"].iter().any(|sign| line.contains(sign)));
        let has_one = self.program.words.iter().any(|word| word.to_string_lossy().contains("{n}"));
        if outcome.moves == 0 && misses_an_argument && !has_one {
            "; if it takes the size as an argument, add {n} to the command"
        } else if wants_more_input(stderr) {
            "; if it asks for more than the size, give that with --input"
        } else {
            ""
        }
    }

    fn too_long(&self, outcome: &Outcome) -> Problem {
        let seconds = self.settings.timeout().as_secs_f64();
        let time = if seconds == 1.0 { "1 second".to_owned() } else { format!("{seconds} seconds") };
        let advice = match outcome.verdict.reaches_goal() {
            true => "the tower was finished, but the program must also end by itself",
            false => "look for a loop that never ends, or allow more time with --timeout",
        };
        let message =
            format!("the program was still running after {time} and {}: {advice}", count(outcome.moves, "move"));
        Problem::new(ProblemKind::TooLong, message)
    }
}

/// For a program whose moves can be read at another size.
fn without_moves(task: &Task, disks: u8) -> Result<Replay> {
    let mut replay = Replay::without_moves(task, None)?;
    let size = count(disks, "disk");
    let message =
        format!("the program prints no move for {size}: look at its base case, or choose the sizes with --disks");
    replay.rulings[0].outcome.problem = Some(Problem::new(ProblemKind::NoMoves, message));
    Ok(replay)
}

fn several_runs(disks: u8) -> Problem {
    let message = format!(
        "the program prints several runs, with a right one for {} among them: let it print only the run that is asked for",
        count(disks, "disk")
    );
    Problem::new(ProblemKind::Unclear, message)
}

pub fn wants_more_input(stderr: &[String]) -> bool {
    stderr.iter().any(|line| ["EOFError", "NoSuchElementException"].iter().any(|sign| line.contains(sign)))
}

fn blame_the_size(outcome: &mut Outcome, sample: &Sample) {
    let disks = outcome.puzzle.disks();
    if let Some(problem) = outcome.problem.as_mut().filter(|_| !outcome.verdict.reaches_goal()) {
        problem.message += &format!(
            "; the program prints {} for {} and for {} alike, so it seems to ignore the size, which it gets on standard input and in place of {{n}} in the command",
            count(sample.moves as u64, "move"),
            count(disks, "disk"),
            sample.disks
        );
    }
}

fn no_moves(head: &str) -> Problem {
    let message = match head.lines().find(|line| !line.trim().is_empty()) {
        None => "the program printed nothing: it should print its moves for the size that it gets on standard input, or in place of {n} in the command".to_owned(),
        Some(line) => format!(
            "no moves were found in what the program printed, which starts \"{}\": use --input if it asks for more than the size, or --pattern to say how a move looks",
            Origin { line: 1, text: line.as_bytes() }.excerpt().text
        ),
    };
    Problem::new(ProblemKind::NoMoves, message)
}

fn failed_exit(ending: &Ending) -> Option<String> {
    let status = ending.status.filter(|status| !status.success())?;
    Some(status.code().map_or_else(|| format!("crashed ({status})"), |code| format!("ended with exit status {code}")))
}

fn last_lines(stderr: &str) -> Vec<String> {
    let printable = |line: &str| {
        crate::words::clipped(crate::notation::read::plain(line).replace(char::is_control, " ").trim_end(), 200)
    };
    let lines: Vec<String> = stderr.lines().map(printable).filter(|line| !line.is_empty()).collect();
    match lines.len().checked_sub(STDERR_LINES) {
        // Java names its exception first, and Python last.
        Some(surplus) if surplus > 2 => [&[lines[0].clone(), "...".to_owned()], &lines[surplus..]].concat(),
        _ => lines,
    }
}
