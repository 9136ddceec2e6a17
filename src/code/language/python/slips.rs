//! Python's errors in a beginner's words.

use crate::code::language::patterns::contains_any;
use crate::code::program::{Raised, RunProblem};
use crate::code::solver::{Cause, Code, Edit, Failure, Slip, Source, Token};

use crate::puzzle::judge::{Place, Problem, ProblemKind};
use crate::system::words::closest;

/// What the commonest errors mean in a solver, by their kind and a piece of Python's message.
const MEANINGS: &[(&str, &str, &str)] = &[
    (
        "IndexError",
        "pop from",
        "a disk is taken from a peg that has none",
    ),
    (
        "IndexError",
        "",
        "a list is asked for an item that it does not have",
    ),
    (
        "KeyError",
        "",
        "a dictionary is asked for a key that it does not have",
    ),
    ("ZeroDivisionError", "", "a number is divided by zero"),
    (
        "AssertionError",
        "",
        "one of the program's own checks fails",
    ),
    (
        "ValueError",
        "unpack",
        "the number of names differs from the number of values",
    ),
    (
        "TypeError",
        "NoneType",
        "a value is needed here, and there is only None",
    ),
    (
        "AttributeError",
        "NoneType",
        "a value is needed here, and there is only None",
    ),
];

/// For an error that is known to be the learner's.
pub fn failure(source: &Source, error: &Raised) -> Failure {
    let Raised {
        kind,
        message,
        line,
    } = error;
    let place = (*line > 0).then(|| Place::line(*line));
    let problem_kind = match kind.as_str() {
        "MemoryError" => return Problem::from(RunProblem::OutOfMemory).at(place).into(),
        "RecursionError" => ProblemKind::TooDeep,
        _ if is_syntax_error(error) => ProblemKind::Syntax,
        _ => ProblemKind::Runtime,
    };
    let text_as_number = ["'str' and 'int'", "'str' object cannot be interpreted"];
    let cause = match kind.as_str() {
        "TypeError" | "AttributeError" if message.contains("NoneType") => Cause::NothingAsValue,
        "TypeError" if contains_any(message, &text_as_number) => Cause::TextAsNumber,
        _ => Cause::Other,
    };
    Failure {
        problem: Problem::new(problem_kind, with_its_meaning(kind, message)).at(place),
        cause,
        slip: slip(source, error, place),
    }
}

pub fn is_syntax_error(error: &Raised) -> bool {
    ["SyntaxError", "IndentationError", "TabError"].contains(&error.kind.as_str())
}

fn with_its_meaning(kind: &str, message: &str) -> String {
    let meaning = MEANINGS
        .iter()
        .find(|(known, piece, _)| *known == kind && message.contains(piece));
    let said = if message.is_empty() {
        kind.to_owned()
    } else {
        format!("{kind}: {message}")
    };
    match meaning {
        Some((.., meaning)) => format!("{meaning} ({said})"),
        None => said,
    }
}

fn slip(source: &Source, error: &Raised, place: Option<Place>) -> Option<Slip> {
    let Raised {
        kind,
        message,
        line,
    } = error;
    let name = message.split('\'').nth(1).unwrap_or_default();
    let slip = |code, what: &str, advice: &str| Some(Slip::new(code, place, what, advice));
    match kind.as_str() {
        "IndentationError" | "TabError" => slip(
            Code::Indentation,
            "This line does not start where Python expects it to.",
            "The lines of one block start in the same column, further in than the def, if, else or loop above them. Use only spaces, or only tabs.",
        ),
        "SyntaxError" => syntax(source, *line, message),
        "UnboundLocalError" => unbound(source, *line, name),
        "NameError" => unknown_name(source, *line, name),
        "TypeError" if message.contains("'int' object is not callable") => slip(
            Code::Syntax,
            "What stands before a bracket here is a number, or a variable that holds one. Python tries to call it as a function.",
            "To multiply, put * between them. If it is a variable, check that it does not have the name of a function.",
        ),
        "TypeError" if let Some(slip) = without_self(source, message) => Some(slip),
        "TypeError" if message.contains("() ") && message.contains("argument") => slip(
            Code::WrongArguments,
            "This call does not give the function as many arguments as it has parameters.",
            "Count the parameters in the def line, and give one value for each, in the same order.",
        ),
        "TypeError" if contains_any(message, &["concatenate str", "+: 'int' and 'str'"]) => slip(
            Code::NumberAsText,
            "This joins a number to text with +, which Python does not do.",
            "Put str(...) around the number, or use an f-string: f\"disk {n}\".",
        ),
        "TypeError" if message.contains("'str'") || message.contains("string formatting") => {
            unconverted_input(source)
        }
        _ => None,
    }
}

pub fn all_words(source: &Source) -> Vec<&str> {
    source
        .tokens()
        .iter()
        .map(|token| token.word(source.text()))
        .collect()
}

fn syntax(source: &Source, line: u64, message: &str) -> Option<Slip> {
    let words = source.words(line).unwrap_or_default();
    let opens_a_block = matches!(
        words.first(),
        Some(&("def" | "if" | "elif" | "else" | "for" | "while" | "class"))
    );
    // Each sign is a word of its own, so `==` and `<=` are two.
    let is_a_lone_equals = |three: &[&str]| matches!(three, [before, "=", after] if *after != "=" && !"=<>!".contains(before));
    let assigns = words.windows(3).any(is_a_lone_equals);
    let (code, what, advice) = match words[..] {
        _ if message.contains("never closed") || message.contains("unexpected EOF") => (
            Code::UnclosedBracket,
            "A bracket on this line is never closed.",
            "Put its partner where it should end.",
        ),
        ["else", "if", ..] => (
            Code::OtherLanguage,
            "This looks like C or Java.",
            "In Python it is elif.",
        ),
        [.., "{"] | [.., "+", "+"] => (
            Code::OtherLanguage,
            "This looks like C or Java.",
            "In Python a block starts with a colon and is indented, and n += 1 counts up.",
        ),
        _ if opens_a_block && !words.contains(&":") => (
            Code::Syntax,
            "This line opens a block, and has no colon.",
            "Put a colon (:) at its end.",
        ),
        ["if" | "elif" | "while", ..] if assigns => (
            Code::Syntax,
            "One = gives a variable a value.",
            "To compare, write ==.",
        ),
        _ => (
            Code::Syntax,
            "Python cannot make sense of this line.",
            "Check its brackets, quotes and commas, and those of the line above.",
        ),
    };
    let missing = if code == Code::UnclosedBracket {
        ")"
    } else {
        ":"
    };
    Some(Slip {
        mend: vec![source.append_to(line, missing)?],
        ..Slip::new(code, Some(Place::line(line)), what, advice)
    })
}

fn unbound(source: &Source, line: u64, name: &str) -> Option<Slip> {
    let is_global = source.text().lines().any(|text| {
        text.strip_prefix(name)
            .is_some_and(|rest| rest.trim_start().starts_with(['=', ':']))
    });
    let updates = source.words(line)?.first() == Some(&name);
    let (keyword, what, advice) = match is_global {
        true => (
            "global",
            format!(
                "`{name}` is made outside this function. Giving it a value in here makes a second `{name}`, which has none yet."
            ),
            format!("To change the outer one, start the function with: global {name}"),
        ),
        false if updates => (
            "nonlocal",
            format!("This changes `{name}` before it has a value in this function."),
            format!(
                "Give it a first value, or, if it belongs to the function around this one, write: nonlocal {name}"
            ),
        ),
        false => return None,
    };
    Some(Slip {
        mend: vec![start_function_with(
            source,
            line,
            &format!("{keyword} {name}"),
        )?],
        ..Slip::new(Code::OuterVariable, Some(Place::line(line)), what, advice)
    })
}

/// Makes a statement the first of the nearest function above a line.
fn start_function_with(source: &Source, line: u64, statement: &str) -> Option<Edit> {
    let is_a_heading = |words: Vec<&str>| words.first() == Some(&"def");
    let heading = (1..line).rfind(|&line| source.words(line).is_some_and(is_a_heading))?;
    let first = source.tokens().iter().find(|token| token.line > heading)?;
    let indent = source.text()[..first.span.start].rsplit('\n').next()?;
    Some(insertion(
        first.span.start,
        &format!("{statement}\n{indent}"),
    ))
}

pub fn insertion(at: usize, text: &str) -> Edit {
    Edit {
        span: at..at,
        text: text.to_owned(),
    }
}

fn unknown_name(source: &Source, line: u64, name: &str) -> Option<Slip> {
    let words = all_words(source);
    let is_defined = words
        .windows(2)
        .any(|pair| pair == ["def", name] || pair == [name, "="]);
    let known = words
        .iter()
        .copied()
        .filter(|&word| word != name && word.starts_with(char::is_alphabetic));
    let built_in = ["print", "input", "range", "True", "False", "None"];
    let advice = match closest(name, known.chain(built_in)) {
        _ if is_defined => {
            "A name must be made before the line that uses it runs, and one made inside a function is known only there."
                .to_owned()
        }
        _ if name.len() == 1 && name.starts_with(char::is_uppercase) => {
            format!("A peg's name is text, in quotes: \"{name}\".")
        }
        Some(meant) => format!("Did you mean {meant}?"),
        None => "Check its spelling against the line that makes it.".to_owned(),
    };
    Some(Slip::new(
        Code::UnknownName,
        Some(Place::line(line)),
        format!("Nothing here is called `{name}`."),
        advice,
    ))
}

/// A method that is given one argument too many, since it has no parameter for its object.
fn without_self(source: &Source, message: &str) -> Option<Slip> {
    let name = message.split_once("() takes")?.0.rsplit('.').next()?;
    let word = |token: &Token| token.word(source.text());
    let lacks_self = |four: &&[Token]| {
        [word(&four[0]), word(&four[1])] == ["def", name] && word(&four[3]) != "self"
    };
    let [def, _, bracket, _] = source.tokens().windows(4).find(lacks_self)? else {
        return None;
    };
    let is_method = all_words(source).windows(2).any(|pair| pair == [".", name]);
    is_method.then(|| Slip {
        mend: vec![insertion(bracket.span.end, "self, ")],
        ..Slip::new(
            Code::WrongArguments,
            Some(Place::line(def.line)),
            "A method is also given the object that it is called on, and this one has no parameter for it.",
            "Make self its first parameter.",
        )
    })
}

/// The first line that takes in text of which no number is ever made.
fn unconverted_input(source: &Source) -> Option<Slip> {
    let all = all_words(source);
    let is_converted = |name: &str| {
        all.windows(3)
            .any(|three| matches!(three, ["int" | "eval", "(", inner] if *inner == name))
    };
    let reads_raw_text = |words: &[&str]| {
        let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(word));
        let reads = has(&["input", "argv", "readline"]) && !has(&["if", "import"]);
        reads && !(has(&["int", "eval"]) || is_converted(words[0]))
    };
    let (line, _) = (1..)
        .map_while(|line| Some((line, source.words(line)?)))
        .find(|(_, words)| reads_raw_text(words))?;
    Some(Slip::new(
        Code::TextAsNumber,
        Some(Place::line(line)),
        "What is typed arrives here as text, such as \"3\", and is later used as a number.",
        "Put int(...) round it, to make a whole number of the text.",
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::language::python::DIALECT;

    #[test]
    fn a_slip_comes_with_the_edit_that_mends_it() {
        for (text, kind, message, line, mended) in [
            ("if n == 0", "SyntaxError", "", 1, "if n == 0:"),
            (
                "n = 0\ndef f():\n  n += 1",
                "UnboundLocalError",
                "variable 'n'",
                3,
                "n = 0\ndef f():\n  global n\n  n += 1",
            ),
            (
                "def f(n): a.f(1)",
                "TypeError",
                "A.f() takes 1",
                1,
                "def f(self, n): a.f(1)",
            ),
        ] {
            let source = Source::new("", text, &DIALECT);
            let error = Raised {
                kind: kind.to_owned(),
                message: message.to_owned(),
                line,
            };
            let slip = failure(&source, &error).slip.unwrap();
            assert_eq!(source.edited(&slip.mend).text(), mended);
        }
    }
}
