//! Finds the shape of line that repeats, and the columns in it that hold the pegs and the disk.
//!
//! Only wording and variation count here. Whether a reading makes the moves legal never does.

use super::Options;
use super::column::Column;
use super::cue::{self, Cue};
use super::tally::{share, tally};
use super::template::{Cell, Template};
use super::token::{Kind, Token};
use super::vocabulary::Sense;
use std::collections::HashMap;

pub const MOST_TOKENS: usize = 48;

pub struct Fit {
    pub template: Template,
    /// How sure each matching line makes us, from 0 to 1.
    pub quality: f64,
    /// The quality, summed over the lines.
    pub weight: f64,
    pub evidence: Evidence,
    /// The keys seen in the peg columns.
    pub labels: Vec<String>,
}

/// What speaks for two columns being the pegs.
#[derive(Clone, Copy, Debug, Default)]
pub struct Evidence {
    /// The share of the lines that name two different pegs out of a small set.
    pub cover: f64,
    /// Both columns vary, over the same labels.
    pub varied: bool,
    /// An arrow or a word gives the direction.
    pub linked: bool,
    /// One is marked "from" and the other "to".
    pub fully_linked: bool,
}

pub fn best_fit(rows: &[Vec<Token>], titles: &[Cue], options: &Options) -> Option<Fit> {
    let mut places = HashMap::new();
    let mut groups: Vec<Vec<&[Token]>> = Vec::new();
    for row in rows.iter().filter(|row| (2..=MOST_TOKENS).contains(&row.len())) {
        let kinds: Vec<Kind> = row.iter().map(|token| token.kind).collect();
        let place = *places.entry((kinds, is_narration(row))).or_insert(groups.len());
        groups.resize(groups.len().max(place + 1), Vec::new());
        groups[place].push(row);
    }
    let fits = groups.iter().filter_map(|rows| Group::new(rows, titles, options).fit());
    fits.reduce(|best, fit| if fit.weight > best.weight { fit } else { best })
}

fn is_narration(row: &[Token]) -> bool {
    (0..row.len()).any(|at| cue::narrates(row, at) && (!row[at].is_label_like() || row[at].written == "n"))
}

/// One way to read a group.
#[derive(Clone, Copy)]
struct Choice {
    from: Option<usize>,
    to: usize,
    score: f64,
    quality: f64,
    evidence: Evidence,
}

/// Lines with words, numbers and arrows in the same places.
struct Group<'a> {
    /// The line that is most like the others.
    model: &'a [Token<'a>],
    rows: &'a [&'a [Token<'a>]],
    columns: Vec<Column<'a>>,
    titles: &'a [Cue],
    peg_count: usize,
}

fn points(condition: bool, points: f64) -> f64 {
    if condition { points } else { 0.0 }
}

fn factor(condition: bool, factor: f64) -> f64 {
    if condition { factor } else { 1.0 }
}

impl<'a> Group<'a> {
    fn new(rows: &'a [&'a [Token<'a>]], titles: &'a [Cue], options: &Options) -> Self {
        let column = |at: usize| Column::new(&rows.iter().map(|row| &row[at]).collect::<Vec<_>>(), &options.labels);
        let columns: Vec<Column> = (0..rows[0].len()).map(column).collect();
        let likeness =
            |row: &[Token]| row.iter().zip(&columns).filter(|(token, all)| token.key == all.counts[0].0).count();
        let model = rows.iter().rev().copied().max_by_key(|row| likeness(row)).unwrap_or(rows[0]);
        Self { model, rows, columns, titles, peg_count: options.peg_count.into() }
    }

    fn fit(&self) -> Option<Fit> {
        let width = self.columns.len();
        let pairs = (0..width).flat_map(|first| (first + 1..width).filter_map(move |second| self.pair(first, second)));
        let choices = pairs.chain((0..width).filter_map(|to| self.destination(to)));
        let choice = choices.reduce(|best, choice| if choice.score > best.score { choice } else { best })?;
        let pegs: Vec<usize> = choice.from.into_iter().chain([choice.to]).collect();
        let labels = self.labels(&pegs);
        let quality = choice.quality * self.doubt(&pegs, &labels)?;
        let disk = self.disk(&pegs);
        let cells = (0..width).map(|at| self.cell(at, &pegs)).collect();
        Some(Fit {
            template: Template {
                cells,
                from: choice.from,
                to: choice.to,
                disk,
                label_kind: self.columns[choice.to].kind,
            },
            quality,
            weight: quality
                * choice.evidence.cover.max(0.5)
                * self.rows.len() as f64
                * factor(self.rows.len() == 1, 0.6),
            evidence: choice.evidence,
            labels: labels.into_iter().map(str::to_owned).collect(),
        })
    }

    /// What the peg columns hold, but for the words of a title that happens to have the same shape.
    fn labels(&self, pegs: &[usize]) -> Vec<&'a str> {
        let tokens = self.rows.iter().flat_map(|row| pegs.iter().map(move |&at| &row[at]));
        let counts = tally(tokens.map(|token| (&*token.key, token.is_letter() || token.kind == Kind::Number)));
        let needs_repeats = self.rows.len() >= 7 || counts[0].0.1;
        counts
            .into_iter()
            .filter(|&((_, is_short), count)| is_short || count > 1 || !needs_repeats)
            .map(|((key, _), _)| key)
            .collect()
    }

    fn cue(&self, at: usize, floor: usize) -> Cue {
        let title = self.titles.get(at).filter(|_| self.is_under_titles());
        title.copied().unwrap_or_else(|| Cue::at(self.model, at, floor))
    }

    /// Cells after the pegs' may hold several values each, such as the disks on a peg.
    fn is_under_titles(&self) -> bool {
        let holds_letters =
            |at: usize| self.columns.get(at).is_some_and(|column| column.kind == Kind::Word && column.is_label_like);
        let mut directed = (0..self.titles.len()).filter(|&at| self.titles[at].is_directed());
        (self.titles.len() == self.model.len() || directed.all(holds_letters)) && self.is_bare()
    }

    fn is_bare(&self) -> bool {
        self.columns.iter().all(|column| column.kind == Kind::Number || column.is_label_like || column.varies())
    }

    fn has(&self, sense: Sense) -> bool {
        self.model.iter().any(|token| token.sense == sense)
    }

    fn pair(&self, first: usize, second: usize) -> Option<Choice> {
        let (left, right) = (&self.columns[first], &self.columns[second]);
        let is_link_word =
            |at: usize| self.model[at].is_preposition() && self.model.len() > 3 && self.columns[at].counts.len() < 3;
        if left.kind != right.kind || is_link_word(first) || is_link_word(second) || self.model[first].is_arrow() {
            return None;
        }
        let cues = [self.cue(first, 0), self.cue(second, first + 1)];
        let linked = cues[1].is_directed() || cues[0].leaves();
        let fully_linked = (cues[0].leaves() && cues[1].arrives()) || (cues[0].arrives() && cues[1].leaves());
        if [left, right]
            .iter()
            .zip(cues)
            .any(|(column, cue)| column.is_counter() && !cue.is_directed() && !fully_linked)
        {
            return None;
        }
        let labels = tally(left.keys.iter().chain(&right.keys).copied());
        let is_common = |key: &str| labels.iter().take(self.peg_count + 1).any(|&(label, _)| label == key);
        let rows = || left.keys.iter().zip(&right.keys);
        let cover = share(rows().map(|(from, to)| from != to && is_common(from) && is_common(to)));
        let overlaps = left.counts.iter().take(9).any(|(key, _)| right.holds(key));
        let varied = left.varies() && right.varies() && overlaps && cover >= 0.5;
        let label_like = left.is_label_like && right.is_label_like;
        let is_numeric = left.kind == Kind::Number;
        let capitals = [first, second]
            .iter()
            .all(|&at| self.model[at].is_capital() && self.model[at].is_letter() && self.model[at].key != "i");
        let is_short = self.model.len() <= 4 && self.model.iter().all(Token::is_label_like) && cover > 0.5;
        let speaks_of_moving = self.has(Sense::Disk) || self.has(Sense::Verb);
        let names_a_disk = (0..self.model.len()).any(|at| self.is_called_disk(at));
        let is_lone_arrow = self.model.len() == 3 && self.model[1].is_arrow();
        let are_words = !is_numeric
            && [first, second]
                .iter()
                .all(|&at| matches!(self.model[at].sense, Sense::Unknown | Sense::Source | Sense::Target));
        let counts_one_disk =
            names_a_disk || self.model.windows(2).any(|two| two[0].key == "1" && two[1].sense == Sense::Disks);
        let is_all_known = self
            .model
            .iter()
            .all(|token| token.kind != Kind::Word || token.is_label_like() || token.sense != Sense::Unknown);
        let believable = match (varied, label_like) {
            (true, _) if is_narration(self.model) && !linked && !speaks_of_moving => false,
            (true, _) => label_like || linked || (self.rows.len() >= 3 && labels.len() <= self.peg_count + 1),
            (false, _) if is_narration(self.model) && !(linked && counts_one_disk) => false,
            (false, true) => {
                (linked
                    && second - first <= 6
                    && (is_all_known || speaks_of_moving || capitals || (fully_linked && !is_numeric)))
                    || is_short
                    || (speaks_of_moving && (capitals || is_numeric && second == first + 1))
            }
            (false, false) => are_words && ((fully_linked && names_a_disk) || is_lone_arrow),
        };
        if !believable {
            return None;
        }
        let leaves_a_disk =
            (0..self.columns.len()).any(|at| at != first && at != second && self.columns[at].alternates());
        let worth = |column: &Column, cue: Cue| {
            points(cue.is_directed(), 1.0) + points(cue == Cue::Peg, 0.5)
                - points(matches!(cue, Cue::Disk | Cue::Via), 2.5)
                - points(column.alternates(), 1.5)
        };
        let score = 2.0 * cover
            + points(varied, 2.5)
            + worth(left, cues[0])
            + worth(right, cues[1])
            + points(fully_linked, 0.5)
            + points(leaves_a_disk, 1.0)
            + points(label_like, 0.3)
            + points(self.model[first].is_capital() == self.model[second].is_capital(), 0.2)
            - points(is_numeric && cue::precedes_disk(self.model, first), 1.0)
            - 0.05 * (second - first) as f64;
        let is_mere_numbers = is_numeric && !linked && !leaves_a_disk && !speaks_of_moving;
        // The disks of a peg, listed bottom first, also look like pairs of small numbers.
        let always_falls = is_mere_numbers && left.numbers.iter().zip(&right.numbers).all(|(from, to)| from > to);
        let quality = factor(is_mere_numbers, 0.4)
            * factor(always_falls, 0.3)
            * factor(!varied && self.rows.len() >= 3, 0.3)
            * factor(!varied && !linked, 0.5);
        let (from, to) = if self.is_reversed(cues) { (second, first) } else { (first, second) };
        Some(Choice {
            from: Some(from),
            to,
            score,
            quality,
            evidence: Evidence { cover, varied, linked, fully_linked },
        })
    }

    fn is_reversed(&self, cues: [Cue; 2]) -> bool {
        let first_title = self.titles.iter().find(|title| title.is_directed());
        match cues {
            [Cue::None, Cue::None] if self.is_bare() => first_title.is_some_and(|title| title.arrives()),
            [first, second] => cue::is_reversed(first, second),
        }
    }

    /// The reading of lines that name a disk and where it goes, but not where it comes from.
    fn destination(&self, to: usize) -> Option<Choice> {
        let (column, disk) = (&self.columns[to], self.disk(&[to])?);
        let cue = self.cue(to, if disk < to { disk + 1 } else { 0 });
        let (is_called_disk, alternates) = (self.is_called_disk(disk), self.columns[disk].alternates());
        let is_few = column.varies() && column.counts.len() <= self.peg_count + 1;
        let believable = match column.kind {
            Kind::Number => is_called_disk && cue.arrives() && column.is_label_like,
            Kind::Word => {
                (cue.arrives() && (is_few || column.is_label_like) && (is_called_disk || alternates))
                    || (is_few && alternates && !cue.leaves())
            }
            _ => false,
        };
        let score = 1.5 + points(alternates, 1.5) + points(is_few, 0.2) + points(cue.arrives(), 0.1);
        (believable && !is_narration(self.model) && (column.varies() || self.rows.len() < 3)).then_some(Choice {
            from: None,
            to,
            score,
            quality: 0.45,
            evidence: Evidence { cover: 1.0, varied: column.varies(), linked: cue.arrives(), fully_linked: false },
        })
    }

    /// How much less likely these lines are to be moves for what else they hold. None if they cannot be.
    fn doubt(&self, pegs: &[usize], labels: &[&str]) -> Option<f64> {
        let first = &self.model[pegs[0]];
        let is_another_peg = |&at: &usize| {
            let (column, token) = (&self.columns[at], &self.model[at]);
            let is_alike =
                token.is_letter() && first.is_letter() && token.is_capital() && first.is_capital() && token.key != "i";
            let repeats = |&peg: &usize| self.rows.len() > 1 && self.columns[peg].keys == column.keys;
            let is_label = match self.rows.len() {
                1 => is_alike || labels.contains(&&*token.key) && token.sense == Sense::Unknown,
                _ => column.varies() && share(column.keys.iter().map(|key| labels.contains(key))) > 0.6,
            };
            !pegs.contains(&at)
                && column.kind == Kind::Word
                && is_label
                && !pegs.iter().any(repeats)
                && self.cue(at, 0) != Cue::Disk
        };
        let narration = factor(is_narration(self.model), 0.15);
        let is_linked = pegs.iter().any(|&at| self.cue(at, 0).is_directed());
        match (0..self.columns.len()).filter(is_another_peg).count() {
            0 => Some(narration),
            1 if is_linked && pegs.len() == 2 => Some(0.3 * narration),
            _ => None,
        }
    }

    fn is_called_disk(&self, at: usize) -> bool {
        self.columns[at].kind == Kind::Number && self.cue(at, 0) == Cue::Disk
    }

    fn disk(&self, pegs: &[usize]) -> Option<usize> {
        let numeric = (0..self.columns.len()).filter(|at| !pegs.contains(at) && self.columns[*at].kind == Kind::Number);
        let numeric: Vec<usize> = numeric.filter(|&at| !self.columns[at].is_counter()).collect();
        // A number that never changes is a quantity ("move 1 disk"), unless it follows the word.
        let varying: Vec<usize> = numeric.iter().copied().filter(|&at| !self.columns[at].never_falls()).collect();
        let called = numeric.iter().copied().find(|&at| self.is_called_disk(at));
        let before_word = varying.iter().copied().find(|&at| cue::precedes_disk(self.model, at));
        let alternating = varying.iter().copied().find(|&at| self.columns[at].alternates());
        let only = varying.first().copied().filter(|&at| varying.len() == 1 && self.columns[at].could_be_sizes());
        called.or(before_word).or(alternating).or(only)
    }

    fn cell(&self, at: usize, pegs: &[usize]) -> Cell {
        let (column, token) = (&self.columns[at], &self.model[at]);
        let is_steady = column.counts[0].1 * 10 >= self.rows.len() * 7;
        let directs = || self.rows.iter().any(|row| row[at].is_preposition());
        // "Moving ..." and then "Moved ..." are two kinds of line, not two moves.
        let is_repeat = |two: &[&[Token]]| two.len() == 2 && pegs.iter().all(|&peg| two[0][peg].key == two[1][peg].key);
        let echoes = || self.rows.chunks(2).all(is_repeat);
        match column.kind {
            _ if pegs.contains(&at) => Cell::Peg,
            Kind::Number => Cell::Number,
            Kind::Word if !is_steady && !directs() && !echoes() => Cell::AnyWord,
            _ => Cell::Fixed(token.key.clone().into_owned()),
        }
    }
}
