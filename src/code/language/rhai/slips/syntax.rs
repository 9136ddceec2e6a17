//! The slip behind a syntax error.

use super::lines::{DECLARATIONS, line_of, tokens};
use super::{brackets, habits};
use crate::code::language::rhai::dialect::source;
use crate::code::language::rhai::errors::{ScriptError, Trouble};
use crate::code::solver::{Code, Slip};
use crate::puzzle::judge::Place;

const RESERVED: &str = "go goto use new call with default case match var is void static shared module package super async \
                        await yield spawn thread sync public protected curry this print debug exit null nil do \
                        in as loop until switch type_of";

pub fn slip(text: &str, error: &ScriptError) -> Option<Slip> {
    let place = error.problem.place?;
    let lines: Vec<&str> = text.lines().collect();
    let line = line_of(text, place.line);
    let earlier = line_just_ended(&lines, line, place);
    reserved_name(line, place)
        .or_else(|| earlier.and_then(|number| habits::slip(line_of(text, number), number)))
        .or_else(|| habits::slip(line, place.line))
        .or_else(|| brackets::unclosed(&lines, place))
        .or_else(|| missing_semicolon(text, error, earlier?))
        .or_else(|| reserved_word(error))
}

/// Rhai often notices only at the next token. If that begins its line, this is the line of code before it.
fn line_just_ended(lines: &[&str], line: &str, place: Place) -> Option<u64> {
    let mut before = line.chars().take((place.column as usize).saturating_sub(1));
    if !before.all(char::is_whitespace) {
        return None;
    }
    let has_code = |line: &&str| !tokens(line).is_empty();
    (1..place.line).rfind(|&number| lines.get(number as usize - 1).is_some_and(has_code))
}

fn needs_another_name(word: &str, place: Option<Place>) -> Slip {
    Slip::new(
        Code::ReservedWord,
        place,
        format!("Rhai keeps the word `{word}` for itself, so it cannot be a name."),
        format!("Choose another, such as my_{word}."),
    )
}

/// A reserved word where a new name is being given.
fn reserved_name(line: &str, place: Place) -> Option<Slip> {
    let tokens = tokens(line);
    let heading_length = match tokens.first() {
        Some(&"fn") => tokens.iter().position(|&token| token == ")").unwrap_or(0),
        _ => 0,
    };
    let is_new_name =
        |index: usize| index < heading_length || DECLARATIONS.contains(&tokens[index - 1]);
    let is_reserved = |index: usize| RESERVED.split(' ').any(|word| word == tokens[index]);
    let index = (1..tokens.len()).find(|&index| is_reserved(index) && is_new_name(index))?;
    Some(needs_another_name(tokens[index], Some(place)))
}

fn reserved_word(error: &ScriptError) -> Option<Slip> {
    match &error.trouble {
        Trouble::ReservedWord(word) if word.starts_with(char::is_alphabetic) => {
            Some(needs_another_name(word, error.problem.place))
        }
        _ => None,
    }
}

fn missing_semicolon(text: &str, error: &ScriptError, line: u64) -> Option<Slip> {
    if error.trouble != Trouble::MissingSemicolon {
        return None;
    }
    let mut slip = Slip::new(
        Code::MissingSemicolon,
        Some(Place::line(line)),
        "The statement in this line has no semicolon at its end.",
        "Put a semicolon (;) after it.",
    );
    slip.mend.extend(source("", text).append_to(line, ";"));
    Some(slip)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::language::rhai::{engine, parsed::Parsed};

    fn found(text: &str) -> (Code, u64) {
        let error = Parsed::new(&engine::parser(), text).err().unwrap();
        let slip = slip(text, &error).unwrap();
        (slip.code, slip.place.unwrap().line)
    }

    #[test]
    fn a_slip_is_put_on_its_own_line_and_not_where_rhai_notices() {
        assert_eq!(
            found("let a = 1\n// note\nlet b = 2;"),
            (Code::MissingSemicolon, 1)
        );
        assert_eq!(
            found("fn f() {\n  if a {\n    b;\n  c;\n}\n"),
            (Code::UnclosedBracket, 2)
        );
    }

    #[test]
    fn reserved_words_and_other_languages_are_told_apart() {
        assert_eq!(found("fn f(var) {}"), (Code::ReservedWord, 1));
        assert_eq!(found("var x = 1;"), (Code::OtherLanguage, 1));
    }
}
