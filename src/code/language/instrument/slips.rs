//! The errors of compilers and of runs, in a beginner's words.

use super::error_kinds::{COMPILER, NEEDS, TOOL_FAULT};
use crate::code::language::patterns::contains_any;
use crate::code::program::{Raised, RunProblem};
use crate::code::solver::{Code, Edit, Failure, Slip, Source, Token};
use crate::code::syntax::Outline;
use crate::puzzle::judge::{Place, Problem, ProblemKind};
use anyhow::{Result, bail};

const UNKNOWN_NAME_SIGNS: [&str; 5] = [
    "cannot find symbol",
    "undeclared",
    "not declared",
    "is not defined",
    "undefined reference",
];

/// The error is a reason why the program cannot be judged here, which is no fault in it.
pub fn failure(source: &Source, error: &Raised) -> Result<Failure> {
    let problem = problem(source, error)?;
    if error.line == 0 {
        return Ok(problem.at(None).into());
    }
    // The end of the input lies past the last line.
    let place = Some(Place::line(
        error.line.min(source.text().lines().count() as u64),
    ));
    Ok(Failure {
        slip: slip(source, error, place),
        ..problem.at(place).into()
    })
}

fn problem(source: &Source, error: &Raised) -> Result<Problem> {
    let Raised { kind, message, .. } = error;
    Ok(match kind.as_str() {
        NEEDS => bail!("the program needs {message}"),
        TOOL_FAULT => bail!(
            "hanoi could not run this program in its own way, which need not be the program's fault ({message}): run it yourself, and check the moves that it prints"
        ),
        COMPILER if has_unreadable_code(source) => bail!(
            "the file is not saved as UTF-8, so some of its letters cannot be read, and it does not compile without them: save it as UTF-8, and try again"
        ),
        "OutOfMemoryError" => RunProblem::OutOfMemory.into(),
        COMPILER => Problem::new(ProblemKind::Syntax, message),
        _ if kind == "StackOverflowError" || message.contains("Maximum call stack") => {
            Problem::new(ProblemKind::TooDeep, "the calls never stop nesting")
        }
        _ if message.is_empty() => Problem::new(
            ProblemKind::Runtime,
            format!("the program stops with {kind}"),
        ),
        _ => Problem::new(ProblemKind::Runtime, format!("{kind}: {message}")),
    })
}

/// For an error that has a line.
fn slip(source: &Source, error: &Raised, place: Option<Place>) -> Option<Slip> {
    let words = source.words(error.line).unwrap_or_default();
    let line = source
        .text()
        .lines()
        .nth(error.line as usize - 1)
        .unwrap_or_default();
    let mut mend = Vec::new();
    let (code, what, advice) = match error.kind.as_str() {
        _ if contains_any(&error.message, &UNKNOWN_NAME_SIGNS) => (
            Code::UnknownName,
            "This line uses a name that is not known here. The error above says which.",
            "Check its spelling and its capital letters. A variable must be declared before it is used, and is known only inside its own braces.",
        ),
        COMPILER if error.message.contains("';'") => {
            mend.extend(source.append_to(error.line, ";"));
            (
                Code::MissingSemicolon,
                "A statement in this line, or in the line before it, has no semicolon at its end.",
                "Put a semicolon (;) after it.",
            )
        }
        COMPILER => (
            Code::Syntax,
            "The compiler cannot accept this line, so the program was not run.",
            "Check its brackets, quotes and commas, and the end of the line before it. In a call, check the number and the types of the arguments.",
        ),
        _ if words.contains(&"scanf") && !words.contains(&"&") => (
            Code::WrongArguments,
            "scanf is given a variable's value here.",
            "It needs to know where the variable is. Put & in front of the variable, as in &n.",
        ),
        kind if kind.contains("segmentation") && line.contains("%s") => (
            Code::WrongArguments,
            "%s needs a text, and is given something else here.",
            "Use %d for a number, and %c for one character.",
        ),
        _ => return None,
    };
    Some(Slip {
        mend,
        ..Slip::new(code, place, what, advice)
    })
}

/// Whether bytes that are not UTF-8 stood in a name or a character, or may have taken a text's closing quote with them.
fn has_unreadable_code(source: &Source) -> bool {
    let is_damaged = |token: &Token| {
        let text = &source.text()[token.span.clone()];
        let is_whole_text = text.starts_with('"') && text.ends_with('"');
        text.contains(char::REPLACEMENT_CHARACTER)
            && (!is_whole_text || text.contains("\u{fffd}\\"))
    };
    source.tokens().iter().any(is_damaged)
}

/// As in `if (n == 0);`.
pub fn empty_test(source: &Source) -> Option<Slip> {
    let outline = Outline::of(source);
    let tests = outline
        .statements
        .iter()
        .filter(|statement| outline.word(statement.pieces.start) == "if");
    let stray = tests
        .filter_map(|statement| outline.pieces.get(statement.test.as_ref()?.end + 1))
        .find(|piece| piece.text == ";")?;
    let what = "The ; ends this if, so what follows runs whether the test holds or not.";
    let slip = Slip::new(
        Code::WrongNesting,
        Some(Place::line(stray.line)),
        what,
        "Take out the ; after the test.",
    );
    Some(Slip {
        mend: vec![Edit {
            span: stray.span.clone(),
            text: String::new(),
        }],
        ..slip
    })
}

/// As in `moves.concat(more);`.
pub fn unused_concat(source: &Source) -> Option<Slip> {
    let outline = Outline::of(source);
    let mut starts = outline.statements.iter().map(|one| one.pieces.start);
    let start =
        starts.find(|&at| [outline.word(at + 1), outline.word(at + 2)] == [".", "concat"])?;
    let name = outline.word(start);
    Some(Slip::new(
        Code::LostResult,
        Some(Place::line(outline.pieces[start].line)),
        format!(
            "concat does not change `{name}`. It gives back a new, longer one, and this line does not keep that."
        ),
        format!(
            "Write {name} = {name}.concat(...). If `{name}` is made with const, change that to let."
        ),
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_blamed(kind: &str, text: &str) -> bool {
        let error = Raised {
            kind: kind.to_owned(),
            message: String::new(),
            line: 1,
        };
        failure(
            &Source::new("", text, crate::code::language::c::C.dialect),
            &error,
        )
        .is_ok()
    }

    #[test]
    fn a_concat_is_lost_only_where_it_stands_alone() {
        let dialect = crate::code::language::javascript::LANGUAGE.dialect;
        let is_lost = |text| unused_concat(&Source::new("", text, dialect)).is_some();
        assert!(is_lost("all.concat(more);"));
        assert!(!is_lost("all = all.concat(more);"));
    }

    #[test]
    fn only_the_programs_own_errors_are_blamed() {
        assert!(is_blamed(COMPILER, "f(\"caf\u{fffd}\") // \u{fffd}"));
        assert!(!is_blamed(COMPILER, "char peg = '\u{fffd}\u{fffd}';"));
        assert!(!is_blamed(COMPILER, "f(\"\u{fffd}\\\");"));
        assert!(!is_blamed(TOOL_FAULT, "f();"));
    }
}
