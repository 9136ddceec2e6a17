//! Slips in the language rather than in the recursion, in a beginner's words.

mod brackets;
mod habits;
pub mod quiet;

use super::engine::FUNCTIONS;
use super::errors::{ScriptError, Trouble};
use super::script::Script;

use crate::code::solver::{Cause, Code, Failure, Function, Observation, Slip, Source};
use crate::code::trace::{Call, Role, Value};
use crate::puzzle::Peg;
use crate::puzzle::judge::{Place, ProblemKind};
use crate::system::words::{closest, count};

const RESERVED: &str = "go goto use new call with default case match var is void static shared module package super async \
                        await yield spawn thread sync public protected curry this print debug exit null nil do \
                        in as loop until switch type_of";

/// `script` is None if the source could not be read at all.
pub fn explained(source: &str, script: Option<&Script>, error: ScriptError) -> Failure {
    let cause = match error.trouble {
        Trouble::TextAsNumber => Cause::TextAsNumber,
        Trouble::NothingAsValue => Cause::NothingAsValue,
        Trouble::Overflow => Cause::Overflow,
        _ => Cause::Other,
    };
    Failure {
        slip: slip(source, script, &error),
        cause,
        problem: error.problem,
    }
}

fn slip(source: &str, script: Option<&Script>, error: &ScriptError) -> Option<Slip> {
    let place = error.problem.place?;
    let lines: Vec<&str> = source.lines().collect();
    let line = lines
        .get(place.line as usize - 1)
        .copied()
        .unwrap_or_default();
    let foreign = |number: u64| {
        let (language, advice) = habits::habit(lines.get((number as usize).checked_sub(1)?)?)?;
        Some(Slip::new(
            Code::OtherLanguage,
            Some(Place::line(number)),
            format!("This looks like {language}, but solvers are written in rhai."),
            advice,
        ))
    };
    let Some(script) = script else {
        // Rhai often notices only at the next token, which may be on a later line.
        let earlier = (1..place.line).rev().find(|&number| {
            lines
                .get(number as usize - 1)
                .is_some_and(|line| !habits::tokens(line).is_empty())
        });
        let earlier = earlier.filter(|_| {
            line.chars()
                .take((place.column as usize).saturating_sub(1))
                .all(char::is_whitespace)
        });
        return reserved_name(line, place)
            .or_else(|| earlier.and_then(foreign))
            .or_else(|| foreign(place.line))
            .or_else(|| brackets::unclosed(&lines, place))
            .or_else(|| missing_semicolon(source, error, earlier?))
            .or_else(|| reserved_word(error));
    };
    match &error.trouble {
        Trouble::UnknownVariable(name) => outer_variable(script, name, place)
            .or_else(|| foreign(place.line))
            .or_else(|| unknown_variable(script, source, line, name, place)),
        Trouble::UnknownFunction { name, arguments } => {
            unknown_function(script, name, *arguments, place, foreign(place.line))
        }
        _ => foreign(place.line).filter(|_| error.problem.kind == ProblemKind::Runtime),
    }
}

fn rename(word: &str, place: Option<Place>) -> Slip {
    Slip::new(
        Code::ReservedWord,
        place,
        format!("Rhai keeps the word `{word}` for itself, so it cannot be a name."),
        format!("Choose another, such as my_{word}."),
    )
}

/// A reserved word where a new name is being given.
fn reserved_name(line: &str, place: Place) -> Option<Slip> {
    let tokens = habits::tokens(line);
    let heading = if tokens.first() == Some(&"fn") {
        tokens.iter().position(|&token| token == ")").unwrap_or(0)
    } else {
        0
    };
    let is_new_name =
        |index: usize| index < heading || ["let", "const", "for"].contains(&tokens[index - 1]);
    (1..tokens.len())
        .find(|&index| RESERVED.split(' ').any(|word| word == tokens[index]) && is_new_name(index))
        .map(|index| rename(tokens[index], Some(place)))
}

fn reserved_word(error: &ScriptError) -> Option<Slip> {
    match &error.trouble {
        Trouble::ReservedWord(word) if word.starts_with(char::is_alphabetic) => {
            Some(rename(word, error.problem.place))
        }
        _ => None,
    }
}

fn missing_semicolon(source: &str, error: &ScriptError, line: u64) -> Option<Slip> {
    let slip = Slip::new(
        Code::MissingSemicolon,
        Some(Place::line(line)),
        "This statement has no end.",
        "Put a ; after it.",
    );
    (error.trouble == Trouble::MissingSemicolon).then(|| Slip {
        mend: Vec::from_iter(super::source("", source).append_to(line, ";")),
        ..slip
    })
}

fn enclosing(script: &Script, place: Place) -> Option<&Function> {
    script
        .functions()
        .iter()
        .find(|function| function.holds(place.line))
}

fn outer_variable(script: &Script, name: &str, place: Place) -> Option<Slip> {
    let function = enclosing(script, place)?;
    let (_, is_constant) = script
        .top_level_names()
        .into_iter()
        .find(|(declared, _)| declared == name)?;
    let finding = format!(
        "`{name}` is made outside {}, and a rhai function sees only its own parameters and variables.",
        function.name
    );
    let advice = match is_constant {
        true => format!("Inside a function, a constant is written global::{name}."),
        false => "Pass it in as a parameter and return its new value. To count moves, move_count() does it for you."
            .to_owned(),
    };
    Some(Slip::new(Code::OuterVariable, Some(place), finding, advice))
}

fn unknown_variable(
    script: &Script,
    source: &str,
    line: &str,
    name: &str,
    place: Place,
) -> Option<Slip> {
    let function = enclosing(script, place);
    let tokens: Vec<&str> = function
        .map_or(source, |function| &function.source)
        .lines()
        .flat_map(habits::tokens)
        .collect();
    let declared = tokens
        .windows(2)
        .filter(|pair| ["let", "const", "for"].contains(&pair[0]))
        .map(|pair| pair[1]);
    let known: Vec<&str> = function
        .iter()
        .flat_map(|function| function.parameters.iter().map(String::as_str))
        .chain(declared)
        .collect();
    let same_role = || {
        known.iter().copied().find(|other| {
            Role::of_name(name).is_some_and(|role| Role::of_name(other) == Some(role))
        })
    };
    let advice = match closest(name, known.iter().copied())
        .or_else(|| {
            known
                .iter()
                .copied()
                .find(|other| other.eq_ignore_ascii_case(name))
        })
        .or_else(same_role)
    {
        Some(meant) if meant == name => {
            "A variable lasts only from its let to the end of the braces around it.".to_owned()
        }
        _ if matches!(habits::tokens(line)[..], [first, "=", next, ..] if first == name && next != "=") =>
        {
            return Some(Slip::new(
                Code::OtherLanguage,
                Some(place),
                "As in Python, this makes a variable by giving it a value.",
                format!("In rhai a new variable needs let: let {name} = ...;"),
            ));
        }
        _ if matches!(habits::tokens(line)[..], [first, "+" | "-", "=", ..] if first == name)
            && closest(name, known.iter().copied()).is_none() =>
        {
            format!(
                "Make it first, with let {name} = 0; To count moves, move_count() does it for you."
            )
        }
        _ if let Some((_, usage)) = FUNCTIONS.iter().find(|(function, _)| *function == name) => {
            format!("A function is called with brackets: {usage}.")
        }
        Some(meant) => format!("Did you mean {meant}?"),
        None if let Some(word) =
            closest(name, ["return", "break", "continue", "true", "false"]) =>
        {
            format!("Did you mean {word}?")
        }
        None if name.parse::<Peg>().is_ok() && name.starts_with(char::is_uppercase) => {
            format!("A peg's name is a string: \"{name}\".")
        }
        None if known.is_empty() => format!("Make it first, with let {name} = ...;"),
        None => format!("The names known here are: {}.", known.join(", ")),
    };
    Some(Slip::new(
        Code::UnknownName,
        Some(place),
        format!("Nothing here is called `{name}`."),
        advice,
    ))
}

fn unknown_function(
    script: &Script,
    name: &str,
    given: usize,
    place: Place,
    foreign: Option<Slip>,
) -> Option<Slip> {
    let own = script
        .functions()
        .iter()
        .map(|function| (function.name.as_str(), function.signature()));
    let known: Vec<(&str, String)> = own
        .chain(
            FUNCTIONS
                .iter()
                .map(|&(name, usage)| (name, usage.to_owned())),
        )
        .collect();
    let usage = |wanted: &str| {
        known
            .iter()
            .find(|(name, _)| *name == wanted)
            .map(|(_, usage)| usage)
    };
    if let Some(usage) = usage(name) {
        let finding = format!(
            "This gives {name} {}, which do not fit it.",
            count(given as u64, "argument")
        )
        .replace("1 argument, which do", "1 argument, which does");
        return Some(Slip::new(
            Code::WrongArguments,
            Some(place),
            finding,
            format!("It is called as {usage}."),
        ));
    }
    if foreign.is_some() || !name.starts_with(char::is_alphabetic) {
        return foreign;
    }
    let same_arity = || {
        enclosing(script, place)
            .filter(|function| function.parameters.len() == given && given > 2)
            .map(|function| function.name.as_str())
    };
    let meant = closest(name, known.iter().map(|(name, _)| *name))
        .or_else(same_arity)
        .or(name.to_lowercase().contains("move").then_some("move_disk"));
    let advice = meant.and_then(usage).map_or_else(
        || match name {
            "pop" | "push" | "append" => {
                "A peg is only a name, not a list: move_disk(from, to) takes its top disk."
                    .to_owned()
            }
            _ => "Define it with fn, or check its spelling and its arguments.".to_owned(),
        },
        |usage| format!("Did you mean {usage}?"),
    );
    Some(Slip::new(
        Code::UnknownName,
        Some(place),
        format!("Nothing that can be called like this is named `{name}`."),
        advice,
    ))
}

/// Rhai has no global variables, so moves that a call hands back to a bare statement are gone.
pub fn lost_result(source: &Source, seen: &Observation) -> Option<Slip> {
    let is_lost = |call: &&Call| {
        let words = call
            .site
            .and_then(|site| source.words(site.line))
            .unwrap_or_default();
        let is_bare = words.first() == Some(&&*call.function) && words.ends_with(&[")", ";"]);
        is_bare
            && matches!(&call.result, Some(Value::List(moves)) if !moves.is_empty())
            && !call
                .arguments
                .iter()
                .any(|value| matches!(value, Value::List(_)))
    };
    let place = seen.trace.calls.iter().find(is_lost)?.site;
    Some(Slip::new(
        Code::LostResult,
        place,
        "What this call hands back is lost.",
        "Where should its moves end up?",
    ))
}
