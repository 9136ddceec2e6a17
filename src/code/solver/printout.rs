//! What a run printed, and a request for a run of which only that counts.

use super::test_run::TestRun;
use crate::puzzle::Puzzle;
use serde::{Deserialize, Serialize};

/// What a run printed on standard output.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Printout {
    pub text: String,
    /// For each of its lines, the line of the source that began it. 0 stands for none.
    pub origins: Vec<u64>,
    /// Whether its calls were followed. If not, the origins may all be 0.
    pub is_followed: bool,
    /// False if an error or a limit ended the run.
    pub is_complete: bool,
    /// Whether the moves that were judged were read from it.
    pub holds_the_moves: bool,
    /// Whether the disks were seen to move between the very lists that the code was passed.
    pub moves_in_place: bool,
    pub library_use: LibraryUse,
    /// Whether an outermost call handed back a list or a text.
    pub has_returned_a_value: bool,
}

/// How often a solver calls the teacher's provided code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LibraryUse {
    #[default]
    Never,
    Sometimes,
    ForEachMove,
}

impl Printout {
    /// The first line of the source that printed anything. A teacher's call has no line.
    pub fn first_origin(&self) -> Option<u64> {
        let mut lines = self.text.lines().zip(&self.origins);
        lines.find_map(|(text, &origin)| (origin > 0 && !text.trim().is_empty()).then_some(origin))
    }

    pub fn write(&mut self, text: &str, source_line: u64) {
        for piece in text.split_inclusive('\n') {
            if self.text.is_empty() || self.text.ends_with('\n') {
                self.origins.push(source_line);
            }
            self.text += piece;
        }
    }
}

/// A run of which only the output counts.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OutputRequest {
    pub puzzle: Puzzle,
    /// None to run the solver as it always is for that puzzle.
    pub own_run: Option<TestRun>,
    /// What it may print, and the work that it may do.
    pub bytes: u64,
    pub steps: u64,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_of_output_comes_from_the_print_that_began_it() {
        let mut printout = Printout::default();
        printout.write("a", 3);
        printout.write("b\nc\n", 4);
        printout.write("d", 5);
        assert_eq!(printout.origins, [3, 4, 5]);
    }
}
