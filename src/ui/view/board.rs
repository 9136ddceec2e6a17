//! The board as text: a picture where it fits, and one line per peg where it does not.

use super::{Tone, Viewport, inert, paint};
use crate::puzzle::{Board, Disk, Move, Names, Peg};
use crate::system::words::clipped;
use unicode_width::UnicodeWidthStr;

const MARGIN: &str = "  ";
const MOST_DISKS_PICTURED: u8 = 15;
/// Rows that a picture needs beyond one per disk, counting the lines that go with it.
const OTHER_ROWS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MoveMark {
    None,
    Made(Move),
    Refused(Move),
    /// A move that is not yet made, with how much of its way the disk has come, from 0 to 1.
    Flying(Move, f32),
    /// The same for a move that will be refused, whose way ends above the peg.
    Stopped(Move, f32),
}

pub struct Scene<'a> {
    pub board: &'a Board,
    pub names: &'a Names,
    pub mark: MoveMark,
}

impl Scene<'_> {
    pub fn draw(&self, viewport: Viewport) -> String {
        let unused_lane = usize::from(self.fits(viewport) && self.mark == MoveMark::None);
        self.steady_lines(viewport)
            .iter()
            .skip(unused_lane)
            .map(|line| format!("{line}\n"))
            .collect()
    }

    /// A picture keeps the line above its pegs even while nothing is in it.
    pub fn steady_lines(&self, viewport: Viewport) -> Vec<String> {
        let lines = if self.fits(viewport) {
            self.picture(viewport)
        } else {
            self.compact(viewport)
        };
        lines
            .iter()
            .map(|line| format!("{MARGIN}{line}").trim_end().to_owned())
            .collect()
    }

    /// None where the compact form is used.
    pub fn picture_width(&self, viewport: Viewport) -> Option<usize> {
        self.fits(viewport).then(|| MARGIN.len() + self.width())
    }

    fn fits(&self, viewport: Viewport) -> bool {
        let disks = self.board.disk_count();
        disks <= MOST_DISKS_PICTURED
            && MARGIN.len() + self.width() <= viewport.columns
            && usize::from(disks) + OTHER_ROWS <= viewport.rows
    }

    fn label(&self, peg: Peg) -> String {
        inert(&clipped(&self.names.peg(peg), 16))
    }

    /// The columns from one peg to the next.
    fn pitch(&self) -> usize {
        let widest_label = self
            .board
            .pegs()
            .map(|peg| self.label(peg).width())
            .max()
            .unwrap_or(1);
        (2 * usize::from(self.board.disk_count()) + 2)
            .max(widest_label + 3)
            .max(8)
    }

    fn width(&self) -> usize {
        self.pitch() * usize::from(self.board.peg_count())
    }

    fn centre(&self, peg: Peg) -> usize {
        peg.index() * self.pitch() + self.pitch() / 2
    }

    fn picture(&self, viewport: Viewport) -> Vec<String> {
        let floor = usize::from(self.board.disk_count()) + 1;
        let flight = self.flight(floor);
        let mut grid = Grid(vec![vec![(' ', Tone::Plain); self.width()]; floor + 1]);
        for peg in self.board.pegs() {
            for row in 1..=floor {
                grid.put(row, self.centre(peg), viewport.pick("│", "|"), Tone::Faint);
            }
            for (level, disk) in self.board.stack(peg).enumerate() {
                if flight.is_none_or(|(flying, ..)| flying != disk) {
                    self.put_disk(&mut grid, disk, floor - level, self.centre(peg), viewport);
                }
            }
        }
        if let Some((disk, row, column)) = flight {
            self.put_disk(&mut grid, disk, row, column, viewport);
            if matches!(self.mark, MoveMark::Stopped(_, 1.0..)) {
                grid.put(1, column, viewport.pick("✗", "X"), Tone::Bad);
            }
        } else if let Some((attempt, tone, head)) = self.arrow(viewport) {
            let (from, to) = (self.centre(attempt.from), self.centre(attempt.to));
            grid.put(
                0,
                from.min(to),
                &viewport.pick("·", ".").repeat(from.abs_diff(to)),
                Tone::Faint,
            );
            grid.put(0, from, viewport.pick("↑", "^"), tone);
            grid.put(0, to, head, tone);
        }
        let mut lines: Vec<String> = grid.lines().collect();
        lines.push(
            self.board
                .pegs()
                .map(|peg| self.base(peg, viewport))
                .collect(),
        );
        lines
    }

    /// The disk in the air, with its row and column.
    fn flight(&self, floor: usize) -> Option<(Disk, usize, usize)> {
        /// A row is about as high as this many columns are wide.
        const ROW: usize = 2;
        let (MoveMark::Flying(attempt, progress) | MoveMark::Stopped(attempt, progress)) =
            self.mark
        else {
            return None;
        };
        let disk = self.board.top(attempt.from)?;
        let (from, to) = (self.centre(attempt.from), self.centre(attempt.to));
        let free_row = |peg: Peg| floor - usize::from(self.board.height(peg));
        let (rise, across) = (ROW * (free_row(attempt.from) + 1), from.abs_diff(to));
        let fall = if matches!(self.mark, MoveMark::Flying(..)) {
            ROW * free_row(attempt.to)
        } else {
            0
        };
        let come = ((rise + across + fall) as f32 * progress).round() as usize;
        let sideways = come.saturating_sub(rise).min(across);
        let row = (rise.saturating_sub(come) + come.saturating_sub(rise + across)) / ROW;
        Some((
            disk,
            row,
            if to > from {
                from + sideways
            } else {
                from - sideways
            },
        ))
    }

    fn arrow(&self, viewport: Viewport) -> Option<(Move, Tone, &'static str)> {
        match self.mark {
            MoveMark::None => None,
            MoveMark::Made(attempt)
            | MoveMark::Flying(attempt, _)
            | MoveMark::Stopped(attempt, ..1.0) => {
                Some((attempt, Tone::Strong, viewport.pick("↓", "v")))
            }
            MoveMark::Refused(attempt) | MoveMark::Stopped(attempt, _) => {
                Some((attempt, Tone::Bad, viewport.pick("✗", "X")))
            }
        }
    }

    fn put_disk(&self, grid: &mut Grid, disk: Disk, row: usize, centre: usize, viewport: Viewport) {
        let (reach, label) = (usize::from(disk.size()), self.names.disk(disk).to_string());
        grid.put(
            row,
            centre - reach,
            &viewport.pick("█", "=").repeat(2 * reach + 1),
            Tone::Disk(disk.size()),
        );
        let tone = viewport.pick(Tone::DiskLabel(disk.size()), Tone::Disk(disk.size()));
        grid.put(row, centre.saturating_sub(label.len() / 2), &label, tone);
    }

    fn base(&self, peg: Peg, viewport: Viewport) -> String {
        let label = self.label(peg);
        let left = self.pitch() / 2 - label.width() / 2;
        let rule = |columns: usize| paint(Tone::Faint, viewport.pick("─", "-").repeat(columns));
        format!(
            "{}{}{}",
            rule(left),
            paint(Tone::Strong, &label),
            rule(self.pitch() - left - label.width())
        )
    }

    fn compact(&self, viewport: Viewport) -> Vec<String> {
        let label_width = self
            .board
            .pegs()
            .map(|peg| self.label(peg).width())
            .max()
            .unwrap_or(1);
        let bar = paint(Tone::Faint, viewport.pick("│", "|"));
        let line = |peg: Peg| {
            let label = self.label(peg);
            let mut words = self.folded(peg);
            match self.arrow(viewport) {
                Some((attempt, tone, head)) if attempt.to == peg => words.push(paint(tone, head)),
                Some((attempt, tone, _)) if attempt.from == peg => {
                    words.push(paint(tone, viewport.pick("↑", "^")))
                }
                _ => {}
            }
            let first = format!(
                "{}{} {bar} ",
                paint(Tone::Strong, &label),
                " ".repeat(label_width - label.width())
            );
            let rest = format!("{} {bar} ", " ".repeat(label_width));
            let options = textwrap::Options::new(viewport.columns.max(16) - MARGIN.len() - 1)
                .initial_indent(&first)
                .subsequent_indent(&rest);
            textwrap::wrap(&words.join(" "), options)
                .into_iter()
                .map(String::from)
                .collect::<Vec<String>>()
        };
        self.board.pegs().flat_map(line).collect()
    }

    /// A peg's disks, bottom first, with long runs written `64..5`.
    fn folded(&self, peg: Peg) -> Vec<String> {
        let disks: Vec<Disk> = self.board.stack(peg).collect();
        let number = |disk: &Disk| paint(Tone::Disk(disk.size()), self.names.disk(*disk));
        let words = |run: &[Disk]| match run {
            [bottom, _, _, _, .., top] => vec![format!("{}..{}", number(bottom), number(top))],
            _ => run.iter().map(number).collect(),
        };
        disks
            .chunk_by(|below, above| below.size() == above.size() + 1)
            .flat_map(words)
            .collect()
    }
}

struct Grid(Vec<Vec<(char, Tone)>>);

impl Grid {
    fn put(&mut self, row: usize, column: usize, text: &str, tone: Tone) {
        for (cell, character) in self.0[row].iter_mut().skip(column).zip(text.chars()) {
            *cell = (character, tone);
        }
    }

    fn lines(&self) -> impl Iterator<Item = String> {
        let stretch = |cells: &[(char, Tone)]| {
            paint(
                cells[0].1,
                cells.iter().map(|cell| cell.0).collect::<String>(),
            )
        };
        self.0
            .iter()
            .map(move |row| row.chunk_by(|a, b| a.1 == b.1).map(stretch).collect())
    }
}
