//! A solver's functions, and how it is called.

use super::remark::RunRemark;
use crate::code::trace::Role;
use crate::puzzle::judge::Place;
use serde::{Deserialize, Serialize};

/// What is known of a solver before any case is judged.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Profile {
    pub functions: Vec<Function>,
    pub pegs: PegChoice,
    /// It has a `solve(n, to)`, which promises to find the disks wherever they lie.
    pub takes_any_start: bool,
    pub remarks: Vec<RunRemark>,
    /// The size that is written into a program.
    pub fixed_size: Option<u64>,
    /// What each edited copy costs before it can be run, in the units of a `Screening`.
    pub cost_of_a_build: u64,
}

/// How a solver comes by its start and its goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum PegChoice {
    /// They are its arguments, so it can be sent between any two.
    #[default]
    Told,
    /// It may ask for them, or take the usual ones for granted.
    Asked,
    /// It picks them itself, the same at every size.
    Own,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Function {
    pub name: String,
    pub parameters: Vec<String>,
    pub place: Place,
    pub last_line: u64,
    pub source: String,
}

impl Function {
    pub fn signature(&self) -> String {
        format!("{}({})", self.name, self.parameters.join(", "))
    }

    pub fn holds(&self, line: u64) -> bool {
        (self.place.line..=self.last_line).contains(&line)
    }
}

/// The function that the tool calls, and what it passes for each parameter.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    pub function: Function,
    pub roles: Vec<Role>,
}
