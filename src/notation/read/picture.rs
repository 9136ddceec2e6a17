//! Gathers a position from a picture of upright pegs, drawn a row at a time.

use super::stacks::Stack;

const POLES: &str = "|│┃║.:!0";

#[derive(Clone, Debug, Default)]
pub struct Picture {
    /// Each disk so far, by its number or else its width, with its peg.
    disks: Vec<(i64, usize)>,
}

impl Picture {
    /// Takes a line, and gives the pegs if that ends a picture.
    pub fn add(&mut self, line: &str, peg_count: usize) -> Option<Vec<Stack>> {
        let cells: Vec<&str> = line.split_whitespace().collect();
        let row: Vec<(i64, usize)> = (0..).zip(&cells).filter_map(|(peg, cell)| Some((disk(cell)?, peg))).collect();
        // A base or a row of labels shows the same size twice.
        let is_new = |at: usize| self.disks.iter().chain(&row[..at]).all(|&(size, _)| size != row[at].0);
        if cells.len() == peg_count
            && !cells.iter().any(|cell| is_word(cell))
            && (0..row.len()).all(is_new)
            && self.disks.len() <= 64
        {
            self.disks.extend(row);
            return None;
        }
        let disks = std::mem::take(&mut self.disks);
        let on = |peg| disks.iter().rev().filter(|&&(_, other)| other == peg).map(|&(size, _)| size).collect();
        (!disks.is_empty())
            .then(|| (0..peg_count).map(|peg| Stack { label: None, disks: on(peg), span: 0..0 }).collect())
    }
}

fn disk(cell: &str) -> Option<i64> {
    let number = cell.trim_matches(|character: char| !character.is_ascii_digit()).parse().ok();
    let is_pole = cell.len() <= 6 && cell.chars().all(|character| POLES.contains(character));
    (!is_pole).then(|| number.unwrap_or(cell.chars().count() as i64))
}

/// Disks may be drawn with one letter repeated, but not with several.
fn is_word(cell: &str) -> bool {
    let mut letters = cell.chars().filter(|character| character.is_alphabetic());
    letters.next().is_some_and(|first| letters.any(|letter| letter != first))
}
