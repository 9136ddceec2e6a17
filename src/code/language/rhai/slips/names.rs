//! The slip behind a name that rhai does not know.

use super::lines::{DECLARATIONS, line_of, tokens};
use crate::code::language::rhai::builtins::USAGES;
use crate::code::language::rhai::parsed::{Parsed, TopLevelName};
use crate::code::solver::{Code, Function, Slip};
use crate::code::trace::Role;
use crate::puzzle::Peg;
use crate::puzzle::judge::Place;
use crate::system::words::{closest, count};

pub fn outer_variable(script: &Parsed, name: &str, place: Place) -> Option<Slip> {
    let function = script.function_at(place.line)?;
    let advice = match script.top_level_name(name)? {
        TopLevelName::Constant => format!("Inside a function, a constant is written global::{name}."),
        TopLevelName::Variable => "Pass it in as a parameter and return its new value. To count moves, move_count() does it for you."
            .to_owned(),
    };
    let finding = format!(
        "`{name}` is made outside {}, and a rhai function sees only its own parameters and variables.",
        function.name
    );
    Some(Slip::new(Code::OuterVariable, Some(place), finding, advice))
}

pub fn unknown_variable(script: &Parsed, text: &str, name: &str, place: Place) -> Slip {
    let known = variables(script.function_at(place.line), text);
    let meant = variable_meant(name, &known);
    let advice = match tokens(line_of(text, place.line))[..] {
        _ if meant == Some(name) => {
            "A variable lasts only from its let to the end of the braces around it.".to_owned()
        }
        [first, "=", next, ..] if first == name && next != "=" => {
            return Slip::new(
                Code::OtherLanguage,
                Some(place),
                "As in Python, this makes a variable by giving it a value.",
                format!("In rhai a new variable needs let: let {name} = ...;"),
            );
        }
        [first, "+" | "-", "=", ..]
            if first == name && closest(name, known.iter().copied()).is_none() =>
        {
            format!(
                "Make it first, with let {name} = 0; To count moves, move_count() does it for you."
            )
        }
        _ => advice_on_name(name, meant, &known),
    };
    let finding = format!("Nothing here is called `{name}`.");
    Slip::new(Code::UnknownName, Some(place), finding, advice)
}

/// The names that a function makes, or the whole script if the place is in no function.
fn variables<'a>(function: Option<&'a Function>, text: &'a str) -> Vec<&'a str> {
    let (parameters, code) = match function {
        Some(function) => (&function.parameters[..], function.source.as_str()),
        None => (&[][..], text),
    };
    let tokens: Vec<&str> = code.lines().flat_map(tokens).collect();
    let declared = tokens
        .windows(2)
        .filter(|pair| DECLARATIONS.contains(&pair[0]))
        .map(|pair| pair[1]);
    parameters
        .iter()
        .map(String::as_str)
        .chain(declared)
        .collect()
}

/// One that is spelt nearly alike, or else stands for the same, as `aux` and `via` do.
fn variable_meant<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let known = || known.iter().copied();
    let of_same_role = || {
        let role = Role::of_name(name)?;
        known().find(|other| Role::of_name(other) == Some(role))
    };
    closest(name, known())
        .or_else(|| known().find(|other| other.eq_ignore_ascii_case(name)))
        .or_else(of_same_role)
}

fn advice_on_name(name: &str, meant: Option<&str>, known: &[&str]) -> String {
    const KEYWORDS: [&str; 5] = ["return", "break", "continue", "true", "false"];
    if let Some(usage) = builtin_usage(name) {
        format!("A function is called with brackets: {usage}.")
    } else if let Some(meant) = meant.or_else(|| closest(name, KEYWORDS)) {
        format!("Did you mean {meant}?")
    } else if name.parse::<Peg>().is_ok() && name.starts_with(char::is_uppercase) {
        format!("A peg's name is a string: \"{name}\".")
    } else if known.is_empty() {
        format!("Make it first, with let {name} = ...;")
    } else {
        format!("The names known here are: {}.", known.join(", "))
    }
}

fn builtin_usage(name: &str) -> Option<&'static str> {
    let (_, usage) = USAGES.iter().find(|(builtin, _)| *builtin == name)?;
    Some(usage)
}

/// How the script's function of this name is called, or else the built-in one.
fn usage(script: &Parsed, name: &str) -> Option<String> {
    match script.functions.iter().find(|own| own.name == name) {
        Some(own) => Some(own.signature()),
        None => builtin_usage(name).map(str::to_owned),
    }
}

/// None if no function has the name.
pub fn wrong_arguments(script: &Parsed, name: &str, given: usize, place: Place) -> Option<Slip> {
    let advice = format!("It is called as {}.", usage(script, name)?);
    let arguments = count(given as u64, "argument");
    let verb = if given == 1 { "does" } else { "do" };
    let finding = format!("This gives {name} {arguments}, which {verb} not fit it.");
    Some(Slip::new(
        Code::WrongArguments,
        Some(place),
        finding,
        advice,
    ))
}

/// None for an operator.
pub fn unknown_function(script: &Parsed, name: &str, given: usize, place: Place) -> Option<Slip> {
    if !name.starts_with(char::is_alphabetic) {
        return None;
    }
    let meant = function_meant(script, name, given, place);
    let advice = match meant.and_then(|meant| usage(script, meant)) {
        Some(usage) => format!("Did you mean {usage}?"),
        None if ["pop", "push", "append"].contains(&name) => {
            "A peg is only a name, not a list: move_disk(from, to) takes its top disk.".to_owned()
        }
        None => "Define it with fn, or check its spelling and its arguments.".to_owned(),
    };
    let finding = format!("Nothing that can be called like this is named `{name}`.");
    Some(Slip::new(Code::UnknownName, Some(place), finding, advice))
}

fn function_meant<'a>(
    script: &'a Parsed,
    name: &str,
    given: usize,
    place: Place,
) -> Option<&'a str> {
    let own = script.functions.iter().map(|own| own.name.as_str());
    let builtin = USAGES.iter().map(|&(builtin, _)| builtin);
    if let Some(similar) = closest(name, own.chain(builtin)) {
        return Some(similar);
    }
    match script.function_at(place.line) {
        // It has more arguments than a move, and as many as a recursive call.
        Some(caller) if given > 2 && caller.parameters.len() == given => Some(&caller.name),
        _ if name.to_lowercase().contains("move") => Some("move_disk"),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use crate::code::language::rhai::testing::run;

    #[test]
    fn the_advice_fits_the_way_a_name_is_unknown() {
        for (body, advice) in [
            ("LAST", "global::LAST"),
            ("{ let x = 1; } x", "lasts only"),
            ("total = 1;", "needs let"),
            ("total += 1;", "let total = 0"),
            ("disks", "with brackets: disks()"),
            ("aux", "Did you mean via?"),
            ("retur", "Did you mean return?"),
            ("xyzzy", "known here are: n, from, to, via."),
            ("solve(1)", "called as solve(n, from, to, via)"),
            ("hanoi(1, 2, 3, 4)", "Did you mean solve("),
            ("make_a_move(1, 2)", "Did you mean move_disk("),
        ] {
            let text = format!("const LAST = 0;\nfn solve(n, from, to, via) {{\n{body}\n}}");
            let slip = run(&text, 1).failure.unwrap().slip.unwrap();
            assert!(slip.advice.contains(advice), "{body}: {}", slip.advice);
        }
    }
}
