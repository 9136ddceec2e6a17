//! Reads a call's arguments as a promise: "move this many disks from here to there".

use crate::code::trace::{Call, Role, Trace, Value};
use crate::puzzle::{Move, Peg};
use std::collections::BTreeMap;

const MOST_SLOTS: usize = 8;

/// The arguments with arrays and maps spread out. A position among these is a slot.
pub fn flat_arguments(call: &Call) -> Vec<&Value> {
    fn spread(value: &Value) -> Vec<&Value> {
        match value {
            // A list that gathers moves holds lists, and would shift the slots as it grows.
            Value::List(items)
                if (2..=4).contains(&items.len())
                    && !matches!(items[0], Value::List(_) | Value::Map(_)) =>
            {
                items.iter().collect()
            }
            Value::Map(fields) => fields.iter().map(|(_, field)| field).collect(),
            _ => vec![value],
        }
    }
    call.arguments.iter().flat_map(spread).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Promise {
    pub disks: i64,
    /// None if one of the pegs does not exist.
    pub journey: Option<Move>,
    /// False if the call has a parameter for the spare peg and was given another peg for it.
    pub has_spare: bool,
}

/// Which slots of a function hold the promise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ArgumentLayout {
    size: usize,
    /// What to add to the argument to get the number of disks. Where it counts up, the value that it starts at.
    pub offset: i64,
    /// The argument is the depth of the call, which grows as the tower shrinks.
    counts_up: bool,
    pub from: usize,
    pub to: usize,
    via: Option<usize>,
    /// The number of peg A, where pegs are numbers.
    first_peg: i64,
}

pub type ArgumentLayouts = BTreeMap<String, ArgumentLayout>;

impl ArgumentLayout {
    pub fn of_roles(roles: &[Option<Role>]) -> Option<Self> {
        let slot = |role: Role| roles.iter().position(|&found| found == Some(role));
        Some(Self {
            size: slot(Role::Size)?,
            offset: 0,
            counts_up: false,
            from: slot(Role::From)?,
            to: slot(Role::To)?,
            via: slot(Role::Via),
            first_peg: 1,
        })
    }

    pub fn by_names(trace: &Trace, function: &str) -> Option<Self> {
        Self::of_roles(trace.roles.get(function)?)
    }

    pub fn agrees_with(self, other: Self) -> bool {
        (self.size, self.from, self.to) == (other.size, other.from, other.to)
    }

    /// Every choice of slots that makes sense of a function's outermost call.
    pub fn candidates(call: &Call) -> Vec<Self> {
        let leaves = flat_arguments(call);
        let positions = 0..leaves.len().min(MOST_SLOTS);
        let mut found = Vec::new();
        for size in positions
            .clone()
            .filter(|&slot| matches!(leaves[slot], Value::Number(_)))
        {
            for first_peg in [1, 0] {
                let all: Vec<usize> = positions
                    .clone()
                    .filter(|&slot| slot != size && peg(leaves[slot], first_peg).is_some())
                    .collect();
                let named: Vec<usize> = all
                    .iter()
                    .copied()
                    .filter(|&slot| !matches!(leaves[slot], Value::Number(_)))
                    .collect();
                let pegs = if named.len() < 2 {
                    all
                } else if first_peg == 1 {
                    named
                } else {
                    continue;
                };
                for (&from, &to) in pegs
                    .iter()
                    .flat_map(|from| pegs.iter().map(move |to| (from, to)))
                    .filter(|(from, to)| from != to)
                {
                    let via = pegs
                        .iter()
                        .copied()
                        .find(|&slot| slot != from && slot != to)
                        .filter(|_| pegs.len() == 3);
                    found.extend([0, 1, -1].map(|offset| Self {
                        size,
                        offset,
                        counts_up: false,
                        from,
                        to,
                        via,
                        first_peg,
                    }));
                }
            }
        }
        found
    }

    /// The same slots with the size read as a depth, if it starts as one in this outermost call.
    pub fn counting_up(self, outermost: &Call) -> Option<Self> {
        let starts_at_its_offset = self.offset >= 0
            && *flat_arguments(outermost).get(self.size)? == &Value::Number(self.offset);
        starts_at_its_offset.then_some(Self {
            counts_up: true,
            ..self
        })
    }

    pub fn peg_at(self, call: &Call, slot: usize) -> Option<Peg> {
        peg(flat_arguments(call).get(slot)?, self.first_peg)
    }

    /// `tower` is the number of disks in the whole puzzle.
    pub fn promise(self, call: &Call, tower: u8) -> Option<Promise> {
        let leaves = flat_arguments(call);
        let Value::Number(size) = leaves.get(self.size)? else {
            return None;
        };
        let size = if self.counts_up {
            i64::from(tower).saturating_sub(*size)
        } else {
            *size
        };
        let peg = |slot: usize| peg(leaves.get(slot)?, self.first_peg);
        let journey = peg(self.from)
            .zip(peg(self.to))
            .map(|(from, to)| Move { from, to });
        let is_spare =
            |spare: Peg| journey.is_some_and(|Move { from, to }| spare != from && spare != to);
        Some(Promise {
            disks: size.saturating_add(self.offset),
            journey,
            has_spare: self.via.is_none_or(|slot| peg(slot).is_some_and(is_spare)),
        })
    }
}

fn peg(value: &Value, first_peg: i64) -> Option<Peg> {
    let peg = match value {
        Value::Number(number) => Value::Number(number.saturating_add(1 - first_peg)).as_peg(),
        other => other.as_peg(),
    };
    peg.filter(|peg| peg.index() < 3)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn call(arguments: [i64; 3]) -> Call {
        Call {
            arguments: arguments.map(Value::Number).to_vec(),
            ..Call::default()
        }
    }

    #[test]
    fn a_depth_stands_for_the_disks_that_are_left() {
        let (outermost, inner) = (call([2, 3, 1]), call([2, 1, 3]));
        let candidates = ArgumentLayout::candidates(&outermost);
        let depth = candidates
            .iter()
            .find_map(|slots| slots.counting_up(&outermost))
            .unwrap();
        assert_eq!(depth.promise(&outermost, 5).unwrap().disks, 5);
        assert_eq!(depth.promise(&inner, 5).unwrap().disks, 3);
    }
}
