//! Drops a parameter's name that is printed before its value, as the A and the B are in "from A C to B A".

use super::tally::tally;
use super::token::TextToken;
use super::vocabulary::Sense;

/// Whether every "from" and every "to" has its own constant name before the peg.
pub fn are_named(rows: &[Vec<TextToken>]) -> bool {
    let has_one_name = |direction: Sense| {
        let places = rows
            .iter()
            .flat_map(|row| (0..row.len()).map(move |at| (row, at)));
        let names = places
            .filter(|&(row, at)| row[at].sense == direction)
            .filter_map(|(row, at)| Some(&row[name_after(row, at)?].key));
        tally(names).len() == 1
    };
    has_one_name(Sense::From) && has_one_name(Sense::To)
}

pub fn drop_names(tokens: &mut Vec<TextToken>) {
    let names: Vec<usize> = (0..tokens.len())
        .filter_map(|at| name_after(tokens, at))
        .collect();
    for name in names.into_iter().rev() {
        tokens.remove(name);
    }
}

/// Where "from" or "to" is followed by two labels, the place of the first.
fn name_after(tokens: &[TextToken], at: usize) -> Option<usize> {
    let name = (at + 1..tokens.len()).find(|&next| tokens[next].sense != Sense::Peg)?;
    let are_two_labels = tokens
        .get(name..name + 2)?
        .iter()
        .all(TextToken::is_label_like);
    let is_direction = tokens[at].is_preposition() && !tokens[at].is_letter();
    (is_direction && are_two_labels).then_some(name)
}
