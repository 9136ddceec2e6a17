//! The tool's own call of one of a program's functions.

use crate::code::program::runtime::{Argument, Invocation, Routine};
use crate::code::trace::Role;
use crate::puzzle::{Peg, Puzzle};

#[derive(Clone, PartialEq)]
pub struct FunctionCall {
    pub routine: Routine,
    /// For a method: whether its object is made from the size.
    pub constructor_takes_size: bool,
    pub slots: Vec<Slot>,
    pub style: PegStyle,
    pub puzzle: Puzzle,
    /// The parameters' names, or `--order`, leave no other order.
    pub is_order_settled: bool,
}

/// What is passed for one parameter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slot {
    Size,
    Peg(Role, Peg),
    /// An empty list, for the moves.
    MoveList,
    /// 0, for the number of moves so far.
    Counter,
}

/// What is passed for a peg: "A", its number from 1 or from 0, or a list of its disks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PegStyle {
    Letters,
    FromOne,
    FromZero,
    Lists,
}

impl FunctionCall {
    /// The start and the goal, if the call passes any pegs.
    pub fn told_pegs(&self) -> Option<Puzzle> {
        self.slots
            .iter()
            .any(|slot| matches!(slot, Slot::Peg(..)))
            .then_some(self.puzzle)
    }

    /// As in `hanoi(n, from, via, to)`.
    pub fn in_roles(&self) -> String {
        let role = |slot: &Slot| match *slot {
            Slot::Size => Role::Size.name(),
            Slot::Peg(role, _) => role.name(),
            Slot::MoveList | Slot::Counter => "...",
        };
        let roles: Vec<&str> = self.slots.iter().map(role).collect();
        format!("{}({})", self.routine.name, roles.join(", "))
    }

    /// As in `hanoi(3, "A", "B", "C")`.
    pub fn in_values(&self, disks: u8) -> String {
        let value = |argument: &Argument| match argument {
            Argument::Number(number) => number.to_string(),
            Argument::Text(text) => format!("{text:?}"),
            Argument::List(_) => "[]".to_owned(),
            Argument::PegList {
                peg_list: (_, disks),
            } => format!("{disks:?}"),
        };
        let values: Vec<String> = self.invocation(disks).arguments.iter().map(value).collect();
        format!("{}({})", self.routine.name, values.join(", "))
    }

    pub fn invocation(&self, disks: u8) -> Invocation {
        let size = Argument::Number(disks.into());
        let peg = |role: Role, peg: Peg| match self.style {
            PegStyle::Letters => Argument::Text(peg.to_string()),
            PegStyle::FromOne => Argument::Number(peg.index() as i64 + 1),
            PegStyle::FromZero => Argument::Number(peg.index() as i64),
            PegStyle::Lists if role == Role::From => Argument::PegList {
                peg_list: (peg.to_string(), (1..=disks).rev().collect()),
            },
            PegStyle::Lists => Argument::PegList {
                peg_list: (peg.to_string(), Vec::new()),
            },
        };
        let argument = |slot: &Slot| match *slot {
            Slot::Size => size.clone(),
            Slot::Peg(role, which) => peg(role, which),
            Slot::MoveList => Argument::List([]),
            Slot::Counter => Argument::Number(0),
        };
        let for_constructor = Vec::from_iter(self.constructor_takes_size.then(|| size.clone()));
        Invocation {
            owner: self.routine.owner.clone(),
            construct: self.routine.takes_self.then_some(for_constructor),
            function: self.routine.name.clone(),
            arguments: self.slots.iter().map(argument).collect(),
        }
    }
}
