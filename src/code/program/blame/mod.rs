//! Whose fault a failed run is. It is the student's only if it cannot be the tool's guess, or the clock.
//!
//! `fault` says what went wrong, and `TrialEvidence::doubt` is the rule. Where it finds a doubt there is no verdict, and
//! `no_verdict` puts the reason into words.

mod evidence;
mod excuse;
mod fault;
mod sandbox;
#[cfg(test)]
mod tests;

pub use excuse::{Excuse, TrialEvidence};
pub use fault::{RunFault, fault_of_trial, has_made_its_attempt};
pub use sandbox::refusal_by_the_sandbox;

use super::launcher::Launcher;
use super::trial::Sizing;

/// Whether the trials already show a fault that is surely the student's.
pub fn is_proven_wrong(launcher: &Launcher, sizing: &Sizing) -> bool {
    let failed = sizing
        .test
        .runs()
        .find_map(|run| Some((run.disks?, fault_of_trial(launcher, run)?)));
    failed.is_some_and(|(disks, fault)| {
        TrialEvidence::of(launcher, sizing, disks)
            .excuse(fault)
            .is_none()
    })
}
