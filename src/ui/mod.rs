//! All that a person sees: the command line, the prompt, the terminal, and reports as text, pages and JSON.
//!
//! Start with `cli`, which reads the arguments and picks a command. `view` turns data into words and pictures.

mod actions;
pub mod cli;
mod repl;
mod term;
mod view;
