//! What the words around a value say about it.

use super::token::{Kind, TextToken};
use super::vocabulary::{self, Sense};

/// Stands between a peg's label and its noun, as in "1번 기둥에서".
const KOREAN_NUMBER_SIGN: &str = "번";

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

    /// The cue for the token at `at`, looking no further back than `floor`.
    pub fn at(tokens: &[TextToken], at: usize, floor: usize) -> Self {
        if let Some(hint) = Self::following(tokens, at) {
            return hint;
        }
        let mut found = Self::None;
        let mut only_fillers = true;
        // In "from block A" the block is no disk.
        let is_a_place = at >= 2
            && tokens[at - 1].sense == Sense::Disk
            && tokens[at - 2].is_preposition()
            && (tokens[at].kind == Kind::Word || matches!(&*tokens[at - 2].key, "from" | "to"));
        for token in tokens[floor..at]
            .iter()
            .rev()
            .take(4)
            .take_while(|token| token.kind != Kind::Number)
        {
            match Self::of_word(token) {
                _ if token.is_letter() && token.is_capital() && token.key == "a" => break,
                Self::Peg => found = Self::Peg,
                Self::Disk if is_a_place => found = Self::Peg,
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

/// Whether two pegs with these cues, in the order written, are the destination and then the source.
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
        let is_unknown_word = token.kind == Kind::Word && token.sense == Sense::Unknown;
        is_unknown_word && !token.is_capital() && token.written.chars().count() <= LONGEST_SUFFIX
    };
    tokens[at + 1..]
        .iter()
        .find(|token| !is_suffix(token))
        .is_some_and(|token| token.sense == Sense::Disk)
}

/// Whether a line names two pegs as in "between A and C", and nothing in it says which way a disk goes.
pub fn is_undirected(tokens: &[TextToken], is_label: impl Fn(&TextToken) -> bool) -> bool {
    let points = |token: &TextToken| {
        let is_direction = matches!(
            token.sense,
            Sense::From | Sense::To | Sense::FromAfter | Sense::ToAfter
        );
        token.is_arrow() || is_direction
    };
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

/// Whether the token at `at` shows that its line is about the whole task, or traces a call.
pub fn narrates(tokens: &[TextToken], at: usize) -> bool {
    let token = &tokens[at];
    let is_followed_by_number = tokens
        .get(at + 1)
        .is_some_and(|next| next.kind == Kind::Number);
    let follows = |test: fn(&TextToken) -> bool| at > 0 && test(&tokens[at - 1]);
    match token.sense {
        _ if token.is_label_like()
            && follows(|before| before.is_preposition() || before.is_arrow()) =>
        {
            false
        }
        Sense::Narration | Sense::Disks => true,
        _ if token.key == "moves" => {
            follows(|before| before.kind == Kind::Number)
                && (at < 2 || tokens[at - 2].sense != Sense::Disk)
                && (at > 1 || tokens.get(at + 1).is_none_or(|next| !next.is_preposition()))
        }
        // "Move the tower from A to C", but not "from tower A".
        Sense::Peg if matches!(&*token.key, "tower" | "stack" | "turm" | "pile") => {
            let next = tokens.get(at + 1);
            next.is_some_and(|next| next.sense == Sense::From || next.key == "of")
                && !follows(|before| before.is_label_like())
        }
        _ => {
            token.written == "n"
                && is_followed_by_number
                && !follows(|before| before.sense == Sense::Disk)
        }
    }
}

/// The cues that a row of column titles gives, one for each cell, if it titles both pegs of a move.
pub fn column_titles(text: &str) -> Option<Vec<RoleHint>> {
    let delimiter = ['\t', '|', ';', ',']
        .into_iter()
        .find(|&delimiter| text.contains(delimiter));
    let delimiter = delimiter.map_or_else(
        || {
            if text.trim().contains("  ") {
                "  "
            } else {
                " "
            }
            .to_owned()
        },
        String::from,
    );
    let title = |cell: &str| {
        let hints = super::token::tokenise(cell)
            .iter()
            .map(RoleHint::of_word)
            .collect::<Vec<_>>();
        // In "Peg A" the letter is a name, not the Spanish for "to".
        let directs = |hint: &&RoleHint| {
            hint.is_directed() && (**hint != RoleHint::Link || hints[0] != RoleHint::Peg)
        };
        let best = hints
            .iter()
            .find(directs)
            .or(hints.iter().find(|&&hint| hint != RoleHint::None));
        best.copied().unwrap_or(RoleHint::None)
    };
    let hints: Vec<RoleHint> = text
        .split(&delimiter)
        .filter(|cell| !cell.trim().is_empty())
        .map(title)
        .collect();
    let has_values = text.contains(|character: char| character.is_ascii_digit());
    (!has_values
        && hints.iter().any(|hint| hint.leaves())
        && hints.iter().any(|hint| hint.arrives()))
    .then_some(hints)
}
