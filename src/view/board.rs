//! The board as text: a picture where it fits, and one line per peg where it does not.

use super::{Look, Tone, inert, paint};
use crate::puzzle::{Board, Disk, Move, Names, Peg};
use crate::words::clipped;
use unicode_width::UnicodeWidthStr;

const MARGIN: &str = "  ";
const MOST_DISKS_PICTURED: u8 = 15;
/// Rows that a picture needs beyond one per disk, counting the lines that go with it.
const OTHER_ROWS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    None,
    Made(Move),
    Refused(Move),
}

pub struct Scene<'a> {
    pub board: &'a Board,
    pub names: &'a Names,
    pub mark: Mark,
}

impl Scene<'_> {
    pub fn draw(&self, look: Look) -> String {
        let lines = if self.fits(look) { self.picture(look) } else { self.compact(look) };
        lines.iter().map(|line| format!("{}\n", format!("{MARGIN}{line}").trim_end())).collect()
    }

    fn fits(&self, look: Look) -> bool {
        let disks = self.board.disk_count();
        disks <= MOST_DISKS_PICTURED
            && MARGIN.len() + self.width() <= look.columns
            && usize::from(disks) + OTHER_ROWS <= look.rows
    }

    fn label(&self, peg: Peg) -> String {
        inert(&clipped(&self.names.peg(peg), 16))
    }

    /// The columns from one peg to the next.
    fn pitch(&self) -> usize {
        let widest_label = self.board.pegs().map(|peg| self.label(peg).width()).max().unwrap_or(1);
        (2 * usize::from(self.board.disk_count()) + 2).max(widest_label + 3).max(8)
    }

    fn width(&self) -> usize {
        self.pitch() * usize::from(self.board.peg_count())
    }

    fn centre(&self, peg: Peg) -> usize {
        peg.index() * self.pitch() + self.pitch() / 2
    }

    fn picture(&self, look: Look) -> Vec<String> {
        let floor = usize::from(self.board.disk_count()) + 1;
        let mut grid = Grid(vec![vec![(' ', Tone::Plain); self.width()]; floor + 1]);
        for peg in self.board.pegs() {
            for row in 1..=floor {
                grid.put(row, self.centre(peg), look.pick("│", "|"), Tone::Faint);
            }
            for (level, disk) in self.board.stack(peg).enumerate() {
                self.put_disk(&mut grid, disk, floor - level, self.centre(peg), look);
            }
        }
        if let Some((attempt, tone, head)) = self.arrow(look) {
            let (from, to) = (self.centre(attempt.from), self.centre(attempt.to));
            grid.put(0, from.min(to), &look.pick("·", ".").repeat(from.abs_diff(to)), Tone::Faint);
            grid.put(0, from, look.pick("↑", "^"), tone);
            grid.put(0, to, head, tone);
        }
        let mut lines: Vec<String> = grid.lines().skip(usize::from(self.mark == Mark::None)).collect();
        lines.push(self.board.pegs().map(|peg| self.base(peg, look)).collect());
        lines
    }

    fn arrow(&self, look: Look) -> Option<(Move, Tone, &'static str)> {
        match self.mark {
            Mark::None => None,
            Mark::Made(attempt) => Some((attempt, Tone::Strong, look.pick("↓", "v"))),
            Mark::Refused(attempt) => Some((attempt, Tone::Bad, look.pick("✗", "X"))),
        }
    }

    fn put_disk(&self, grid: &mut Grid, disk: Disk, row: usize, centre: usize, look: Look) {
        let (reach, label) = (usize::from(disk.size()), self.names.disk(disk).to_string());
        grid.put(row, centre - reach, &look.pick("█", "=").repeat(2 * reach + 1), Tone::Disk(disk.size()));
        let tone = look.pick(Tone::DiskLabel(disk.size()), Tone::Disk(disk.size()));
        grid.put(row, centre.saturating_sub(label.len() / 2), &label, tone);
    }

    fn base(&self, peg: Peg, look: Look) -> String {
        let label = self.label(peg);
        let left = self.pitch() / 2 - label.width() / 2;
        let rule = |columns: usize| paint(Tone::Faint, look.pick("─", "-").repeat(columns));
        format!("{}{}{}", rule(left), paint(Tone::Strong, &label), rule(self.pitch() - left - label.width()))
    }

    fn compact(&self, look: Look) -> Vec<String> {
        let label_width = self.board.pegs().map(|peg| self.label(peg).width()).max().unwrap_or(1);
        let bar = paint(Tone::Faint, look.pick("│", "|"));
        let line = |peg: Peg| {
            let label = self.label(peg);
            let mut words = self.folded(peg);
            match self.arrow(look) {
                Some((attempt, tone, head)) if attempt.to == peg => words.push(paint(tone, head)),
                Some((attempt, tone, _)) if attempt.from == peg => words.push(paint(tone, look.pick("↑", "^"))),
                _ => {}
            }
            let first = format!("{}{} {bar} ", paint(Tone::Strong, &label), " ".repeat(label_width - label.width()));
            let rest = format!("{} {bar} ", " ".repeat(label_width));
            let options = textwrap::Options::new(look.columns.max(16) - MARGIN.len() - 1)
                .initial_indent(&first)
                .subsequent_indent(&rest);
            textwrap::wrap(&words.join(" "), options).into_iter().map(String::from).collect::<Vec<String>>()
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
        disks.chunk_by(|below, above| below.size() == above.size() + 1).flat_map(words).collect()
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
        let stretch = |cells: &[(char, Tone)]| paint(cells[0].1, cells.iter().map(|cell| cell.0).collect::<String>());
        self.0.iter().map(move |row| row.chunk_by(|a, b| a.1 == b.1).map(stretch).collect())
    }
}
