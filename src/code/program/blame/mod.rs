//! Whose fault a failed run is. It is the student's only if it cannot be the tool's guess, the sandbox or the clock.
//!
//! Start at `CaseRun::blame` in `case`. It asks `fault` what went wrong, and `excuse` whether the tool may have caused
//! that. Where there is an excuse there is no verdict, only a `NoVerdict`.

mod case;
mod evidence;
mod excuse;
mod fault;
mod sandbox;
#[cfg(test)]
mod tests;

pub use case::{Blame, CaseRun};
pub use evidence::is_proven_wrong;
pub use excuse::Excuse;
pub use fault::{RunFault, asks_only_to_go_again, fault_of_trial};
pub use sandbox::refusal_by_the_sandbox;
