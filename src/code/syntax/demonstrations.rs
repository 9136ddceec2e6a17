//! The statements at a script's top level that a teacher's call takes the place of: its questions and its own trials.
//! All others are run first, since they may set up what the functions need.

use super::headings::Heading;
use super::outline::Outline;
use crate::code::solver::Blocks;
use std::collections::HashSet;
use std::ops::Range;

/// A statement that starts with one of these continues the one before it.
const CONTINUATIONS: [&str; 5] = ["else", "elif", "except", "catch", "finally"];
/// A statement that starts with one of these only names things.
const DECLARATIONS: [&str; 6] = ["import", "from", "export", "exports", "module", "@"];
const DECLARERS: [&str; 3] = ["const", "let", "var"];
/// A call of one of these reads input.
const QUESTIONS: [&str; 7] = [
    "input",
    "raw_input",
    "prompt",
    "question",
    "questionInt",
    "readline",
    "readFileSync",
];
const INPUT_SOURCES: [&str; 2] = ["stdin", "argv"];
/// These belong to a program's own run, and to no setting up.
const OWN_RUN: [&str; 6] = [
    "__name__",
    "main",
    "exit",
    "quit",
    "setTimeout",
    "setInterval",
];
/// A function with this many parameters may well move a tower, so a call of it is a trial.
const PARAMETERS_OF_A_SOLVER: usize = 3;

type Names<'a> = HashSet<&'a str>;

/// A statement at the top level, with its `else` or `catch`.
struct TopLevel<'a> {
    pieces: Range<usize>,
    is_definition: bool,
    /// The functions, classes or variables that it defines or assigns.
    names: Names<'a>,
    /// The other names in it, but for its local ones.
    uses: Names<'a>,
    may_be_a_solver: bool,
    reads_input: bool,
}

impl<'a> Outline<'a> {
    /// The pieces of each statement that is not run. `called` are the words of the teacher's call.
    pub fn demonstrations(&self, called: &[&'a str]) -> Vec<Range<usize>> {
        let statements = self.top_level();
        let definitions = || statements.iter().filter(|one| one.is_definition);
        let needed = closure(called.iter().copied().collect(), |known| {
            let defining = statements
                .iter()
                .filter(|one| !one.names.is_disjoint(known));
            defining.flat_map(|one| one.uses.clone()).collect()
        });
        let with_callers = |names: Names<'a>| {
            closure(names, |known| {
                let callers = definitions().filter(|one| !one.uses.is_disjoint(known));
                callers.flat_map(|one| one.names.clone()).collect()
            })
        };
        let names_of = |is_wanted: &dyn Fn(&TopLevel) -> bool| -> Names<'a> {
            let wanted = definitions().filter(|one| is_wanted(one));
            wanted.flat_map(|one| one.names.clone()).collect()
        };
        let mut solvers = names_of(&|one| {
            let is_called = called.iter().any(|word| one.names.contains(word));
            is_called || (one.may_be_a_solver && !one.names.is_disjoint(&needed))
        });
        // As in `solve = cache(slow)`.
        let is_an_alias = |one: &&TopLevel| {
            let is_a_function = one.uses.contains("lambda") || !one.uses.is_disjoint(&solvers);
            is_a_function && called.iter().any(|word| one.names.contains(word))
        };
        let aliases = Vec::from_iter(
            statements
                .iter()
                .filter(is_an_alias)
                .flat_map(|one| one.names.clone()),
        );
        solvers.extend(aliases.into_iter().chain(OWN_RUN));
        let solvers = with_callers(solvers);
        // The functions that ask, and then also the variables that are never set.
        let mut unavailable = with_callers(names_of(&|one| one.reads_input));
        let mut left_out = Vec::new();
        for statement in statements.iter().filter(|one| !one.is_definition) {
            let cannot_run = statement.reads_input || !statement.uses.is_disjoint(&unavailable);
            let is_a_trial =
                !statement.uses.is_disjoint(&solvers) && statement.names.is_disjoint(&needed);
            if cannot_run || is_a_trial {
                unavailable.extend(&statement.names);
                left_out.push(statement.pieces.clone());
            }
        }
        left_out
    }

    /// The variables that those statements may set.
    pub fn set_by_demonstrations(&self, called: &[&'a str]) -> Vec<&'a str> {
        let pieces = self.demonstrations(called).into_iter().flatten();
        pieces
            .filter(|&at| self.is_identifier(at) && ["=", ","].contains(&self.word(at + 1)))
            .map(|at| self.word(at))
            .collect()
    }

    /// Whether it has a function or a class by one of these names.
    pub fn defines_any(&self, names: &[&str]) -> bool {
        (0..self.blocks.len()).any(|block| {
            let function = self.heading(block).map(|heading| heading.name);
            function
                .or(self.class_of(block))
                .is_some_and(|name| names.contains(&name))
        })
    }

    fn top_level(&self) -> Vec<TopLevel<'a>> {
        let mut groups: Vec<Range<usize>> = Vec::new();
        for statement in self.members(0) {
            let first = self.word(statement.pieces.start);
            match groups.last_mut() {
                Some(last)
                    if CONTINUATIONS.contains(&first)
                        || (first == "while" && self.word(last.start) == "do") =>
                {
                    last.end = statement.pieces.end
                }
                _ => groups.push(statement.pieces.clone()),
            }
        }
        groups
            .into_iter()
            .map(|pieces| self.describe(pieces))
            .collect()
    }

    fn describe(&self, pieces: Range<usize>) -> TopLevel<'a> {
        let head_in = |block: &usize| {
            let head = self.blocks[*block].head;
            head.is_some_and(|(start, _)| pieces.contains(&start))
        };
        let blocks: Vec<usize> = (0..self.blocks.len()).filter(head_in).collect();
        let headings: Vec<_> = blocks
            .iter()
            .filter_map(|&block| self.heading(block))
            .collect();
        let is_a_guard = self.word(pieces.start) == "if";
        let defines = blocks.first().is_some_and(|&block| {
            !is_a_guard && (self.heading(block).is_some() || self.class_of(block).is_some())
        });
        let identifiers = |pieces: Range<usize>| -> Names<'a> {
            let names = pieces.filter(|&at| self.is_identifier(at));
            names.map(|at| self.word(at)).collect()
        };
        let names = if defines {
            let classes = blocks.iter().filter_map(|&block| self.class_of(block));
            classes
                .chain(headings.iter().map(|heading| heading.name))
                .collect()
        } else {
            let mut targets = identifiers(self.target(&pieces));
            targets.retain(|word| !DECLARERS.contains(word));
            targets
        };
        let mut uses = identifiers(pieces.clone());
        for piece in &self.pieces[pieces.clone()] {
            // As in f"{solve(3)} moves".
            uses.extend(piece.gaps().iter().map(|inner| inner.text));
        }
        let locals = self.locals(&pieces, &headings);
        uses.retain(|word| !locals.contains(word));
        let reads_input = |at: usize| {
            let [word, next] = self.words_from(at);
            INPUT_SOURCES.contains(&word) || (QUESTIONS.contains(&word) && next == "(")
        };
        TopLevel {
            is_definition: defines || DECLARATIONS.contains(&self.word(pieces.start)),
            names,
            uses,
            may_be_a_solver: headings
                .iter()
                .any(|heading| heading.parameters.len() >= PARAMETERS_OF_A_SOLVER),
            reads_input: pieces.clone().any(reads_input),
            pieces,
        }
    }

    /// The parameters and the own variables of its functions, and the variables of its loops.
    fn locals(&self, pieces: &Range<usize>, headings: &[Heading<'a>]) -> Names<'a> {
        let names_from = |start: usize| {
            let list = (start..pieces.end).take_while(move |&at| {
                let is_a_name = self.is_identifier(at) && !["in", "of"].contains(&self.word(at));
                (is_a_name || self.word(at) == ",") && (at == start || !self.starts_a_line(at))
            });
            list.map(|at| self.word(at))
        };
        let after = |keyword: &'static str| {
            pieces
                .clone()
                .filter(move |&at| self.word(at) == keyword)
                .flat_map(|at| names_from(at + 1))
        };
        let mut locals: Names = after("for").collect();
        for heading in headings {
            locals.extend(&heading.parameters);
            let body = self
                .statements
                .iter()
                .filter(|statement| heading.pieces.contains(&statement.pieces.start));
            for statement in body {
                let (start, target) = (statement.pieces.start, self.target(&statement.pieces));
                // In Python an assignment makes a variable, and elsewhere a keyword does.
                let declares = self.source.dialect.blocks == Blocks::Indented
                    || DECLARERS.contains(&self.word(start));
                if declares && names_from(start).count() == target.len() {
                    locals.extend(names_from(start));
                }
            }
        }
        let globals: Names = after("global").collect();
        &locals - &globals
    }

    /// What stands in front of an assignment's `=`. Empty for any other statement.
    fn target(&self, pieces: &Range<usize>) -> Range<usize> {
        let has_a_block =
            ["if", "for", "while", "try", "with", "do"].contains(&self.word(pieces.start));
        match pieces
            .clone()
            .find(|&at| ["=", "("].contains(&self.word(at)))
        {
            Some(sign) if self.word(sign) == "=" && !has_a_block => pieces.start..sign,
            _ => 0..0,
        }
    }
}

/// Adds what follows from the names so far, until nothing is new.
fn closure<'a>(mut names: Names<'a>, following: impl Fn(&Names<'a>) -> Names<'a>) -> Names<'a> {
    loop {
        let before = names.len();
        names.extend(following(&names));
        if names.len() == before {
            return names;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::syntax::testing::source;

    /// The first line of each statement that a call of `solve` leaves out.
    fn left_out(language: &str, text: &str) -> Vec<String> {
        let source = source(language, text);
        let outline = Outline::of(&source);
        let first_line = |pieces| outline.text(&pieces).lines().next().unwrap().to_owned();
        let statements = outline.demonstrations(&["solve"]);
        statements.into_iter().map(first_line).collect()
    }

    #[test]
    fn questions_and_trials_are_left_out_and_setting_up_stays() {
        let text = "\
from sys import stdin, argv
moves = []
def power(k):
    return 2 * power(k - 1) if k else 1
TABLE = {}
for k in range(9):
    TABLE[k] = power(k)
def step(n, a, b):
    moves.append((TABLE[n], a, b))
def solve(n):
    step(n, 1, 3)
def ask():
    return int(input())
n = ask()
pegs = [n]
print(pegs)
step(3, 1, 2)
print(f'{solve(2)} moves')
try:
    pass
except Exception:
    solve(2)
if __name__ == '__main__':
    moves.append(0)
";
        assert_eq!(
            left_out("python", text),
            [
                "n = ask()",
                "pegs = [n]",
                "print(pegs)",
                "step(3, 1, 2)",
                "print(f'{solve(2)} moves')",
                "try:",
                "if __name__ == '__main__':"
            ]
        );
    }

    #[test]
    fn an_assignment_that_the_call_needs_stays() {
        let text = "def slow(n, a, b):\n    pass\nsolve = cache(slow)\nresult = solve(3)\n";
        assert_eq!(left_out("python", text), ["result = solve(3)"]);
    }

    #[test]
    fn a_local_name_is_not_taken_for_the_global_one() {
        let text = "\
n = int(input())
ARROW = {n: '->' for n in range(9)}
count = 0
def solve(k):
    global count
    count = count + 1
    total, rest = count, ARROW[k]
total = solve(3)
";
        assert_eq!(
            left_out("python", text),
            ["n = int(input())", "total = solve(3)"]
        );
    }

    #[test]
    fn javascript_keeps_its_exports_and_arrow_functions() {
        let text = "\
const readline = require('readline');
const rl = readline.createInterface({ input: process.stdin });
let count = 0
const parse = (input) => Number(input);
const solve = (n) => { count += parse(n); };
rl.question('n? ', (n) => { solve(n); });
console.log(solve(3))
module.exports = { solve };
";
        assert_eq!(
            left_out("javascript", text),
            [
                "const rl = readline.createInterface({ input: process.stdin });",
                "rl.question('n? ', (n) => { solve(n); });",
                "console.log(solve(3))"
            ]
        );
    }
}
