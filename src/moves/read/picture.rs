//! Gathers a position from a picture of upright pegs, drawn a row at a time.

use super::stacks::Stack;
use super::tally::tally;
use std::ops::Range;

const POLES: &str = "|│┃║.:!0";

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
            .filter(|&(_, count)| count > 2)?;
        Some(Self {
            disks: Vec::new(),
            labels: Some(labels.clone()),
        })
    }

    /// Each cell of a row with its peg, unless the line is no row.
    fn cells<'a>(&self, line: &'a str, peg_count: usize) -> Option<Vec<(usize, &'a str)>> {
        let Some(labels) = &self.labels else {
            let inner = line
                .trim()
                .strip_prefix('|')
                .and_then(|line| line.strip_suffix('|'))
                .unwrap_or_default();
            let is_row = |cells: &Vec<&str>| {
                cells.len() == peg_count && cells.iter().all(|cell| !cell.contains(' '))
            };
            let parted = |line: &'a str| line.split('|').map(str::trim).collect();
            let cells = [
                line.split_whitespace().collect(),
                parted(line),
                parted(inner),
            ]
            .into_iter()
            .find(is_row)?;
            return Some(cells.into_iter().enumerate().collect());
        };
        let with_peg = |(span, cell): (Range<usize>, &'a str)| {
            let mut under = (0..)
                .zip(columns(labels))
                .filter(|(_, (label, _))| label.start <= span.end && span.start <= label.end);
            under
                .next()
                .filter(|_| under.next().is_none())
                .map(|(peg, _)| (peg, cell))
        };
        columns(line)
            .map(with_peg)
            .collect::<Option<Vec<(usize, &str)>>>()
            .filter(|_| line != labels)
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
        if !cells.is_empty()
            && !cells.iter().any(|(_, cell)| is_word(cell))
            && (0..row.len()).all(is_new)
            && self.disks.len() <= 64
        {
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
    let is_pole = cell.len() <= 6 && cell.chars().all(|character| POLES.contains(character));
    (!is_pole).then(|| number.unwrap_or(cell.chars().count() as i64))
}

/// Disks may be drawn with one letter repeated, but not with several.
fn is_word(cell: &str) -> bool {
    let mut letters = cell.chars().filter(|character| character.is_alphabetic());
    letters
        .next()
        .is_some_and(|first| letters.any(|letter| letter != first))
}
