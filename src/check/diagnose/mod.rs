//! From traces of runs to the cause of a failure. A wrong diagnosis is worse than none, so every part may answer None.
//!
//! Start with `explain`, which asks the other files in turn. Each answers with a `Diagnosis`, from `finding`.
//!
//! A recursion is checked as a proof by induction is. A call's arguments are a *promise* to move a tower (`arguments`,
//! `interpretation`), which its steps must keep if the calls among them keep theirs (`subproblem`). `faulty_call` finds
//! the smallest call that does not, and `flaw` says how it fails. Loops make no promises, so `task_stack` and `parity`
//! only know their usual mistakes.

mod arguments;
mod assignments;
mod detour;
mod explain;
mod faulty_call;
mod finding;
mod flaw;
mod flaw_finding;
mod flaw_line;
mod interpretation;
mod loop_pass;
mod nesting;
mod parity;
mod quoted_names;
mod runaway;
mod simple_mistakes;
mod spare_peg;
mod subproblem;
mod task_stack;

pub use detour::start_of_detour;
pub use explain::{Explanation, explain};
pub use finding::{
    Diagnosis, Finding, ParityCause, PromiseViolation, Promised, ShownStep, SpareFault,
};
pub use nesting::{Nesting, is_recursive};
pub use subproblem::ExpectedStep;
