//! What a solver did in one run.

use super::Role;
use crate::puzzle::judge::Place;
use crate::puzzle::{Move, Peg, Step};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

/// An argument or a result, as far as it matters for following a solver.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Value {
    Nothing,
    Number(i64),
    Text(String),
    Character(char),
    /// Whatever a program uses for this peg, as it is shown.
    Peg(Peg, String),
    List(Vec<Value>),
    Map(Vec<(String, Value)>),
    /// Anything else, and anything too large to keep, as it is shown.
    Other(String),
}

impl Value {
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

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nothing => write!(f, "()"),
            Self::Number(number) => write!(f, "{number}"),
            Self::Text(text) => write!(f, "{text:?}"),
            Self::Character(character) => write!(f, "{character:?}"),
            Self::List(items) => write!(f, "[{}]", joined(items)),
            Self::Map(fields) => {
                write!(
                    f,
                    "#{{{}}}",
                    joined(
                        fields
                            .iter()
                            .map(|(name, value)| format!("{name}: {value}"))
                    )
                )
            }
            Self::Peg(_, shown) | Self::Other(shown) => write!(f, "{shown}"),
        }
    }
}

fn joined(items: impl IntoIterator<Item = impl ToString>) -> String {
    items
        .into_iter()
        .map(|item| item.to_string())
        .collect::<Vec<_>>()
        .join(", ")
}

pub type CallId = usize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Call(CallId),
    /// A move that was asked for, legal or not. It is None if one of its pegs does not exist.
    Move(Option<Move>, Option<Place>),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Call {
    pub function: String,
    pub arguments: Vec<Value>,
    /// Where it was called from; None for the call that the tool made.
    pub site: Option<Place>,
    pub events: Vec<Event>,
    pub returned: bool,
    pub result: Option<Value>,
    /// How many moves its result has room for.
    #[serde(skip)]
    pub result_length: usize,
    pub last_line: Option<u64>,
    /// The first statements of its own that ran.
    pub statements: Vec<Statement>,
    /// How often each statement of its own was begun. Like `variables`, it is only sure to be kept while a fault is located.
    pub visits: Vec<(Place, u32)>,
    /// As they last stood, where the language shows them.
    pub variables: Vec<(String, Value)>,
}

impl Call {
    pub fn visit(&mut self, place: Place) {
        match self.visits.iter_mut().find(|(known, _)| *known == place) {
            Some((_, count)) => *count += 1,
            None => self.visits.push((place, 1)),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Statement {
    pub kind: StatementKind,
    pub place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum StatementKind {
    Test,
    /// An `if` with nothing in it.
    EmptyTest,
    Loop,
    Other,
}

impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}({})", self.function, joined(&self.arguments))
    }
}

/// The calls of a run. The first stands for the script's top level.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Trace {
    /// Empty if there were too many to keep.
    pub calls: Vec<Call>,
    pub calls_made: u64,
    pub deepest: usize,
    /// The deepest nesting of a call that made, printed or returned a move.
    pub deepest_yield: Option<usize>,
    /// A statement that added to an array argument, in a call that then did not return an array.
    pub lost_change: Option<Place>,
    /// What each function's parameters stand for, as far as their names and the entry tell.
    pub roles: BTreeMap<String, Vec<Option<Role>>>,
}

impl Trace {
    /// The calls that were under way when the run was cut short, outermost first.
    pub fn unfinished_calls(&self) -> Vec<&Call> {
        let last_unfinished = |call: &&Call| match call.events.last()? {
            Event::Call(id) => self.calls.get(*id).filter(|inner| !inner.returned),
            Event::Move(..) => None,
        };
        std::iter::successors(self.calls.first(), last_unfinished)
            .skip(1)
            .collect()
    }

    pub fn callees<'a>(&'a self, call: &'a Call) -> impl Iterator<Item = &'a Call> {
        call.events.iter().filter_map(|event| {
            if let Event::Call(id) = event {
                self.calls.get(*id)
            } else {
                None
            }
        })
    }

    /// The moves that were asked for, in order.
    pub fn moves(&self) -> Vec<(Option<Move>, Option<Place>)> {
        let mut pending: Vec<Event> = self
            .calls
            .first()
            .map(|_| Event::Call(0))
            .into_iter()
            .collect();
        let mut moves = Vec::new();
        while let Some(event) = pending.pop() {
            match event {
                Event::Call(id) => pending.extend(self.calls[id].events.iter().rev()),
                Event::Move(attempt, place) => moves.push((attempt, place)),
            }
        }
        moves
    }

    /// Forgets the places beyond a source's last line, and puts what the tool's own calls did in their place.
    pub fn hide_beyond(&mut self, last_line: u64, is_the_tools: impl Fn(&Call) -> bool) {
        let is_own = |place: &Place| place.line <= last_line;
        for id in (0..self.calls.len()).rev() {
            let shown = |event: Event| match event {
                Event::Call(inner) if is_the_tools(&self.calls[inner]) => {
                    self.calls[inner].events.clone()
                }
                Event::Call(_) => vec![event],
                Event::Move(attempt, place) => vec![Event::Move(attempt, place.filter(is_own))],
            };
            self.calls[id].events = self.calls[id]
                .events
                .iter()
                .copied()
                .flat_map(shown)
                .collect();
        }
        for call in &mut self.calls {
            call.site = call.site.filter(is_own);
            call.statements.retain(|statement| is_own(&statement.place));
        }
    }

    /// Whether one call makes a good part of the moves itself or through helpers, as only a loop can.
    pub fn has_a_loop_of_moves(&self) -> bool {
        /// A base case may make the moves of two disks, or of three.
        const MOST_MOVES_WRITTEN_OUT: usize = 7;
        let mut recursive = BTreeSet::new();
        let mut parents = vec![0; self.calls.len()];
        let mut moves = vec![0; self.calls.len()];
        for (id, call) in self.calls.iter().enumerate() {
            for event in &call.events {
                match *event {
                    Event::Call(inner) if inner < parents.len() => parents[inner] = id,
                    Event::Call(_) => {}
                    Event::Move(..) => moves[id] += 1,
                }
            }
            let mut callers =
                std::iter::successors(Some(id), |&inner| (inner > 0).then(|| parents[inner]))
                    .skip(1);
            if !recursive.contains(&call.function)
                && callers.any(|caller| self.calls[caller].function == call.function)
            {
                recursive.insert(&call.function);
            }
        }
        let total: usize = moves.iter().sum();
        for id in (1..self.calls.len())
            .rev()
            .filter(|&id| !recursive.contains(&self.calls[id].function))
        {
            moves[parents[id]] += std::mem::take(&mut moves[id]);
        }
        moves
            .iter()
            .any(|&own| own > MOST_MOVES_WRITTEN_OUT && 4 * own > total)
    }

    pub fn place_of_move(&self, number: u128) -> Option<Place> {
        self.moves()
            .get(usize::try_from(number.checked_sub(1)?).ok()?)?
            .1
    }

    pub fn argument<'a>(&self, call: &'a Call, role: Role) -> Option<&'a Value> {
        call.arguments.get(
            self.roles
                .get(&call.function)?
                .iter()
                .position(|&found| found == Some(role))?,
        )
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Print {
    pub moves_before: usize,
    pub text: String,
    pub place: Option<Place>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Recording {
    pub steps: Vec<Step>,
    pub prints: Vec<Print>,
    pub prints_dropped: bool,
    /// The moves were read from the prints, so listing both would show each twice.
    pub moves_are_printed: bool,
    pub trace: Option<Trace>,
    /// The trace holds only the run's beginning.
    pub is_cut: bool,
}
