//! Everything that is learnt from the head of a list and then holds for the rest.

use super::Options;
use super::boards::Boards;
use super::counting::Counting;
use super::cut::Cut;
use super::fit::Evidence;
use super::item::{Item, Raw, Written};
use super::labels::Labels;
use super::pattern::Pattern;
use super::token::{Token, tokenise};
use super::wording::{Merit, Wording, is_routine};
use crate::puzzle::Peg;

/// Enough text to tell one cut from another.
const TRIAL_BYTES: usize = 6_000;
const MOST_PIECES: usize = 3_000;

#[derive(Clone, Debug)]
pub enum Grammar {
    Wording(Wording),
    Pattern(Pattern),
    Boards(Boards),
}

impl Grammar {
    fn read_all(&self, pieces: &[String]) -> Vec<Item<Raw>> {
        match self {
            Self::Boards(boards) => boards.read_all(pieces),
            _ => pieces.iter().map(|piece| self.read_alone(piece)).collect(),
        }
    }

    /// For the grammars in which a piece means the same wherever it stands.
    fn read_alone(&self, text: &str) -> Item<Raw> {
        match self {
            _ if text.trim().is_empty() => Item::Blank,
            Self::Wording(wording) => wording.read(text),
            Self::Pattern(pattern) => pattern.read(text),
            Self::Boards(_) => Item::Routine,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Layout {
    pub cut: Cut,
    pub grammar: Grammar,
    pub labels: Labels,
    pub counting: Counting,
    /// For a list that names only destinations: the first peg that neither of its first two moves reaches.
    pub unnamed_start: Peg,
    blanks_are_routine: bool,
}

impl Layout {
    /// None if the sample holds no moves.
    pub fn learn(sample: &str, options: &Options) -> Option<Self> {
        let (cut, grammar) = match &options.pattern {
            Some(pattern) => (Cut::Matches(pattern.clone()), Grammar::Pattern(pattern.clone())),
            None => choose(sample, options)?,
        };

        let items = grammar.read_all(&pieces(&cut, sample));
        let moves: Vec<&Raw> = items.iter().filter_map(Item::as_move).collect();

        let labels = Labels::learn(&moves, options);
        let disks: Vec<i64> = moves.iter().filter_map(|raw| raw.disk).collect();
        let counting = match grammar {
            Grammar::Boards(_) => Counting::default(),
            _ if options.starts_as_tower || disks.contains(&0) => Counting::learn(&disks),
            _ => Counting::default(),
        };
        let is_reached = |peg: &Peg| moves.iter().take(2).any(|raw| labels.route(raw) == super::Route::Onto(Ok(*peg)));
        let unnamed_start = Peg::all(options.peg_count).find(|peg| !is_reached(peg)).unwrap_or(Peg::A);
        let gaps = items.split(|item| item.as_move().is_some()).skip(1).take(moves.len().saturating_sub(1));
        let blanks_are_routine = is_routine(gaps.filter(|gap| gap.contains(&Item::Blank)).count(), moves.len());
        (!moves.is_empty()).then_some(Self { cut, grammar, labels, counting, unnamed_start, blanks_are_routine })
    }

    pub fn moves_in(&self, sample: &str) -> usize {
        self.grammar.read_all(&pieces(&self.cut, sample)).iter().filter_map(Item::as_move).count()
    }

    /// Whether a text has nothing that might be a move, however garbled.
    pub fn sees_no_move_in(&self, sample: &str) -> bool {
        let is_other_text = |item: &Item<Raw>| matches!(item, Item::Blank | Item::Heading | Item::Routine);
        let names_a_peg = |token: &Token| self.labels.names.values().any(|name| name == token.written);
        self.grammar.read_all(&pieces(&self.cut, sample)).iter().all(is_other_text)
            && sample.lines().all(|line| tokenise(line).iter().filter(|token| names_a_peg(token)).count() < 2)
    }

    pub fn shows_only_boards(&self) -> bool {
        matches!(self.grammar, Grammar::Boards(_))
    }

    pub fn read(&self, text: &str) -> Item {
        self.resolve(self.grammar.read_alone(text), 0)
    }

    /// The move that a title runs into, as in "3 disks: A -> C".
    pub fn move_after_title(&self, text: &str) -> Option<Item> {
        let Grammar::Wording(wording) = &self.grammar else { return None };
        Some(self.resolve(Item::Move(wording.final_move(text)?), 0))
    }

    pub fn resolve(&self, item: Item<Raw>, disks_shown: u8) -> Item {
        match item {
            Item::Blank if self.blanks_are_routine => Item::Routine,
            Item::Move(raw) | Item::Opening(raw) | Item::Inner(raw) if self.labels.are_both_foreign(&raw) => {
                Item::Doubtful
            }
            item => item.map(|raw| Written { disk: raw.disk, route: self.labels.route(&raw), disks_shown }),
        }
    }
}

fn pieces(cut: &Cut, sample: &str) -> Vec<String> {
    let mut pieces = cut.pieces(sample);
    pieces.truncate(MOST_PIECES);
    pieces
}

fn choose(sample: &str, options: &Options) -> Option<(Cut, Grammar)> {
    let trial = &sample[..sample.floor_char_boundary(TRIAL_BYTES)];
    let trial = if trial.len() < sample.len() { trial.trim_end_matches(char::is_alphanumeric) } else { trial };
    let early = best_cut(trial, options).filter(|(_, _, merit)| merit.moves >= 3);
    let (scope, best) = if early.is_some() { (trial, early) } else { (sample, best_cut(sample, options)) };
    let evidence = best
        .as_ref()
        .filter(|(cut, _, merit)| {
            matches!(cut, Cut::Lines) && (merit.evidence.linked || (merit.evidence.varied && !merit.is_numeric))
        })
        .map_or(0.0, |(_, _, merit)| merit.all);
    let boards_by = |cut: Cut| {
        let (boards, moves) = Boards::learn(&pieces(&cut, scope), options.peg_count.into(), options.starts_as_tower)?;
        Some((cut, boards, moves))
    };
    let in_one_line = scope.contains("[[[").then(|| boards_by(Cut::After("]]"))).flatten();
    let boards = in_one_line.into_iter().chain(boards_by(Cut::Lines)).max_by_key(|&(.., moves)| moves);
    // Moves that are written out come before boards, unless they are only numbers picked from the boards.
    if let Some((cut, boards, _)) = boards.filter(|&(.., moves)| evidence < 0.42 * moves as f64) {
        return Some((cut, Grammar::Boards(boards)));
    }
    let (cut, joined, _) = best?;
    let (wording, _) = Wording::learn(&pieces(&cut, sample), joined, options)?;
    Some((cut, Grammar::Wording(wording)))
}

fn is_lone_pair(sample: &str) -> bool {
    matches!(sample.trim().to_ascii_lowercase().as_bytes(), [b'a'..=b'h', b'a'..=b'h'] | [b'0'..=b'3', b'0'..=b'3'])
}

/// The cut under which the sample reads best, and whether its pegs are joined as in `ac`.
fn best_cut(sample: &str, options: &Options) -> Option<(Cut, bool, Merit)> {
    let attempt = |cut: Cut| {
        let pieces = cut.pieces(sample);
        let merit = |joined| Wording::learn(&pieces, joined, options).map(|(_, merit)| merit);
        let apart = merit(false);
        let is_better = |joined: &Merit| {
            let drops_arrows = matches!(cut, Cut::After(" ")) && 2 * sample.matches(['>', '→']).count() > joined.moves;
            !drops_arrows
                && joined.evidence.cover > 0.7
                && (joined.evidence.varied || joined.moves == 1)
                && joined.usual > 2.0 * apart.map_or(0.0, |apart| apart.usual)
        };
        match merit(true).filter(is_better) {
            Some(joined) if joined.moves >= 3 || is_lone_pair(sample) => Some((cut, true, joined)),
            _ => Some((cut, false, apart?)),
        }
    };
    let by_lines = attempt(Cut::Lines);
    let lines = by_lines.as_ref().map(|&(_, _, merit)| merit).unwrap_or_default();
    let reads_pairs = lines.evidence.varied && lines.names_both_pegs;
    if reads_pairs && lines.evidence.linked && lines.is_single && !lines.crowded && lines.moves >= 3 {
        return by_lines;
    }
    let is_lone_tuple = |cut: &Cut| {
        matches!(cut, Cut::Brackets(..))
            && lines.moves == 0
            && sample.trim().lines().count() <= 6
            && sample.trim_start().starts_with(['[', '(', '{'])
    };
    let beats_lines = |(cut, _, merit): &(Cut, bool, Merit)| {
        let is_enough = merit.moves >= 2 || is_lone_tuple(cut);
        let Evidence { cover, varied, fully_linked, .. } = merit.evidence;
        let is_sound = match cut {
            Cut::Numbers(_) => cover > 0.85 && varied,
            Cut::Before { across_lines: true, .. } => cover > 0.6 && fully_linked,
            _ => {
                cover > 0.6
                    && (varied
                        || is_lone_tuple(cut)
                        || merit.evidence.linked && merit.names_both_pegs && merit.moves >= 3)
            }
        };
        let lines_suffice = lines.names_both_pegs && lines.evidence.linked && !lines.crowded && lines.moves >= 3;
        let finds_more = merit.moves > lines.moves || !(reads_pairs || lines_suffice);
        is_enough
            && is_sound
            && finds_more
            && merit.all > lines.all
            && (lines.crowded || merit.usual > 1.4 * lines.usual)
    };
    let others = Cut::candidates(sample, options.peg_count).into_iter().filter_map(attempt).filter(beats_lines);
    others
        .reduce(
            |best, other| if other.2.all > best.2.all * if best.2.crowded { 1.0 } else { 1.2 } { other } else { best },
        )
        .or(by_lines)
}
