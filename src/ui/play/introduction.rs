//! The first words about each language, and the layout of a list of commands.

use crate::ui::view::{Tone, paint};

pub const RHAI: &str = r#"Each move it makes is one undo. Functions are remembered, variables are not.

The language:
  let n = 3;                  // a variable
  if n == 0 { return; }       // no ( ) around the test, always { }
  for i in 1..=n { print(`disk ${i}`); }
  while !is_solved() { ... }
  let pair = ["A", "C"];      // pair[0], pair.push("B"), pair.len()
  fn twice(x) { 2 * x }       // sees only its parameters

The puzzle (pegs are "A", "B", "C"):
  move_disk(from, to)   spare(a, b)   pegs()
  disks()   source()   target()   is_solved()   move_count()
  top(peg)   height(peg)   peg_of(disk)   goal_of(disk)   can_move(from, to)

run and check call your fn solve(n, from, to, via)."#;

pub const PYTHON: &str = r#"In the course, your Python can import these from hanoi_course (pegs are "A", "B", "C"):
  move_disk(source, target)   can_move(source, target)   spare_peg(a, b)
  disks()   peg_of(disk)   is_solved()   move_count()"#;

/// A row in a list of commands. What to type is padded to `width`.
pub fn command_row(typed: &str, width: usize, summary: &str) -> String {
    let typed = paint(Tone::Command, format!("{typed:<width$}"));
    format!("  {typed} {summary}\n")
}
