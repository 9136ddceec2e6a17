//! Python's errors in a beginner's words.

use crate::code::program::Raised;
use crate::code::solver::{Cause, Code, Edit, Failure, Slip, Source, Token, TokenKind};
use crate::code::syntax::{Heading, Outline};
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
    let name = message.split('\'').nth(1).unwrap_or_default();
    let is_syntax = matches!(&**kind, "SyntaxError" | "IndentationError" | "TabError");
    if kind == "MemoryError" {
        return crate::code::program::too_much_memory().at(place).into();
    }
    let meaning = MEANINGS
        .iter()
        .find(|(known, piece, _)| known == kind && message.contains(piece));
    let said = if message.is_empty() {
        kind.clone()
    } else {
        format!("{kind}: {message}")
    };
    let text = meaning.map_or(said.clone(), |(.., meaning)| format!("{meaning} ({said})"));
    let problem_kind = match &**kind {
        _ if is_syntax => ProblemKind::Syntax,
        "RecursionError" => ProblemKind::TooDeep,
        _ => ProblemKind::Runtime,
    };
    let cause = match &**kind {
        "TypeError" | "AttributeError" if message.contains("NoneType") => Cause::NothingAsValue,
        "TypeError"
            if message.contains("'str' and 'int'")
                || message.contains("'str' object cannot be interpreted") =>
        {
            Cause::TextAsNumber
        }
        _ => Cause::Other,
    };
    let slip = |code, what: &str, advice: &str| Some(Slip::new(code, place, what, advice));
    let slip = match &**kind {
        "IndentationError" | "TabError" => slip(
            Code::Indentation,
            "This line does not start where Python expects it to.",
            "The lines of one block start in the same column, further in than the def, if, else or loop above them. Use only spaces, or only tabs.",
        ),
        "SyntaxError" => syntax(source, *line, message),
        "UnboundLocalError" => unbound(source, *line, name),
        "NameError" => unknown_name(source, *line, name),
        "TypeError" if let Some(slip) = without_self(source, message) => Some(slip),
        "TypeError" if message.contains("() ") && message.contains("argument") => slip(
            Code::WrongArguments,
            "This call does not give the function as many arguments as it has parameters.",
            "Compare it with the def line: which one is missing, or too many?",
        ),
        "TypeError"
            if message.contains("concatenate str") || message.contains("+: 'int' and 'str'") =>
        {
            slip(
                Code::NumberAsText,
                "This joins a number to text with +, which Python does not do.",
                "Put str(...) around the number, or use an f-string: f\"disk {n}\".",
            )
        }
        "TypeError" if message.contains("'str'") || message.contains("string formatting") => {
            unconverted_input(source)
        }
        _ => None,
    };
    Failure {
        problem: Problem::new(problem_kind, text).at(place),
        cause,
        slip,
    }
}

fn all_words(source: &Source) -> Vec<&str> {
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
    let assigns = words
        .windows(3)
        .any(|three| three[1] == "=" && three[2] != "=" && !"=<>!".contains(three[0]));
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
            "End it with a :",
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
    let (what, advice) = match is_global {
        true => (
            format!(
                "`{name}` is made outside this function. Giving it a value in here makes a second `{name}`, which has none yet."
            ),
            format!("To change the outer one, start the function with: global {name}"),
        ),
        false if updates => (
            format!("This changes `{name}` before it has a value in this function."),
            format!(
                "Give it a first value, or, if it belongs to the function around this one, write: nonlocal {name}"
            ),
        ),
        false => return None,
    };
    let heading = (1..line).rev().find(|&line| {
        source
            .words(line)
            .is_some_and(|words| words.first() == Some(&"def"))
    })?;
    let start = source
        .tokens()
        .iter()
        .find(|token| token.line > heading)?
        .span
        .start;
    let indent = source.text()[..start].rsplit('\n').next()?;
    let mend = Edit {
        span: start..start,
        text: format!(
            "{} {name}\n{indent}",
            if is_global { "global" } else { "nonlocal" }
        ),
    };
    Some(Slip {
        mend: vec![mend],
        ..Slip::new(Code::OuterVariable, Some(Place::line(line)), what, advice)
    })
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
    let advice = match closest(name, known.chain(["print", "input", "range", "True", "False", "None"])) {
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
    let heading = source.tokens().windows(4).find(|four| {
        word(&four[0]) == "def" && word(&four[1]) == name && word(&four[3]) != "self"
    })?;
    let is_method = all_words(source).windows(2).any(|pair| pair == [".", name]);
    let (end, what) = (
        heading[2].span.end,
        "A method is also given the object that it is called on, and this one has no parameter for it.",
    );
    let slip = Slip::new(
        Code::WrongArguments,
        Some(Place::line(heading[0].line)),
        what,
        "What is the first parameter of the other methods?",
    );
    is_method.then(|| Slip {
        mend: vec![Edit {
            span: end..end,
            text: "self, ".to_owned(),
        }],
        ..slip
    })
}

/// The first line that takes in text of which no number is ever made.
fn unconverted_input(source: &Source) -> Option<Slip> {
    let all = all_words(source);
    let is_converted = |name: &str| {
        all.windows(3)
            .any(|three| matches!(three, ["int" | "eval", "(", inner] if *inner == name))
    };
    let is_raw = |words: Vec<&str>| {
        let reads = words
            .iter()
            .any(|word| ["input", "argv", "readline"].contains(word))
            && !words.contains(&"if");
        reads
            && !words
                .iter()
                .any(|word| ["int", "eval", "import"].contains(word))
            && !is_converted(words[0])
    };
    let line = (1..)
        .map_while(|line| Some((line, source.words(line)?)))
        .find(|(_, words)| is_raw(words.clone()))?
        .0;
    Some(Slip::new(
        Code::TextAsNumber,
        Some(Place::line(line)),
        "What is typed arrives here as text, such as \"3\", and is later used as a number.",
        "Which function makes a whole number of text?",
    ))
}

/// Text with `{gaps}` for variables, which nothing fills in.
pub fn unfilled_text(source: &Source) -> Option<Slip> {
    let (text, words) = (source.text(), all_words(source));
    let has_gap = |inside: &str| {
        inside
            .split('{')
            .skip(1)
            .filter_map(|rest| rest.split_once('}'))
            .any(|(name, _)| words.contains(&name))
    };
    let unfilled = source.tokens().iter().filter(|token| {
        let is_filled = text[..token.span.start].ends_with(['f', 'F']) || words.contains(&"format");
        token.kind == TokenKind::Text
            && !is_filled
            && has_gap(&text[token.span.clone()])
            && !text[token.span.clone()].contains('\n')
    });
    let mend = unfilled
        .clone()
        .map(|token| Edit {
            span: token.span.start..token.span.start,
            text: "f".to_owned(),
        })
        .collect();
    let place = Place::line(unfilled.clone().next()?.line);
    let what = "This text is printed just as it stands, with its braces.";
    Some(Slip {
        mend,
        ..Slip::new(
            Code::UnfilledText,
            Some(place),
            what,
            "Which letter in front of the quote makes Python fill them in?",
        )
    })
}

/// A generator does nothing until its items are asked for.
pub fn generator_never_run(source: &Source) -> Option<Slip> {
    let outline = Outline::of(source);
    let yields = |heading: &Heading| heading.pieces.clone().any(|at| outline.word(at) == "yield");
    let generators: Vec<Heading> = outline.headings().filter(yields).collect();
    let is_idle = |&start: &usize| {
        let name = start + if outline.word(start) == "self" { 2 } else { 0 };
        let is_itself = |heading: &Heading| {
            heading.name == outline.word(name) && heading.pieces.contains(&start)
        };
        outline.word(name + 1) == "(" && generators.iter().any(is_itself)
    };
    let calls = outline
        .statements
        .iter()
        .map(|statement| statement.pieces.start)
        .filter(is_idle)
        .map(|at| &outline.pieces[at]);
    let mend = calls.clone().map(|call| Edit {
        span: call.span.start..call.span.start,
        text: "yield from ".to_owned(),
    });
    let what = "This call only makes a generator. Nothing asks it for its moves, so they are lost.";
    let slip = Slip::new(
        Code::LostResult,
        Some(Place::line(calls.clone().next()?.line)),
        what,
        "How does one generator pass on all that another yields?",
    );
    Some(Slip {
        mend: mend.collect(),
        ..slip
    })
}
