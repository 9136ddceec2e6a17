//! One run of one case, with all that is needed to give it a verdict.

use crate::code::program::execution::Execution;
use crate::code::program::homework::Homework;
use crate::code::program::launcher::Launcher;
use crate::code::program::output::JudgedOutput;
use crate::puzzle::Puzzle;

pub struct Case<'a> {
    pub launcher: &'a Launcher,
    pub homework: &'a Homework,
    pub puzzle: &'a Puzzle,
    pub execution: &'a Execution,
    pub output: &'a JudgedOutput,
}
