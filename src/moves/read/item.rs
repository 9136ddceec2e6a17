//! What a record of a list can turn out to be.

use crate::puzzle::judge::{Place, Problem, ProblemKind};
use crate::puzzle::{Board, Disk, Numbering, Peg};

/// A move in the writer's own words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RawMove {
    pub disk: Option<i64>,
    pub from: Option<String>,
    pub to: String,
}

impl RawMove {
    /// The source first.
    pub fn labels(&self) -> impl Iterator<Item = &String> + Clone {
        self.from.iter().chain([&self.to])
    }

    /// Whether both name the same two pegs, in either order.
    pub fn has_the_pegs_of(&self, other: &Self) -> bool {
        let (Some(from), Some(other_from)) = (&self.from, &other.from) else {
            return false;
        };
        [from, &self.to] == [other_from, &other.to] || [from, &self.to] == [&other.to, other_from]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item<M = WrittenMove> {
    Move(M),
    /// A move if none came before it, as after a prompt. Later it is only doubtful.
    MoveIfFirst(M),
    /// A move if it directly follows one. Elsewhere it may be a title, and is only doubtful.
    MoveIfNext(M),
    Blank,
    /// Text that comes with nearly every move, such as a board.
    Ignored,
    /// Any other text, which may head a new run.
    Heading,
    /// Harmless before or after the moves, but not among them.
    Doubtful,
    Unclear(UnclearReason),
}

impl<M> Item<M> {
    pub fn map<N>(self, convert: impl FnOnce(M) -> N) -> Item<N> {
        match self {
            Self::Move(written) => Item::Move(convert(written)),
            Self::MoveIfFirst(written) => Item::MoveIfFirst(convert(written)),
            Self::MoveIfNext(written) => Item::MoveIfNext(convert(written)),
            Self::Blank => Item::Blank,
            Self::Ignored => Item::Ignored,
            Self::Heading => Item::Heading,
            Self::Doubtful => Item::Doubtful,
            Self::Unclear(reason) => Item::Unclear(reason),
        }
    }

    pub fn as_move(&self) -> Option<&M> {
        if let Self::Move(written) | Self::MoveIfFirst(written) = self {
            Some(written)
        } else {
            None
        }
    }
}

/// Why a record keeps its run from getting a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnclearReason {
    Incomplete,
    WordedDifferently,
    SeveralMoves,
    ChoiceOfPegs,
    BoardDisagrees,
    OtherLabels,
    BoardJumps,
    TooLong,
}

impl UnclearReason {
    pub fn problem(self, line: u64) -> Problem {
        let kind = if self == Self::TooLong {
            ProblemKind::TooBig
        } else {
            ProblemKind::Unclear
        };
        Problem::new(kind, self).at(Some(Place::line(line)))
    }
}

/// A peg, or the label that names none.
pub type PegOrLabel = Result<Peg, String>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WrittenRoute {
    Between(PegOrLabel, PegOrLabel),
    /// From wherever the disk is.
    Onto(PegOrLabel),
    /// To the next peg round, or the one before.
    Round {
        onwards: bool,
    },
}

/// A move with its pegs looked up, and its disk still numbered as written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrittenMove {
    pub disk: Option<i64>,
    pub route: WrittenRoute,
    /// How many disks there are, where the list shows them all.
    pub disks_shown: u8,
}

/// A written move with both its pegs known, ready for the judge.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ResolvedMove {
    /// The size of the disk that was named: 1 is the smallest.
    pub disk: Option<i64>,
    pub from: PegOrLabel,
    pub to: PegOrLabel,
}

impl WrittenMove {
    /// The size of the disk named. A number between two sizes is 0, which no disk has.
    #[inline]
    pub fn size(&self, Numbering { smallest, stride }: Numbering) -> Option<i64> {
        let offset = self.disk?.saturating_sub(smallest);
        Some(match stride {
            1 => offset.saturating_add(1),
            _ if offset % stride == 0 => (offset / stride).saturating_add(1),
            _ => 0,
        })
    }

    pub fn attempt(&self, numbering: Numbering, board: &Board) -> ResolvedMove {
        let disk = self.size(numbering);
        // A disk that does not exist is looked for under the largest, where the judge will not find it.
        let holder = || {
            let named = disk.and_then(Disk::new).and_then(|disk| board.peg_of(disk));
            named
                .or_else(|| board.peg_of(board.all_disks().largest()?))
                .unwrap_or(Peg::A)
        };
        let (from, to) = match &self.route {
            WrittenRoute::Between(from, to) => (from.clone(), to.clone()),
            WrittenRoute::Onto(to) => (Ok(holder()), to.clone()),
            WrittenRoute::Round { onwards } => {
                let (from, pegs) = (holder(), usize::from(board.peg_count()));
                let to = (from.index() + if *onwards { 1 } else { pegs - 1 }) % pegs;
                (Ok(from), Ok(Peg::at(to).unwrap_or(from)))
            }
        };
        ResolvedMove { disk, from, to }
    }
}
