//! Tries small edits of a learner's own source until one passes every case. The line is then known, not guessed.
//!
//! Start with `search`, which tries the changes in the order that `candidates` gives them by the
//! `leads`. They are made, from the text
//! alone, by `expressions`, `values`, `texts`, `declarations`, `guards`, `statements` and `repeats`. `fidelity` says whether one that passes
//! is a true repair. `language_slips` has the mends that need no search.
//!
//! The search is bounded by a count of work, so the same file always gets the same answer. It also means that the order
//! in which changes are made decides which repair is found.

mod additions;
mod candidates;
mod change;
mod declarations;
mod exchanges;
mod expressions;
mod fidelity;
mod guards;
mod language_slip;
mod language_slips;
mod leads;
mod missing_steps;
mod renesting;
mod repeats;
mod scope;
mod search;
mod statements;
mod texts;
mod values;
mod visibility;

pub use change::{ChangeKind, Repair, SourceChange};
pub use language_slip::LanguageSlip;
pub use language_slips::{Complaint, mends as language_mends, own_mend};
pub use leads::Leads;
pub use search::Search;
pub use statements::removal_of_a_call;
