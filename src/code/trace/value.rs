//! The arguments, results and variables in a trace.

use crate::puzzle::Peg;
use serde::{Deserialize, Serialize};
use std::fmt;

/// An argument or a result, as far as it matters for following a solver.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum TraceValue {
    Nothing,
    Number(i64),
    Text(String),
    Character(char),
    /// Whatever a program uses for this peg, as it is shown.
    Peg(Peg, String),
    List(Vec<TraceValue>),
    Map(Vec<(String, TraceValue)>),
    /// Anything else, and anything too large to keep, as it is shown.
    Other(String),
}

impl TraceValue {
    /// A letter names a peg, and so does a number, counted from 1.
    pub fn as_peg(&self) -> Option<Peg> {
        match self {
            Self::Peg(peg, _) => Some(*peg),
            Self::Text(name) => name.parse().ok(),
            Self::Character(name) => Peg::try_from(*name).ok(),
            Self::Number(number) => Peg::at(usize::try_from(number.checked_sub(1)?).ok()?),
            _ => None,
        }
    }
}

impl fmt::Display for TraceValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nothing => write!(f, "()"),
            Self::Number(number) => write!(f, "{number}"),
            Self::Text(text) => write!(f, "{text:?}"),
            Self::Character(character) => write!(f, "{character:?}"),
            Self::List(items) => write!(f, "[{}]", joined(items)),
            Self::Map(fields) => {
                let fields = fields
                    .iter()
                    .map(|(name, value)| format!("{name}: {value}"));
                write!(f, "#{{{}}}", joined(fields))
            }
            Self::Peg(_, shown) | Self::Other(shown) => write!(f, "{shown}"),
        }
    }
}

pub(super) fn joined(items: impl IntoIterator<Item = impl ToString>) -> String {
    items
        .into_iter()
        .map(|item| item.to_string())
        .collect::<Vec<_>>()
        .join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pegs_are_letters_or_numbers_from_one() {
        assert_eq!(TraceValue::Text("B".into()).as_peg(), Some(Peg::B));
        assert_eq!(TraceValue::Character('B').as_peg(), Some(Peg::B));
        assert_eq!(TraceValue::Number(2).as_peg(), Some(Peg::B));
        assert_eq!(TraceValue::Number(0).as_peg(), None);
        assert_eq!(TraceValue::Number(i64::MIN).as_peg(), None);
    }
}
