//! Reads a call's arguments as a promise: "move this many disks from here to there".

use crate::code::solver::Function;
use crate::code::trace::{Call, Role, Trace, TraceValue};
use crate::puzzle::{Move, Peg};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// Later arguments are not tried as the size or a peg.
const MOST_ARGUMENTS: usize = 8;
/// A list of this length is taken for several arguments.
const LENGTHS_SPREAD: RangeInclusive<usize> = 2..=4;
/// The size argument may be the number of disks, one less or one more.
const OFFSETS: [i64; 3] = [0, 1, -1];

/// The arguments with lists and maps spread out.
pub fn flat_arguments(call: &Call) -> Vec<&TraceValue> {
    let mut flat = Vec::new();
    for argument in &call.arguments {
        match argument {
            // A list that gathers moves holds lists, and would shift the other arguments as it grows.
            TraceValue::List(items)
                if LENGTHS_SPREAD.contains(&items.len())
                    && !matches!(items[0], TraceValue::List(_) | TraceValue::Map(_)) =>
            {
                flat.extend(items)
            }
            TraceValue::Map(fields) => flat.extend(fields.iter().map(|(_, field)| field)),
            _ => flat.push(argument),
        }
    }
    flat
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Promise {
    pub disks: i64,
    /// None if one of the pegs does not exist.
    pub journey: Option<Move>,
    /// False if the call has a parameter for the spare peg and was given another peg for it.
    pub has_spare: bool,
}

/// Where the parts of the promise stand among a function's `flat_arguments`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ArgumentLayout {
    size: usize,
    /// What to add to the argument to get the number of disks. For a depth, the value that it starts at.
    pub offset: i64,
    /// The argument is the depth of the call, which grows as the tower shrinks.
    is_depth: bool,
    pub from: usize,
    pub to: usize,
    via: Option<usize>,
    /// The number of peg A, where pegs are numbers.
    first_peg: i64,
}

/// By the name of the function.
pub type ArgumentLayouts = BTreeMap<String, ArgumentLayout>;

impl ArgumentLayout {
    /// The parameters that hold the pegs of a call on this journey. None if its arguments are not simply its parameters.
    pub fn peg_parameters(
        &self,
        function: &Function,
        call: &Call,
        Move { from, to }: Move,
    ) -> Vec<(Peg, String)> {
        let hidden = function.parameters.len().checked_sub(call.arguments.len());
        // A method's object comes first, and is not among the arguments.
        let (Some(hidden @ 0..=1), true) =
            (hidden, flat_arguments(call).len() == call.arguments.len())
        else {
            return Vec::new();
        };
        if hidden == 1 && function.parameters[0] != "self" {
            return Vec::new();
        }
        let has_spare = self
            .promise(call, 0)
            .is_some_and(|promise| promise.has_spare)
            && from != to;
        let spare = self
            .via
            .filter(|_| has_spare)
            .map(|at| (at, from.third(to)));
        let mut places =
            Vec::from_iter([(self.from, from), (self.to, to)].into_iter().chain(spare));
        places.sort_by_key(|&(at, _)| at);
        let named =
            |(at, peg): (usize, Peg)| Some((peg, function.parameters.get(hidden + at)?.clone()));
        places.into_iter().filter_map(named).collect()
    }

    pub fn by_names(trace: &Trace, function: &str) -> Option<Self> {
        let roles = trace.roles.get(function)?;
        let index = |role: Role| roles.iter().position(|&found| found == Some(role));
        Some(Self {
            size: index(Role::Size)?,
            offset: 0,
            is_depth: false,
            from: index(Role::From)?,
            to: index(Role::To)?,
            via: index(Role::Via),
            first_peg: 1,
        })
    }

    pub fn agrees_with(self, other: Self) -> bool {
        (self.size, self.from, self.to) == (other.size, other.from, other.to)
    }

    /// Every layout that makes sense of a function's outermost call.
    pub fn candidates(call: &Call) -> Vec<Self> {
        let mut arguments = flat_arguments(call);
        arguments.truncate(MOST_ARGUMENTS);
        let mut found = Vec::new();
        for size in (0..arguments.len()).filter(|&index| is_number(arguments[index])) {
            for first_peg in [1, 0] {
                let pegs = possible_pegs(&arguments, size, first_peg);
                found.extend(Self::with_pegs_among(&pegs, size, first_peg));
            }
        }
        found
    }

    fn with_pegs_among(pegs: &[usize], size: usize, first_peg: i64) -> Vec<Self> {
        let mut found = Vec::new();
        for &from in pegs {
            for &to in pegs.iter().filter(|&&to| to != from) {
                let mut others = pegs.iter().copied().filter(|&peg| peg != from && peg != to);
                let via = if pegs.len() == 3 { others.next() } else { None };
                found.extend(OFFSETS.map(|offset| Self {
                    size,
                    offset,
                    is_depth: false,
                    from,
                    to,
                    via,
                    first_peg,
                }));
            }
        }
        found
    }

    /// The same layout with the size read as a depth, if it starts as one in this outermost call.
    pub fn as_depth(mut self, outermost: &Call) -> Option<Self> {
        let start = *flat_arguments(outermost).get(self.size)?;
        self.is_depth = true;
        (self.offset >= 0 && *start == TraceValue::Number(self.offset)).then_some(self)
    }

    pub fn peg_at(self, call: &Call, index: usize) -> Option<Peg> {
        peg(flat_arguments(call).get(index)?, self.first_peg)
    }

    /// `tower` is the number of disks in the whole puzzle.
    pub fn promise(self, call: &Call, tower: u8) -> Option<Promise> {
        let arguments = flat_arguments(call);
        let size = match **arguments.get(self.size)? {
            TraceValue::Number(depth) if self.is_depth => i64::from(tower).saturating_sub(depth),
            TraceValue::Number(size) => size,
            _ => return None,
        };
        let peg = |index: usize| peg(arguments.get(index)?, self.first_peg);
        let ends = peg(self.from).zip(peg(self.to));
        let is_spare = |spare: Peg| ends.is_some_and(|(from, to)| spare != from && spare != to);
        Some(Promise {
            disks: size.saturating_add(self.offset),
            journey: ends.map(|(from, to)| Move { from, to }),
            has_spare: self.via.is_none_or(|via| peg(via).is_some_and(is_spare)),
        })
    }
}

fn is_number(value: &TraceValue) -> bool {
    matches!(value, TraceValue::Number(_))
}

/// The indices of the arguments that may be pegs. Numbers are none where two pegs are given by name.
fn possible_pegs(arguments: &[&TraceValue], size: usize, first_peg: i64) -> Vec<usize> {
    let is_peg = |&index: &usize| index != size && peg(arguments[index], first_peg).is_some();
    let all: Vec<usize> = (0..arguments.len()).filter(is_peg).collect();
    let mut named = all.clone();
    named.retain(|&index| !is_number(arguments[index]));
    match (named.len(), first_peg) {
        (0 | 1, _) => all,
        (_, 1) => named,
        // Names do not depend on `first_peg`, so they are offered only once.
        _ => Vec::new(),
    }
}

fn peg(value: &TraceValue, first_peg: i64) -> Option<Peg> {
    let peg = match value {
        TraceValue::Number(number) => {
            TraceValue::Number(number.saturating_add(1 - first_peg)).as_peg()
        }
        other => other.as_peg(),
    };
    peg.filter(|peg| peg.index() < 3)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn call(arguments: [i64; 3]) -> Call {
        Call {
            arguments: arguments.map(TraceValue::Number).to_vec(),
            ..Call::default()
        }
    }

    #[test]
    fn a_depth_stands_for_the_disks_that_are_left() {
        let (outermost, inner) = (call([2, 3, 1]), call([2, 1, 3]));
        let candidates = ArgumentLayout::candidates(&outermost);
        let depth = candidates
            .iter()
            .find_map(|layout| layout.as_depth(&outermost))
            .unwrap();
        assert_eq!(depth.promise(&outermost, 5).unwrap().disks, 5);
        assert_eq!(depth.promise(&inner, 5).unwrap().disks, 3);
    }
}
