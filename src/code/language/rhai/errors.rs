//! What went wrong in a script, as a problem.

use super::limits::Limit;
use super::{values::place, values::summary};
use crate::puzzle::judge::{Problem, ProblemKind};
use crate::system::words::{clipped, series};
use rhai::{EvalAltResult, LexError, ParseError, ParseErrorType, Position};

/// Bounds the characters of a message, which may quote a value of any size.
const LONGEST_MESSAGE: usize = 300;

#[derive(Clone, Debug)]
pub struct ScriptError {
    pub problem: Problem,
    pub trouble: Trouble,
}

/// The part of an error that an explanation can build on.
#[derive(Clone, Debug, PartialEq)]
pub enum Trouble {
    UnknownVariable(String),
    UnknownFunction { name: String, arguments: usize },
    ReservedWord(String),
    MissingSemicolon,
    TextAsNumber,
    NothingAsValue,
    Overflow,
    Other,
}

impl From<Problem> for ScriptError {
    fn from(problem: Problem) -> Self {
        Self {
            problem,
            trouble: Trouble::Other,
        }
    }
}

impl From<ParseError> for ScriptError {
    fn from(ParseError(kind, position): ParseError) -> Self {
        let (message, trouble) = match *kind {
            ParseErrorType::Reserved(word)
            | ParseErrorType::BadInput(LexError::ImproperSymbol(word, _))
                if word == "eval" =>
            {
                ("scripts cannot use eval".to_owned(), Trouble::Other)
            }
            ParseErrorType::Reserved(word) => (
                format!("`{word}` is a reserved word in rhai"),
                Trouble::ReservedWord(word),
            ),
            ParseErrorType::BadInput(LexError::MalformedChar(_)) => (
                "single quotes hold one character: text goes in double quotes, as in \"moving\""
                    .to_owned(),
                Trouble::Other,
            ),
            ParseErrorType::UnexpectedEOF => (
                "the script ends too soon: a closing } or ) may be missing".to_owned(),
                Trouble::Other,
            ),
            ParseErrorType::MissingToken(ref token, _) if token == ";" => {
                (in_a_sentence(&kind.to_string()), Trouble::MissingSemicolon)
            }
            other => (in_a_sentence(&other.to_string()), Trouble::Other),
        };
        Self {
            problem: Problem::new(ProblemKind::Syntax, message).at(place(position)),
            trouble,
        }
    }
}

impl From<EvalAltResult> for ScriptError {
    fn from(error: EvalAltResult) -> Self {
        innermost(error, Position::NONE)
    }
}

pub fn no_moves(reason: &str) -> Problem {
    Problem::new(
        ProblemKind::NoMoves,
        format!("the script made no move: {reason}"),
    )
}

/// Rhai wraps an error once for each call that it passes through.
fn innermost(mut error: EvalAltResult, outer: Position) -> ScriptError {
    let position = error.take_position().or_else(outer);
    let (message, trouble) = match error {
        EvalAltResult::ErrorInFunctionCall(_, _, inner, _) => return innermost(*inner, position),
        EvalAltResult::ErrorStackOverflow(_) => {
            return ScriptError::from(Limit::Depth.problem().at(place(position)));
        }
        EvalAltResult::ErrorVariableNotFound(name, _) => (
            format!("there is no variable called `{name}` here"),
            Trouble::UnknownVariable(name),
        ),
        EvalAltResult::ErrorFunctionNotFound(signature, _) => unknown_function(&signature),
        EvalAltResult::ErrorMismatchDataType(wanted, ..) if wanted == "bool" => (
            "a test must come to true or false: compare something, as in if n == 0".to_owned(),
            Trouble::Other,
        ),
        EvalAltResult::ErrorArithmetic(message, _) if message.contains("overflow") => (
            "a number has outgrown rhai's whole numbers, which end at 2^63 - 1".to_owned(),
            Trouble::Overflow,
        ),
        EvalAltResult::ErrorModuleNotFound(..) => (
            "scripts cannot import other files: put all the functions in this one".to_owned(),
            Trouble::Other,
        ),
        EvalAltResult::ErrorRuntime(thrown, _) => (
            thrown
                .clone()
                .into_string()
                .unwrap_or_else(|_| format!("the script threw {}", summary(&thrown))),
            Trouble::Other,
        ),
        other => (in_a_sentence(&other.to_string()), Trouble::Other),
    };
    ScriptError {
        problem: Problem::new(ProblemKind::Runtime, clipped(&message, LONGEST_MESSAGE))
            .at(place(position)),
        trouble,
    }
}

/// Rhai reports a missing function as `name (type, type)`.
fn unknown_function(signature: &str) -> (String, Trouble) {
    let (name, types) = signature.split_once(" (").unwrap_or((signature, ")"));
    let in_words = |kind: &str| match kind {
        "i64" | "f64" => "a number".to_owned(),
        "()" => "nothing".to_owned(),
        "array" => "an array".to_owned(),
        "char" => "a character".to_owned(),
        _ if kind.contains("str") => "a string".to_owned(),
        _ => format!("a {kind}"),
    };
    let types: Vec<&str> = types
        .strip_suffix(')')
        .unwrap_or(types)
        .split(", ")
        .filter(|kind| !kind.is_empty())
        .collect();
    let given = if types.is_empty() {
        "no arguments".to_owned()
    } else {
        series(types.iter().copied().map(in_words), "and")
    };
    let is_operator = !name.starts_with(|c: char| c.is_alphabetic() || c == '_');
    let message = if is_operator {
        format!("`{name}` does not work on {given}")
    } else {
        format!("there is no function `{name}` that takes {given}")
    };
    let trouble = match (name, &types[..]) {
        ("-", [first, ..]) if first.contains("str") => Trouble::TextAsNumber,
        ("+" | "+=", _) if types.contains(&"()") => Trouble::NothingAsValue,
        _ => Trouble::UnknownFunction {
            name: name.to_owned(),
            arguments: types.len(),
        },
    };
    (message, trouble)
}

fn in_a_sentence(message: &str) -> String {
    let message = clipped(message, LONGEST_MESSAGE).replacen("Expecting", "rhai expects", 1);
    let mut characters = message.chars();
    characters
        .next()
        .map(|first| first.to_lowercase().chain(characters).collect())
        .unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_function_or_operator_is_put_in_words() {
        let (message, trouble) = unknown_function("f (i64, array)");
        assert_eq!(
            message,
            "there is no function `f` that takes a number and an array"
        );
        assert!(matches!(
            trouble,
            Trouble::UnknownFunction { arguments: 2, .. }
        ));
        let (message, trouble) = unknown_function("+ (i64, ())");
        assert_eq!(message, "`+` does not work on a number and nothing");
        assert_eq!(trouble, Trouble::NothingAsValue);
    }
}
