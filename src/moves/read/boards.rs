//! Reads a list that shows only positions, by what changes from each to the next.

use super::item::{Item, RawMove, UnclearReason};
use super::picture::PictureReader;
use super::stacks::{self, FEWEST_PEGS, Stack};
use super::tally::tally;
use super::token::plain;
use crate::puzzle::MAX_PEGS;
use std::collections::BTreeMap;

/// The peg of each disk, by the disk's number.
type PegByDisk = BTreeMap<i64, usize>;

#[derive(Clone, Debug)]
pub struct BoardReader {
    /// Empty where the pegs are known by their order alone.
    labels: Vec<String>,
    peg_count: usize,
    starts_as_tower: bool,
    /// The pegs so far of a position that takes a line for each.
    partial: Vec<Stack>,
    /// Set where the pegs are drawn upright.
    picture: Option<PictureReader>,
    previous: Option<PegByDisk>,
}

impl BoardReader {
    /// Also says how many moves the sample shows.
    pub fn learn(
        lines: &[String],
        peg_count: usize,
        starts_as_tower: bool,
    ) -> Option<(Self, usize)> {
        let found: Vec<Vec<Stack>> = lines
            .iter()
            .map(|line| stacks::stacks(&plain(line)))
            .collect();
        let is_bracketed = lines.iter().any(|line| line.contains('['));
        let peg_count = match commonest_width(&found) {
            Some(width) if is_bracketed => width.min(MAX_PEGS.into()),
            _ => peg_count,
        };
        let labels = labels(&found, peg_count);
        let boards = Self {
            labels,
            peg_count,
            starts_as_tower,
            partial: Vec::new(),
            picture: None,
            previous: None,
        };
        let pictures = PictureReader::over_labels(lines, peg_count)
            .into_iter()
            .chain([PictureReader::default()]);
        let upright = pictures.map(|picture| Self {
            labels: Vec::new(),
            picture: Some(picture),
            ..boards.clone()
        });
        upright
            .chain([boards.clone()])
            .filter_map(|boards| boards.tried_on(lines))
            .max_by_key(|&(_, moves)| moves)
    }

    fn tried_on(self, lines: &[String]) -> Option<(Self, usize)> {
        let items = self.read_all(lines);
        let moves = items.iter().filter(|item| item.as_move().is_some()).count();
        let jumps = items
            .iter()
            .filter(|item| matches!(item, Item::Unclear(_)))
            .count();
        let fewest = if self.are_upright() { 2 } else { 1 };
        (moves >= fewest && moves >= jumps).then_some((self, moves))
    }

    pub fn read_all(&self, lines: &[String]) -> Vec<Item<RawMove>> {
        let mut boards = self.clone();
        lines
            .iter()
            .map(String::as_str)
            .chain([""])
            .map(|text| boards.read(text))
            .collect()
    }

    pub fn are_upright(&self) -> bool {
        self.picture.is_some()
    }

    pub fn disks_shown(&self) -> u8 {
        self.previous
            .as_ref()
            .map_or(0, |position| position.len() as u8)
    }

    /// Takes the next line. It is a move if it completes a position that is one move from the last.
    pub fn read(&mut self, text: &str) -> Item<RawMove> {
        let mut found = match &mut self.picture {
            Some(picture) => picture
                .add(&plain(text), self.peg_count)
                .unwrap_or_default(),
            None => stacks::stacks(&plain(text)),
        };
        if !self.labels.is_empty() {
            found.retain(|stack| {
                stack
                    .label
                    .as_ref()
                    .is_some_and(|label| self.labels.contains(label))
            });
        }
        if found.len() == 1 {
            self.partial.append(&mut found);
            if self.partial.len() < self.peg_count {
                return Item::Ignored;
            }
            found = std::mem::take(&mut self.partial);
        }
        self.partial.clear();
        match found.len().checked_sub(self.peg_count) {
            Some(surplus) => match self.position(&found[surplus..]) {
                Some(position) => self.step_to(position),
                None => self.jump(),
            },
            None => Item::Ignored,
        }
    }

    fn jump(&self) -> Item<RawMove> {
        if self.previous.is_some() {
            Item::Unclear(UnclearReason::BoardJumps)
        } else {
            Item::Ignored
        }
    }

    fn position(&self, found: &[Stack]) -> Option<PegByDisk> {
        let disks = stacks::disks_of(found);
        let peg = |at: usize| {
            self.labels
                .iter()
                .position(|label| Some(label) == found[at].label.as_ref())
                .unwrap_or(at)
        };
        let placed = found
            .iter()
            .enumerate()
            .flat_map(|(at, stack)| stack.disks.iter().map(move |&disk| (disk, peg(at))));
        stacks::is_board(found).then(|| placed.filter(|(disk, _)| disks.contains(disk)).collect())
    }

    fn step_to(&mut self, position: PegByDisk) -> Item<RawMove> {
        let Some(before) = self
            .previous
            .replace(position.clone())
            .or_else(|| self.unshown_start(&position))
        else {
            return Item::Ignored;
        };
        let is_tower = |position: &PegByDisk| {
            position
                .values()
                .all(|peg| Some(peg) == position.values().next())
        };
        let has_the_same_disks = before.keys().eq(position.keys());
        let pegs_by_size = (1..).zip(before.values().zip(position.values()));
        let changes: Vec<_> = pegs_by_size.filter(|(_, (from, to))| from != to).collect();
        match changes[..] {
            [] if has_the_same_disks => Item::Ignored,
            [(size, (&from, &to))] if has_the_same_disks => Item::Move(RawMove {
                disk: Some(size),
                from: Some(self.label(from)),
                to: self.label(to),
            }),
            // A run of another size begins.
            _ if is_tower(&before) && is_tower(&position) && before.len() != position.len() => {
                Item::Heading
            }
            _ => Item::Unclear(UnclearReason::BoardJumps),
        }
    }

    /// Many programs show the pegs only after each move, so that the first position is one move from the tower.
    fn unshown_start(&self, first: &PegByDisk) -> Option<PegByDisk> {
        if !self.starts_as_tower {
            return None;
        }
        // The largest disk has not moved yet, unless it is the only one.
        let &under_the_largest = first.values().next_back()?;
        let start = if first.len() == 1 {
            0
        } else {
            under_the_largest
        };
        Some(first.keys().map(|&disk| (disk, start)).collect())
    }

    fn label(&self, peg: usize) -> String {
        self.labels
            .get(peg)
            .cloned()
            .unwrap_or_else(|| char::from(b'A' + peg as u8).to_string())
    }
}

/// The number of pegs that most lines with a whole board show.
fn commonest_width(lines: &[Vec<Stack>]) -> Option<usize> {
    let boards = lines
        .iter()
        .filter(|stacks| stacks.len() >= FEWEST_PEGS && stacks::is_board(stacks));
    tally(boards.map(Vec::len)).first().map(|&(width, _)| width)
}

/// The pegs' labels, if as many as there are pegs recur about equally often, and more often than any other.
fn labels(lines: &[Vec<Stack>], peg_count: usize) -> Vec<String> {
    let counts = tally(
        lines
            .iter()
            .flatten()
            .filter_map(|stack| stack.label.clone()),
    );
    let count = |rank: usize| counts.get(rank).map_or(0, |&(_, count)| count);
    let (most, least, next) = (count(0), count(peg_count - 1), count(peg_count));
    let stand_out = least > 1 && 2 * least > most && least > next;
    if !stand_out {
        return Vec::new();
    }
    counts
        .into_iter()
        .take(peg_count)
        .map(|(label, _)| label)
        .collect()
}
