//! Which peg each of a list's labels stands for.

use super::item::{PegOrLabel, RawMove, WrittenRoute};
use super::options::ReadOptions;
use super::tally::{FEWEST_REPEATS, tally};
use super::token::tokenise;
use super::vocabulary::{self, PegPosition};
use crate::puzzle::Peg;
use std::collections::BTreeMap;

#[derive(Clone, Debug)]
pub struct Labels {
    /// As the list writes them.
    pub names: BTreeMap<Peg, String>,
    /// The labels say nothing of the pegs' order, so they were given their roles by the moves.
    pub by_role: bool,
    /// The labels are ways round, not pegs.
    are_turns: bool,
    is_given: bool,
}

impl Labels {
    pub fn learn(moves: &[&RawMove], options: &ReadOptions) -> Self {
        let written = moves.iter().flat_map(|raw| raw.labels());
        let keys = tally(written.clone().map(|label| label.to_lowercase()));
        let pegs = usize::from(options.peg_count);
        let is_given = !options.labels.is_empty();
        let are_turns = !is_given && are_turns(moves);
        let own_order = if is_given {
            Some(options.labels.iter().cloned().map(Some).collect())
        } else if are_turns {
            Some(Vec::new())
        } else {
            letters(&keys, pegs)
                .or_else(|| numbers(&keys, pegs, options.counts_its_pegs))
                .or_else(|| places(&keys, pegs))
        };
        let by_role = own_order.is_none();
        let order = own_order.unwrap_or_else(|| roles(moves, &keys, options));
        let spellings = tally(written);
        let names = Peg::all(options.peg_count)
            .zip(order)
            .filter_map(|(peg, key)| Some((peg, as_written(key?, &spellings))))
            .collect();
        Self {
            names,
            by_role,
            are_turns,
            is_given,
        }
    }

    pub fn route(&self, raw: &RawMove) -> WrittenRoute {
        match (&raw.from, vocabulary::turns_onwards(&raw.to.to_lowercase())) {
            (Some(from), _) => WrittenRoute::Between(self.peg(from), self.peg(&raw.to)),
            (None, Some(onwards)) if self.are_turns => WrittenRoute::Round { onwards },
            (None, _) => WrittenRoute::Onto(self.peg(&raw.to)),
        }
    }

    /// Two names that are no pegs are more likely other text, or a run with other labels, than a move.
    pub fn are_both_foreign(&self, raw: &RawMove) -> bool {
        let is_foreign =
            |label: &String| label.starts_with(char::is_alphabetic) && self.peg(label).is_err();
        !self.is_given && raw.from.as_ref().is_some_and(is_foreign) && is_foreign(&raw.to)
    }

    fn peg(&self, label: &str) -> PegOrLabel {
        let key = label.to_lowercase();
        let is_the_same = |name: &str| name.to_lowercase() == key;
        // Of a given label such as "peg 1", the list's columns hold only the part that varies.
        let contains_it = |name: &str| tokenise(name).iter().any(|token| token.key == key);
        // As "src" is for "source".
        let is_a_synonym = |name: &str| {
            let place = vocabulary::position(&key);
            let may_have_synonyms = !self.by_role && key.len() > 1 && place.is_some();
            may_have_synonyms && vocabulary::position(&name.to_lowercase()) == place
        };
        self.only_peg(is_the_same)
            .or_else(|| self.only_peg(contains_it))
            .or_else(|| self.only_peg(is_a_synonym))
            .ok_or_else(|| label.to_owned())
    }

    fn only_peg(&self, test: impl Fn(&str) -> bool) -> Option<Peg> {
        let mut pegs = self.names.iter().filter(|(_, name)| test(name));
        match (pegs.next(), pegs.next()) {
            (Some((&peg, _)), None) => Some(peg),
            _ => None,
        }
    }
}

/// Labels in lower case, the commonest first.
type Counts = [(String, usize)];
/// The label of each peg that has one, from peg A on.
type LabelOrder = Vec<Option<String>>;

/// A label in the list's commonest spelling. A letter follows the case of the commonest label.
fn as_written(key: String, spellings: &[(&String, usize)]) -> String {
    let mut labels = spellings.iter().map(|&(label, _)| label);
    let in_capitals = spellings
        .first()
        .is_some_and(|(label, _)| label.starts_with(char::is_uppercase));
    if key.len() == 1 && in_capitals {
        return key.to_uppercase();
    }
    let spelling = labels.find(|label| label.to_lowercase() == key.to_lowercase());
    spelling.cloned().unwrap_or(key)
}

fn count(keys: &Counts, wanted: &str) -> usize {
    keys.iter()
        .find(|(key, _)| key == wanted)
        .map_or(0, |&(_, count)| count)
}

/// Whether the labels come from this alphabet: all of them do, or its first three are there.
fn belong_to(keys: &Counts, alphabet: &str) -> bool {
    keys.iter()
        .all(|(key, _)| key.chars().count() == 1 && alphabet.contains(key.as_str()))
        || alphabet
            .chars()
            .take(3)
            .all(|letter| count(keys, &letter.to_string()) > 0)
}

fn spell(alphabet: &str, pegs: usize) -> LabelOrder {
    alphabet
        .chars()
        .take(pegs)
        .map(|letter| Some(letter.to_string()))
        .collect()
}

fn letters(keys: &Counts, pegs: usize) -> Option<LabelOrder> {
    belong_to(keys, "abcdefgh").then(|| spell("abcdefgh", pegs))
}

fn numbers(keys: &Counts, pegs: usize, are_counted: bool) -> Option<LabelOrder> {
    let (zeros, lasts) = (count(keys, "0"), count(keys, &pegs.to_string()));
    let from_zero = zeros > lasts || (zeros > 0 && zeros == lasts && keys[0].0 == "0");
    let alphabet = if from_zero { "012345678" } else { "1234567890" };
    // Just as many numbers as pegs are their names, whichever they are.
    let is_out_of_range = |(key, _): &(String, usize)| !alphabet[..pegs].contains(key.as_str());
    let are_only_names = !are_counted && keys.len() == pegs && keys.iter().any(is_out_of_range);
    (belong_to(keys, alphabet) && !are_only_names).then(|| spell(alphabet, pegs))
}

/// For words such as "left" and "spare". Each of the commonest labels must have a place of its own.
fn places(keys: &Counts, pegs: usize) -> Option<LabelOrder> {
    let mut order: LabelOrder = vec![None; pegs];
    for (rank, (key, _)) in keys.iter().enumerate() {
        let slot = match vocabulary::position(key) {
            Some(PegPosition::Index(index)) => order.get_mut(index),
            Some(PegPosition::Last) => order.last_mut(),
            None => None,
        };
        match slot {
            Some(slot @ None) => *slot = Some(key.clone()),
            _ if rank < pegs => return None,
            _ => {}
        }
    }
    Some(order)
}

/// The label that the first move leaves is the start, and the one that the last reaches is the goal.
fn roles(moves: &[&RawMove], keys: &Counts, options: &ReadOptions) -> LabelOrder {
    let pegs = usize::from(options.peg_count);
    let mut rest: Vec<String> = keys.iter().take(pegs).map(|(key, _)| key.clone()).collect();
    let is_early_destination = |key: &&String| {
        moves
            .iter()
            .take(2)
            .any(|raw| raw.to.to_lowercase() == **key)
    };
    let start = moves
        .first()
        .and_then(|raw| raw.from.as_ref())
        .or_else(|| rest.iter().find(|key| !is_early_destination(key)));
    let start = start.map(|label| label.to_lowercase());
    let goal = moves.last().map(|raw| raw.to.to_lowercase());
    let mut order: LabelOrder = vec![None; pegs];
    for (peg, label) in [(options.roles.from, start), (options.roles.to, goal)] {
        if let Some(at) = rest.iter().position(|key| Some(key) == label.as_ref()) {
            order[peg.index()] = Some(rest.remove(at));
        }
    }
    // The start is filled last, since a list of destinations may never name it.
    let mut free: Vec<usize> = (0..pegs).filter(|&at| order[at].is_none()).collect();
    free.sort_by_key(|&at| at == options.roles.from.index());
    for (at, key) in free.into_iter().zip(rest) {
        order[at] = Some(key);
    }
    order
}

/// "1 left, 2 right, 1 left": one disk cannot go to the same peg twice running, so these are not pegs.
fn are_turns(moves: &[&RawMove]) -> bool {
    let is_turn = |raw: &&RawMove| {
        raw.from.is_none() && vocabulary::turns_onwards(&raw.to.to_lowercase()).is_some()
    };
    moves.len() >= FEWEST_REPEATS && moves.iter().all(is_turn)
}
