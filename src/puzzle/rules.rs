//! Which moves are allowed, and what is wrong with the others.

use super::{Board, Disk, MAX_PEGS, Move, Peg, Step};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum RuleSet {
    /// Between any two pegs
    #[default]
    Classic,
    /// Between neighbours only
    Adjacent,
    /// Only A to B, B to C, ..., the last peg to A
    Cyclic,
}

impl RuleSet {
    pub fn name(self) -> &'static str {
        match self {
            Self::Classic => "classic",
            Self::Adjacent => "adjacent",
            Self::Cyclic => "cyclic",
        }
    }

    fn allows(self, peg_count: u8, Move { from, to }: Move) -> bool {
        match self {
            Self::Classic => from != to,
            Self::Adjacent => from.index().abs_diff(to.index()) == 1,
            Self::Cyclic => (from.index() + 1) % usize::from(peg_count) == to.index(),
        }
    }
}

/// The pegs, and the ordered pairs of them that a disk may move between.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules {
    peg_count: u8,
    set: RuleSet,
    allowed: u64,
}

fn bit(Move { from, to }: Move) -> u64 {
    1 << (from.index() * usize::from(MAX_PEGS) + to.index())
}

fn all_pairs(peg_count: u8) -> impl Iterator<Item = Move> {
    Peg::all(peg_count).flat_map(move |from| Peg::all(peg_count).map(move |to| Move { from, to }))
}

impl Rules {
    pub fn new(peg_count: u8, set: RuleSet) -> Self {
        let allowed = all_pairs(peg_count)
            .filter(|&pair| set.allows(peg_count, pair))
            .map(bit)
            .sum();
        Self {
            peg_count,
            set,
            allowed,
        }
    }

    /// Takes moves away. The error is a journey that could no longer be made.
    pub fn without(mut self, forbidden: &[Move]) -> Result<Self, Move> {
        for &pair in forbidden {
            self.allowed &= !bit(pair);
        }
        all_pairs(self.peg_count)
            .find(|&pair| !self.connects(pair))
            .map_or(Ok(self), Err)
    }

    fn connects(&self, journey: Move) -> bool {
        let mut reached = vec![journey.from];
        while let Some(next) = self
            .moves()
            .find(|pair| reached.contains(&pair.from) && !reached.contains(&pair.to))
        {
            reached.push(next.to);
        }
        reached.contains(&journey.to)
    }

    pub fn peg_count(&self) -> u8 {
        self.peg_count
    }

    pub fn pegs(&self) -> impl DoubleEndedIterator<Item = Peg> + Clone + use<> {
        Peg::all(self.peg_count)
    }

    pub fn has(&self, peg: Peg) -> bool {
        peg.index() < usize::from(self.peg_count)
    }

    pub fn allows(&self, pair: Move) -> bool {
        self.allowed & bit(pair) != 0
    }

    pub fn moves(&self) -> impl Iterator<Item = Move> {
        all_pairs(self.peg_count).filter(|&pair| self.allows(pair))
    }

    pub fn is_classic(&self) -> bool {
        self.allowed.count_ones() == u32::from(self.peg_count * (self.peg_count - 1))
    }

    /// The rules of the game. `named` is the disk that the mover said it would be.
    #[inline]
    pub fn check(
        &self,
        board: &Board,
        attempt: Move,
        named: Option<i64>,
    ) -> Result<Step, Violation> {
        let Move { from, to } = attempt;
        if let Some(stranger) = [from, to].into_iter().find(|&peg| !self.has(peg)) {
            return Err(Violation::UnknownPeg(stranger.to_string()));
        }
        if from == to {
            return Err(Violation::SamePeg(from));
        }
        let disk = board.top(from).ok_or(Violation::EmptyPeg(from))?;
        let step = Step { disk, from, to };
        if !self.allows(attempt) {
            return Err(Violation::Forbidden(step));
        }
        if let Some(named) = named.filter(|&named| named != i64::from(disk.size())) {
            return Err(Violation::WrongDisk { named, step });
        }
        match board.top(to) {
            Some(below) if below < disk => Err(Violation::LargerOnSmaller { step, below }),
            _ => Ok(step),
        }
    }

    pub fn legal_steps(&self, board: &Board) -> impl Iterator<Item = Step> {
        self.moves()
            .filter_map(|pair| self.check(board, pair, None).ok())
    }

    fn forbidden(&self) -> String {
        let taken_away = all_pairs(self.peg_count)
            .filter(|&pair| self.set.allows(self.peg_count, pair) && !self.allows(pair));
        taken_away
            .map(|pair| format!("{}-{}", pair.from, pair.to))
            .collect::<Vec<_>>()
            .join(",")
    }

    pub fn arguments(&self) -> String {
        let common = format!("--pegs {} --rules {}", self.peg_count, self.set.name());
        match self.forbidden().as_str() {
            "" => common,
            forbidden => format!("{common} --forbid {forbidden}"),
        }
    }

    /// What sets these rules apart from three pegs and any move, in a few words each.
    pub fn peculiarities(&self) -> Vec<String> {
        let forbidden = self.forbidden();
        [
            (self.peg_count != 3).then(|| format!("{} pegs", self.peg_count)),
            (self.set != RuleSet::Classic).then(|| format!("{} rules", self.set.name())),
            (!forbidden.is_empty()).then(|| format!("without {forbidden}")),
        ]
        .into_iter()
        .flatten()
        .collect()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Violation {
    UnknownPeg(String),
    SamePeg(Peg),
    EmptyPeg(Peg),
    Forbidden(Step),
    WrongDisk { named: i64, step: Step },
    LargerOnSmaller { step: Step, below: Disk },
}
