//! Finds the bracket that was left open. Rhai only notices further down.

use super::habits::tokens;
use crate::code::solver::{Code, Slip};
use crate::puzzle::judge::Place;

fn surplus(line: &str, open: &str, close: &str) -> i32 {
    tokens(line)
        .iter()
        .map(|&token| i32::from(token == open) - i32::from(token == close))
        .sum()
}

pub fn unclosed(lines: &[&str], noticed_at: Place) -> Option<Slip> {
    let at = |index: usize, open: &str, prompt: &str| {
        Slip::new(
            Code::UnclosedBracket,
            Some(Place::line(index as u64 + 1)),
            format!("A {open} on this line is never closed."),
            prompt,
        )
    };
    let total = |open: &str, close: &str| {
        lines
            .iter()
            .map(|line| surplus(line, open, close))
            .sum::<i32>()
    };
    let noticed = noticed_at.line as usize - 1;
    if total("(", ")") > 0
        && lines
            .get(noticed)
            .is_some_and(|line| surplus(line, "(", ")") > 0)
    {
        return Some(at(noticed, "(", "Put a ) where it should end."));
    }
    let index = open_brace(lines).filter(|_| total("{", "}") > 0)?;
    Some(at(
        index,
        "{",
        "Put a } after the last line that belongs to it.",
    ))
}

/// The first block that the indentation leaves before a } does, or else the innermost one that is open at the end.
fn open_brace(lines: &[&str]) -> Option<usize> {
    let indent = |index: usize| lines[index].len() - lines[index].trim_start().len();
    let mut open: Vec<usize> = Vec::new();
    for (index, line) in lines
        .iter()
        .enumerate()
        .filter(|(_, line)| !tokens(line).is_empty())
    {
        let closes = usize::from(tokens(line)[0] == "}");
        let is_indented = |opener: usize| {
            (opener + 1..index)
                .all(|inner| tokens(lines[inner]).is_empty() || indent(inner) > indent(opener))
        };
        if let Some(&opener) = open.last().filter(|&&opener| {
            indent(index) + closes <= indent(opener) && indent(opener) > 0 && is_indented(opener)
        }) {
            return Some(opener);
        }
        for token in tokens(line) {
            match token {
                "{" => open.push(index),
                "}" => _ = open.pop(),
                _ => {}
            }
        }
    }
    open.pop()
}
