//! Learn recursion with the Tower of Hanoi. The command line is the product's only interface.

mod check;
mod diagnose;
mod files;
mod game;
mod judge;
mod notation;
mod process;
mod puzzle;
mod solve;
mod trace;
mod words;
