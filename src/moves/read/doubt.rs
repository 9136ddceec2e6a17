//! Signs that what was read as moves may be something else. Work is never failed on such a reading.

use super::hint;
use super::item::RawMove;
use super::parser::RecordParser;
use super::score::FitScore;
use super::tally::{comes_with_most_moves, is_length_of_a_solution, share, tally};
use super::token::TextToken;
use super::vocabulary;
use std::collections::HashMap;

/// A student's slips spoil a few moves. Where less than this share make sense, the lines are hardly moves.
const LEAST_SENSIBLE_SHARE: f64 = 0.75;
/// Most rows of a picture that hold two marks hold two disks.
const LEAST_DRAWN_SHARE: f64 = 0.5;
/// One or two changes of wording are the border between two runs. More mean that the wordings are mingled.
const MOST_BORDERS: usize = 2;
/// The pairs of pegs that a loop announces happen to be the moves for one disk or two.
const MOST_RIGHT_BY_CHANCE: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReadingDoubt {
    /// "x xx": the pegs' names look like disks of several widths.
    Drawing,
    /// The lines may tell where the disks are, not where they go.
    Listing,
    /// "Turn 1 is between A and C", with no word of moving, in a very short list.
    NoMovement,
    /// "Move between A and C".
    NoDirection,
    /// Beside a peg that never changes stands another name that does.
    OtherPegs,
    /// Two kinds of line were read as moves, and one of them has enough lines for a solution.
    TwoWordings,
    /// No word says that the lines are moves, and they do not look the part.
    OnlyAShape,
}

impl ReadingDoubt {
    /// A whole legal solution is no accident, and settles the other doubts.
    pub fn bars_a_pass(self) -> bool {
        matches!(self, Self::Drawing | Self::NoMovement)
    }
}

/// A record of the sample, and the move that it was read as.
pub struct SampleRecord<'a> {
    pub text: &'a str,
    pub tokens: &'a [TextToken<'a>],
    /// Its words without its values.
    pub words: &'a str,
    pub read: Option<RawMove>,
}

impl SampleRecord<'_> {
    /// Whether both were read as moves between the same two pegs, though they are worded apart.
    fn echoes(&self, other: &Self) -> bool {
        let (Some(own), Some(others)) = (&self.read, &other.read) else {
            return false;
        };
        self.words != other.words && own.has_the_pegs_of(others)
    }
}

/// A sample as it was read.
pub struct Sample<'a> {
    pub records: Vec<SampleRecord<'a>>,
    pub parser: &'a RecordParser,
    pub score: FitScore,
    pub peg_count: usize,
}

impl Sample<'_> {
    pub fn doubt(&self) -> Option<ReadingDoubt> {
        let is_plain = self.parser.template.is_plainly_worded || self.score.has_direction();
        if self.is_undirected() {
            let speaks_of_moving = is_plain || self.parser.template.disk.is_some();
            let may_be_chance = self.moves().count() <= MOST_RIGHT_BY_CHANCE;
            Some(if may_be_chance && !speaks_of_moving {
                ReadingDoubt::NoMovement
            } else {
                ReadingDoubt::NoDirection
            })
        } else if self.has_drawn_disks() {
            Some(ReadingDoubt::Drawing)
        } else if self.stands_among_rows_of_names() || self.tells_where_disks_are() {
            Some(ReadingDoubt::Listing)
        } else if self.passes_over_a_changing_peg() {
            Some(ReadingDoubt::OtherPegs)
        } else if self.has_a_wording_too_many() {
            Some(ReadingDoubt::TwoWordings)
        } else if !is_plain && self.is_unlike_moves() {
            Some(ReadingDoubt::OnlyAShape)
        } else {
            None
        }
    }

    fn moves(&self) -> impl Iterator<Item = &RawMove> {
        self.records.iter().filter_map(|line| line.read.as_ref())
    }

    fn move_lines(&self) -> impl Iterator<Item = &SampleRecord<'_>> {
        self.records.iter().filter(|line| line.read.is_some())
    }

    fn is_undirected(&self) -> bool {
        self.move_lines()
            .all(|line| hint::is_undirected(line.tokens, |token| self.parser.is_label(token)))
    }

    fn has_drawn_disks(&self) -> bool {
        let is_bar = |label: &&String| {
            let is_one_character = label.chars().all(|character| label.starts_with(character));
            is_one_character && vocabulary::position(&label.to_lowercase()).is_none()
        };
        let has_two_widths = |raw: &RawMove| {
            let bars = raw.labels().filter(is_bar);
            let widths: Vec<usize> = bars.map(|bar| bar.chars().count()).collect();
            matches!(widths[..], [first, second] if first != second)
        };
        share(self.moves().map(has_two_widths)) > LEAST_DRAWN_SHARE
    }

    fn passes_over_a_changing_peg(&self) -> bool {
        let template = &self.parser.template;
        let rows: Vec<&[TextToken]> = self
            .move_lines()
            .map(|line| line.tokens)
            .filter(|row| template.matches(row))
            .collect();
        let changes = |at: usize| rows.iter().any(|row| row[at].key != rows[0][at].key);
        let is_unused = |at: usize| {
            at < template.cells.len() && !template.holds_a_peg(at) && template.disk != Some(at)
        };
        let may_be_the_peg = |at: usize| {
            is_unused(at) && changes(at) && rows.iter().all(|row| row[at].is_label_like())
        };
        let mut pegs = template.pegs();
        pegs.any(|peg| !changes(peg) && may_be_the_peg(peg + 1))
    }

    /// A base case that is worded apart adds up with the other moves to the length of a solution. Narration does not.
    fn has_a_wording_too_many(&self) -> bool {
        let wordings: Vec<&str> = self.move_lines().map(|line| line.words).collect();
        let counts = tally(&wordings);
        let borders = wordings
            .windows(2)
            .filter(|pair| pair[0] != pair[1])
            .count();
        let has_an_echo = self.records.windows(2).any(|pair| pair[1].echoes(&pair[0]));
        let are_mingled = borders > MOST_BORDERS && counts.iter().all(|&(_, count)| count > 1);
        let one_would_do = counts
            .iter()
            .any(|&(_, count)| is_length_of_a_solution(count));
        let has_a_surplus = one_would_do && !is_length_of_a_solution(wordings.len());
        has_a_surplus && (are_mingled || has_an_echo)
    }

    fn is_unlike_moves(&self) -> bool {
        self.is_mostly_senseless() || self.is_one_line_over_and_over() || self.includes_its_count()
    }

    /// Where a move is written "13", the "31" above or below 31 moves reads as one more.
    fn includes_its_count(&self) -> bool {
        let ends = self.move_lines().take(1).chain(self.move_lines().last());
        let counts: Vec<usize> = ends
            .filter_map(|line| line.text.trim().parse().ok())
            .collect();
        let moves = self.moves().count();
        counts.iter().any(|&count| {
            is_length_of_a_solution(count)
                && (1..=counts.len()).contains(&moves.saturating_sub(count))
        })
    }

    fn is_mostly_senseless(&self) -> bool {
        let written = self.moves().flat_map(RawMove::labels);
        let labels = tally(written.map(|label| label.to_lowercase()));
        let is_peg = |label: &String| {
            let is_too_high = label
                .parse()
                .is_ok_and(|number: usize| number > self.peg_count);
            let mut commonest = labels.iter().take(self.peg_count);
            !is_too_high && commonest.any(|(common, _)| *common == label.to_lowercase())
        };
        let is_sensible = |raw: &RawMove| {
            is_peg(&raw.to) && raw.from.iter().all(|from| *from != raw.to && is_peg(from))
        };
        // A program that mixes up its pegs still prints a line for each move, and names only those pegs.
        let has_every_move =
            is_length_of_a_solution(self.moves().count()) && labels.len() <= self.peg_count;
        share(self.moves().map(is_sensible)) < LEAST_SENSIBLE_SHARE && !has_every_move
    }

    /// Unknown words round pegs that never change are taken for moves only if there is a line for each move.
    fn is_one_line_over_and_over(&self) -> bool {
        let disk_changes = tally(self.moves().map(|raw| raw.disk)).len() > 1;
        let has_words = !self.parser.template.is_bare();
        let changes = self.score.pegs.vary || disk_changes;
        has_words && !changes && !is_length_of_a_solution(self.moves().count())
    }

    /// A row of a picture, or a pile, may hold any number of disks. Only those with two look like a move.
    fn stands_among_rows_of_names(&self) -> bool {
        let template = &self.parser.template;
        let names_a_peg =
            |line: &&SampleRecord| line.tokens.iter().any(|token| self.parser.is_label(token));
        let is_like_the_moves = |line: &&SampleRecord| {
            line.tokens.iter().all(|token| {
                token.is_arrow() || (token.kind == template.label_kind && token.is_label_like())
            })
        };
        let lines: Vec<&SampleRecord> = self
            .records
            .iter()
            .filter(|line| !line.tokens.is_empty())
            .collect();
        // The first line and the last may be counts.
        let [_, inner @ .., _] = &lines[..] else {
            return false;
        };
        let others: Vec<&SampleRecord> = inner
            .iter()
            .copied()
            .filter(|line| line.read.is_none())
            .filter(names_a_peg)
            .collect();
        let has_no_words = template.fixed().all(|key| key == "->");
        has_no_words
            && comes_with_most_moves(others.len(), self.moves().count())
            && others.iter().all(is_like_the_moves)
    }

    /// "Disk 3 on A" is said again and again of a disk that lies still, or once of every disk.
    fn tells_where_disks_are(&self) -> bool {
        let template = &self.parser.template;
        if template.from.is_some() || template.is_plainly_worded {
            return false;
        }
        let times_named = tally(self.moves().map(|raw| raw.disk));
        if times_named.len() > 1 && times_named.iter().all(|&(_, times)| times == 1) {
            return true;
        }
        let mut places = HashMap::new();
        let is_restated = self
            .moves()
            .map(|raw| places.insert(raw.disk, &raw.to) == Some(&raw.to));
        // "1 left, 2 right, 1 left" turns one disk the same way every time, and has a line for each move.
        share(is_restated) > 1.0 - LEAST_SENSIBLE_SHARE
            && !is_length_of_a_solution(self.moves().count())
    }
}
