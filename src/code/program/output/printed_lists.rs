//! Boards that a program prints as its lists, such as `[3, 2] [] [1]`, held against what those lists really hold.

use crate::code::program::execution::{Event, Value, place_of};
use crate::code::program::problem::RunProblem;
use crate::puzzle::judge::Problem;
use std::collections::{BTreeMap, HashSet};

/// The disks on each peg. Neither the order of the pegs nor which end is the top matters here.
type SortedBoard = Vec<Vec<i64>>;

pub enum PrintedLists {
    /// Each board that it prints is a position that its lists have been in.
    True,
    /// One list is printed in the place of another.
    False(Problem),
    Unknown,
}

impl PrintedLists {
    pub fn of(events: &[Event], lists: &[String]) -> Self {
        let mut now: BTreeMap<&str, Vec<i64>> = lists
            .iter()
            .map(|list| (list.as_str(), Vec::new()))
            .collect();
        let (mut positions, mut boards) =
            (HashSet::<SortedBoard>::new(), Vec::<SortedBoard>::new());
        let mut line = String::new();
        for event in events {
            match event {
                Event::PegList(list, items) if lists.contains(list) => {
                    now.insert(list, disks(items));
                    positions.insert(sorted(now.values().cloned().collect()));
                }
                Event::Print(text, source_line) => {
                    line += text;
                    while let Some((whole, rest)) = line.split_once('\n') {
                        if let Some(board) = board(whole).filter(|board| board.len() == lists.len())
                        {
                            if repeats_a_list(&board, &now) {
                                let problem = Problem::from(RunProblem::PegShownTwice(whole));
                                return Self::False(problem.at(place_of(*source_line)));
                            }
                            boards.push(board);
                        }
                        line = rest.to_owned();
                    }
                }
                _ => {}
            }
        }
        let are_true = !boards.is_empty() && boards.iter().all(|board| positions.contains(board));
        if are_true { Self::True } else { Self::Unknown }
    }
}

/// A move may be written as `[1] from [1] to [2]`, so the board must be the lists themselves, with two disks on one.
fn repeats_a_list(board: &SortedBoard, now: &BTreeMap<&str, Vec<i64>>) -> bool {
    let are_the_lists = board.iter().all(|peg| now.values().any(|list| list == peg));
    let has_twins = board
        .windows(2)
        .any(|pair| pair[0] == pair[1] && !pair[0].is_empty());
    are_the_lists && has_twins && board.iter().any(|peg| peg.len() != 1)
}

/// None if anything but numbers stands in the innermost brackets.
fn board(line: &str) -> Option<SortedBoard> {
    let peg = |inside: &str| {
        let disks = inside
            .split([',', ' '])
            .filter(|word| !word.is_empty())
            .map(|word| word.parse::<i64>().ok());
        Some(sorted(
            disks
                .filter(|&disk| disk != Some(0))
                .collect::<Option<_>>()?,
        ))
    };
    let innermost = line
        .split('[')
        .skip(1)
        .filter_map(|after| Some(after.split_once(']')?.0));
    Some(sorted(innermost.map(peg).collect::<Option<_>>()?))
}

fn disks(items: &[Value]) -> Vec<i64> {
    let disks = items.iter().filter_map(|item| match *item {
        Value::Number(disk) if disk != 0 => Some(disk),
        _ => None,
    });
    sorted(disks.collect())
}

fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort();
    items
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::program::fake::{list, print};

    fn compared(board: &str) -> PrintedLists {
        let events = [
            list("a", &[3, 2]),
            list("b", &[]),
            list("c", &[1]),
            print(board),
        ];
        PrintedLists::of(&events, &["a", "b", "c"].map(String::from))
    }

    #[test]
    fn a_printed_board_is_held_against_the_lists() {
        assert!(matches!(compared("[1] [2, 3] [0]\n"), PrintedLists::True));
        assert!(matches!(
            compared("[3, 2] [3, 2] [1]\n"),
            PrintedLists::False(_)
        ));
        assert!(matches!(
            compared("[1] from [1] to [1]\n"),
            PrintedLists::Unknown
        ));
    }
}
