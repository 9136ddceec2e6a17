//! Records with words, numbers and arrows in the same places, seen as a table. Finds the column that holds the disk.

use super::column::Column;
use super::hint::{self, RoleHint};
use super::options::ReadOptions;
use super::tally::is_length_of_a_solution;
use super::token::{Kind, TextToken};
use super::vocabulary::Sense;

/// In fewer records, a pattern of numbers may be chance.
const LEAST_TELLING_RECORDS: usize = 7;

pub struct ShapeGroup<'a> {
    /// The record that is most like the others.
    pub model: &'a [TextToken<'a>],
    pub rows: &'a [&'a [TextToken<'a>]],
    pub columns: Vec<Column<'a>>,
    /// What a row of column titles says, if the list has one.
    pub titles: &'a [RoleHint],
    /// The pegs, and one stray label for a slip.
    pub most_labels: usize,
}

impl<'a> ShapeGroup<'a> {
    pub fn new(
        rows: &'a [&'a [TextToken<'a>]],
        titles: &'a [RoleHint],
        options: &ReadOptions,
    ) -> Self {
        let column = |at: usize| {
            let tokens: Vec<&TextToken> = rows.iter().map(|row| &row[at]).collect();
            Column::new(&tokens, &options.labels)
        };
        let columns: Vec<Column> = (0..rows[0].len()).map(column).collect();
        let likeness = |row: &&[TextToken]| {
            let cells = row.iter().zip(&columns);
            cells
                .filter(|(token, column)| token.key == column.commonest())
                .count()
        };
        // Reversed, so that the first of equals wins.
        let model = rows.iter().copied().rev().max_by_key(likeness);
        Self {
            model: model.unwrap_or(rows[0]),
            rows,
            columns,
            titles,
            most_labels: usize::from(options.peg_count) + 1,
        }
    }

    pub fn is_long_enough_to_tell(&self) -> bool {
        self.rows.len() >= LEAST_TELLING_RECORDS
    }

    pub fn is_narration(&self) -> bool {
        hint::is_narration(self.model)
    }

    /// Whether it holds only values, with no fixed words between them.
    pub fn is_bare(&self) -> bool {
        let is_value =
            |column: &Column| column.is_numeric() || column.is_label_like || column.varies();
        self.columns.iter().all(is_value)
    }

    pub fn speaks_of_moving(&self) -> bool {
        self.model
            .iter()
            .any(|token| matches!(token.sense, Sense::Disk | Sense::Verb))
    }

    /// How many columns from `first` on hold numbers that may be pegs or disks.
    pub fn numeric_values(&self, first: usize) -> usize {
        let columns = self.columns[first..].iter();
        columns
            .filter(|column| column.is_numeric() && !column.is_counter())
            .count()
    }

    /// What a column's title says of it, or else the words before it, back to `floor`.
    pub fn hint(&self, at: usize, floor: usize) -> RoleHint {
        let hint = match self.titles.get(at) {
            Some(&title) if self.is_under_titles() => title,
            _ => RoleHint::at(self.model, at, floor),
        };
        if hint == RoleHint::Disk && self.follows_a_numbered_disk(at) {
            RoleHint::None
        } else {
            hint
        }
    }

    /// In "size 2 disk: 1 -> 3" the disk has had its number, and the 1 is a peg. Not so in "step 2: disk 1 -> 3".
    fn follows_a_numbered_disk(&self, at: usize) -> bool {
        let Some(before) = (0..at).rfind(|&before| self.columns[before].is_numeric()) else {
            return false;
        };
        if !hint::precedes_disk(self.model, before) {
            return false;
        }
        let (earlier, own) = (&self.columns[before], &self.columns[at]);
        let has_another_role =
            earlier.is_counter() || RoleHint::at(self.model, before, 0).is_directed();
        let moves_like_the_disk = own.alternates() && !earlier.alternates();
        let is_needed_as_a_peg = own.is_numeric() && self.numeric_values(at + 1) == 1;
        is_needed_as_a_peg && !has_another_role && !moves_like_the_disk
    }

    /// There may be more columns than titles: a cell after the pegs' may hold several values, such as a peg's disks.
    fn is_under_titles(&self) -> bool {
        let holds_letters = |at: usize| {
            let column = self.columns.get(at);
            column.is_some_and(|column| column.kind == Kind::Word && column.is_label_like)
        };
        let mut directed = (0..self.titles.len()).filter(|&at| self.titles[at].is_directed());
        let lines_up = self.titles.len() == self.model.len() || directed.all(holds_letters);
        lines_up && self.is_bare()
    }

    pub fn is_called_disk(&self, at: usize) -> bool {
        self.columns[at].is_numeric() && self.hint(at, 0) == RoleHint::Disk
    }

    pub fn is_surely_the_disk(&self, at: usize) -> bool {
        // "Move 2 disk" may tell how many, but then there would be more lines than moves.
        let is_named_after =
            hint::precedes_disk(self.model, at) && is_length_of_a_solution(self.rows.len());
        self.is_called_disk(at) || is_named_after || self.columns[at].alternates()
    }

    /// The column of the disk, given those of the pegs. The surest signs are tried first.
    pub fn disk_column(&self, pegs: &[usize]) -> Option<usize> {
        let numbers = (0..self.columns.len())
            .filter(|at| !pegs.contains(at) && self.columns[*at].is_numeric());
        if let Some(called) = numbers.clone().find(|&at| self.is_called_disk(at)) {
            return Some(called);
        }
        // A number that never falls is a step, or a quantity as in "move 1 disk".
        let varying: Vec<usize> = numbers
            .filter(|&at| !self.columns[at].is_counter() && !self.columns[at].never_falls())
            .collect();
        let named_after = varying
            .iter()
            .find(|&&at| hint::precedes_disk(self.model, at));
        let alternating = || varying.iter().find(|&&at| self.columns[at].alternates());
        match (named_after.or_else(alternating), &varying[..]) {
            (Some(&at), _) => Some(at),
            (None, &[only]) if self.columns[only].could_be_sizes() => Some(only),
            _ => None,
        }
    }
}
