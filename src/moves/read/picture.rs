//! Gathers a position from a picture of upright pegs, drawn a row at a time.

use super::stacks::Stack;
use super::tally::{FEWEST_REPEATS, tally};
use crate::puzzle::MAX_DISKS;
use std::ops::Range;

const POLES: &str = "|│┃║.:!0";
/// In bytes. A wider run of those characters is a disk.
const WIDEST_POLE: usize = 6;

#[derive(Clone, Debug, Default)]
pub struct PictureReader {
    /// Each disk so far, by its number or else its width, with its peg.
    disks: Vec<(i64, usize)>,
    /// The row that names the pegs. Where empty places are left blank, only its columns tell the pegs apart.
    labels: Option<String>,
}

impl PictureReader {
    pub fn over_labels(lines: &[String], peg_count: usize) -> Option<Self> {
        let is_labels = |line: &&String| {
            line.split_whitespace().count() == peg_count
                && line.chars().all(|c| c == ' ' || c.is_alphanumeric())
        };
        let (labels, _) = tally(lines.iter().filter(is_labels))
            .into_iter()
            .next()
            .filter(|&(_, count)| count >= FEWEST_REPEATS)?;
        Some(Self {
            disks: Vec::new(),
            labels: Some(labels.clone()),
        })
    }

    /// Each cell of a row with its peg, unless the line is no row.
    fn cells<'a>(&self, line: &'a str, peg_count: usize) -> Option<Vec<(usize, &'a str)>> {
        match &self.labels {
            Some(labels) if line == labels => None,
            Some(labels) => columns(line)
                .map(|(span, cell)| Some((peg_under(&span, labels)?, cell)))
                .collect(),
            None => Some(
                cell_for_each_peg(line, peg_count)?
                    .into_iter()
                    .enumerate()
                    .collect(),
            ),
        }
    }

    /// Takes a line, and gives the pegs if that ends a picture.
    pub fn add(&mut self, line: &str, peg_count: usize) -> Option<Vec<Stack>> {
        let cells = self.cells(line, peg_count).unwrap_or_default();
        let row: Vec<(i64, usize)> = cells
            .iter()
            .filter_map(|&(peg, cell)| Some((disk(cell)?, peg)))
            .collect();
        // A base or a row of labels shows the same size twice.
        let is_new = |at: usize| {
            self.disks
                .iter()
                .chain(&row[..at])
                .all(|&(size, _)| size != row[at].0)
        };
        let is_drawn = !cells.is_empty() && !cells.iter().any(|(_, cell)| is_word(cell));
        let has_room = self.disks.len() <= MAX_DISKS.into();
        if is_drawn && has_room && (0..row.len()).all(is_new) {
            self.disks.extend(row);
            return None;
        }
        let disks = std::mem::take(&mut self.disks);
        let on = |peg| {
            disks
                .iter()
                .rev()
                .filter(|&&(_, other)| other == peg)
                .map(|&(size, _)| size)
                .collect()
        };
        (!disks.is_empty()).then(|| {
            (0..peg_count)
                .map(|peg| Stack {
                    label: None,
                    disks: on(peg),
                    span: 0..0,
                })
                .collect()
        })
    }
}

/// The cells may be parted by spaces or by bars, with or without bars at the ends.
fn cell_for_each_peg(line: &str, peg_count: usize) -> Option<Vec<&str>> {
    let inner = line
        .trim()
        .strip_prefix('|')
        .and_then(|line| line.strip_suffix('|'));
    let [by_bars, within_bars] =
        [line, inner.unwrap_or_default()].map(|line| line.split('|').map(str::trim).collect());
    let is_row = |cells: &Vec<&str>| {
        cells.len() == peg_count && cells.iter().all(|cell| !cell.contains(' '))
    };
    [line.split_whitespace().collect(), by_bars, within_bars]
        .into_iter()
        .find(is_row)
}

/// The peg whose label alone stands under these columns.
fn peg_under(span: &Range<usize>, labels: &str) -> Option<usize> {
    let touches = |label: &Range<usize>| label.start <= span.end && span.start <= label.end;
    let mut under = columns(labels)
        .enumerate()
        .filter(|(_, (label, _))| touches(label));
    match (under.next(), under.next()) {
        (Some((peg, _)), None) => Some(peg),
        _ => None,
    }
}

/// The words of a line, each with the columns that it takes up.
fn columns(line: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    let spans = line.split(' ').scan(0, |start, cell| {
        let span = *start..*start + cell.chars().count();
        *start = span.end + 1;
        Some((span, cell))
    });
    spans.filter(|(_, cell)| !cell.is_empty())
}

fn disk(cell: &str) -> Option<i64> {
    let number = cell
        .trim_matches(|character: char| !character.is_ascii_digit())
        .parse()
        .ok();
    let is_pole =
        cell.len() <= WIDEST_POLE && cell.chars().all(|character| POLES.contains(character));
    (!is_pole).then(|| number.unwrap_or(cell.chars().count() as i64))
}

/// Disks may be drawn with one letter repeated, but not with several.
fn is_word(cell: &str) -> bool {
    let mut letters = cell.chars().filter(|character| character.is_alphabetic());
    letters
        .next()
        .is_some_and(|first| letters.any(|letter| letter != first))
}
