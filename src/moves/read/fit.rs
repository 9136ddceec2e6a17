//! Finds the family of records that are moves, and the slots in it that hold the pegs and the disk.
//!
//! Only wording and variation count here. Whether a reading makes the moves legal never does.

use super::ReadOptions;
use super::column::Column;
use super::hint::{self, RoleHint};
use super::tally::{is_length_of_a_solution, share, tally};
use super::template::{Cell, Template};
use super::token::{Kind, TextToken};
use super::vocabulary::Sense;
use std::cmp::Reverse;
use std::collections::HashMap;

pub const MOST_TOKENS: usize = 48;
/// In fewer records, a pattern of numbers may be chance.
const TELLING: usize = 7;
/// A program that never exchanges its pegs prints one line over and over: this often for two disks.
const LEAST_REPEATS: usize = 3;

pub struct TemplateFit {
    pub template: Template,
    pub score: FitScore,
    /// The keys seen in the pegs' slots.
    pub labels: Vec<String>,
}

/// Why a family is taken for moves. Two are compared field by field, from the top.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct FitScore {
    /// Its pegs vary, and it is neither a trace of calls nor a list of disks.
    pub is_sound: bool,
    pub is_no_narration: bool,
    pub is_repeated: bool,
    pub names_no_third_peg: bool,
    /// It is more than bare numbers.
    pub is_worded: bool,
    pub names_both_pegs: bool,
    pub records: usize,
    pub slots: PegScore,
    /// It is not the same record over and over, as the labels under a picture are.
    pub changes: bool,
}

/// Why two slots are taken for the pegs. Two readings are compared field by field, from the top.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PegScore {
    /// Neither is called the spare, or runs 1 2 1 3 1.
    pub is_unopposed: bool,
    pub differ: bool,
    /// One is marked "from" and the other "to".
    pub is_fully_linked: bool,
    pub is_a_pair: bool,
    pub are_called_pegs: bool,
    /// Both vary, over the same labels.
    pub vary: bool,
    /// How many of them an arrow or a word points at.
    pub links: u8,
    pub leaves_a_disk: bool,
    /// The percentage of the records that name two different pegs out of a small set.
    pub cover: u8,
    pub are_like_labels: bool,
    pub distance: Reverse<usize>,
}

pub fn best_fit<'a>(
    rows: impl Iterator<Item = &'a Vec<TextToken<'a>>>,
    titles: &[RoleHint],
    options: &ReadOptions,
) -> Option<TemplateFit> {
    let mut places = HashMap::new();
    let mut families: Vec<Vec<&[TextToken]>> = Vec::new();
    for row in rows.filter(|row| (2..=MOST_TOKENS).contains(&row.len())) {
        let is_telling = |sense: &Sense| matches!(sense, Sense::From | Sense::Disk);
        let hint = |at: usize| {
            Some(row.get(at.checked_sub(1)?)?.sense)
                .filter(is_telling)
                .filter(|_| row[at].kind == Kind::Number)
        };
        let shape: Vec<(Kind, Option<Sense>)> =
            (0..row.len()).map(|at| (row[at].kind, hint(at))).collect();
        let place = *places
            .entry((shape, is_narration(row)))
            .or_insert(families.len());
        families.resize(families.len().max(place + 1), Vec::new());
        families[place].push(row);
    }
    families
        .iter()
        .rev()
        .filter_map(|rows| ShapeGroup::new(rows, titles, options).fit())
        .max_by_key(|fit| fit.score)
}

/// How records that are all of one shape would be read, were they the moves.
pub fn fit_of(rows: &[&[TextToken]], options: &ReadOptions) -> Option<TemplateFit> {
    ShapeGroup::new(rows, &[], options).fit()
}

pub fn is_narration(row: &[TextToken]) -> bool {
    (0..row.len())
        .any(|at| hint::narrates(row, at) && (!row[at].is_label_like() || row[at].written == "n"))
}

/// Records with words, numbers and arrows in the same places.
struct ShapeGroup<'a> {
    /// The record that is most like the others.
    model: &'a [TextToken<'a>],
    rows: &'a [&'a [TextToken<'a>]],
    columns: Vec<Column<'a>>,
    titles: &'a [RoleHint],
    peg_count: usize,
}

impl<'a> ShapeGroup<'a> {
    fn new(rows: &'a [&'a [TextToken<'a>]], titles: &'a [RoleHint], options: &ReadOptions) -> Self {
        let column = |at: usize| {
            Column::new(
                &rows.iter().map(|row| &row[at]).collect::<Vec<_>>(),
                &options.labels,
            )
        };
        let columns: Vec<Column> = (0..rows[0].len()).map(column).collect();
        let likeness = |row: &[TextToken]| {
            row.iter()
                .zip(&columns)
                .filter(|(token, all)| token.key == all.counts[0].0)
                .count()
        };
        let model = rows
            .iter()
            .rev()
            .copied()
            .max_by_key(|row| likeness(row))
            .unwrap_or(rows[0]);
        Self {
            model,
            rows,
            columns,
            titles,
            peg_count: options.peg_count.into(),
        }
    }

    fn fit(&self) -> Option<TemplateFit> {
        let (width, records) = (self.columns.len(), self.rows.len());
        let pairs = (0..width).flat_map(|first| {
            (first + 1..width).filter_map(move |second| self.pair(first, second))
        });
        let readings: Vec<(PegScore, Vec<usize>)> = pairs
            .chain((0..width).filter_map(|to| self.destination(to)))
            .collect();
        let (slots, pegs) = readings.into_iter().rev().max_by_key(|&(slots, _)| slots)?;
        let (from, to, labels) = (
            pegs.get(1).and(pegs.first()).copied(),
            *pegs.last()?,
            self.labels(&pegs),
        );
        let others = (0..width)
            .filter(|&at| self.is_another_peg(at, &pegs, &labels))
            .count();
        let is_worded =
            self.columns[to].kind == Kind::Word || slots.links > 0 || self.speaks_of_moving();
        // The disks of a peg, listed bottom first, also look like pairs of small numbers.
        let falls = |from: usize| {
            self.columns[from]
                .numbers
                .iter()
                .zip(&self.columns[to].numbers)
                .all(|(a, b)| a > b)
        };
        let score = FitScore {
            is_sound: slots.vary
                && !is_narration(self.model)
                && (is_worded || !from.is_some_and(falls)),
            is_no_narration: !is_narration(self.model) || records >= TELLING,
            is_repeated: slots.vary && records >= 3,
            names_no_third_peg: others == 0,
            is_worded,
            names_both_pegs: from.is_some(),
            records,
            slots,
            changes: pegs.iter().any(|&at| self.columns[at].varies()),
        };
        let (cells, disk) = (
            (0..width).map(|at| self.cell(at, &pegs)).collect(),
            self.disk(&pegs),
        );
        let is_sure_of_disks = disk.is_none_or(|at| self.is_surely_the_disk(at));
        let tells_of_a_move = |at: usize| !pegs.contains(&at) && self.model[at].tells_of_a_move();
        let is_plainly_worded = slots.is_fully_linked || (0..width).any(tells_of_a_move);
        let template = Template {
            cells,
            from,
            to,
            disk,
            is_sure_of_disks,
            is_plainly_worded,
            label_kind: self.columns[to].kind,
        };
        (others == 0 || (others == 1 && slots.links > 0 && from.is_some())).then(|| TemplateFit {
            template,
            score,
            labels: labels.into_iter().map(str::to_owned).collect(),
        })
    }

    /// What the pegs' slots hold, but for the words of a title that happens to have the same shape.
    fn labels(&self, pegs: &[usize]) -> Vec<&'a str> {
        let tokens = self
            .rows
            .iter()
            .flat_map(|row| pegs.iter().map(move |&at| &row[at]));
        let counts = tally(
            tokens.map(|token| (&*token.key, token.is_letter() || token.kind == Kind::Number)),
        );
        let needs_repeats = self.rows.len() >= TELLING || counts[0].0.1;
        let kept = counts
            .into_iter()
            .filter(|&((_, is_short), count)| is_short || count > 1 || !needs_repeats);
        kept.map(|((key, _), _)| key).collect()
    }

    fn hint(&self, at: usize, floor: usize) -> RoleHint {
        let title = self.titles.get(at).filter(|_| self.is_under_titles());
        match title
            .copied()
            .unwrap_or_else(|| RoleHint::at(self.model, at, floor))
        {
            RoleHint::Disk if self.follows_a_numbered_disk(at) => RoleHint::None,
            hint => hint,
        }
    }

    /// In "size 2 disk: 1 -> 3" the disk has had its number, and the 1 is a peg. Not so in "step 2: disk 1 -> 3".
    fn follows_a_numbered_disk(&self, at: usize) -> bool {
        let is_number = |at: &usize| self.columns[*at].kind == Kind::Number;
        let Some(before) = (0..at)
            .rfind(is_number)
            .filter(|&before| hint::precedes_disk(self.model, before))
        else {
            return false;
        };
        let (earlier, own) = (&self.columns[before], &self.columns[at]);
        let has_another_role =
            earlier.is_counter() || RoleHint::at(self.model, before, 0).is_directed();
        let moves_like_the_disk = own.alternates() && !earlier.alternates();
        let later = (at + 1..self.columns.len())
            .filter(is_number)
            .filter(|&at| !self.columns[at].is_counter());
        let is_needed_as_a_peg = is_number(&at) && later.count() == 1;
        is_needed_as_a_peg && !has_another_role && !moves_like_the_disk
    }

    /// Cells after the pegs' may hold several values each, such as the disks on a peg.
    fn is_under_titles(&self) -> bool {
        let holds_letters = |at: usize| {
            self.columns
                .get(at)
                .is_some_and(|column| column.kind == Kind::Word && column.is_label_like)
        };
        let mut directed = (0..self.titles.len()).filter(|&at| self.titles[at].is_directed());
        (self.titles.len() == self.model.len() || directed.all(holds_letters)) && self.is_bare()
    }

    fn is_bare(&self) -> bool {
        self.columns
            .iter()
            .all(|column| column.kind == Kind::Number || column.is_label_like || column.varies())
    }

    fn speaks_of_moving(&self) -> bool {
        self.model
            .iter()
            .any(|token| matches!(token.sense, Sense::Disk | Sense::Verb))
    }

    /// Whether a word that could name a peg only points at the next slot, as both do in "to destination C".
    fn points(&self, at: usize) -> bool {
        let (word, column) = (&self.model[at], &self.columns[at]);
        self.model.get(at + 1).is_some_and(|next| match word.sense {
            Sense::From | Sense::To => self.model.len() > 3 && column.counts.len() < 3,
            Sense::Source | Sense::Target => {
                !column.varies() && next.is_letter() && next.is_capital()
            }
            _ => false,
        })
    }

    /// The reading in which these two slots are the pegs, with the source first.
    fn pair(&self, first: usize, second: usize) -> Option<(PegScore, Vec<usize>)> {
        let (left, right) = (&self.columns[first], &self.columns[second]);
        if left.kind != right.kind
            || self.points(first)
            || self.points(second)
            || self.model[first].is_arrow()
        {
            return None;
        }
        let hints = [self.hint(first, 0), self.hint(second, first + 1)];
        let sides = || [left, right].into_iter().zip(hints);
        let is_fully_linked =
            (hints[0].leaves() && hints[1].arrives()) || (hints[0].arrives() && hints[1].leaves());
        let labels = tally(left.keys.iter().chain(&right.keys).copied());
        let is_common = |key: &str| {
            labels
                .iter()
                .take(self.peg_count + 1)
                .any(|&(label, _)| label == key)
        };
        let cover = share(
            left.keys
                .iter()
                .zip(&right.keys)
                .map(|(from, to)| from != to && is_common(from) && is_common(to)),
        );
        let overlaps = left.counts.iter().take(9).any(|(key, _)| right.holds(key));
        let vary = left.varies() && right.varies() && overlaps && cover >= 0.5;
        // In "disk 1 -> 3" the 1 may be a peg, but only if it does not move as a disk would.
        let numbers = self
            .columns
            .iter()
            .filter(|column| column.kind == Kind::Number && !column.is_counter())
            .count();
        let is_overruled = |(column, hint): (&Column, RoleHint)| {
            hint == RoleHint::Disk
                && column.kind == Kind::Number
                && (column.alternates() || !vary || numbers > 2)
        };
        let follows_a_noun = |at: usize| at > 0 && self.model[at - 1].sense == Sense::Peg;
        let is_a_disk = |(column, hint): (&Column, RoleHint)| {
            let is_regular = column
                .keys
                .iter()
                .step_by(2)
                .all(|key| *key == column.keys[0]);
            is_regular && column.alternates() && self.rows.len() >= TELLING && !hint.is_directed()
        };
        let is_linked = hints[1].is_directed() || hints[0].leaves();
        let slots = PegScore {
            is_unopposed: !sides().any(is_a_disk) && !hints.contains(&RoleHint::Via),
            are_called_pegs: follows_a_noun(first) && follows_a_noun(second),
            differ: cover > 0.0,
            is_fully_linked,
            is_a_pair: vary || hints[1].is_directed(),
            vary,
            links: hints
                .iter()
                .filter(|hint| is_linked && hint.is_directed())
                .count() as u8,
            leaves_a_disk: (0..self.columns.len())
                .any(|at| at != first && at != second && self.columns[at].alternates()),
            cover: (100.0 * cover) as u8,
            are_like_labels: left.is_label_like && right.is_label_like,
            distance: Reverse(
                second - first
                    + usize::from(
                        left.kind == Kind::Number && hint::precedes_disk(self.model, first),
                    ),
            ),
        };
        let counts = sides()
            .any(|(column, hint)| column.is_counter() && !hint.is_directed() && !is_fully_linked);
        let is_believable = match vary {
            true if is_narration(self.model) => is_linked || self.speaks_of_moving(),
            true => {
                slots.are_like_labels
                    || is_linked
                    || (self.rows.len() >= 3 && labels.len() <= self.peg_count + 1)
            }
            false => self.is_worded_as_a_move(
                [first, second],
                slots,
                is_linked || (hints == [RoleHint::Peg; 2] && self.speaks_of_moving()),
            ),
        };
        let is_reversed = match hints {
            [RoleHint::None, RoleHint::None] if self.is_bare() => self
                .titles
                .iter()
                .find(|title| title.is_directed())
                .is_some_and(|title| title.arrives()),
            [first, second] => hint::is_reversed(first, second),
        };
        (is_believable && !counts && !sides().any(is_overruled)).then(|| {
            (
                slots,
                if is_reversed {
                    vec![second, first]
                } else {
                    vec![first, second]
                },
            )
        })
    }

    /// Where the pegs do not vary, as in a list of one move, the words alone must tell.
    fn is_worded_as_a_move(&self, pegs: [usize; 2], slots: PegScore, is_linked: bool) -> bool {
        let (model, tokens) = (self.model, pegs.map(|at| &self.model[at]));
        let is_numeric = tokens[0].kind == Kind::Number;
        let names_a_disk = (0..model.len()).any(|at| self.is_called_disk(at));
        let counts_one = names_a_disk
            || model
                .windows(2)
                .any(|two| two[0].key == "1" && two[1].sense == Sense::Disks);
        if is_narration(model) && !(is_linked && counts_one) {
            return false;
        } else if !slots.are_like_labels {
            let are_names = tokens
                .iter()
                .all(|token| matches!(token.sense, Sense::Unknown | Sense::Source | Sense::Target));
            let is_lone_arrow = model.len() == 3 && model[1].is_arrow();
            return are_names
                && ((slots.is_fully_linked && names_a_disk) || (is_lone_arrow && !is_numeric));
        }
        let are_capitals = tokens
            .iter()
            .all(|token| token.is_capital() && token.is_letter() && token.key != "i");
        let is_known = |token: &TextToken| {
            token.kind != Kind::Word || token.is_label_like() || token.sense != Sense::Unknown
        };
        // In "A sends one to C" and "A gives a disk to C", the peg comes before the "one" and the "a".
        let is_an_article = matches!(tokens[0].written, "one" | "a");
        if is_an_article
            && model[..pegs[0]]
                .iter()
                .any(|token| token.kind == Kind::Word && token.is_label_like())
        {
            return false;
        }
        let are_surely_pegs = are_capitals || slots.are_called_pegs;
        let is_repeated = self.rows.len() >= LEAST_REPEATS && slots.differ;
        if is_repeated && (are_surely_pegs || is_linked) {
            return true;
        }
        let is_plain = model.iter().all(is_known)
            || self.speaks_of_moving()
            || are_surely_pegs
            || (slots.is_fully_linked && !is_numeric);
        (is_linked && pegs[1] - pegs[0] <= 6 && is_plain)
            || (model.len() <= 4 && model.iter().all(TextToken::is_label_like) && slots.cover > 50)
            || (self.speaks_of_moving() && (are_capitals || (is_numeric && pegs[1] == pegs[0] + 1)))
    }

    /// The reading of records that name a disk and where it goes, but not where it comes from.
    fn destination(&self, to: usize) -> Option<(PegScore, Vec<usize>)> {
        let (column, disk) = (&self.columns[to], self.disk(&[to])?);
        let hint = self.hint(to, if disk < to { disk + 1 } else { 0 });
        let (is_called_disk, alternates) =
            (self.is_called_disk(disk), self.columns[disk].alternates());
        let is_few = column.varies() && column.counts.len() <= self.peg_count + 1;
        let is_believable = match column.kind {
            Kind::Number => {
                let is_all_there_is = self
                    .columns
                    .iter()
                    .filter(|other| other.kind == Kind::Number && !other.is_counter())
                    .count()
                    == 2;
                hint.arrives()
                    && column.is_label_like
                    && is_all_there_is
                    && (is_called_disk || (alternates && self.rows.len() >= TELLING))
            }
            Kind::Word => {
                (hint.arrives()
                    && (is_few || column.is_label_like)
                    && (is_called_disk || alternates))
                    || (is_few && alternates && !hint.leaves())
            }
            _ => false,
        };
        let is_source = |at: usize| {
            at != to && at != disk && self.columns[at].is_label_like && self.hint(at, 0).leaves()
        };
        let slots = PegScore {
            is_unopposed: true,
            differ: true,
            vary: column.varies(),
            links: hint.arrives().into(),
            cover: 100,
            ..PegScore::default()
        };
        let is_whole = !(0..to).any(is_source) && !is_narration(self.model);
        (is_believable && is_whole && (column.varies() || self.rows.len() < 3))
            .then(|| (slots, vec![to]))
    }

    fn is_another_peg(&self, at: usize, pegs: &[usize], labels: &[&str]) -> bool {
        let (column, token, first) = (&self.columns[at], &self.model[at], &self.model[pegs[0]]);
        let is_alike = [token, first]
            .iter()
            .all(|token| token.is_letter() && token.is_capital())
            && token.key != "i";
        let repeats = |&peg: &usize| self.rows.len() > 1 && self.columns[peg].keys == column.keys;
        let is_label = match self.rows.len() {
            1 => is_alike || labels.contains(&&*token.key) && token.sense == Sense::Unknown,
            _ => column.varies() && share(column.keys.iter().map(|key| labels.contains(key))) > 0.6,
        };
        !pegs.contains(&at)
            && column.kind == Kind::Word
            && is_label
            && !pegs.iter().any(repeats)
            && self.hint(at, 0) != RoleHint::Disk
    }

    fn is_called_disk(&self, at: usize) -> bool {
        self.columns[at].kind == Kind::Number && self.hint(at, 0) == RoleHint::Disk
    }

    fn is_surely_the_disk(&self, at: usize) -> bool {
        // "Move 2 disk" may tell how many, but then there would be more lines than moves.
        let is_named_after =
            hint::precedes_disk(self.model, at) && is_length_of_a_solution(self.rows.len());
        self.is_called_disk(at) || is_named_after || self.columns[at].alternates()
    }

    fn disk(&self, pegs: &[usize]) -> Option<usize> {
        let numbers = || {
            (0..self.columns.len())
                .filter(|at| !pegs.contains(at) && self.columns[*at].kind == Kind::Number)
        };
        // A number that never falls is a step or a quantity ("move 1 disk"), unless it follows the word.
        let varying = || {
            numbers()
                .filter(|&at| !self.columns[at].is_counter() && !self.columns[at].never_falls())
        };
        let only = || {
            varying()
                .next()
                .filter(|&at| varying().count() == 1 && self.columns[at].could_be_sizes())
        };
        (numbers().find(|&at| self.is_called_disk(at)))
            .or_else(|| varying().find(|&at| hint::precedes_disk(self.model, at)))
            .or_else(|| varying().find(|&at| self.columns[at].alternates()))
            .or_else(only)
    }

    fn cell(&self, at: usize, pegs: &[usize]) -> Cell {
        let (column, token) = (&self.columns[at], &self.model[at]);
        let is_steady = column.counts[0].1 * 10 >= self.rows.len() * 7;
        let directs = || self.rows.iter().any(|row| row[at].is_preposition());
        // "Moving ..." and then "Moved ..." are two kinds of line, not two moves.
        let is_repeat = |two: &[&[TextToken]]| {
            two.len() == 2 && pegs.iter().all(|&peg| two[0][peg].key == two[1][peg].key)
        };
        let echoes = || self.rows.chunks(2).all(is_repeat);
        match column.kind {
            _ if pegs.contains(&at) => Cell::Peg,
            Kind::Number => Cell::Number,
            Kind::Word if !is_steady && !directs() && !echoes() => Cell::AnyWord,
            _ => Cell::Fixed(token.key.clone().into_owned()),
        }
    }
}
