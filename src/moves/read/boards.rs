//! Reads a list that shows only positions, by what changes from each to the next.

use super::item::{Item, RawMove, UnclearReason};
use super::picture::PictureReader;
use super::stacks::{self, Stack};
use super::tally::tally;
use super::token::plain;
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
        let widths = tally(
            found
                .iter()
                .filter(|stacks| stacks.len() >= 3 && stacks::is_board(stacks))
                .map(Vec::len),
        );
        let is_bracketed = lines.iter().any(|line| line.contains('['));
        let peg_count = widths
            .first()
            .filter(|_| is_bracketed)
            .map_or(peg_count, |&(width, _)| width.clamp(3, 8));
        let common = tally(
            found
                .iter()
                .flatten()
                .filter_map(|stack| stack.label.clone()),
        );
        let is_labelled = common.get(peg_count - 1).is_some_and(|&(_, count)| {
            count >= 2
                && count * 2 > common[0].1
                && common.get(peg_count).is_none_or(|next| next.1 < count)
        });
        let labels = common
            .into_iter()
            .take(if is_labelled { peg_count } else { 0 })
            .map(|(label, _)| label)
            .collect();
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
        (moves > usize::from(self.picture.is_some()) && moves >= jumps).then_some((self, moves))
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
        let pegs = (1..).zip(before.values().zip(position.values()));
        let changes: Vec<(i64, (&usize, &usize))> =
            pegs.filter(|(_, (from, to))| from != to).collect();
        match changes[..] {
            [] if before.keys().eq(position.keys()) => Item::Ignored,
            [(size, (&from, &to))] if before.keys().eq(position.keys()) => Item::Move(RawMove {
                disk: Some(size),
                from: Some(self.label(from)),
                to: self.label(to),
            }),
            _ if is_tower(&before) && is_tower(&position) && before.len() != position.len() => {
                Item::Heading
            }
            _ => Item::Unclear(UnclearReason::BoardJumps),
        }
    }

    /// Many programs show the pegs only after each move, so that the first position is one move from the tower.
    fn unshown_start(&self, first: &PegByDisk) -> Option<PegByDisk> {
        let &base = first
            .values()
            .next_back()
            .filter(|_| self.starts_as_tower)?;
        Some(
            first
                .keys()
                .map(|&disk| (disk, if first.len() == 1 { 0 } else { base }))
                .collect(),
        )
    }

    fn label(&self, peg: usize) -> String {
        self.labels
            .get(peg)
            .cloned()
            .unwrap_or_else(|| char::from(b'A' + peg as u8).to_string())
    }
}
