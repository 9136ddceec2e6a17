//! Learn recursion with the Tower of Hanoi. The command line is the product's only interface.

mod actions;
mod arguments;
mod check;
mod cli;
mod course;
mod diagnose;
mod files;
mod game;
mod grade;
mod judge;
mod language;
mod list;
mod notation;
mod process;
mod program;
mod puzzle;
mod repair;
mod repl;
mod solve;
mod subject;
mod syntax;
mod term;
#[cfg(test)]
mod testing;
mod trace;
mod view;
mod words;

pub use cli::main;
