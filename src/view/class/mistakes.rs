//! Mistakes in a few words, for a teacher who is deciding what to go over again.

use crate::grade::Mistake;
use crate::judge::ProblemKind;
use crate::subject::Code;

pub fn describe(mistake: Mistake) -> &'static str {
    match mistake {
        Mistake::Diagnosed(code) => match code {
            Code::WrongPegsInCall => "a call is given the wrong pegs",
            Code::WrongSizeInCall => "a call is given the wrong number of disks",
            Code::WrongMove => "the largest disk is moved between the wrong pegs",
            Code::MoveOutOfOrder => "the right steps are in the wrong order",
            Code::MissingCall => "a recursive call is left out",
            Code::MissingMove => "the move is left out",
            Code::NoBaseCase => "there is no base case",
            Code::WrongBaseCase => "the base case is wrong",
            Code::BaseCaseFallsThrough => "the base case does not return",
            Code::NoProgress => "a call is no smaller than its caller",
            Code::ArgumentOrder => "the parameters are in another order",
            Code::FixedPegs => "a peg is written in",
            Code::FixedSize => "the size is written in",
            Code::OuterVariable => "a function uses a variable from outside it",
            Code::OtherLanguage => "it is written as in another language",
            Code::UnknownName => "a name is not known",
            Code::ReservedWord => "a reserved word is used as a name",
            Code::MissingReturn => "a function hands back nothing",
            Code::MissingSemicolon => "a semicolon is left out",
            Code::UnclosedBracket => "a bracket is never closed",
            Code::WrongArguments => "a function is given the wrong arguments",
            Code::ArrayByValue => "a function changes its own copy of an array",
            Code::HiddenMoveDisk => "the script hides the built-in move_disk",
            Code::Syntax => "a line cannot be read",
            Code::Indentation => "a line is wrongly indented",
            Code::TextAsNumber => "text is used as a number",
            Code::NumberAsText => "a number is joined to text",
            Code::UnfilledText => "the gaps in a text are not filled in",
        },
        Mistake::Seen(kind) => match kind {
            ProblemKind::EmptyPeg => "a move starts from an empty peg",
            ProblemKind::LargerOnSmaller => "a disk is put on a smaller one",
            ProblemKind::SamePeg => "a move starts and ends on one peg",
            ProblemKind::UnknownPeg => "a move names no such peg",
            ProblemKind::ForbiddenMove => "a move is not allowed by these rules",
            ProblemKind::WrongDisk => "the disk named is not on top",
            ProblemKind::WrongGoal => "the tower ends on the wrong peg",
            ProblemKind::Incomplete => "the moves stop too early",
            ProblemKind::Detour => "moves are wasted",
            ProblemKind::Syntax => "there is a syntax error",
            ProblemKind::Runtime => "it stops with an error",
            ProblemKind::TooDeep => "the recursion does not stop",
            ProblemKind::TooLong => "it never ends",
            ProblemKind::TooBig => "it uses too much memory or prints too much",
            ProblemKind::NotRecursive => "it does not recurse",
            ProblemKind::NotIterative => "it recurses",
            ProblemKind::NoMoves => "it makes no move",
            ProblemKind::Unclear => "its moves cannot be read",
        },
    }
}
