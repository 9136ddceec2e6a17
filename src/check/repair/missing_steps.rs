//! The text of each call or move that a function may lack.

use super::change::{LIKELY, Rarity, UNLIKELY};
use super::scope::{Scope, Scopes, parameters};
use crate::code::solver::{Comments, words};
use crate::code::syntax::{Heading, Outline, Statement};
use std::ops::Range;

const MOST_STEPS_COPIED: usize = 6;
const MOST_WAYS_TO_MOVE: usize = 2;

/// The function's own steps and counts, and a move or a recursive call if it has none, each with its pegs in every order.
pub fn all(outline: &Outline, scopes: &Scopes, scope: &Scope) -> Vec<(String, Rarity)> {
    let Some(heading) = &scope.heading else {
        return Vec::new();
    };
    let pegs = scope.pegs();
    let body = outline.statements.iter().filter(|statement| {
        !statement.has_blocks && heading.pieces.contains(&statement.pieces.start)
    });
    let mut models: Vec<(String, Rarity)> = body
        .clone()
        .map(|statement| outline.text(&without_semicolon(outline, statement)))
        .filter(|text| is_step(text, &pegs))
        .take(MOST_STEPS_COPIED)
        .map(|text| (text.to_owned(), LIKELY))
        .collect();
    if let [from, to, ..] = pegs[..] {
        let mut texts = body
            .clone()
            .map(|statement| outline.text(&statement.pieces));
        if !texts.any(|text| is_move(text, heading, &pegs)) {
            let moves = ways_to_move(outline, scopes, heading, from, to);
            models.extend(moves.into_iter().map(|text| (text, LIKELY)));
        }
        let calls_itself = models.iter().any(|(text, _)| mentions(text, heading.name));
        if !calls_itself && let Some(size) = scope.size() {
            models.push((call_for_one_fewer(heading, size), UNLIKELY));
        }
    }

    let mut steps: Vec<(String, Rarity)> = Vec::new();
    for (model, rarity) in models {
        let used = mentioned(&model, &pegs);
        for order in arrangements(&pegs, used.len()) {
            let text = renamed(&model, &used, &order);
            if steps.iter().all(|(known, _)| *known != text) {
                steps.push((text, rarity + Rarity::from(pegs.len() > 3)));
            }
        }
    }
    let counting = body.map(|statement| without_semicolon(outline, statement));
    for count in counting.filter(|pieces| adds_one(outline, pieces)) {
        steps.push((outline.text(&count).to_owned(), LIKELY));
    }
    steps
}

/// As `moves += 1` does.
fn adds_one(outline: &Outline, pieces: &Range<usize>) -> bool {
    let text = outline.text(pieces).replace(' ', "");
    let name = text.split(['+', '=']).next().unwrap_or_default();
    [
        format!("{name}+=1"),
        format!("{name}++"),
        format!("{name}={name}+1"),
    ]
    .contains(&text)
}

/// The last statement of a block may have none.
pub fn without_semicolon(outline: &Outline, statement: &Statement) -> Range<usize> {
    let pieces = &statement.pieces;
    let has_one = pieces.len() > 1 && outline.word(pieces.end - 1) == ";";
    pieces.start..pieces.end - usize::from(has_one)
}

fn is_step(text: &str, pegs: &[&str]) -> bool {
    let calls_or_prints = text.contains(['(', '<']) && !mentioned(text, pegs).is_empty();
    let is_for_a_value = text.starts_with("return") || text.contains(" = ");
    calls_or_prints && !is_for_a_value
}

fn is_move(text: &str, function: &Heading, pegs: &[&str]) -> bool {
    // A move may also be a pair of pegs that is kept for later.
    let is_assignment = text.contains(" = ") && !text.contains("[[");
    let is_for_a_tower = mentions(text, function.name) || text.replace(' ', "").contains("-1,");
    !is_assignment && !is_for_a_tower && mentioned(text, pegs).len() > 1
}

/// By another function that takes two arguments, or else as the language does it.
fn ways_to_move(
    outline: &Outline,
    scopes: &Scopes,
    function: &Heading,
    from: &str,
    to: &str,
) -> Vec<String> {
    let fill = |template: String| {
        let (start, end) = template.rsplit_once('_')?;
        let (start, middle) = start.rsplit_once('_')?;
        Some(format!("{start}{from}{middle}{to}{end}"))
    };
    scopes
        .headings()
        .filter(|other| other.parameters.len() == 2 && other.name != function.name)
        .map(|other| format!("{}(_, _)", other.name))
        .chain([outline.source.dialect.a_move.to_owned()])
        .take(MOST_WAYS_TO_MOVE)
        .filter_map(fill)
        .collect()
}

fn call_for_one_fewer(function: &Heading, size: &str) -> String {
    let smaller = format!("{size} - 1");
    let arguments = parameters(function).map(|name| if name == size { &smaller } else { name });
    format!(
        "{}({})",
        function.name,
        Vec::from_iter(arguments).join(", ")
    )
}

/// As a word, or in a gap of a text.
fn mentions(text: &str, name: &str) -> bool {
    words(&text.replace(['{', '}'], "\"'` "), Comments::Hash).contains(&name)
        || text.contains(&format!("{{{name}}}"))
}

fn mentioned<'a>(text: &str, names: &[&'a str]) -> Vec<&'a str> {
    let names = names.iter().copied();
    names.filter(|name| mentions(text, name)).collect()
}

/// Each old name becomes the new one at its index. Inside quotes, only the names in gaps do.
fn renamed(text: &str, old: &[&str], new: &[&str]) -> String {
    let ends_a_word = |c: char| !c.is_alphanumeric() && c != '_';
    let (mut result, mut open_quote, mut last) = (String::new(), None, ' ');
    for chunk in text.split_inclusive(ends_a_word) {
        let word = chunk.trim_end_matches(ends_a_word);
        let is_code = open_quote.is_none() || last == '{';
        result += match old.iter().position(|&name| name == word) {
            Some(index) if is_code => new[index],
            _ => word,
        };
        result += &chunk[word.len()..];
        last = chunk.chars().next_back().unwrap_or(' ');
        match open_quote {
            None if "\"'`".contains(last) => open_quote = Some(last),
            Some(quote) if quote == last => open_quote = None,
            _ => {}
        }
    }
    result
}

/// Every choice of this many in every order.
fn arrangements<'a>(names: &[&'a str], count: usize) -> Vec<Vec<&'a str>> {
    if count == 0 {
        return vec![Vec::new()];
    }
    let mut all = Vec::new();
    for start in arrangements(names, count - 1) {
        for &name in names.iter().filter(|name| !start.contains(name)) {
            all.push([&start[..], &[name]].concat());
        }
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prose_keeps_its_words_and_gaps_do_not() {
        let text = renamed("say(f'{a} to {to}', to, total)", &["a", "to"], &["to", "a"]);
        assert_eq!(text, "say(f'{to} to {a}', a, total)");
    }
}
