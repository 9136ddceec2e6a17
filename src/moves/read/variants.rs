//! Decides which wordings, apart from the usual one, are moves too, and which only repeat a move.

use super::item::{Item, RawMove};
use super::parser::ParsedRecord;
use super::tally::{FEWEST_REPEATS, share, tally};
use std::collections::HashSet;

/// The usual shape prevails if at least this share of the possible moves have it.
const PREVAILING_SHARE: f64 = 0.6;
/// Mixed wordings are trusted only with more than this many possible moves to each doubtful record.
const MOVES_PER_DOUBTFUL_RECORD: usize = 4;

pub struct WordedRecord {
    pub parsed: ParsedRecord,
    /// Its words without its values.
    pub words: String,
}

#[derive(Clone, Debug, Default)]
pub struct Variants {
    /// No wording prevails, as when a person types, so all are moves.
    is_mixed: bool,
    moves: HashSet<String>,
    /// The wordings of text that comes with the moves.
    pub ignored: HashSet<String>,
}

struct PossibleMove<'a> {
    raw: &'a RawMove,
    /// None in the usual shape.
    words: Option<&'a str>,
}

impl Variants {
    pub fn learn(records: &[WordedRecord], has_numeric_labels: bool) -> Self {
        let moves: Vec<PossibleMove> = records.iter().filter_map(possible_move).collect();
        let wordings = tally(moves.iter().filter_map(|possible| possible.words));
        let is_doubtful =
            |record: &&WordedRecord| record.parsed == ParsedRecord::Other(Item::Doubtful);
        let is_clean =
            records.iter().filter(is_doubtful).count() * MOVES_PER_DOUBTFUL_RECORD < moves.len();
        let usual_share = share(moves.iter().map(|possible| possible.words.is_none()));
        let mut variants = Self {
            is_mixed: wordings.len() > 1 && is_clean && usual_share < PREVAILING_SHARE,
            ..Self::default()
        };
        variants
            .moves
            .extend(reworded_first_move(&moves).map(str::to_owned));
        for (words, count) in wordings {
            let is_bare_numbers = words.is_empty() && has_numeric_labels;
            if count == 1 || is_bare_numbers {
                continue;
            }
            // A base case that is worded apart takes turns with the other moves. A trace of calls does not.
            let takes_turns = moves
                .windows(2)
                .all(|two| two.iter().any(|one| one.words != Some(words)));
            if count >= FEWEST_REPEATS && echoes_the_usual_moves(&moves, words) {
                variants.ignored.insert(words.to_owned());
            } else if takes_turns || is_run_of_its_own(records, words) {
                variants.moves.insert(words.to_owned());
            }
        }
        variants
    }

    pub fn is_move(&self, words: &str) -> bool {
        self.is_mixed || self.moves.contains(words)
    }
}

fn possible_move(record: &WordedRecord) -> Option<PossibleMove<'_>> {
    use ParsedRecord::*;
    match &record.parsed {
        Usual(raw) => Some(PossibleMove { raw, words: None }),
        Reworded(raw) | Partial(raw) | Unfamiliar(raw) => Some(PossibleMove {
            raw,
            words: Some(&record.words),
        }),
        Count | Narration | Other(_) => None,
    }
}

/// The wording of the first record, if the run would start with its second disk were that no move.
fn reworded_first_move<'a>(moves: &[PossibleMove<'a>]) -> Option<&'a str> {
    let [first, second, third] = moves.first_chunk()?;
    let disks = [first, second, third].map(|possible| possible.raw.disk);
    if disks == [None, Some(2), Some(1)] && second.words.is_none() {
        first.words
    } else {
        None
    }
}

/// Whether each record with these words stands just before the same move in the usual shape, or each just after it.
fn echoes_the_usual_moves(moves: &[PossibleMove], words: &str) -> bool {
    let is_echo = |at: usize, side: isize| {
        let own = moves[at].raw;
        moves
            .get(at.wrapping_add_signed(side))
            .is_some_and(|other| {
                other.words.is_none() && (&other.raw.from, &other.raw.to) == (&own.from, &own.to)
            })
    };
    let places = || (0..moves.len()).filter(|&at| moves[at].words == Some(words));
    [1, -1]
        .into_iter()
        .any(|side| places().all(|at| is_echo(at, side)))
}

/// Whether the records with these words stand together, under a heading or a blank line, apart from the usual moves.
fn is_run_of_its_own(records: &[WordedRecord], words: &str) -> bool {
    use ParsedRecord::*;
    let is_own = |record: &WordedRecord| {
        matches!(record.parsed, Partial(_) | Reworded(_)) && record.words == words
    };
    let mut blocks = records.split(|record| matches!(record.parsed, Count | Other(_)));
    blocks.any(|block| block.len() > 1 && block.iter().all(is_own))
}
