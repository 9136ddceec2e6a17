//! Chooses how a list is split and read: by the moves that it writes out, or by the boards that it shows.

use super::best_split::{SplitTrial, best_split};
use super::boards::BoardReader;
use super::grammar::Grammar;
use super::options::ReadOptions;
use super::split::Split;
use super::stacks;
use super::tally::FEWEST_REPEATS;
use super::token::plain;
use super::wording::{Wording, WordingScore};

/// Enough text to tell one split from another.
const TRIAL_BYTES: usize = 6_000;
/// Boards are set aside where plainly written moves are more than this many times as many as they show.
const MOST_MOVES_PER_BOARD: usize = 4;
/// Boards are held against the written moves if the two counts differ by no more than this.
const MOST_BOARDS_ASTRAY: usize = 2;

pub struct GrammarChoice {
    pub split: Split,
    pub grammar: Grammar,
    /// Where boards stand between moves that are written out.
    pub boards_between: Option<BoardReader>,
}

struct BoardTrial {
    split: Split,
    reader: BoardReader,
    moves: usize,
}

/// None if the sample holds no moves.
pub fn choose(sample: &str, options: &ReadOptions) -> Option<GrammarChoice> {
    if let Some(pattern) = &options.pattern {
        return Some(GrammarChoice {
            split: Split::Matches(pattern.clone()),
            grammar: Grammar::Pattern(pattern.clone()),
            boards_between: None,
        });
    }
    let sample = &*plain(sample);
    let (tried, best) = try_splits(sample, options);
    let is_outnumbered = |boards: &BoardTrial| {
        best.as_ref()
            .is_some_and(|best| outnumbers(&best.score, boards))
    };
    let learn = |trial: &SplitTrial| {
        let records = trial.split.first_records(sample);
        Wording::learn(&records, trial.joined, options).map(|(wording, _)| wording)
    };
    let Some(boards) = try_boards(tried, options).filter(|boards| !is_outnumbered(boards)) else {
        let best = best?;
        return Some(GrammarChoice {
            grammar: Grammar::Wording(learn(&best)?),
            split: best.split,
            boards_between: None,
        });
    };
    // Numbers can be cut out of boards in many ways, so beside boards only whole lines count.
    if let Some(lines) = SplitTrial::new(Split::Lines, tried, options)
        && let Some(wording) = learn(&lines)
        && are_moves_beside_boards(&wording, &lines.score, boards.moves, tried)
    {
        let keep_step =
            boards.moves > 1 && lines.score.moves.abs_diff(boards.moves) <= MOST_BOARDS_ASTRAY;
        let are_between = matches!(boards.split, Split::Lines) && keep_step;
        return Some(GrammarChoice {
            split: Split::Lines,
            grammar: Grammar::Wording(wording),
            boards_between: are_between.then_some(boards.reader),
        });
    }
    Some(GrammarChoice {
        split: boards.split,
        grammar: Grammar::Boards(boards.reader),
        boards_between: None,
    })
}

/// The text that was tried, and its best split. That is only the start of the sample, if enough moves are found there.
fn try_splits<'a>(sample: &'a str, options: &ReadOptions) -> (&'a str, Option<SplitTrial>) {
    let mut start = &sample[..sample.floor_char_boundary(TRIAL_BYTES)];
    if start.len() < sample.len() {
        start = start.trim_end_matches(char::is_alphanumeric);
    }
    match best_split(start, options) {
        Some(trial) if trial.score.moves >= FEWEST_REPEATS => (start, Some(trial)),
        _ => (sample, best_split(sample, options)),
    }
}

fn try_boards(text: &str, options: &ReadOptions) -> Option<BoardTrial> {
    let try_split = |split: Split| {
        let records = split.first_records(text);
        let (reader, moves) =
            BoardReader::learn(&records, options.peg_count.into(), options.starts_as_tower)?;
        Some(BoardTrial {
            split,
            reader,
            moves,
        })
    };
    let all_in_one_line = text.contains("[[[").then_some(Split::After("]]"));
    let splits = all_in_one_line.into_iter().chain([Split::Lines]);
    splits.filter_map(try_split).max_by_key(|trial| trial.moves)
}

fn outnumbers(written: &WordingScore, boards: &BoardTrial) -> bool {
    let is_plain = written.fit.is_sound && written.fit.has_direction();
    is_plain && written.moves > MOST_MOVES_PER_BOARD * boards.moves
}

/// Moves that are written out come before boards, unless they are only numbers picked from the boards.
fn are_moves_beside_boards(
    wording: &Wording,
    score: &WordingScore,
    moves_shown: usize,
    text: &str,
) -> bool {
    let WordingScore { fit, moves, .. } = *score;
    let has_two_ends = fit.names_both_pegs || fit.has_direction();
    if fit.is_worded && has_two_ends {
        let may_be_moves = fit.changes || fit.has_direction();
        let are_at_least_half = 2 * moves >= moves_shown;
        return (fit.is_sound && are_at_least_half) || (may_be_moves && moves >= moves_shown);
    }
    // Where each board has a line to itself, a lone pair of brackets, as in "go (1, 3)", is no part of one.
    let boards_are_whole = text.lines().filter_map(stacks::board_span).count() >= moves_shown;
    let is_move_and_board = |line: &str| {
        wording.read(line).as_move().is_some()
            && stacks::stacks(line).len() > usize::from(boards_are_whole)
    };
    let are_changing_pairs = fit.changes && fit.names_both_pegs;
    let is_believable = fit.is_sound || (are_changing_pairs && moves > moves_shown);
    let one_for_each_board = moves.abs_diff(moves_shown) <= 1;
    is_believable && one_for_each_board && !text.lines().any(is_move_and_board)
}
