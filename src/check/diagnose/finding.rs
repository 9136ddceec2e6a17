//! What the diagnosis can find, as data. `view::diagnosis` puts it into words.

use super::subproblem::ExpectedStep;
use crate::check::repair::{ChangeKind, Repair, SourceChange};
use crate::code::solver::{Code, Slip};
use crate::code::trace::Role;
use crate::puzzle::judge::Place;
use crate::puzzle::{Move, Peg};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Diagnosis {
    /// The line to change.
    pub place: Option<Place>,
    pub finding: Finding,
    /// An edit at that line which was run, and passed every case.
    pub repair: Option<Repair>,
    /// A mend of the language that gets the solver further, whether or not the rest can be repaired.
    pub mend: Option<SourceChange>,
    /// What is wrong in the logic, once the slips in the language are mended.
    pub behind_the_mends: Option<Box<Diagnosis>>,
    /// That edit as a diff, once it has been asked for.
    pub fix: Option<String>,
}

/// Calls are given as they are shown, with their arguments.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Finding {
    /// A mistake in the use of the language.
    Slip(Slip),
    BrokenPromise(Promised, PromiseViolation),
    /// The call's steps are right, but the spare peg that it hands on was worked out wrongly.
    WrongSpare(Promised, SpareFault),
    /// A call is handed this text, where the list in this variable was meant.
    QuotedName {
        text: String,
        variable: String,
    },
    /// A smaller tower is pushed on a stack with these pegs, which are in the order that they came in.
    TaskKeepsItsPegs {
        pegs: Vec<String>,
    },
    /// The smaller tower that must move first is pushed first, and so comes off the stack last.
    TasksInRunningOrder,
    /// A loop works for every other number of disks.
    Parity {
        is_wrong_when_even: bool,
        only_misses_its_goal: bool,
        cause: ParityCause,
    },
    /// A function that is made for ways of one length was sent on one of the other.
    Misused {
        call: String,
        function: String,
        journey: Move,
        is_straight: bool,
    },
    /// It takes a tower between these two parameters, and is called in this order.
    ArgumentOrder {
        function: String,
        from: String,
        to: String,
        order: Vec<Role>,
    },
    PegAsSize {
        call: String,
    },
    CountsDownAPeg {
        call: String,
    },
    SameMovesAtEverySize {
        moves: usize,
    },
    PegsFromZero {
        call: String,
    },
    WrongDisk,
    Detour,
    /// Only the repair tells what is wrong. The call that it mends may be known.
    Mended(ChangeKind, Option<Promised>),
    /// It is right for this many disks, and cannot be run with another number.
    OnlySize {
        disks: u8,
    },
    MissingReturn {
        call: String,
    },
    MoveForNoDisk {
        call: String,
    },
    NoProgress {
        caller: String,
        callee: String,
    },
    SkipsASize {
        caller: String,
        callee: String,
    },
    PassesItsBaseCase {
        call: String,
    },
    NeverStopped {
        sizes: Vec<i64>,
    },
    NoBaseCase {
        function: String,
        sizes: Vec<i64>,
    },
}

/// What a call had to do.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Promised {
    /// None for the top level.
    pub call: Option<String>,
    pub disks: i64,
    pub journey: Move,
    /// Its function, if that works for one disk fewer.
    pub trusted: Option<String>,
    /// It hands its whole task to another function.
    pub delegates: bool,
    /// Whether the rules allow its journey as one move.
    pub is_straight: bool,
    /// Its start, its goal and its spare peg, each with the parameter that holds it. Empty if those are not known.
    pub pegs: Vec<(Peg, String)>,
}

/// Why a value is not the peg that is left over beside a call's own two. Values are given as they are shown.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum SpareFault {
    /// `name` is the variable that holds it, or the call that handed it back.
    Miscalculated {
        name: String,
        value: String,
        own_pegs: [String; 2],
    },
    /// It was right for the first inner call, which then changed it.
    Overwritten { variable: String, value: String },
}

/// What the line that is named has to do with odd and even sizes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ParityCause {
    /// It is the first of those that run only for the sizes that go wrong.
    OwnLines,
    /// It runs for both, and chooses between them.
    Choice,
    /// It sets the order of the pegs, and nothing changes that with the size.
    OneOrder,
}

/// One step of a call: a move, or a call with the number of disks that it promises to move.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ShownStep {
    pub call: Option<(String, i64)>,
    pub journey: Option<Move>,
}

/// How a call breaks its promise: the step that it took, and the one that was expected.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum PromiseViolation {
    MovesNoDisk,
    StopsEarly { moves: usize },
    FallsThrough,
    BadSpare(ShownStep),
    TooEarly(ShownStep, ExpectedStep),
    TooLate(ShownStep),
    Missing(ExpectedStep),
    Guarded(ExpectedStep),
    Extra(ShownStep),
    FixedPegs(ShownStep, ExpectedStep),
    FixedSize(ShownStep, ExpectedStep),
    WrongSize(ShownStep, ExpectedStep),
    WrongPegs(ShownStep, ExpectedStep),
    MoveForATower(ShownStep, ExpectedStep),
}

impl Diagnosis {
    pub fn new(place: Option<Place>, finding: Finding) -> Self {
        Self {
            place,
            finding,
            repair: None,
            mend: None,
            behind_the_mends: None,
            fix: None,
        }
    }

    pub fn at_line(line: u64, finding: Finding) -> Self {
        Self::new(Some(Place::line(line)), finding)
    }

    pub fn slip(&self) -> Option<&Slip> {
        match &self.finding {
            Finding::Slip(slip) => Some(slip),
            _ => None,
        }
    }

    pub fn lacks_a_step(&self) -> bool {
        matches!(self.code(), Code::MissingCall | Code::MissingMove)
    }

    pub fn code(&self) -> Code {
        match &self.finding {
            Finding::Slip(slip) => slip.code,
            Finding::BrokenPromise(_, breach) => breach.code(),
            Finding::Misused { .. }
            | Finding::PegsFromZero { .. }
            | Finding::TaskKeepsItsPegs { .. } => Code::WrongPegsInCall,
            Finding::TasksInRunningOrder => Code::MoveOutOfOrder,
            Finding::QuotedName { .. } => Code::WrongArguments,
            Finding::Parity {
                cause: ParityCause::OneOrder,
                ..
            } => Code::FixedPegs,
            Finding::WrongSpare(..) | Finding::Parity { .. } => Code::WrongValue,
            Finding::ArgumentOrder { .. }
            | Finding::PegAsSize { .. }
            | Finding::CountsDownAPeg { .. } => Code::ArgumentOrder,
            Finding::SameMovesAtEverySize { .. } | Finding::OnlySize { .. } => Code::FixedSize,
            Finding::Mended(kind, _) => match kind {
                ChangeKind::Language => Code::Syntax,
                ChangeKind::Spelling
                | ChangeKind::Declaration
                | ChangeKind::Quotes
                | ChangeKind::Exchange
                | ChangeKind::Name
                | ChangeKind::Number
                | ChangeKind::Operator => Code::WrongValue,
                ChangeKind::Parameters => Code::ArgumentOrder,
                ChangeKind::Test => Code::WrongTest,
                ChangeKind::Order => Code::MoveOutOfOrder,
                ChangeKind::Nesting => Code::WrongNesting,
                ChangeKind::Return => Code::MissingReturn,
                ChangeKind::Result => Code::LostResult,
                ChangeKind::Addition | ChangeKind::Exit => Code::MissingStatement,
                ChangeKind::Removal | ChangeKind::Shortcut | ChangeKind::EarlyReturn => {
                    Code::ExtraStatement
                }
            },
            Finding::Detour => Code::WastedMoves,
            Finding::WrongDisk => Code::WrongMove,
            Finding::MissingReturn { .. } => Code::MissingReturn,
            Finding::MoveForNoDisk { .. } | Finding::NeverStopped { .. } => Code::WrongBaseCase,
            Finding::NoProgress { .. } => Code::NoProgress,
            Finding::SkipsASize { .. } => Code::WrongSizeInCall,
            Finding::PassesItsBaseCase { .. } => Code::BaseCaseFallsThrough,
            Finding::NoBaseCase { .. } => Code::NoBaseCase,
        }
    }
}

impl From<Slip> for Diagnosis {
    fn from(slip: Slip) -> Self {
        Self::new(slip.place, Finding::Slip(slip))
    }
}

impl PromiseViolation {
    fn code(&self) -> Code {
        match self {
            Self::MovesNoDisk | Self::StopsEarly { .. } | Self::Guarded(_) => Code::WrongBaseCase,
            Self::FallsThrough => Code::BaseCaseFallsThrough,
            Self::TooEarly(..) | Self::TooLate(_) => Code::MoveOutOfOrder,
            Self::Missing(need) if need.is_move => Code::MissingMove,
            Self::Missing(_) | Self::MoveForATower(..) => Code::MissingCall,
            Self::Extra(done) | Self::WrongPegs(done, _) if done.call.is_none() => Code::WrongMove,
            Self::BadSpare(_) | Self::Extra(_) | Self::WrongPegs(..) => Code::WrongPegsInCall,
            Self::FixedPegs(..) => Code::FixedPegs,
            Self::FixedSize(..) => Code::FixedSize,
            Self::WrongSize(..) => Code::WrongSizeInCall,
        }
    }
}
