//! Finds the bracket that was left open. Rhai only notices further down.

use super::lines::tokens;
use crate::code::solver::{Code, Slip};
use crate::puzzle::judge::Place;

pub fn unclosed(lines: &[&str], noticed_at: Place) -> Option<Slip> {
    let slip = |index: usize, bracket: &str, advice: &str| {
        let finding = format!("A {bracket} on this line is never closed.");
        Slip::new(
            Code::UnclosedBracket,
            Some(Place::line(index as u64 + 1)),
            finding,
            advice,
        )
    };
    let noticed = noticed_at.line as usize - 1;
    let noticed_line = lines.get(noticed..=noticed).unwrap_or_default();
    if leave_open(lines, "(", ")") && leave_open(noticed_line, "(", ")") {
        return Some(slip(noticed, "(", "Put a ) where it should end."));
    }
    if !leave_open(lines, "{", "}") {
        return None;
    }
    let advice = "Put a } after the last line that belongs to it.";
    Some(slip(open_brace(lines)?, "{", advice))
}

fn leave_open(lines: &[&str], open: &str, close: &str) -> bool {
    let tokens = lines.iter().flat_map(|line| tokens(line));
    let surplus: i32 = tokens
        .map(|token| i32::from(token == open) - i32::from(token == close))
        .sum();
    surplus > 0
}

/// The first block that the indentation leaves before a } does, or else the innermost one that is open at the end.
fn open_brace(lines: &[&str]) -> Option<usize> {
    let mut openers: Vec<usize> = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        if let Some(&opener) = openers.last()
            && leaves_block(line, lines[opener], &lines[opener + 1..index])
        {
            return Some(opener);
        }
        for token in tokens(line) {
            match token {
                "{" => openers.push(index),
                "}" => _ = openers.pop(),
                _ => {}
            }
        }
    }
    openers.pop()
}

/// Whether the indentation puts a line outside the block that began with `opening` and has held `body` so far.
fn leaves_block(line: &str, opening: &str, body: &[&str]) -> bool {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let is_outside = match tokens(line).first() {
        None => false,
        // The block's own } stands under its opening line.
        Some(&"}") => indent(line) < indent(opening),
        Some(_) => indent(line) <= indent(opening),
    };
    // Where a script is not indented, that tells nothing.
    let is_inside = |inner: &&str| tokens(inner).is_empty() || indent(inner) > indent(opening);
    let is_indented = || indent(opening) > 0 && body.iter().all(is_inside);
    is_outside && is_indented()
}
