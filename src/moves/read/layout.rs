//! Everything that is learnt from the head of a list and then holds for the rest.

use super::ReadOptions;
use super::boards::BoardReader;
use super::counting::Counting;
use super::doubt::ReadingDoubt;
use super::item::{Item, RawMove, WrittenMove};
use super::labels::Labels;
use super::pattern::Pattern;
use super::split::Split;
use super::stacks;
use super::token::{TextToken, plain, tokenise};
use super::wording::{Wording, WordingScore, comes_with_most_moves};
use crate::puzzle::Peg;
use std::cmp::Ordering;

/// Enough text to tell one cut from another.
const TRIAL_BYTES: usize = 6_000;
const MOST_RECORDS: usize = 3_000;

#[derive(Clone, Debug)]
pub enum Grammar {
    Wording(Wording),
    Pattern(Pattern),
    Boards(BoardReader),
}

impl Grammar {
    fn read_all(&self, records: &[String]) -> Vec<Item<RawMove>> {
        match self {
            Self::Boards(boards) => boards.read_all(records),
            _ => records
                .iter()
                .map(|record| self.read_alone(record))
                .collect(),
        }
    }

    /// For the grammars in which a piece means the same wherever it stands.
    fn read_alone(&self, text: &str) -> Item<RawMove> {
        match self {
            _ if text.trim().is_empty() => Item::Blank,
            Self::Wording(wording) => wording.read(text),
            Self::Pattern(pattern) => pattern.read(text),
            Self::Boards(_) => Item::Ignored,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Layout {
    pub split: Split,
    pub grammar: Grammar,
    pub labels: Labels,
    pub counting: Counting,
    /// For a list that names only destinations: the first peg that neither of its first two moves reaches.
    pub unnamed_start: Peg,
    blanks_are_routine: bool,
    /// Where boards stand between moves that are written out.
    pub boards_between: Option<BoardReader>,
    /// The height of a tower that is shown before the first move, as in `[3, 2, 1] [] []`.
    pub opening_tower: Option<u8>,
}

impl Layout {
    /// None if the sample holds no moves.
    pub fn learn(sample: &str, options: &ReadOptions) -> Option<Self> {
        let (split, grammar, boards_between) = match &options.pattern {
            Some(pattern) => (
                Split::Matches(pattern.clone()),
                Grammar::Pattern(pattern.clone()),
                None,
            ),
            None => choose(&plain(sample), options)?,
        };

        let items = grammar.read_all(&records(&split, sample));
        let before_the_moves = items
            .iter()
            .take_while(|item| item.as_move().is_none())
            .count();
        let opening_tower = sample
            .lines()
            .take(before_the_moves)
            .find_map(stacks::tower_height);
        let moves: Vec<&RawMove> = items.iter().filter_map(Item::as_move).collect();

        let labels = Labels::learn(&moves, options);
        let disks: Vec<i64> = moves.iter().filter_map(|raw| raw.disk).collect();
        let counting = match grammar {
            Grammar::Boards(_) => Counting::default(),
            _ if options.starts_as_tower || disks.contains(&0) => Counting::learn(&disks),
            _ => Counting::default(),
        };
        let is_reached = |peg: &Peg| {
            moves
                .iter()
                .take(2)
                .any(|raw| labels.route(raw) == super::WrittenRoute::Onto(Ok(*peg)))
        };
        let unnamed_start = Peg::all(options.peg_count)
            .find(|peg| !is_reached(peg))
            .unwrap_or(Peg::A);
        let gaps = items
            .split(|item| item.as_move().is_some())
            .skip(1)
            .take(moves.len().saturating_sub(1));
        let blanks_are_routine = comes_with_most_moves(
            gaps.filter(|gap| gap.contains(&Item::Blank)).count(),
            moves.len(),
        );
        (!moves.is_empty()).then_some(Self {
            split,
            grammar,
            labels,
            counting,
            unnamed_start,
            blanks_are_routine,
            boards_between,
            opening_tower,
        })
    }

    pub fn moves_in(&self, sample: &str) -> usize {
        self.grammar
            .read_all(&records(&self.split, sample))
            .iter()
            .filter_map(Item::as_move)
            .count()
    }

    /// Whether a text has nothing that might be a move, however garbled. A layout in doubt cannot tell.
    pub fn sees_no_move_in(&self, sample: &str) -> bool {
        let is_other_text =
            |item: &Item<RawMove>| matches!(item, Item::Blank | Item::Heading | Item::Ignored);
        let names_a_peg =
            |token: &TextToken| self.labels.names.values().any(|name| name == token.written);
        let names_two_pegs = |line: &str| {
            tokenise(line)
                .iter()
                .filter(|token| names_a_peg(token))
                .count()
                >= 2
        };
        let holds_no_move = self
            .grammar
            .read_all(&records(&self.split, sample))
            .iter()
            .all(is_other_text)
            && !sample.lines().any(names_two_pegs);
        holds_no_move && self.doubt().is_none()
    }

    pub fn shows_only_boards(&self) -> bool {
        matches!(self.grammar, Grammar::Boards(_))
    }

    /// Whether the move lines can hardly be anything but moves: a pattern was given, or they have a verb of moving, a
    /// word for "from" or "to", or an arrow. Not so for bare pairs, boards, and shapes found only by repetition.
    pub fn is_plainly_worded(&self) -> bool {
        match &self.grammar {
            Grammar::Pattern(_) => true,
            Grammar::Wording(wording) => wording.is_plainly_worded(),
            Grammar::Boards(_) => false,
        }
    }

    /// Why the lines that are read as moves may be something else.
    pub fn doubt(&self) -> Option<ReadingDoubt> {
        if let Grammar::Wording(wording) = &self.grammar {
            wording.doubt()
        } else {
            None
        }
    }

    pub fn is_sure_of_disks(&self) -> bool {
        !matches!(&self.grammar, Grammar::Wording(wording) if !wording.is_sure_of_disks())
    }

    pub fn read(&self, text: &str) -> Item {
        self.resolve(self.grammar.read_alone(text), 0)
    }

    /// The move that a title runs into, as in "3 disks: A -> C".
    pub fn move_after_title(&self, text: &str) -> Option<Item> {
        let Grammar::Wording(wording) = &self.grammar else {
            return None;
        };
        Some(self.resolve(Item::Move(wording.final_move(text)?), 0))
    }

    /// The move that runs into a closing remark, as in "A -> C Total: 7", and that remark.
    pub fn move_before_remark(&self, text: &str) -> Option<(Item, String)> {
        let Grammar::Wording(wording) = &self.grammar else {
            return None;
        };
        wording
            .opening_move(text)
            .map(|(raw, remark)| (self.resolve(Item::Move(raw), 0), remark))
    }

    pub fn resolve(&self, item: Item<RawMove>, disks_shown: u8) -> Item {
        match item {
            Item::Blank if self.blanks_are_routine => Item::Ignored,
            Item::Move(raw) | Item::MoveIfFirst(raw) | Item::MoveIfNext(raw)
                if self.labels.are_both_foreign(&raw) =>
            {
                Item::Doubtful
            }
            item => item.map(|raw| WrittenMove {
                disk: raw.disk,
                route: self.labels.route(&raw),
                disks_shown,
            }),
        }
    }
}

fn records(split: &Split, sample: &str) -> Vec<String> {
    let mut records = split.records(sample);
    records.truncate(MOST_RECORDS);
    records
}

fn choose(sample: &str, options: &ReadOptions) -> Option<(Split, Grammar, Option<BoardReader>)> {
    let trial = &sample[..sample.floor_char_boundary(TRIAL_BYTES)];
    let trial = if trial.len() < sample.len() {
        trial.trim_end_matches(char::is_alphanumeric)
    } else {
        trial
    };
    let early = best_cut(trial, options).filter(|(_, _, merit)| merit.moves >= 3);
    let (scope, best) = if early.is_some() {
        (trial, early)
    } else {
        (sample, best_cut(sample, options))
    };
    let boards_by = |split: Split| {
        let (boards, moves) = BoardReader::learn(
            &records(&split, scope),
            options.peg_count.into(),
            options.starts_as_tower,
        )?;
        Some((split, boards, moves))
    };
    let in_one_line = scope
        .contains("[[[")
        .then(|| boards_by(Split::After("]]")))
        .flatten();
    let boards = in_one_line
        .into_iter()
        .chain(boards_by(Split::Lines))
        .max_by_key(|&(.., moves)| moves);
    let outnumbers = |shown: usize| {
        best.as_ref().is_some_and(|(_, _, merit)| {
            merit.score.is_sound && merit.score.slots.links > 0 && merit.moves > 4 * shown
        })
    };
    let boards = boards.filter(|&(.., shown)| !outnumbers(shown));
    // Numbers can be cut out of boards in many ways, so beside boards only whole lines count.
    let best = if boards.is_some() {
        read_by(Split::Lines, scope, options)
    } else {
        best
    };
    let written = best.and_then(|(split, joined, merit)| {
        Some((
            Wording::learn(&records(&split, sample), joined, options)?.0,
            split,
            merit,
        ))
    });
    let shown = boards.as_ref().map_or(0, |&(.., moves)| moves);
    // Moves that are written out come before boards, unless they are only numbers picked from the boards.
    let comes_first =
        |(wording, _, WordingScore { score, moves, .. }): &(Wording, Split, WordingScore)| {
            // Where each board has a line to itself, a lone pair of brackets, as in "go (1, 3)", is no part of one.
            let are_whole = scope.lines().filter_map(stacks::board_span).count() >= shown;
            let is_apart = |line: &str| {
                wording.read(line).as_move().is_none()
                    || stacks::stacks(line).len() <= usize::from(are_whole)
            };
            let are_moves = match score.is_worded
                && (score.names_both_pegs || score.slots.links > 0)
            {
                true => {
                    (score.is_sound
                        || ((score.changes || score.slots.links > 0) && *moves >= shown))
                        && 2 * moves >= shown
                }
                false => {
                    (score.is_sound || (score.changes && score.names_both_pegs && *moves > shown))
                        && moves.abs_diff(shown) <= 1
                        && scope.lines().all(is_apart)
                }
            };
            shown == 0 || are_moves
        };
    match written.filter(comes_first) {
        Some((wording, split, merit)) => {
            let are_between = |(split, ..): &(Split, BoardReader, usize)| {
                matches!(split, Split::Lines) && merit.moves.abs_diff(shown) <= 2 && shown > 1
            };
            Some((
                split,
                Grammar::Wording(wording),
                boards.filter(are_between).map(|(_, boards, _)| boards),
            ))
        }
        None => boards.map(|(split, boards, _)| (split, Grammar::Boards(boards), None)),
    }
}

fn is_lone_pair(sample: &str) -> bool {
    matches!(
        sample.trim().to_ascii_lowercase().as_bytes(),
        [b'a'..=b'h', b'a'..=b'h'] | [b'0'..=b'3', b'0'..=b'3']
    )
}

/// It comes with whether the pegs are joined, as in `ac`.
fn read_by(
    split: Split,
    sample: &str,
    options: &ReadOptions,
) -> Option<(Split, bool, WordingScore)> {
    let records = split.records(sample);
    let merit = |joined| Wording::learn(&records, joined, options).map(|(_, merit)| merit);
    let apart = merit(false);
    let is_better = |WordingScore { score, moves, .. }: &WordingScore| {
        let drops_arrows =
            matches!(split, Split::After(" ")) && 2 * sample.matches(['>', '→']).count() > *moves;
        // A sentence cut into words has a few of two letters.
        let is_enough = (*moves >= 3
            && score.slots.vary
            && !(matches!(split, Split::After(" ")) && 2 * moves < records.len()))
            || is_lone_pair(sample);
        let outdoes = |apart: WordingScore| {
            score.records > 2 * apart.score.records
                || (score.is_sound && !(apart.score.is_sound && apart.score.names_both_pegs))
        };
        !drops_arrows && is_enough && score.slots.cover > 70 && apart.is_none_or(outdoes)
    };
    let joined = merit(true).filter(is_better);
    Some((split, joined.is_some(), joined.or(apart)?))
}

/// The cut into lines, unless a later one shows better grounds or a third more moves.
fn best_cut(sample: &str, options: &ReadOptions) -> Option<(Split, bool, WordingScore)> {
    let attempt = |split: Split| read_by(split, sample, options);
    let by_lines = attempt(Split::Lines);
    let lines = by_lines
        .as_ref()
        .map(|&(_, _, merit)| merit)
        .unwrap_or_default();
    let class = |WordingScore { score, .. }: &WordingScore| {
        (score.is_sound, score.names_both_pegs, score.slots.links > 0)
    };
    let is_convincing = class(&lines) == (true, true, true) && lines.moves >= 3;
    // Another cut would hide the narration, and count it among the moves.
    let is_settled = is_convincing || lines.has_narration;
    if is_settled && lines.is_single && !lines.crowded {
        return by_lines;
    }
    let is_lone_tuple = lines.moves == 0
        && sample.trim().lines().count() <= 6
        && sample.trim_start().starts_with(['[', '(', '{']);
    let is_believable = |(split, _, WordingScore { score, moves, .. }): &(
        Split,
        bool,
        WordingScore,
    )| match (split, score.slots) {
        (Split::Brackets(..), slots) if is_lone_tuple => slots.cover > 60,
        (Split::Numbers(_), slots) => slots.cover >= 85 && slots.vary,
        (
            Split::Before {
                across_lines: true, ..
            },
            slots,
        ) => *moves >= 2 && slots.cover > 60 && slots.is_fully_linked,
        (_, slots) => {
            slots.cover > 60
                && (slots.vary || (slots.links > 0 && score.names_both_pegs && *moves >= 3))
        }
    };
    let beats = |new: &WordingScore, old: &WordingScore| match class(new).cmp(&class(old)) {
        _ if old.score.slots.is_fully_linked && old.moves >= 2 && new.score.slots.links == 0 => {
            new.moves > 8 * old.moves
        }
        Ordering::Greater => 4 * new.moves >= 3 * old.moves,
        // Brackets around the pegs would cut the disk off.
        Ordering::Equal if (new.moves, new.score.records) == (old.moves, old.score.records) => {
            new.score.slots.leaves_a_disk && !old.score.slots.leaves_a_disk && old.moves >= 3
        }
        Ordering::Equal => {
            let is_as_regular = new.score.slots.cover + 20 >= old.score.slots.cover;
            new.moves > old.moves
                && (old.crowded
                    || (is_as_regular && 3 * new.score.records >= 4 * old.score.records))
        }
        Ordering::Less => new.score.is_sound && new.score.records > 8 * old.moves,
    };
    let others = Split::candidates(sample, options.peg_count)
        .into_iter()
        .filter_map(attempt)
        .filter(is_believable);
    by_lines.into_iter().chain(others).reduce(|best, other| {
        if beats(&other.2, &best.2) {
            other
        } else {
            best
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_plainly_worded(shape: &str, pattern: Option<&str>) -> bool {
        let line = |(from, to)| shape.replace("{f}", from).replace("{t}", to) + "\n";
        let text: String = [("A", "B"), ("A", "C"), ("B", "C")].map(line).concat();
        Layout::learn(&text, &ReadOptions::new(3, true, &[], pattern).unwrap())
            .unwrap()
            .is_plainly_worded()
    }

    #[test]
    fn a_verb_a_direction_or_a_pattern_makes_a_wording_plain() {
        for shape in [
            "{f} -> {t}",
            "{f} to {t}",
            "move {f} {t}",
            "von {f} nach {t}",
            "{f}から{t}へ",
        ] {
            assert!(is_plainly_worded(shape, None), "{shape}");
        }
        for shape in ["{f} {t}", "{f}{t}", "({f}, {t})", "pair {f} {t}"] {
            assert!(!is_plainly_worded(shape, None), "{shape}");
        }
        assert!(is_plainly_worded("{f} {t}", Some("{from} {to}")));
    }
}
