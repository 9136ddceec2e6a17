//! A teacher's call becomes a method of the student's class, where it can name what that class's own `main` could.
//! There is one for each case, so that one build serves them all.

use super::adapt::IMPLIED_IMPORTS;
use crate::code::language::instrument::edits;
use crate::code::program::TestCall;
use crate::code::solver::{Comments, Edit, tokens, words};
use crate::code::syntax::{Outline, closing};

/// `helper/EntryPoint.java` and `helper/Run.java` know these methods by the start of their name.
pub fn method_name(number: usize) -> String {
    format!("hanoi$call{number}")
}

pub fn add_methods(outline: &Outline, call: &TestCall) -> Vec<Edit> {
    let is_import = |line: &&str| line.trim_start().starts_with("import ");
    let mut imports = IMPLIED_IMPORTS.to_owned();
    // The semicolon ends the constants of an enum.
    let mut methods = ";".to_owned();
    for (number, code) in call.batch.iter().enumerate() {
        let (own_imports, body): (Vec<&str>, Vec<&str>) = code.lines().partition(is_import);
        imports += &on_one_line(&own_imports.join("\n"));
        let body = on_one_line(&body.join("\n")).replace("System.exit", "hanoi$.Mark.exit");
        let name = method_name(number);
        methods += &format!(" static void {name}(String[] args) throws Throwable {{ {body} }}");
    }
    let mut statements = outline.members(0).map(|statement| statement.pieces.start);
    let Some(first) = statements.find(|&at| outline.word(at) != "package") else {
        return Vec::new();
    };
    let methods = match end_of_class(outline, &words(&call.code, Comments::Slashes)) {
        Some(brace) => edits::before(outline, brace, &methods),
        None => edits::after(outline, outline.pieces.len() - 1, &methods),
    };
    vec![edits::before(outline, first, &imports), methods]
}

/// The closing brace of the class that has a method which is called, or else of the first. None for a file whose
/// methods stand in no class.
fn end_of_class(outline: &Outline, called: &[&str]) -> Option<usize> {
    let outermost = |block| {
        outline
            .blocks_around(block)
            .filter(|&outer| outer != 0)
            .last()
    };
    let method = outline
        .headings()
        .find(|heading| called.contains(&heading.name));
    let block = method
        .or(outline.headings().next())
        .map_or(1, |heading| heading.body);
    let class = outermost(block.min(outline.blocks.len() - 1))?;
    outline.class_of(class)?;
    closing(&outline.pieces, outline.head_of(class).end)
}

/// Without its comments and line breaks, so that the student's lines keep their numbers.
fn on_one_line(code: &str) -> String {
    let (mut line, mut end) = (String::new(), 0);
    for token in tokens(code, Comments::Slashes) {
        if token.span.start > end {
            line.push(' ');
        }
        line += &code[token.span.clone()];
        end = token.span.end;
    }
    line
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::solver::Source;

    #[test]
    fn the_call_goes_into_the_class_of_its_method_and_adds_no_line() {
        let text = "class Disk { int size() { return 1; } }\nclass Tower {\n  static void solve(int n) {}\n}\n";
        let source = Source::new("", text, &super::super::DIALECT);
        let call = TestCall::among("// Go.\nsolve(3);".to_owned(), &[]);
        let edited = source.edited(&add_methods(&Outline::of(&source), &call));
        assert_eq!(
            edited.text().lines().nth(3),
            Some("; static void hanoi$call0(String[] args) throws Throwable {  solve(3); }}")
        );
    }
}
