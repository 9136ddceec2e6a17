//! Whole lists from text to verdict, with no process. `layouts.txt` is the table of formats that must be read.

mod doubts;
mod encodings;
mod layouts;
mod misreadings;
mod narration;
mod properties;
mod reading;
mod repeats;

use super::check;
use crate::check::{Report, Settings};
use crate::puzzle::judge::Verdict;
use crate::puzzle::solve::Planner;
use crate::puzzle::{Move, PuzzleOptions, Step};
use crate::system::process::Cancel;

const SENTENCE: &str = "Move disk {d} from {f} to {t}\n";
const ARROW: &str = "{f} -> {t}\n";

fn settings(options: &str) -> Settings {
    Settings::from_arguments(&shlex::split(options).unwrap()).unwrap()
}

fn checked(text: &str, options: &str) -> Report {
    check(
        "list",
        text.as_bytes(),
        &settings(options),
        &Cancel::default(),
    )
    .unwrap()
}

fn solution(disks: u8) -> Vec<Step> {
    let puzzle = PuzzleOptions::default().puzzle(disks).unwrap();
    Planner::new(puzzle)
        .plan(&puzzle.start)
        .unwrap()
        .steps()
        .collect()
}

/// `{d}`, `{f}`, `{t}` and `{i}` are the disk, the pegs and the step.
fn written(shape: &str, labels: &str, disks: u8) -> String {
    let labels: Vec<&str> = labels.split(',').collect();
    let line = |(number, step): (u32, Step)| {
        let line = shape
            .replace("{d}", &step.disk.to_string())
            .replace("{i}", &number.to_string());
        line.replace("{f}", labels[step.from.index()])
            .replace("{t}", labels[step.to.index()])
    };
    (1..).zip(solution(disks)).map(line).collect()
}

/// The verdict and the number of legal moves.
fn summary(report: &Report) -> (Verdict, u128) {
    (report.outcome.verdict, report.outcome.moves)
}

/// What a layout tells of each move.
#[derive(Clone, Copy, PartialEq)]
enum Play {
    Pegs,
    Destinations,
    Boards,
}

/// The summary of a direct replay. None where the layout cannot show these moves.
fn expected(disks: u8, steps: &[Step], play: Play) -> Option<(Verdict, u128)> {
    let puzzle = PuzzleOptions::default().puzzle(disks).unwrap();
    let mut board = puzzle.start;
    for (made, step) in (0..).zip(steps) {
        let from = if play == Play::Pegs {
            step.from
        } else {
            board.peg_of(step.disk)?
        };
        match puzzle.rules.check(&board, Move { from, to: step.to }, None) {
            Ok(legal) if legal.disk == step.disk => board.apply(legal),
            // Whether this is illegal hangs on whether the layout names the disk.
            Ok(_) => return None,
            Err(_) => return (play != Play::Boards).then_some((Verdict::Illegal, made)),
        }
    }
    let is_solved = board
        .tower_peg()
        .is_some_and(|peg| Some(peg) != puzzle.from);
    Some((
        if is_solved {
            Verdict::Optimal
        } else {
            Verdict::Unfinished
        },
        steps.len() as u128,
    ))
}
