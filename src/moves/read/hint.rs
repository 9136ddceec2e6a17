//! What the words around a value say about it.

use super::token::{Kind, TextToken, tokenise};
use super::vocabulary::{self, Sense};

/// Stands between a peg's label and its noun, as in "1번 기둥에서".
const KOREAN_NUMBER_SIGN: &str = "번";
/// How many words before a value may be about it.
const WORDS_LOOKED_BACK: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoleHint {
    From,
    To,
    /// A key or column title such as "source" or "target".
    Source,
    Target,
    /// An arrow, or a word that may mean "to".
    Link,
    BackArrow,
    Via,
    Disk,
    /// Only called a peg.
    Peg,
    None,
}

impl RoleHint {
    pub fn leaves(self) -> bool {
        matches!(self, Self::From | Self::Source | Self::BackArrow)
    }

    pub fn arrives(self) -> bool {
        matches!(self, Self::To | Self::Target | Self::Link)
    }

    pub fn is_directed(self) -> bool {
        self.leaves() || self.arrives()
    }

    pub fn is_opposite_of(self, other: Self) -> bool {
        (self.leaves() && other.arrives()) || (self.arrives() && other.leaves())
    }

    pub fn of_word(token: &TextToken) -> Self {
        match (token.kind, token.sense) {
            (Kind::BackArrow, _) => Self::BackArrow,
            (Kind::Arrow, _) | (_, Sense::Link) => Self::Link,
            (_, Sense::From) => Self::From,
            (_, Sense::To) => Self::To,
            (_, Sense::Source) => Self::Source,
            (_, Sense::Target) => Self::Target,
            (_, Sense::Via) => Self::Via,
            (_, Sense::Disk) => Self::Disk,
            (_, Sense::Peg) => Self::Peg,
            _ => Self::None,
        }
    }

    /// The hint for the token at `at`, looking no further back than `floor`.
    pub fn at(tokens: &[TextToken], at: usize, floor: usize) -> Self {
        if let Some(hint) = Self::following(tokens, at) {
            return hint;
        }
        let mut found = Self::None;
        let mut only_fillers = true;
        for token in tokens[floor..at].iter().rev().take(WORDS_LOOKED_BACK) {
            // A capital A is a peg, not the Spanish for "to".
            if token.is_number() || token.written == "A" {
                break;
            }
            match Self::of_word(token) {
                Self::Peg => found = Self::Peg,
                Self::Disk if is_a_place(tokens, at) => found = Self::Peg,
                Self::Disk if only_fillers && found == Self::None => return Self::Disk,
                Self::Disk => break,
                Self::None if matches!(token.sense, Sense::Verb | Sense::Disks) => break,
                Self::None => only_fillers &= token.sense == Sense::Filler || token.is_letter(),
                hint => return hint,
            }
        }
        found
    }

    fn following(tokens: &[TextToken], at: usize) -> Option<Self> {
        let next = tokens[at + 1..]
            .iter()
            .find(|token| token.sense != Sense::Peg && token.key != KOREAN_NUMBER_SIGN)?;
        match next.sense {
            Sense::FromAfter => Some(Self::From),
            Sense::ToAfter => Some(Self::To),
            _ => None,
        }
    }
}

/// In "from block A" the block is no disk.
fn is_a_place(tokens: &[TextToken], at: usize) -> bool {
    let [.., preposition, noun, value] = &tokens[..=at] else {
        return false;
    };
    let is_a_peg = value.kind == Kind::Word || matches!(&*preposition.key, "from" | "to");
    preposition.is_preposition() && noun.sense == Sense::Disk && is_a_peg
}

/// Whether two pegs with these hints, in the order written, are the destination and then the source.
pub fn is_reversed(first: RoleHint, second: RoleHint) -> bool {
    match (first, second) {
        (_, RoleHint::BackArrow)
        | (RoleHint::To | RoleHint::Target, RoleHint::Source)
        | (RoleHint::To, RoleHint::Peg) => true,
        (_, RoleHint::From) => !first.leaves(),
        _ => false,
    }
}

/// Whether a number is followed by "disk", as in "the 2nd disk", "1 disk" or "1番の円盤".
pub fn precedes_disk(tokens: &[TextToken], at: usize) -> bool {
    /// Endings of ordinals and words for counting are this short: "er", "й", "号", "번째".
    const LONGEST_SUFFIX: usize = 2;
    let is_suffix = |token: &&TextToken| {
        token.is_unknown_word()
            && !token.is_capital()
            && token.written.chars().count() <= LONGEST_SUFFIX
    };
    tokens[at + 1..]
        .iter()
        .find(|token| !is_suffix(token))
        .is_some_and(|token| token.sense == Sense::Disk)
}

/// Whether a line names two pegs as in "between A and C", and nothing in it says which way a disk goes.
pub fn is_undirected(tokens: &[TextToken], is_label: impl Fn(&TextToken) -> bool) -> bool {
    let points = |token: &TextToken| token.is_arrow() || token.sense.is_direction();
    let words: Vec<&TextToken> = tokens
        .iter()
        .filter(|token| !matches!(token.sense, Sense::Peg | Sense::Filler))
        .collect();
    let is_pair = |three: &[&TextToken]| {
        let is_joined = vocabulary::is_conjunction(&three[1].key) && !three[1].is_capital();
        is_joined && is_label(three[0]) && is_label(three[2])
    };
    let names = tokens
        .iter()
        .filter(|token| token.kind == Kind::Word && token.is_capital() && is_label(token));
    words.windows(3).any(is_pair) && names.count() <= 2 && !tokens.iter().any(points)
}

/// Whether a record is about the whole task, or traces a call. A word that may name a peg does not show that.
pub fn is_narration(tokens: &[TextToken]) -> bool {
    let may_be_a_peg = |token: &TextToken| token.is_label_like() && token.written != "n";
    (0..tokens.len()).any(|at| narrates(tokens, at) && !may_be_a_peg(&tokens[at]))
}

/// Whether the token at `at` shows that its record is about the whole task, or traces a call.
pub fn narrates(tokens: &[TextToken], at: usize) -> bool {
    let (token, before, next) = (&tokens[at], tokens[..at].last(), tokens.get(at + 1));
    let is_pointed_at = before.is_some_and(|before| before.is_preposition() || before.is_arrow());
    if is_pointed_at && token.is_label_like() {
        return false;
    }
    match (token.sense, &*token.key) {
        (Sense::Narration | Sense::Disks, _) => true,
        // "7 moves", but not "disk 1 moves" or "1 moves from A".
        (_, "moves") => match &tokens[..at] {
            [number] => number.is_number() && !next.is_some_and(TextToken::is_preposition),
            [.., word, number] => number.is_number() && word.sense != Sense::Disk,
            [] => false,
        },
        // "Move the tower from A to C", but not "the left tower from".
        (Sense::Peg, "tower" | "stack" | "turm" | "pile") => {
            next.is_some_and(|next| next.sense == Sense::From || next.key == "of")
                && !before.is_some_and(TextToken::is_label_like)
        }
        // "n = 3", but not "disk n".
        _ if token.written == "n" => {
            next.is_some_and(TextToken::is_number)
                && before.is_none_or(|before| before.sense != Sense::Disk)
        }
        _ => false,
    }
}

/// The hints that a row of column titles gives, one for each cell, if it titles both pegs of a move.
pub fn column_titles(text: &str) -> Option<Vec<RoleHint>> {
    if text.contains(|character: char| character.is_ascii_digit()) {
        return None;
    }
    let spaces = if text.trim().contains("  ") {
        "  "
    } else {
        " "
    };
    let mark = ["\t", "|", ";", ","]
        .into_iter()
        .find(|mark| text.contains(mark));
    let cells = text
        .split(mark.unwrap_or(spaces))
        .filter(|cell| !cell.trim().is_empty());
    let hints: Vec<RoleHint> = cells.map(title_hint).collect();
    let has_both =
        hints.iter().any(|hint| hint.leaves()) && hints.iter().any(|hint| hint.arrives());
    has_both.then_some(hints)
}

fn title_hint(title: &str) -> RoleHint {
    let hints: Vec<RoleHint> = tokenise(title).iter().map(RoleHint::of_word).collect();
    // In "Peg A" the letter is a name, not the Spanish for "to".
    let is_a_name = |hint: RoleHint| hint == RoleHint::Link && hints[0] == RoleHint::Peg;
    let direction = hints
        .iter()
        .find(|&&hint| hint.is_directed() && !is_a_name(hint));
    let other = hints.iter().find(|&&hint| hint != RoleHint::None);
    *direction.or(other).unwrap_or(&RoleHint::None)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_words_before_a_value_give_its_role() {
        for (text, hint) in [
            ("from peg A", RoleHint::From),
            ("disk no. 2", RoleHint::Disk),
            ("to block C", RoleHint::To),
            ("from A C", RoleHint::None),
        ] {
            let tokens = tokenise(text);
            assert_eq!(RoleHint::at(&tokens, tokens.len() - 1, 0), hint, "{text}");
        }
    }

    #[test]
    fn talk_of_the_whole_task_is_narration() {
        for text in ["7 moves", "n = 3", "Move the tower from A to C"] {
            assert!(is_narration(&tokenise(text)), "{text}");
        }
        for text in ["disk 1 moves to C", "1 moves from A to C", "start -> goal"] {
            assert!(!is_narration(&tokenise(text)), "{text}");
        }
    }
}
