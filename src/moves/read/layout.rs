//! Everything that is learnt from the head of a list and then holds for the rest.

use super::boards::BoardReader;
use super::choice::{GrammarChoice, choose};
use super::counting::Counting;
use super::doubt::ReadingDoubt;
use super::grammar::Grammar;
use super::item::{Item, RawMove, WrittenMove, WrittenRoute};
use super::labels::Labels;
use super::options::ReadOptions;
use super::split::Split;
use super::stacks;
use super::tally::comes_with_most_moves;
use super::token::{TextToken, tokenise};
use super::wording::Wording;
use crate::puzzle::Peg;

#[derive(Clone, Debug)]
pub struct Layout {
    pub split: Split,
    pub grammar: Grammar,
    pub labels: Labels,
    pub counting: Counting,
    /// For a list that names only destinations: the first peg that neither of its first two moves reaches.
    pub unnamed_start: Peg,
    ignores_blanks: bool,
    /// Where boards stand between moves that are written out.
    pub boards_between: Option<BoardReader>,
    /// The height of a tower that is shown before the first move, as in `[3, 2, 1] [] []`.
    pub opening_tower: Option<u8>,
}

impl Layout {
    /// None if the sample holds no moves.
    pub fn learn(sample: &str, options: &ReadOptions) -> Option<Self> {
        let GrammarChoice {
            split,
            grammar,
            boards_between,
        } = choose(sample, options)?;
        let items = grammar.read_all(&split.first_records(sample));
        let first_move = items.iter().position(|item| item.as_move().is_some())?;
        let moves: Vec<&RawMove> = items.iter().filter_map(Item::as_move).collect();
        let labels = Labels::learn(&moves, options);
        Some(Self {
            counting: counting(&grammar, &moves, options),
            unnamed_start: unnamed_start(&moves, &labels, options.peg_count),
            ignores_blanks: blanks_come_with_the_moves(&items, moves.len()),
            opening_tower: sample
                .lines()
                .take(first_move)
                .find_map(stacks::tower_height),
            split,
            grammar,
            labels,
            boards_between,
        })
    }

    fn read_sample(&self, sample: &str) -> Vec<Item<RawMove>> {
        self.grammar.read_all(&self.split.first_records(sample))
    }

    fn wording(&self) -> Option<&Wording> {
        match &self.grammar {
            Grammar::Wording(wording) => Some(wording),
            _ => None,
        }
    }

    pub fn moves_in(&self, sample: &str) -> usize {
        let items = self.read_sample(sample);
        items.iter().filter_map(Item::as_move).count()
    }

    /// Whether a text has nothing that might be a move, however garbled. A layout in doubt cannot tell.
    pub fn sees_no_move_in(&self, sample: &str) -> bool {
        let is_other_text =
            |item: &Item<RawMove>| matches!(item, Item::Blank | Item::Heading | Item::Ignored);
        let names_a_peg =
            |token: &TextToken| self.labels.names.values().any(|name| name == token.written);
        let names_two_pegs =
            |line: &str| tokenise(line).into_iter().filter(names_a_peg).count() >= 2;
        self.doubt().is_none()
            && self.read_sample(sample).iter().all(is_other_text)
            && !sample.lines().any(names_two_pegs)
    }

    pub fn shows_only_boards(&self) -> bool {
        matches!(self.grammar, Grammar::Boards(_))
    }

    /// Whether the move lines can hardly be anything but moves: a pattern was given, or they have a verb of moving, a
    /// word for "from" or "to", or an arrow. Not so for bare pairs, boards, and shapes found only by repetition.
    pub fn is_plainly_worded(&self) -> bool {
        match &self.grammar {
            Grammar::Pattern(_) => true,
            Grammar::Wording(wording) => wording.template().is_plainly_worded,
            Grammar::Boards(_) => false,
        }
    }

    /// Why the lines that are read as moves may be something else.
    pub fn doubt(&self) -> Option<ReadingDoubt> {
        self.wording()?.doubt
    }

    pub fn is_sure_of_disks(&self) -> bool {
        self.wording()
            .is_none_or(|wording| wording.template().is_sure_of_disks)
    }

    pub fn read(&self, text: &str) -> Item {
        self.resolve(self.grammar.read_alone(text), 0)
    }

    /// The move that a title runs into, as in "3 disks: A -> C".
    pub fn move_after_title(&self, text: &str) -> Option<Item> {
        let raw = self.wording()?.final_move(text)?;
        Some(self.resolve(Item::Move(raw), 0))
    }

    /// The move that runs into a closing remark, as in "A -> C Total: 7", and that remark.
    pub fn move_before_remark(&self, text: &str) -> Option<(Item, String)> {
        let (raw, remark) = self.wording()?.opening_move(text)?;
        Some((self.resolve(Item::Move(raw), 0), remark))
    }

    /// Looks up the pegs of a move.
    pub fn resolve(&self, item: Item<RawMove>, disks_shown: u8) -> Item {
        match item {
            Item::Blank if self.ignores_blanks => Item::Ignored,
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

fn counting(grammar: &Grammar, moves: &[&RawMove], options: &ReadOptions) -> Counting {
    let disks: Vec<i64> = moves.iter().filter_map(|raw| raw.disk).collect();
    match grammar {
        Grammar::Boards(_) => Counting::default(),
        _ if options.starts_as_tower || disks.contains(&0) => Counting::learn(&disks),
        _ => Counting::default(),
    }
}

fn unnamed_start(moves: &[&RawMove], labels: &Labels, peg_count: u8) -> Peg {
    let is_reached = |peg: Peg| {
        let mut first_two = moves.iter().take(2);
        first_two.any(|raw| labels.route(raw) == WrittenRoute::Onto(Ok(peg)))
    };
    Peg::all(peg_count)
        .find(|&peg| !is_reached(peg))
        .unwrap_or(Peg::A)
}

fn blanks_come_with_the_moves(items: &[Item<RawMove>], moves: usize) -> bool {
    let gaps = items.split(|item| item.as_move().is_some());
    let between_moves = gaps.skip(1).take(moves - 1);
    let blanks = between_moves.filter(|gap| gap.contains(&Item::Blank));
    comes_with_most_moves(blanks.count(), moves)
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
