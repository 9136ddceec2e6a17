//! Checks a list of moves, or a saved game. Start with `check`. The reading and judging are done by `moves::list`.

#[cfg(test)]
mod tests;

use super::{Report, Settings};
use crate::code::language::{Document, FileKind};
use crate::moves::list::{ListRemark, MOVES_KEPT, Replay, Task};
use crate::moves::read::{ReadOptions, Reader};
use crate::moves::saved::{self, HEADER_LINES, HeaderError};
use crate::puzzle::judge::{Place, Problem, ProblemKind, Verdict};
use crate::puzzle::{Puzzle, PuzzleOptions, Step};
use crate::system::files;
use crate::system::process::Cancel;
use crate::system::words::number;
use anyhow::{Result, anyhow, bail};
use std::io::{self, Read};

const MOST_MOVES_LOADED: usize = 1 << 20;

/// An error means bad options or input that cannot be read at all. Whatever is wrong with the list itself is in the report.
pub fn check(name: &str, input: impl Read, settings: &Settings, cancel: &Cancel) -> Result<Report> {
    check_keeping(name, input, settings, MOVES_KEPT, cancel)
}

/// Fails if `--labels` or `--pattern` could not serve for any list.
pub fn validate(settings: &Settings) -> Result<()> {
    reading_options(settings).map(drop)
}

/// Whether a text has any line that reads as a move.
pub fn holds_moves(text: &str, settings: &Settings) -> bool {
    let learn =
        |options: ReadOptions| Reader::new(text.as_bytes()).learn(&options, &Cancel::default());
    reading_options(settings)
        .and_then(learn)
        .is_ok_and(|layout| layout.is_some())
}

fn reading_options(settings: &Settings) -> Result<ReadOptions> {
    let peg_count = settings.puzzle.rules()?.peg_count();
    let starts_as_tower = !settings.puzzle.starts_scattered();
    ReadOptions::new(
        peg_count,
        starts_as_tower,
        &settings.labels,
        settings.pattern.as_deref(),
    )
}

/// The puzzle and the moves of a saved game, or of any list whose moves are legal.
pub fn load(name: &str, input: impl Read) -> Result<(Puzzle, Vec<Step>)> {
    let report = check_keeping(
        name,
        input,
        &Settings::default(),
        MOST_MOVES_LOADED,
        &Cancel::default(),
    )?;
    let steps = report
        .kept_moves()
        .map(|kept| kept.steps.clone())
        .unwrap_or_default();
    let outcome = report.outcome;
    if matches!(outcome.verdict, Verdict::Illegal | Verdict::Unreadable)
        && let Some(problem) = outcome.problem
    {
        let place = problem
            .place
            .map(|place| format!(", line {}", place.line))
            .unwrap_or_default();
        bail!("cannot load {name}{place}: {}", problem.message);
    }
    if outcome.moves > MOST_MOVES_LOADED as u128 {
        let (moves, most) = (number(outcome.moves), number(MOST_MOVES_LOADED as u64));
        bail!(
            "{name} holds {moves} moves, and at most {most} can be loaded: use check, which takes any number"
        );
    }
    Ok((outcome.puzzle, steps))
}

fn check_keeping(
    name: &str,
    input: impl Read,
    settings: &Settings,
    moves_kept: usize,
    cancel: &Cancel,
) -> Result<Report> {
    let mut task = Task::new(settings.puzzle.clone())?;
    let mut reader = Reader::new(files::decode_loosely(input));
    let replay = replay(&mut reader, &mut task, settings, moves_kept, cancel).map_err(|error| {
        match error.downcast::<io::Error>() {
            Ok(error) => anyhow!("cannot read {name}: {error}"),
            Err(error) => error,
        }
    })?;
    Report::of_replay(name, replay, task.assumed(), settings.demands)
}

/// A saved game's header may change the task.
fn replay(
    reader: &mut Reader<impl Read>,
    task: &mut Task,
    settings: &Settings,
    moves_kept: usize,
    cancel: &Cancel,
) -> Result<Replay> {
    // A bad pattern is refused whatever the file holds. The labels must wait, since a header may change the pegs.
    let without_labels = Settings {
        labels: Vec::new(),
        ..settings.clone()
    };
    without_labels.reading(task)?;
    let head = reader.head()?;
    if let Some(problem) = not_text(&head) {
        return Replay::unreadable(task, problem);
    }
    let mut is_set_aside = false;
    let mut is_unplayed = false;
    if let Some(header) = saved::read_header(&head) {
        match header {
            Ok(options) if settings.puzzle == PuzzleOptions::default() => {
                *task = Task::new(options)?
            }
            Ok(_) => is_set_aside = true,
            Err(HeaderError { line, message }) => {
                let problem = Problem::new(ProblemKind::Unclear, message);
                return Replay::unreadable(task, problem.at(Some(Place::line(line))));
            }
        }
        reader.skip_lines(HEADER_LINES)?;
        is_unplayed = head
            .lines()
            .skip(HEADER_LINES)
            .all(|line| line.trim().is_empty());
    }
    let mut replay = match reader.learn(&settings.reading(task)?, cancel)? {
        Some(layout) => Replay::of(reader, &layout, task, moves_kept, cancel)?,
        None if task.sizes().is_some() && (is_unplayed || task.needs_no_moves()) => {
            Replay::without_moves(task, None)?
        }
        None => Replay::unreadable(task, no_moves(&head, settings, reader.is_drained()))?,
    };
    if is_set_aside {
        replay.remarks.push(ListRemark::SavedPuzzleSetAside);
    }
    Ok(replay)
}

/// Why a file is no list of moves at all.
pub enum NoList<'a> {
    Document(Document),
    SourceCode,
    Empty,
    /// Only its start was searched, unless it `is_whole`.
    NoMoves {
        pattern: Option<&'a str>,
        is_whole: bool,
    },
}

fn not_text(head: &str) -> Option<Problem> {
    let reason = match FileKind::by_content(head) {
        FileKind::Text => return None,
        FileKind::Document(document) => NoList::Document(document),
        FileKind::Solver(_) | FileKind::ForeignCode(_) | FileKind::UnnamedCode => {
            NoList::SourceCode
        }
    };
    Some(Problem::new(ProblemKind::NoMoves, reason))
}

fn no_moves(head: &str, settings: &Settings, is_whole: bool) -> Problem {
    let reason = if is_whole && head.trim().is_empty() {
        NoList::Empty
    } else {
        let pattern = settings.pattern.as_deref();
        NoList::NoMoves { pattern, is_whole }
    };
    Problem::new(ProblemKind::NoMoves, reason)
}
