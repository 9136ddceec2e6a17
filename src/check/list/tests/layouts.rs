//! Many layouts, each with a right solution and with one move spoiled.

use super::{Play, checked, expected, solution, summary};
use crate::puzzle::{Board, Peg, Step};

const TABLE: &str = include_str!("layouts.txt");

struct TableLayout {
    labels: Vec<&'static str>,
    before: &'static str,
    each: &'static str,
    after: &'static str,
}

impl TableLayout {
    fn parse(line: &'static str) -> Self {
        let parts: Vec<&str> = line
            .split('¦')
            .map(|part| part.strip_prefix(' ').unwrap_or(part))
            .collect();
        let trimmed = |part: &'static str| {
            if part.ends_with("¶ ") {
                part.trim_end()
            } else {
                part
            }
        };
        Self {
            labels: parts[0].trim().split(',').collect(),
            before: trimmed(parts[1]),
            each: trimmed(parts[2]),
            after: parts[3],
        }
    }

    fn write(&self, disks: u8, steps: &[Step]) -> String {
        let mut board = Board::tower(3, disks, Peg::A);
        let mut text = self.before.to_owned();
        for (number, &step) in (1..).zip(steps) {
            board.gather(
                board
                    .all_disks()
                    .split(step.disk.size())
                    .0
                    .split(step.disk.size() - 1)
                    .1,
                step.to,
            );
            let (smallest, others) = self
                .each
                .split_once(" ‖ ")
                .unwrap_or((self.each, self.each));
            let stack = |peg| {
                board
                    .stack(Peg::at(peg).unwrap())
                    .map(|disk| disk.to_string())
                    .collect::<Vec<_>>()
                    .join(", ")
            };
            let third = board
                .pegs()
                .find(|peg| ![step.from, step.to].contains(peg))
                .unwrap();
            let size = step.disk.size();
            let fields = [
                ("{d}", size.to_string()),
                ("{z}", (size - 1).to_string()),
                ("{r}", (disks + 1 - size).to_string()),
                ("{f}", self.labels[step.from.index()].to_owned()),
                ("{t}", self.labels[step.to.index()].to_owned()),
                ("{v}", self.labels[third.index()].to_owned()),
                ("{i}", format!("{number}")),
                ("{A}", stack(0)),
                ("{B}", stack(1)),
                ("{C}", stack(2)),
                ("{art}", picture(&board)),
            ];
            let line = if size == 1 { smallest } else { others };
            text += &fields.iter().fold(line.to_owned(), |line, (field, value)| {
                line.replace(field, value)
            });
        }
        (text + self.after)
            .replace("{n}", &disks.to_string())
            .replace("{m}", &steps.len().to_string())
            .replace('¶', "\n")
    }
}

fn picture(board: &Board) -> String {
    let width = 2 * usize::from(board.disk_count()) + 3;
    let cell = |peg, level| {
        let disk = board
            .stack(peg)
            .nth(level)
            .map(|disk| "=".repeat(2 * usize::from(disk.size()) + 1));
        format!("{:^width$}", disk.unwrap_or("|".to_owned()))
    };
    (0..board.disk_count().into())
        .rev()
        .map(|level| board.pegs().map(|peg| cell(peg, level)).collect::<String>() + "\n")
        .collect()
}

fn misreadings(lists: impl Fn() -> Vec<(u8, Vec<Step>)>) -> Vec<String> {
    let mut faults = Vec::new();
    for line in TABLE.lines().filter(|line| !line.starts_with('#')) {
        let layout = TableLayout::parse(line);
        let play = match layout.each {
            each if !each.contains("{t}") => Play::Boards,
            each if !each.contains("{f}") => Play::Destinations,
            _ => Play::Pegs,
        };
        for (disks, steps) in lists() {
            let report = checked(&layout.write(disks, &steps), &format!("--disks {disks}"));
            let (found, wanted) = (summary(&report), expected(disks, &steps, play));
            if wanted.as_ref().is_some_and(|wanted| *wanted != found) {
                faults.push(format!(
                    "{line}\n    {disks} disks: {found:?}, not {wanted:?}: {:?}",
                    report.problem()
                ));
                break;
            }
        }
    }
    faults
}

#[test]
fn right_solutions_are_optimal_in_every_layout() {
    let faults = misreadings(|| [3, 4, 7, 2].map(|disks| (disks, solution(disks))).to_vec());
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_spoiled_move_is_found_in_every_layout() {
    let spoil = |(disks, at, shift): (u8, usize, usize)| {
        let mut steps = solution(disks);
        steps[at].to = Peg::at((steps[at].to.index() + shift) % 3).unwrap();
        (disks, steps)
    };
    let faults = misreadings(|| {
        [
            (3, 1, 1),
            (3, 4, 1),
            (3, 6, 2),
            (3, 3, 2),
            (4, 0, 1),
            (4, 7, 1),
            (4, 13, 2),
        ]
        .map(spoil)
        .to_vec()
    });
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
