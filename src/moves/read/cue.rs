//! What the words around a value say about it.

use super::token::{Kind, Token};
use super::vocabulary::{self, Sense};

/// Stands between a peg's label and its noun, as in "1번 기둥에서".
const KOREAN_NUMBER_SIGN: &str = "번";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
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

impl Cue {
    pub fn leaves(self) -> bool {
        matches!(self, Self::From | Self::Source | Self::BackArrow)
    }

    pub fn arrives(self) -> bool {
        matches!(self, Self::To | Self::Target | Self::Link)
    }

    pub fn is_directed(self) -> bool {
        self.leaves() || self.arrives()
    }

    pub fn of_word(token: &Token) -> Self {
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
    pub fn at(tokens: &[Token], at: usize, floor: usize) -> Self {
        if let Some(cue) = Self::following(tokens, at) {
            return cue;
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
                cue => return cue,
            }
        }
        found
    }

    fn following(tokens: &[Token], at: usize) -> Option<Self> {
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
pub fn is_reversed(first: Cue, second: Cue) -> bool {
    match (first, second) {
        (_, Cue::BackArrow) | (Cue::To | Cue::Target, Cue::Source) | (Cue::To, Cue::Peg) => true,
        (_, Cue::From) => !first.leaves(),
        _ => false,
    }
}

/// Whether a number is followed by "disk", as in "the 2nd disk", "1 disk" or "1番の円盤".
pub fn precedes_disk(tokens: &[Token], at: usize) -> bool {
    /// Endings of ordinals and words for counting are this short: "er", "й", "号", "번째".
    const LONGEST_SUFFIX: usize = 2;
    let is_suffix = |token: &&Token| {
        let is_unknown_word = token.kind == Kind::Word && token.sense == Sense::Unknown;
        is_unknown_word && !token.is_capital() && token.written.chars().count() <= LONGEST_SUFFIX
    };
    tokens[at + 1..]
        .iter()
        .find(|token| !is_suffix(token))
        .is_some_and(|token| token.sense == Sense::Disk)
}

/// Whether a line names two pegs as in "between A and C", and nothing in it says which way a disk goes.
pub fn is_undirected(tokens: &[Token], is_label: impl Fn(&Token) -> bool) -> bool {
    let points = |token: &Token| {
        let is_direction = matches!(
            token.sense,
            Sense::From | Sense::To | Sense::FromAfter | Sense::ToAfter
        );
        token.is_arrow() || is_direction
    };
    let words: Vec<&Token> = tokens
        .iter()
        .filter(|token| !matches!(token.sense, Sense::Peg | Sense::Filler))
        .collect();
    let is_pair = |three: &[&Token]| {
        let is_joined = vocabulary::is_conjunction(&three[1].key) && !three[1].is_capital();
        is_joined && is_label(three[0]) && is_label(three[2])
    };
    let names = tokens
        .iter()
        .filter(|token| token.kind == Kind::Word && token.is_capital() && is_label(token));
    words.windows(3).any(is_pair) && names.count() <= 2 && !tokens.iter().any(points)
}

/// Whether the token at `at` shows that its line is about the whole task, or traces a call.
pub fn narrates(tokens: &[Token], at: usize) -> bool {
    let token = &tokens[at];
    let is_followed_by_number = tokens
        .get(at + 1)
        .is_some_and(|next| next.kind == Kind::Number);
    let follows = |test: fn(&Token) -> bool| at > 0 && test(&tokens[at - 1]);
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
pub fn column_titles(text: &str) -> Option<Vec<Cue>> {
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
        let cues = super::token::tokenise(cell)
            .iter()
            .map(Cue::of_word)
            .collect::<Vec<_>>();
        // In "Peg A" the letter is a name, not the Spanish for "to".
        let directs = |cue: &&Cue| cue.is_directed() && (**cue != Cue::Link || cues[0] != Cue::Peg);
        let best = cues
            .iter()
            .find(directs)
            .or(cues.iter().find(|&&cue| cue != Cue::None));
        best.copied().unwrap_or(Cue::None)
    };
    let cues: Vec<Cue> = text
        .split(&delimiter)
        .filter(|cell| !cell.trim().is_empty())
        .map(title)
        .collect();
    let has_values = text.contains(|character: char| character.is_ascii_digit());
    (!has_values && cues.iter().any(|cue| cue.leaves()) && cues.iter().any(|cue| cue.arrives()))
        .then_some(cues)
}
