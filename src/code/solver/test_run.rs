//! How a teacher says that code is run: with a call, an input and a command line. Nothing is then guessed.

use crate::puzzle::{Peg, Puzzle};
use serde::{Deserialize, Serialize};

pub const SIZE: &str = "{n}";
pub const FROM: &str = "{from}";
pub const TO: &str = "{to}";
pub const VIA: &str = "{via}";
pub const PLACEHOLDERS: [&str; 4] = [SIZE, FROM, TO, VIA];

/// One run in one language. Its texts may hold placeholders.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TestRun {
    /// Code that takes the place of the program's own `main` or top-level calls.
    pub call: Option<String>,
    pub input: String,
    pub arguments: Vec<String>,
}

impl TestRun {
    pub fn mentions(&self, placeholder: &str) -> bool {
        let mut texts = self.call.iter().chain([&self.input]).chain(&self.arguments);
        texts.any(|text| text.contains(placeholder))
    }

    pub fn names_a_peg(&self) -> bool {
        self.mentions(FROM) || self.mentions(TO)
    }

    /// With the size and the pegs of this puzzle. Without `labels`, the pegs are A, B and C.
    pub fn filled(&self, puzzle: &Puzzle, labels: &[String]) -> Self {
        let (from, to) = (puzzle.from.unwrap_or(Peg::A), puzzle.target());
        let spare = puzzle.rules.pegs().find(|&peg| peg != from && peg != to);
        let label = |peg: Peg| labels.get(peg.index()).cloned().unwrap_or(peg.to_string());
        let fill = |text: &String| {
            text.replace(SIZE, &puzzle.disks().to_string())
                .replace(FROM, &label(from))
                .replace(TO, &label(to))
                .replace(VIA, &spare.map(label).unwrap_or_default())
        };
        Self {
            call: self.call.as_ref().map(fill),
            input: fill(&self.input),
            arguments: self.arguments.iter().map(fill).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Goal, RuleSet, Rules};

    #[test]
    fn only_the_four_placeholders_are_filled() {
        let run = TestRun {
            call: Some("f({n}, '{from}', {to}, {via}) {disk} {}".to_owned()),
            input: "{n}\n".to_owned(),
            arguments: vec!["--to={to}".to_owned()],
        };
        let puzzle = Puzzle::tower(
            Rules::new(3, RuleSet::Classic),
            5,
            Peg::B,
            Goal::Peg(Peg::A),
        );
        let filled = run.filled(&puzzle, &["1", "2", "3"].map(str::to_owned));
        assert_eq!(filled.call.unwrap(), "f(5, '2', 1, 3) {disk} {}");
        assert_eq!(filled.input, "5\n");
        assert_eq!(run.filled(&puzzle, &[]).arguments, ["--to=A"]);
    }
}
