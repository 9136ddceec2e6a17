//! The board as text: a picture where it fits, and one line per peg where it does not.

use super::{Tone, Viewport, inert, paint};
use crate::puzzle::{Board, Disk, Move, Names, Peg};
use crate::system::words::clipped;
use console::measure_text_width;

const MARGIN: &str = "  ";
const MOST_DISKS_PICTURED: u8 = 15;
/// Rows that a picture needs beyond one per disk, counting the lines that go with it.
const OTHER_ROWS: usize = 6;
const LONGEST_LABEL: usize = 16;
const NARROWEST_PITCH: usize = 8;
/// The compact form takes a narrower screen to be this wide.
const FEWEST_COLUMNS: usize = 16;

/// The move that a board points out.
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

struct FlyingDisk {
    disk: Disk,
    row: usize,
    column: usize,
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
        let has_room = MARGIN.len() + self.width() <= viewport.columns
            && usize::from(disks) + OTHER_ROWS <= viewport.rows;
        disks <= MOST_DISKS_PICTURED && has_room
    }

    fn label(&self, peg: Peg) -> String {
        inert(&clipped(&self.names.peg(peg), LONGEST_LABEL))
    }

    fn widest_label(&self) -> usize {
        let width = |peg| measure_text_width(&self.label(peg));
        self.board.pegs().map(width).max().unwrap_or(1)
    }

    /// The columns from one peg to the next.
    fn pitch(&self) -> usize {
        let for_disks = 2 * usize::from(self.board.disk_count()) + 2;
        for_disks.max(self.widest_label() + 3).max(NARROWEST_PITCH)
    }

    fn width(&self) -> usize {
        self.pitch() * usize::from(self.board.peg_count())
    }

    fn centre(&self, peg: Peg) -> usize {
        peg.index() * self.pitch() + self.pitch() / 2
    }

    /// Row 0 is the lane in which disks travel, and the lowest disks lie in row `floor`.
    fn picture(&self, viewport: Viewport) -> Vec<String> {
        let floor = usize::from(self.board.disk_count()) + 1;
        let flying = self.flying_disk(floor);
        let mut grid = Grid(vec![vec![(' ', Tone::Plain); self.width()]; floor + 1]);
        for peg in self.board.pegs() {
            for row in 1..=floor {
                grid.put(row, self.centre(peg), viewport.pick("│", "|"), Tone::Faint);
            }
            for (level, disk) in self.board.stack(peg).enumerate() {
                if flying.as_ref().is_none_or(|flying| flying.disk != disk) {
                    self.put_disk(&mut grid, disk, floor - level, self.centre(peg), viewport);
                }
            }
        }
        if let Some(FlyingDisk { disk, row, column }) = flying {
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

    /// It rises, crosses and falls at one speed.
    fn flying_disk(&self, floor: usize) -> Option<FlyingDisk> {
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
        let rise = ROW * (free_row(attempt.from) + 1);
        let across = from.abs_diff(to);
        let fall = match self.mark {
            MoveMark::Flying(..) => ROW * free_row(attempt.to),
            _ => 0,
        };
        let travelled = ((rise + across + fall) as f32 * progress).round() as usize;
        let left_to_rise = rise.saturating_sub(travelled);
        let crossed = travelled.saturating_sub(rise).min(across);
        let fallen = travelled.saturating_sub(rise + across);
        Some(FlyingDisk {
            disk,
            row: (left_to_rise + fallen) / ROW,
            column: if to > from {
                from + crossed
            } else {
                from - crossed
            },
        })
    }

    /// The move to point out, with the tone and the head of its arrow.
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
        let width = measure_text_width(&label);
        let left = self.pitch() / 2 - width / 2;
        let right = self.pitch() - left - width;
        let rule = |columns: usize| paint(Tone::Faint, viewport.pick("─", "-").repeat(columns));
        [rule(left), paint(Tone::Strong, &label), rule(right)].concat()
    }

    fn compact(&self, viewport: Viewport) -> Vec<String> {
        let label_width = self.widest_label();
        let bar = paint(Tone::Faint, viewport.pick("│", "|"));
        let further_gutter = format!("{} {bar} ", " ".repeat(label_width));
        let width = viewport.columns.max(FEWEST_COLUMNS) - MARGIN.len() - 1;
        let mut lines = Vec::new();
        for peg in self.board.pegs() {
            let mut words = self.folded(peg);
            match self.arrow(viewport) {
                Some((attempt, tone, head)) if attempt.to == peg => words.push(paint(tone, head)),
                Some((attempt, tone, _)) if attempt.from == peg => {
                    words.push(paint(tone, viewport.pick("↑", "^")))
                }
                _ => {}
            }
            let label = self.label(peg);
            let padding = " ".repeat(label_width - measure_text_width(&label));
            let gutter = format!("{}{padding} {bar} ", paint(Tone::Strong, &label));
            let options = textwrap::Options::new(width)
                .initial_indent(&gutter)
                .subsequent_indent(&further_gutter);
            for line in textwrap::wrap(&words.join(" "), options) {
                lines.push(line.into_owned());
            }
        }
        lines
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
        let painted = |cells: &[(char, Tone)]| {
            let (_, tone) = cells[0];
            paint(
                tone,
                String::from_iter(cells.iter().map(|(character, _)| character)),
            )
        };
        self.0
            .iter()
            .map(move |row| row.chunk_by(|a, b| a.1 == b.1).map(painted).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::view::unpainted;

    fn drawn(disks: u8, mark: MoveMark) -> Vec<String> {
        let (board, names) = (&Board::tower(3, disks, Peg::A), &Names::default());
        let viewport = Viewport {
            ascii: true,
            ..Viewport::FILE
        };
        let text = unpainted(&Scene { board, names, mark }.draw(viewport));
        text.lines().map(str::to_owned).collect()
    }

    const A_TO_B: Move = Move {
        from: Peg::A,
        to: Peg::B,
    };

    #[test]
    fn a_disk_flies_by_the_lane_and_lands_on_its_peg() {
        assert_eq!(drawn(1, MoveMark::Flying(A_TO_B, 0.5))[0].trim(), "=1=");
        assert_eq!(
            drawn(1, MoveMark::Flying(A_TO_B, 1.0))[2].trim(),
            "|      =1=      |"
        );
    }

    #[test]
    fn too_many_disks_for_a_picture_get_a_line_for_each_peg() {
        let lines = drawn(16, MoveMark::Refused(A_TO_B));
        assert_eq!(lines, ["  A | 16..1 ^", "  B | X", "  C |"]);
    }
}
