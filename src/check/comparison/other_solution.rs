//! Where several solutions are shortest, as with four pegs, any passes if it is written as the model writes its own.
//! A longer one in the model's words is left to the demand for the shortest.

use super::Expectation;
use super::difference::{Difference, lines, words};
use crate::check::specification::Strictness;
use crate::moves::list::{Replay, Task};
use crate::moves::read::{Layout, ReadOptions, Reader};
use crate::puzzle::judge::Outcome;
use crate::puzzle::{Puzzle, Step};
use crate::system::process::Cancel;
use std::collections::HashSet;

/// A solution with other moves than the model's, as read by the model's own layout.
pub struct OtherSolution<'a> {
    expected: Vec<&'a str>,
    got: Vec<&'a str>,
    is_longer: bool,
    layout: Layout,
    /// The names of the pegs and the numbers of the disks, in small letters.
    values: HashSet<String>,
    strictness: Strictness,
}

pub fn read<'a>(
    expectation: &Expectation<'a>,
    got: &'a str,
    puzzle: &Puzzle,
) -> Option<OtherSolution<'a>> {
    let peg_count = puzzle.rules.peg_count();
    let options = ReadOptions::new(
        peg_count,
        puzzle.from.is_some(),
        expectation.labels,
        expectation.pattern,
    )
    .ok()?;
    let layout = Layout::learn(expectation.text, &options)?;
    let (models, models_steps) = replay(expectation.text, &layout, puzzle)?;
    let (own, own_steps) = replay(got, &layout, puzzle)?;
    let is_longer = own.moves > models.moves;
    let has_the_same_moves = own.moves == models.moves && own_steps == models_steps;
    if has_the_same_moves || (is_longer && !expectation.demands_the_shortest) {
        return None;
    }
    let labels = layout.labels.names.values().chain(expectation.labels);
    let mut values: HashSet<String> = labels.flat_map(|label| words(label)).collect();
    values.extend(
        puzzle
            .rules
            .pegs()
            .map(|peg| peg.to_string().to_lowercase()),
    );
    values.extend((0..=puzzle.disks().max(peg_count)).map(|number| number.to_string()));
    Some(OtherSolution {
        expected: lines(expectation.text),
        got: lines(got),
        is_longer,
        layout,
        values,
        strictness: expectation.strictness,
    })
}

/// None unless the text solves the puzzle.
fn replay(text: &str, layout: &Layout, puzzle: &Puzzle) -> Option<(Outcome, Vec<Step>)> {
    let (mut reader, task) = (Reader::new(text.as_bytes()), Task::of_puzzle(puzzle));
    let replay = Replay::of(&mut reader, layout, &task, text.len(), &Cancel::default()).ok()?;
    let run = replay.run_verdicts.into_iter().next()?;
    let steps = run.kept.map(|kept| kept.steps).unwrap_or_default();
    run.outcome
        .verdict
        .reaches_goal()
        .then_some((run.outcome, steps))
}

impl OtherSolution<'_> {
    /// The first line that differs in more than its pegs and disks.
    pub fn difference_in_wording(&self) -> Option<Difference> {
        let differs = |at: usize| match (self.expected.get(at), self.got.get(at)) {
            (_, Some(got)) if self.is_longer => {
                !self.expected.iter().any(|line| self.are_alike(line, got))
            }
            (Some(expected), Some(got)) => !self.are_alike(expected, got),
            _ => true,
        };
        let at = (0..self.expected.len().max(self.got.len())).find(|&at| differs(at))?;
        let text = |lines: &[&str]| lines.get(at).map(|&line| line.to_owned());
        Some(Difference {
            line: at + 1,
            expected: text(&self.expected),
            got: text(&self.got),
        })
    }

    fn are_alike(&self, expected: &str, got: &str) -> bool {
        let is_plain_count = words(expected)
            .iter()
            .filter(|word| self.values.contains(*word))
            .count()
            < 2;
        if is_plain_count && !self.is_longer && !self.layout.shows_only_boards() {
            // A line that names no two pegs, such as the total, is the same for every shortest solution.
            return Difference::first(expected, got, self.strictness, true).is_none();
        }
        self.shape(expected) == self.shape(got)
    }

    /// The line without what depends on the moves.
    fn shape(&self, line: &str) -> Vec<String> {
        let is_value = |word: &str| {
            let is_any_number = self.is_longer && word.parse::<u128>().is_ok();
            is_any_number || self.values.contains(&word.to_lowercase())
        };
        let pieces = match self.strictness {
            Strictness::Words => words(line),
            Strictness::Exact => {
                let characters: Vec<char> = line.chars().collect();
                let runs = characters.chunk_by(|a, b| {
                    a.is_alphanumeric() && b.is_alphanumeric() && a.is_numeric() == b.is_numeric()
                });
                runs.map(String::from_iter).collect()
            }
        };
        if self.layout.shows_only_boards() {
            // On a board, the commas and spaces go with the disks.
            let is_frame =
                |piece: &String| !is_value(piece) && ![",", " "].contains(&piece.as_str());
            return pieces.into_iter().filter(is_frame).collect();
        }
        pieces
            .into_iter()
            .map(|piece| {
                if is_value(&piece) {
                    String::new()
                } else {
                    piece
                }
            })
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Goal, Peg, RuleSet, Rules};

    const MODEL: &str = "1AB 2AC 3AD 2CD 1BD";

    fn written(moves: &str, verb: &str, total: usize) -> String {
        let line = |one: &str| {
            format!(
                "Disk {} {verb} from {} to {}\n",
                &one[..1],
                &one[1..2],
                &one[2..]
            )
        };
        format!(
            "{}That makes {total} moves\n",
            String::from_iter(moves.split(' ').map(line))
        )
    }

    /// None if it is no other solution, and else the line whose wording differs.
    fn judged(got: &str) -> Option<Option<usize>> {
        let text = &written(MODEL, "hops", 5);
        let expectation = Expectation {
            text,
            strictness: Strictness::Exact,
            lists_moves: true,
            is_returned: false,
            moves_in_place: false,
            library_use: Default::default(),
            labels: &[],
            pattern: None,
            demands_the_shortest: true,
        };
        let puzzle = Puzzle::tower(
            Rules::new(4, RuleSet::Classic),
            3,
            Peg::A,
            Goal::Peg(Peg::last(4)),
        );
        let difference = read(&expectation, got, &puzzle)?.difference_in_wording();
        Some(difference.map(|difference| difference.line))
    }

    #[test]
    fn other_moves_pass_only_in_the_models_words() {
        let other = "1AC 2AB 3AD 2BD 1CD";
        assert_eq!(judged(&written(other, "hops", 5)), Some(None));
        assert_eq!(judged(&written(other, "Hops", 5)), Some(Some(1)));
        assert_eq!(judged(&written(other, "hops", 4)), Some(Some(6)));
        assert_eq!(judged(&written("1AC 2AC 3AD 2CD 1CD", "hops", 5)), None);
    }

    #[test]
    fn a_longer_solution_in_the_models_words_is_left_to_the_judge() {
        assert_eq!(
            judged(&written("1AD 2AB 1DB 3AD 1BA 2BD 1AD", "hops", 7)),
            Some(None)
        );
    }
}
