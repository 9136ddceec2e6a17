//! Mends for slips in the language itself. Each is sure enough to be kept if it gets the program any further, so that
//! the search can go on to what lies behind it.

mod habits;
mod names;
mod punctuation;

use super::change::{COMMON, ChangeKind, SourceChange};
use super::language_slip::LanguageSlip;
use crate::code::solver::{Blocks, Edit, Token, line_breaks};
use crate::code::syntax::{Outline, closing, items};
use std::ops::Range;

/// The error that a slip raised.
pub struct Complaint<'a> {
    pub line: Option<u64>,
    pub message: &'a str,
    /// The program could not be read, so none of it has run.
    pub is_syntax: bool,
}

impl Complaint<'_> {
    fn line_if_about(&self, topics: &[&str]) -> Option<u64> {
        self.line
            .filter(|_| topics.iter().any(|topic| self.message.contains(topic)))
    }
}

type Replacement = (Range<usize>, String);

/// The likeliest first.
pub fn mends(outline: &Outline, complaint: &Complaint) -> Vec<SourceChange> {
    let mut mends = Mends {
        outline,
        found: Vec::new(),
    };
    mends.straighten_quotes();
    mends.supply_names(complaint);
    if let Some(line) = complaint.line {
        mends.multiply(line);
    }
    if let Some(line) = complaint.line_if_about(&["const"]) {
        mends.free_constants(line);
    }
    if complaint.is_syntax {
        mends.make_static(complaint.message);
        mends.close_blocks();
        mends.end_classes();
        if let Some(line) = complaint.line_if_about(&["conver", "incompatible"]) {
            mends.change_quotes(line);
        }
        let lines = complaint.line.map(|line| mends.suspect_lines(line));
        for line in lines.unwrap_or_default() {
            mends.correct_signs(line);
            mends.brace_a_body(line);
            mends.end_line(line);
            mends.balance_brackets(line);
            mends.reindent(line);
        }
    } else {
        mends.fill_texts();
        mends.take_addresses();
    }
    mends.found
}

struct Mends<'a> {
    outline: &'a Outline<'a>,
    found: Vec<SourceChange>,
}

impl<'a> Mends<'a> {
    /// All the edits of one mend are one slip, which is named by the line of the first.
    fn add(&mut self, slip: LanguageSlip, edits: Vec<Replacement>) {
        if let Some((first, _)) = edits.first() {
            let line = 1 + line_breaks(&self.text()[..first.start]);
            self.add_for(slip, line, edits);
        }
    }

    fn add_for(&mut self, slip: LanguageSlip, line: u64, edits: Vec<Replacement>) {
        self.found.push(SourceChange {
            slip: Some(slip),
            ..SourceChange::new(ChangeKind::Language, line, COMMON, edits)
        });
    }

    fn insert(&mut self, slip: LanguageSlip, at: usize, text: &str) {
        self.add(slip, vec![(at..at, text.to_owned())]);
    }

    fn text(&self) -> &'a str {
        self.outline.source.text()
    }

    fn tokens_in(&self, line: u64) -> Vec<&'a Token> {
        self.outline
            .source
            .tokens()
            .iter()
            .filter(|token| token.line == line)
            .collect()
    }

    fn is_python(&self) -> bool {
        self.outline.source.dialect.blocks == Blocks::Indented
    }

    /// A parser often notices a slip only on the next line of code.
    fn suspect_lines(&self, line: u64) -> Vec<u64> {
        let above = self
            .outline
            .source
            .tokens()
            .iter()
            .rfind(|token| token.line < line);
        std::iter::once(line)
            .chain(above.map(|token| token.line))
            .collect()
    }

    /// As a word processor makes them. Those inside a text are meant.
    fn straighten_quotes(&mut self) {
        let straight = |token: &Token| match token.word(self.text()) {
            "“" | "”" | "„" => Some((token.span.clone(), "\"".to_owned())),
            "‘" | "’" => Some((token.span.clone(), "'".to_owned())),
            _ => None,
        };
        self.add(
            LanguageSlip::CurlyQuotes,
            self.outline
                .source
                .tokens()
                .iter()
                .filter_map(straight)
                .collect(),
        );
    }

    /// Texts with gaps that are never filled, for want of Python's `f` or of backticks.
    fn fill_texts(&mut self) {
        let (outline, is_python) = (self.outline, self.is_python());
        let mut edits = Vec::new();
        for (at, piece) in outline.pieces.iter().enumerate() {
            let is_a_variable = |name: &str| outline.source.count_word(name) > 0;
            if !piece.gaps().iter().any(|gap| is_a_variable(gap.text)) || piece.text.len() < 2 {
                continue;
            }
            let Range { start, end } = piece.span;
            let has_a_prefix = self.text()[..start].ends_with(char::is_alphabetic);
            if is_python
                && !has_a_prefix
                && outline.word(at + 1) != "."
                && !piece.text.starts_with("\"\"\"")
            {
                edits.push((start..start, "f".to_owned()));
            } else if !is_python && piece.text.contains("${") && !piece.text.starts_with('`') {
                edits.extend([start..start + 1, end - 1..end].map(|quote| (quote, "`".to_owned())));
            }
        }
        let slip = if is_python {
            LanguageSlip::TextWithoutF
        } else {
            LanguageSlip::TextWithoutBackticks
        };
        self.add(slip, edits);
    }

    /// `scanf` needs to know where its variable is.
    fn take_addresses(&mut self) {
        let outline = self.outline;
        let calls =
            (0..outline.pieces.len()).filter(|&at| outline.words_from(at) == ["scanf", "("]);
        let calls = calls.filter(|&at| {
            closing(&outline.pieces, at + 1).is_some() && !outline.word(at + 2).contains("%s")
        });
        let arguments = calls.flat_map(|at| items(&outline.pieces, at + 1));
        let variables = arguments
            .filter(|argument| argument.len() == 1 && outline.is_identifier(argument.start));
        let starts = variables.map(|variable| outline.pieces[variable.start].span.start);
        self.add(
            LanguageSlip::NoAddress,
            starts.map(|start| (start..start, "&".to_owned())).collect(),
        );
    }
}

/// The language's own mend for a slip, as a change.
pub fn own_mend(line: u64, edits: &[Edit]) -> Option<SourceChange> {
    let edits = edits
        .iter()
        .map(|edit| (edit.span.clone(), edit.text.clone()));
    let change = SourceChange::new(ChangeKind::Language, line, COMMON, edits);
    (!change.edits.is_empty()).then_some(change)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::testing::source;

    #[test]
    fn the_first_mend_is_the_one_that_a_teacher_would_make() {
        for (language, text, line, message, is_syntax, mended) in [
            (
                "python",
                "n = int(input(“Disks? ”))",
                1,
                "invalid character",
                true,
                "n = int(input(\"Disks? \"))",
            ),
            (
                "python",
                "n = int(input()\nsolve(n)",
                1,
                "never closed",
                true,
                "n = int(input())\nsolve(n)",
            ),
            (
                "python",
                "if n = 0:\n  go(a=1)",
                1,
                "invalid syntax",
                true,
                "if n == 0:\n  go(a=1)",
            ),
            (
                "python",
                "go(3, A, C)",
                1,
                "name 'A' is not defined",
                false,
                "go(3, \"A\", \"C\")",
            ),
            (
                "rhai",
                "if n == 0 return;",
                1,
                "expects '{'",
                true,
                "if n == 0 { return; }",
            ),
            (
                "javascript",
                "const n = 0;\nn++;",
                2,
                "Assignment to constant variable",
                false,
                "let n = 0;\nn++;",
            ),
            (
                "java",
                "void f() {\n  go(\"A\");\n}",
                2,
                "incompatible types",
                true,
                "void f() {\n  go('A');\n}",
            ),
            (
                "cpp",
                "void f() {\n  cin << n;\n}",
                2,
                "no match",
                true,
                "void f() {\n  cin >> n;\n}",
            ),
            (
                "cpp",
                "#include <a>\nclass A {\n}\nint f() {}",
                2,
                "new types",
                true,
                "#include <a>\nclass A {\n};\nint f() {}",
            ),
            (
                "cpp",
                "int f() { go(); }\nvoid go() {}",
                1,
                "'go' was not declared",
                true,
                "void go();\nint f() { go(); }\nvoid go() {}",
            ),
            (
                "python",
                "m = 2(f(n)) + 1",
                1,
                "not callable",
                false,
                "m = 2 * (f(n)) + 1",
            ),
            ("python", "print('a)", 1, "unterminated", true, "print('a')"),
            (
                "python",
                "if n:\n  a()\nelse\n  b()",
                3,
                "expected",
                true,
                "if n:\n  a()\nelse:\n  b()",
            ),
            (
                "python",
                "if n:\n  a()\n   b()",
                3,
                "unexpected indent",
                true,
                "if n:\n  a()\n  b()",
            ),
            (
                "python",
                "def f(a):\n  print('{a}')",
                2,
                "",
                false,
                "def f(a):\n  print(f'{a}')",
            ),
            (
                "python",
                "n = sys.argv[1]",
                1,
                "name 'sys' is not defined",
                false,
                "import sys\nn = sys.argv[1]",
            ),
            (
                "javascript",
                "f = (a) => log(\"${a}\");",
                1,
                "",
                false,
                "f = (a) => log(`${a}`);",
            ),
            (
                "c",
                "int f() {\n  g()\n  h();\n}",
                3,
                "expected ';'",
                true,
                "int f() {\n  g();\n  h();\n}",
            ),
            (
                "c",
                "int f() {\n  if (n) {\n    g();\n  h();\n}",
                5,
                "expected declaration",
                true,
                "int f() {\n  if (n) {\n    g();\n  }\n  h();\n}",
            ),
            (
                "c",
                "int f() { scanf(\"%d\", n); }",
                1,
                "",
                false,
                "int f() { scanf(\"%d\", &n); }",
            ),
            (
                "cpp",
                "#include <iostream>\nvoid f() { cout << 1; }",
                2,
                "'cout' was not declared",
                true,
                "#include <iostream>\nusing namespace std;\nvoid f() { cout << 1; }",
            ),
            (
                "java",
                "class A { void f() { system.gc(); } }",
                1,
                "package system does not exist",
                true,
                "class A { void f() { System.gc(); } }",
            ),
            (
                "java",
                "package p;\nclass A { Scanner in; }",
                2,
                "cannot find symbol: class Scanner",
                true,
                "package p;\nimport java.util.Scanner;\nclass A { Scanner in; }",
            ),
            (
                "java",
                "class A { static void main() { f(); } public void f() {} }",
                1,
                "non-static method f()",
                true,
                "class A { static void main() { f(); } public static void f() {} }",
            ),
        ] {
            let source = source(language, text);
            let complaint = Complaint {
                line: Some(line),
                message,
                is_syntax,
            };
            let first = mends(&Outline::of(&source), &complaint).remove(0);
            assert_eq!(source.edited(&first.edits).text(), mended);
        }
    }
}
