//! The words for what the layers below find. They report facts as values, and each value's `Display` is here.
//!
//! To change a message, search this folder for its words. The cause of a mistake is worded in `view::diagnosis`.

mod hints;
mod lists;
mod moves;
mod no_verdict;
mod outputs;
mod programs;
mod reasons;
mod remarks;
mod scripts;
