//! Runs scripts in the test's own process, so none of them may hang or crash.

use super::entry::EntryOptions;
use super::parsed::Parsed;
use super::script::CompiledScript;
use super::{engine, jobs};
use crate::code::solver::{Observation, Run, RunMode, TraceMode};
use crate::puzzle::{Goal, Peg, Puzzle, RuleSet, Rules};

pub const SOLVER: &str = "fn solve(n, from, to, via) {
    if n == 0 { return; }
    solve(n - 1, from, via, to);
    move_disk(from, to);
    solve(n - 1, via, to, from);
}
";

/// From A to C.
pub fn tower(disks: u8) -> Puzzle {
    let goal = Goal::Peg(Peg::at(2).unwrap());
    Puzzle::tower(Rules::new(3, RuleSet::Classic), disks, Peg::A, goal)
}

pub fn value(code: &str) -> rhai::Dynamic {
    rhai::Engine::new().eval(code).unwrap()
}

pub fn parse(text: &str) -> Parsed {
    Parsed::new(&engine::parser(), text).unwrap()
}

pub fn compile(text: &str) -> CompiledScript {
    CompiledScript::new(text, &EntryOptions::default()).unwrap()
}

pub fn run(text: &str, disks: u8) -> Run {
    jobs::run(&compile(text), tower(disks), RunMode::Recorded).unwrap()
}

pub fn observe(text: &str, disks: u8) -> Observation {
    jobs::observe(&compile(text), tower(disks), TraceMode::Explaining).unwrap()
}
