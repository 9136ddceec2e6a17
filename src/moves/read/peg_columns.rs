//! Finds the columns of a group of records that hold the pegs.

use super::column::Column;
use super::hint::{self, RoleHint};
use super::score::PegScore;
use super::shape_group::ShapeGroup;
use super::tally::{FEWEST_REPEATS, share, tally};
use super::token::{Kind, TextToken};
use super::vocabulary::Sense;
use std::cmp::Reverse;

/// Columns of pegs share a label among the commonest: there are at most eight pegs, and a slip may add one.
const LABELS_COMPARED: usize = 9;
/// Columns vary as pegs do if at least half of the records name two different pegs.
const LEAST_SENSIBLE_SHARE: f64 = 0.5;
/// Pegs that never change and stand more tokens apart are no single phrase like "from A to C".
const MOST_TOKENS_APART: usize = 6;
/// A move of labels alone has at most a step, a disk and two pegs.
const MOST_BARE_VALUES: usize = 4;

pub struct PegColumns {
    /// None where the records name only a disk and where it goes.
    pub from: Option<usize>,
    pub to: usize,
    pub score: PegScore,
}

impl PegColumns {
    pub fn best(group: &ShapeGroup) -> Option<Self> {
        let width = group.columns.len();
        let pairs = (0..width)
            .flat_map(|first| (first + 1..width).map(move |second| [first, second]))
            .filter_map(|places| ColumnPair::new(group, places)?.as_pegs());
        let destinations = (0..width).filter_map(|to| destination_only(group, to));
        // Reversed, so that the first of equals wins.
        pairs
            .chain(destinations)
            .rev()
            .max_by_key(|pegs| pegs.score)
    }

    /// The source first.
    pub fn places(&self) -> Vec<usize> {
        self.from.into_iter().chain([self.to]).collect()
    }
}

/// Two columns that may be the pegs, in the order written.
struct ColumnPair<'a> {
    group: &'a ShapeGroup<'a>,
    places: [usize; 2],
    columns: [&'a Column<'a>; 2],
    hints: [RoleHint; 2],
    distinct_labels: usize,
    /// The share of the records that name two different pegs out of the commonest.
    sensible_share: f64,
}

impl<'a> ColumnPair<'a> {
    fn new(group: &'a ShapeGroup<'a>, places @ [first, second]: [usize; 2]) -> Option<Self> {
        let (left, right) = (&group.columns[first], &group.columns[second]);
        let is_a_signpost = |at: usize| only_points_at_the_next(group, at);
        let are_alike = left.kind == right.kind && !group.model[first].is_arrow();
        if !are_alike || places.into_iter().any(is_a_signpost) {
            return None;
        }
        let labels = tally(left.keys.iter().chain(&right.keys).copied());
        let is_common = |key: &str| {
            labels
                .iter()
                .take(group.most_labels)
                .any(|&(label, _)| label == key)
        };
        let moves = left.keys.iter().zip(&right.keys);
        Some(Self {
            group,
            places,
            columns: [left, right],
            hints: [group.hint(first, 0), group.hint(second, first + 1)],
            distinct_labels: labels.len(),
            sensible_share: share(
                moves.map(|(from, to)| from != to && is_common(from) && is_common(to)),
            ),
        })
    }

    fn as_pegs(&self) -> Option<PegColumns> {
        let score = self.score();
        let is_believable = if score.vary {
            self.varies_as_moves_do(score)
        } else {
            self.is_worded_as_a_move(score)
        };
        if !is_believable || self.has_another_role(score) {
            return None;
        }
        let [first, second] = self.places;
        let (from, to) = if self.is_reversed() {
            (second, first)
        } else {
            (first, second)
        };
        Some(PegColumns {
            from: Some(from),
            to,
            score,
        })
    }

    fn sides(&self) -> impl Iterator<Item = (&Column<'a>, RoleHint)> {
        self.columns.into_iter().zip(self.hints)
    }

    /// Whether a word or an arrow leads from the one to the other.
    fn is_linked(&self) -> bool {
        self.hints[1].is_directed() || self.hints[0].leaves()
    }

    fn score(&self) -> PegScore {
        let (group, hints) = (self.group, self.hints);
        let ([first, second], [left, right]) = (self.places, self.columns);
        let overlap = left
            .counts
            .iter()
            .take(LABELS_COMPARED)
            .any(|(key, _)| right.holds(key));
        let both_vary = left.varies() && right.varies();
        let vary = both_vary && overlap && self.sensible_share >= LEAST_SENSIBLE_SHARE;
        let is_the_disk = |(column, hint): (&Column, RoleHint)| {
            group.is_long_enough_to_tell() && column.alternates_exactly() && !hint.is_directed()
        };
        let is_called_peg = |at: usize| at > 0 && group.model[at - 1].sense == Sense::Peg;
        let directions = hints.iter().filter(|hint| hint.is_directed()).count() as u8;
        let mut others = (0..group.columns.len()).filter(|at| !self.places.contains(at));
        let may_number_the_disk = left.is_numeric() && hint::precedes_disk(group.model, first);
        PegScore {
            is_unopposed: !self.sides().any(is_the_disk) && !hints.contains(&RoleHint::Via),
            differ: self.sensible_share > 0.0,
            has_both_directions: hints[0].is_opposite_of(hints[1]),
            is_a_pair: vary || hints[1].is_directed(),
            are_called_pegs: is_called_peg(first) && is_called_peg(second),
            vary,
            directions: if self.is_linked() { directions } else { 0 },
            leaves_a_disk: others.any(|at| group.columns[at].alternates()),
            sensible_percent: (100.0 * self.sensible_share) as u8,
            are_like_labels: left.is_label_like && right.is_label_like,
            distance: Reverse(second - first + usize::from(may_number_the_disk)),
        }
    }

    /// Whether either column is the step or the disk.
    fn has_another_role(&self, score: PegScore) -> bool {
        self.sides().any(|(column, hint)| {
            let is_marked_as_peg = hint.is_directed() || score.has_both_directions;
            let is_the_step = column.is_counter() && !is_marked_as_peg;
            let is_called_disk = hint == RoleHint::Disk && column.is_numeric();
            // In "disk 1 -> 3" the 1 may be a peg, but only if it does not move as a disk would.
            let is_a_peg_anyway =
                || score.vary && !column.alternates() && self.group.numeric_values(0) <= 2;
            is_the_step || (is_called_disk && !is_a_peg_anyway())
        })
    }

    fn is_reversed(&self) -> bool {
        match self.hints {
            [RoleHint::None, RoleHint::None] if self.group.is_bare() => {
                let first_title = self.group.titles.iter().find(|title| title.is_directed());
                first_title.is_some_and(|title| title.arrives())
            }
            [first, second] => hint::is_reversed(first, second),
        }
    }

    fn varies_as_moves_do(&self, score: PegScore) -> bool {
        let group = self.group;
        if group.is_narration() {
            return self.is_linked() || group.speaks_of_moving();
        }
        let repeats_a_few_labels =
            group.rows.len() >= FEWEST_REPEATS && self.distinct_labels <= group.most_labels;
        score.are_like_labels || self.is_linked() || repeats_a_few_labels
    }

    /// Where the pegs do not vary, as in a list of one move, the words alone must tell.
    fn is_worded_as_a_move(&self, score: PegScore) -> bool {
        let (group, model) = (self.group, self.group.model);
        let moves_between_pegs = self.hints == [RoleHint::Peg; 2] && group.speaks_of_moving();
        let is_linked = self.is_linked() || moves_between_pegs;
        let names_a_disk = (0..model.len()).any(|at| group.is_called_disk(at));
        let says_one_disks = |two: &[TextToken]| two[0].key == "1" && two[1].sense == Sense::Disks;
        let is_about_one_disk = names_a_disk || model.windows(2).any(says_one_disks);
        if group.is_narration() && !(is_linked && is_about_one_disk) {
            return false;
        }
        if score.are_like_labels {
            return !self.starts_with_an_article() && self.are_labels_in_a_move(score, is_linked);
        }
        // Names of any other kind need the clearest of wordings.
        let is_a_name = |&at: &usize| {
            matches!(
                model[at].sense,
                Sense::Unknown | Sense::Source | Sense::Target
            )
        };
        let is_a_full_sentence = score.has_both_directions && names_a_disk;
        let is_a_lone_arrow =
            matches!(model, [_, arrow, _] if arrow.is_arrow()) && !self.columns[0].is_numeric();
        self.places.iter().all(is_a_name) && (is_a_full_sentence || is_a_lone_arrow)
    }

    /// In "A sends one to C" and "A gives a disk to C", the peg comes before the "one" and the "a".
    fn starts_with_an_article(&self) -> bool {
        let (before, rest) = self.group.model.split_at(self.places[0]);
        let may_be_the_peg = |token: &TextToken| token.kind == Kind::Word && token.is_label_like();
        matches!(rest[0].written, "one" | "a") && before.iter().any(may_be_the_peg)
    }

    fn are_labels_in_a_move(&self, score: PegScore, is_linked: bool) -> bool {
        let (group, model) = (self.group, self.group.model);
        let is_numeric = self.columns[0].is_numeric();
        let distance = self.places[1] - self.places[0];
        let are_capitals = self.places.iter().all(|&at| model[at].is_capital_label());
        let are_surely_pegs = are_capitals || score.are_called_pegs;

        // A program that never exchanges its pegs prints one line over and over.
        let is_repeated = group.rows.len() >= FEWEST_REPEATS && score.differ;
        if is_repeated && (are_surely_pegs || is_linked) {
            return true;
        }

        let is_understood = |token: &TextToken| !token.is_unknown_word() || token.is_label_like();
        let has_telling_words = model.iter().all(is_understood) || group.speaks_of_moving();
        let has_telling_pegs = are_surely_pegs || (score.has_both_directions && !is_numeric);
        let is_a_phrase = is_linked && distance <= MOST_TOKENS_APART;
        if is_a_phrase && (has_telling_words || has_telling_pegs) {
            return true;
        }

        let has_only_labels =
            model.len() <= MOST_BARE_VALUES && model.iter().all(TextToken::is_label_like);
        if has_only_labels && f64::from(score.sensible_percent) > 100.0 * LEAST_SENSIBLE_SHARE {
            return true;
        }

        let are_adjacent_numbers = is_numeric && distance == 1;
        group.speaks_of_moving() && (are_capitals || are_adjacent_numbers)
    }
}

/// Whether a word that could name a peg only points at the next column, as both do in "to destination C".
fn only_points_at_the_next(group: &ShapeGroup, at: usize) -> bool {
    let Some(next) = group.model.get(at + 1) else {
        return false;
    };
    let column = &group.columns[at];
    match group.model[at].sense {
        // Pegs may be called "from", "via" and "to". Then a record is as short as "from -> to", or all three turn up.
        Sense::From | Sense::To => group.model.len() > 3 && column.counts.len() < 3,
        Sense::Source | Sense::Target => !column.varies() && next.is_capital_letter(),
        _ => false,
    }
}

/// The reading of records that name a disk and where it goes, but not where it comes from.
fn destination_only(group: &ShapeGroup, to: usize) -> Option<PegColumns> {
    let (column, disk) = (&group.columns[to], group.disk_column(&[to])?);
    let is_a_source =
        |at: usize| at != disk && group.columns[at].is_label_like && group.hint(at, 0).leaves();
    let never_changes = !column.varies() && group.rows.len() >= FEWEST_REPEATS;
    if never_changes || group.is_narration() || (0..to).any(is_a_source) {
        return None;
    }
    let hint = group.hint(to, if disk < to { disk + 1 } else { 0 });
    let is_called_disk = group.is_called_disk(disk);
    let disk_alternates = group.columns[disk].alternates();
    let has_few_labels = column.varies() && column.counts.len() <= group.most_labels;
    let is_believable = match column.kind {
        Kind::Number => {
            let is_a_peg = hint.arrives() && column.is_label_like;
            let is_a_disk = is_called_disk || (disk_alternates && group.is_long_enough_to_tell());
            is_a_peg && is_a_disk && group.numeric_values(0) == 2
        }
        Kind::Word if hint.arrives() => {
            let is_a_peg = has_few_labels || column.is_label_like;
            is_a_peg && (is_called_disk || disk_alternates)
        }
        Kind::Word => has_few_labels && disk_alternates && !hint.leaves(),
        Kind::Arrow | Kind::BackArrow => false,
    };
    let score = PegScore {
        is_unopposed: true,
        differ: true,
        vary: column.varies(),
        directions: hint.arrives().into(),
        sensible_percent: 100,
        ..PegScore::default()
    };
    is_believable.then_some(PegColumns {
        from: None,
        to,
        score,
    })
}
