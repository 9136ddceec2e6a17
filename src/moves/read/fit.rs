//! Groups records by their shape, fits a template to each group, and picks the group that is most like moves.

use super::hint::{self, RoleHint};
use super::options::ReadOptions;
use super::peg_columns::PegColumns;
use super::score::FitScore;
use super::shape_group::ShapeGroup;
use super::tally::{FEWEST_REPEATS, share, tally};
use super::template::{Cell, Template};
use super::token::{Kind, TextToken, has_length_of_a_move};
use super::vocabulary::Sense;
use std::collections::HashMap;

/// A column holds a third peg if more than this share of it are labels of the other two.
const THIRD_PEG_SHARE: f64 = 0.6;
/// A word belongs to the template if this many records in a hundred have it.
const FIXED_WORD_PERCENT: usize = 70;

pub struct TemplateFit {
    pub template: Template,
    pub score: FitScore,
    /// The keys seen in the pegs' columns.
    pub labels: Vec<String>,
}

pub fn best_fit<'a>(
    rows: impl Iterator<Item = &'a Vec<TextToken<'a>>>,
    titles: &[RoleHint],
    options: &ReadOptions,
) -> Option<TemplateFit> {
    let mut group_by_shape = HashMap::new();
    let mut groups: Vec<Vec<&[TextToken]>> = Vec::new();
    for row in rows.filter(|row| has_length_of_a_move(row)) {
        let key = (shape(row), hint::is_narration(row));
        let group = *group_by_shape.entry(key).or_insert(groups.len());
        if group == groups.len() {
            groups.push(Vec::new());
        }
        groups[group].push(row);
    }
    // Reversed, so that the first of equals wins.
    let fits = groups
        .iter()
        .rev()
        .filter_map(|rows| fit(rows, titles, options));
    fits.max_by_key(|fit| fit.score)
}

/// The kind of each token, and for a number whether "from" or "disk" comes before it.
fn shape(row: &[TextToken]) -> Vec<(Kind, Option<Sense>)> {
    let mut sense_before = Sense::Unknown;
    let mut shape = Vec::with_capacity(row.len());
    for token in row {
        let has_a_role = token.is_number() && matches!(sense_before, Sense::From | Sense::Disk);
        shape.push((token.kind, has_a_role.then_some(sense_before)));
        sense_before = token.sense;
    }
    shape
}

/// How records that are all of one shape would be read, were they the moves.
pub fn fit(
    rows: &[&[TextToken]],
    titles: &[RoleHint],
    options: &ReadOptions,
) -> Option<TemplateFit> {
    let group = ShapeGroup::new(rows, titles, options);
    let pegs = PegColumns::best(&group)?;
    let places = pegs.places();
    let labels = labels(&group, &places);
    let is_other_peg = |&at: &usize| is_other_peg(&group, at, &places, &labels);
    let other_pegs = (0..group.columns.len()).filter(is_other_peg).count();
    // The spare may be named too, if the words tell it from the other two.
    let may_name_the_spare = pegs.score.directions > 0 && pegs.from.is_some();
    if other_pegs > usize::from(may_name_the_spare) {
        return None;
    }
    Some(TemplateFit {
        template: template(&group, &pegs),
        score: score(&group, &pegs, other_pegs),
        labels: labels.into_iter().map(str::to_owned).collect(),
    })
}

fn score(group: &ShapeGroup, pegs: &PegColumns, other_pegs: usize) -> FitScore {
    let to = &group.columns[pegs.to];
    let is_worded = to.kind == Kind::Word || pegs.score.directions > 0 || group.speaks_of_moving();
    // The disks of a peg, listed bottom first, also look like pairs of small numbers.
    let always_falls = |from: usize| {
        let mut pairs = group.columns[from].numbers.iter().zip(&to.numbers);
        pairs.all(|(from, to)| from > to)
    };
    let lists_disks = !is_worded && pegs.from.is_some_and(always_falls);
    FitScore {
        is_sound: pegs.score.vary && !group.is_narration() && !lists_disks,
        is_no_narration: !group.is_narration() || group.is_long_enough_to_tell(),
        is_repeated: pegs.score.vary && group.rows.len() >= FEWEST_REPEATS,
        names_no_third_peg: other_pegs == 0,
        is_worded,
        names_both_pegs: pegs.from.is_some(),
        records: group.rows.len(),
        pegs: pegs.score,
        changes: pegs.places().iter().any(|&at| group.columns[at].varies()),
    }
}

fn template(group: &ShapeGroup, pegs: &PegColumns) -> Template {
    let (width, places) = (group.columns.len(), pegs.places());
    let disk = group.disk_column(&places);
    let tells_of_a_move = |at: usize| !places.contains(&at) && group.model[at].tells_of_a_move();
    Template {
        cells: (0..width).map(|at| cell(group, at, &places)).collect(),
        from: pegs.from,
        to: pegs.to,
        disk,
        is_sure_of_disks: disk.is_none_or(|at| group.is_surely_the_disk(at)),
        is_plainly_worded: pegs.score.has_both_directions || (0..width).any(tells_of_a_move),
        label_kind: group.columns[pegs.to].kind,
    }
}

fn cell(group: &ShapeGroup, at: usize, pegs: &[usize]) -> Cell {
    match group.columns[at].kind {
        _ if pegs.contains(&at) => Cell::Peg,
        Kind::Number => Cell::Number,
        Kind::Word if may_be_any_word(group, at, pegs) => Cell::AnyWord,
        _ => Cell::Fixed(group.model[at].key.to_string()),
    }
}

fn may_be_any_word(group: &ShapeGroup, at: usize, pegs: &[usize]) -> bool {
    let rows = group.rows;
    let is_steady = 100 * group.columns[at].counts[0].1 >= FIXED_WORD_PERCENT * rows.len();
    let gives_direction = rows.iter().any(|row| row[at].is_preposition());
    // "Moving ..." and then "Moved ..." are two kinds of line, not two moves.
    let is_said_twice = |two: &[&[TextToken]]| {
        two.len() == 2 && pegs.iter().all(|&peg| two[0][peg].key == two[1][peg].key)
    };
    !is_steady && !gives_direction && !rows.chunks(2).all(is_said_twice)
}

/// What the pegs' columns hold, but for the words of a title that happens to have the same shape.
fn labels<'a>(group: &ShapeGroup<'a>, pegs: &[usize]) -> Vec<&'a str> {
    let is_short = |token: &TextToken| token.is_letter() || token.is_number();
    let tokens = group
        .rows
        .iter()
        .flat_map(|row| pegs.iter().map(move |&at| &row[at]));
    let mut counts = tally(tokens.map(|token| (&*token.key, is_short(token))));
    let ((_, commonest_is_short), _) = counts[0];
    if group.is_long_enough_to_tell() || commonest_is_short {
        counts.retain(|&((_, is_short), count)| is_short || count > 1);
    }
    counts.into_iter().map(|((key, _), _)| key).collect()
}

fn is_other_peg(group: &ShapeGroup, at: usize, pegs: &[usize], labels: &[&str]) -> bool {
    let (column, token) = (&group.columns[at], &group.model[at]);
    if pegs.contains(&at) || column.kind != Kind::Word {
        return false;
    }
    let holds_labels = if group.rows.len() == 1 {
        let is_like_the_pegs = token.is_capital_label() && group.model[pegs[0]].is_capital_letter();
        let is_a_label = labels.contains(&&*token.key) && token.sense == Sense::Unknown;
        is_like_the_pegs || is_a_label
    } else {
        let label_share = share(column.keys.iter().map(|key| labels.contains(key)));
        let repeats_a_peg = pegs
            .iter()
            .any(|&peg| group.columns[peg].keys == column.keys);
        column.varies() && label_share > THIRD_PEG_SHARE && !repeats_a_peg
    };
    holds_labels && group.hint(at, 0) != RoleHint::Disk
}
