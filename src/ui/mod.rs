//! All that a person sees: the command line, the prompt, the terminal, and reports as text, pages and JSON.
//!
//! Start with `cli`, which reads the arguments and picks one of the `commands`, or else the prompt in `repl`.
//! They print through `term`. `view` turns their data into reports and pictures, and `wording` has the messages in those.

pub mod cli;
mod commands;
mod repl;
mod term;
mod view;
mod wording;
