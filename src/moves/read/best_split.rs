//! Tries each way to split a text into records, and keeps the one under which the moves read best.

use super::options::ReadOptions;
use super::split::Split;
use super::tally::FEWEST_REPEATS;
use super::wording::{Wording, WordingScore};
use std::cmp::Ordering;

// The percentage of records that must name two different pegs, for a split other than into lines. The less the text
// itself marks where a move ends, the more is asked.
const SENSIBLE_PERCENT: u8 = 60;
const SENSIBLE_PERCENT_IF_JOINED: u8 = 70;
const SENSIBLE_PERCENT_IF_COUNTED_OFF: u8 = 85;
/// A split that finds more moves may lose this many points of that percentage.
const MOST_PERCENT_LOST: u8 = 20;
/// A reading with stronger signs must still find this much of what the other found.
const LEAST_PERCENT_OF_MOVES_KEPT: usize = 75;
/// A reading with weaker signs wins only with more than this many times the moves.
const OVERWHELMING: usize = 8;
/// One move in brackets, printed with a field to a line, takes no more lines than this.
const MOST_LINES_OF_ONE_TUPLE: usize = 6;

/// A split, and how well the text reads under it.
pub struct SplitTrial {
    pub split: Split,
    /// Both pegs are written as one word, as in `ac`.
    pub joined: bool,
    pub score: WordingScore,
}

impl SplitTrial {
    pub fn new(split: Split, sample: &str, options: &ReadOptions) -> Option<Self> {
        let records = split.records(sample);
        let score = |joined| Wording::learn(&records, joined, options).map(|(_, score)| score);
        let apart = score(false);
        let joined = score(true).filter(|joined| {
            may_be_joined(joined, &split, sample, records.len())
                && apart.is_none_or(|apart| joined_beats_apart(joined, &apart))
        });
        Some(Self {
            split,
            joined: joined.is_some(),
            score: joined.or(apart)?,
        })
    }

    fn is_believable(&self, is_lone_tuple: bool) -> bool {
        let WordingScore { fit, moves, .. } = self.score;
        let is_sensible = fit.pegs.sensible_percent > SENSIBLE_PERCENT;
        match self.split {
            Split::Brackets(..) if is_lone_tuple => is_sensible,
            Split::Numbers(_) => {
                fit.pegs.vary && fit.pegs.sensible_percent >= SENSIBLE_PERCENT_IF_COUNTED_OFF
            }
            Split::Before {
                across_lines: true, ..
            } => is_sensible && moves > 1 && fit.pegs.has_both_directions,
            _ => {
                let is_worded_as_moves =
                    fit.has_direction() && fit.names_both_pegs && moves >= FEWEST_REPEATS;
                is_sensible && (fit.pegs.vary || is_worded_as_moves)
            }
        }
    }
}

/// The split into lines, unless another is clearly better.
pub fn best_split(sample: &str, options: &ReadOptions) -> Option<SplitTrial> {
    let mut best = SplitTrial::new(Split::Lines, sample, options);
    if best
        .as_ref()
        .is_some_and(|lines| needs_no_other_split(&lines.score))
    {
        return best;
    }
    let is_lone_tuple = best.is_none()
        && sample.trim().lines().count() <= MOST_LINES_OF_ONE_TUPLE
        && sample.trim_start().starts_with(['[', '(', '{']);
    for split in Split::candidates(sample, options.peg_count) {
        if let Some(trial) = SplitTrial::new(split, sample, options)
            && trial.is_believable(is_lone_tuple)
            && best
                .as_ref()
                .is_none_or(|best| beats(&trial.score, &best.score))
        {
            best = Some(trial);
        }
    }
    best
}

/// The signs of moves that splits are compared by, the weightiest first.
fn signs(WordingScore { fit, .. }: &WordingScore) -> [bool; 3] {
    [fit.is_sound, fit.names_both_pegs, fit.has_direction()]
}

fn needs_no_other_split(lines: &WordingScore) -> bool {
    let is_convincing = signs(lines) == [true; 3] && lines.moves >= FEWEST_REPEATS;
    // Another split would hide the narration, and count it among the moves.
    let is_settled = is_convincing || lines.has_narration;
    is_settled && lines.template_is_one_move && !lines.has_crowded_record
}

/// Stronger signs of moves count for most, and among splits with the same signs, finding more moves does.
fn beats(new: &WordingScore, old: &WordingScore) -> bool {
    let (new_pegs, old_pegs) = (new.fit.pegs, old.fit.pegs);
    let has_from_and_to = old_pegs.has_both_directions && old.moves > 1;
    if has_from_and_to && !new.fit.has_direction() {
        return new.moves > OVERWHELMING * old.moves;
    }
    match signs(new).cmp(&signs(old)) {
        Ordering::Greater => 100 * new.moves >= LEAST_PERCENT_OF_MOVES_KEPT * old.moves,
        Ordering::Less => new.fit.is_sound && new.fit.records > OVERWHELMING * old.moves,
        // Brackets around the pegs would cut the disk off.
        Ordering::Equal if (new.moves, new.fit.records) == (old.moves, old.fit.records) => {
            new_pegs.leaves_a_disk && !old_pegs.leaves_a_disk && old.moves >= FEWEST_REPEATS
        }
        Ordering::Equal => {
            let is_as_regular =
                new_pegs.sensible_percent + MOST_PERCENT_LOST >= old_pegs.sensible_percent;
            let gains_a_third = 3 * new.fit.records >= 4 * old.fit.records;
            let is_clear_gain = is_as_regular && gains_a_third;
            new.moves > old.moves && (old.has_crowded_record || is_clear_gain)
        }
    }
}

fn may_be_joined(joined: &WordingScore, split: &Split, sample: &str, records: usize) -> bool {
    let WordingScore { fit, moves, .. } = *joined;
    let is_at_spaces = matches!(split, Split::After(" "));
    let drops_arrows = is_at_spaces && 2 * sample.matches(['>', '→']).count() > moves;
    if drops_arrows || fit.pegs.sensible_percent <= SENSIBLE_PERCENT_IF_JOINED {
        return false;
    }
    // Any sentence has a few words of two letters.
    let is_a_sentence = is_at_spaces && 2 * moves < records;
    let is_a_list = moves >= FEWEST_REPEATS && fit.pegs.vary && !is_a_sentence;
    is_a_list || is_lone_pair(sample)
}

fn joined_beats_apart(joined: &WordingScore, apart: &WordingScore) -> bool {
    let apart_will_do = apart.fit.is_sound && apart.fit.names_both_pegs;
    let explains_twice_as_much = joined.fit.records > 2 * apart.fit.records;
    explains_twice_as_much || (joined.fit.is_sound && !apart_will_do)
}

/// Whether the whole text is one move, such as `ac` or `13`.
fn is_lone_pair(sample: &str) -> bool {
    matches!(
        sample.trim().to_ascii_lowercase().as_bytes(),
        [b'a'..=b'h', b'a'..=b'h'] | [b'0'..=b'3', b'0'..=b'3']
    )
}
