//! What a typed line means: which command it asks for, and whether it goes on in the next line.

use super::table::{self, PromptCommand};
use crate::puzzle::Move;
use crate::system::words::clipped;
use anyhow::{Context, Result, anyhow, bail};

/// The first word, and the rest without the space around it.
pub fn split_first_word(line: &str) -> (&str, &str) {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word, rest.trim())
}

/// The command that a line asks for, and what follows its name.
pub fn interpret(line: &str) -> Result<(&'static PromptCommand, &str)> {
    let (word, rest) = split_first_word(line);
    if let Some(command) = table::find(word) {
        if command.usage.is_empty() && !rest.is_empty() {
            let name = command.name;
            let advice = match name {
                "solve" => "; to change the puzzle, use new first, as in new 4",
                _ => "",
            };
            bail!("{name} takes nothing after it: type just {name}{advice}");
        }
        return Ok((command, rest));
    }
    if word == "disk" || looks_like_two_pegs(line) {
        return Ok((table::find("move").context("the table has no move")?, line));
    }
    Err(not_a_command(word, line))
}

/// Pegs that do not exist count too, so that `move` can say what is wrong with them.
fn looks_like_two_pegs(line: &str) -> bool {
    let mut words = line.split([' ', '-', '>']);
    let is_two_letters = words.all(|word| word.chars().count() <= 1)
        && line.chars().filter(|c| c.is_alphanumeric()).count() == 2;
    is_two_letters || line.parse::<Move>().is_ok()
}

fn not_a_command(word: &str, line: &str) -> anyhow::Error {
    let is_rhai = word.contains('(') || ["let", "for", "if", "while", "const"].contains(&word);
    match word {
        "def" | "import" | "function" | "void" => anyhow!(
            "only rhai can be typed here, as in fn solve(n, from, to, via) {{. Another language goes in a file: type edit solver.py, or learn --language python"
        ),
        "hanoi" => anyhow!(
            "you are inside hanoi already: leave out the word hanoi, or type quit to get back to the shell"
        ),
        _ if is_rhai => anyhow!(
            "to run code, put rhai in front of it: rhai {}",
            clipped(line, 60)
        ),
        _ => table::unknown(word),
    }
}

/// Whether an entry is rhai code that waits for a brace.
pub fn is_unfinished(entry: &str) -> bool {
    let (word, code) = entry
        .trim_start()
        .split_once(char::is_whitespace)
        .unwrap_or_default();
    if !matches!(word, "fn" | "rhai") {
        return false;
    }
    // Only braces count, so that a forgotten ) is reported instead of waited for.
    let bare = without_comments_and_quotes(code);
    let (opened, closed) = (bare.matches('{').count(), bare.matches('}').count());
    if word == "fn" && opened == 0 {
        // The body may begin on the line after the parameters, but no later.
        return !code.contains('\n') && code.trim_end().ends_with(')');
    }
    opened > closed
}

fn without_comments_and_quotes(code: &str) -> String {
    let mut bare = String::new();
    let mut rest = code;
    while let Some(character) = rest.chars().next() {
        let after = &rest[character.len_utf8()..];
        rest = match character {
            '/' if after.starts_with('/') => after.split_once('\n').unwrap_or_default().1,
            '/' if after.starts_with('*') => after.split_once("*/").unwrap_or_default().1,
            '"' | '\'' | '`' => after_quoted(after, character),
            _ => {
                bare.push(character);
                after
            }
        };
    }
    bare
}

/// What follows the closing quote. Only text in backticks goes on past the end of its line.
fn after_quoted(text: &str, quote: char) -> &str {
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        match character {
            '\\' => _ = characters.next(),
            '\n' if quote != '`' => break,
            _ if character == quote => break,
            _ => {}
        }
    }
    characters.as_str()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::game::Game;
    use crate::puzzle::{Names, PuzzleOptions};
    use crate::ui::play::typed_move;

    #[test]
    fn every_spelling_of_a_move_is_the_same_move() {
        let game = Game::new(PuzzleOptions::default().puzzle(3).unwrap());
        for spelling in [
            "move A C",
            "m a c",
            "A C",
            "ac",
            "1 3",
            "A->C",
            "MOVE a -> c",
            "move from A to C",
            "move disk 1 from A to C",
        ] {
            let (command, rest) = interpret(spelling).unwrap();
            assert_eq!(command.name, "move", "{spelling}");
            let typed = typed_move::read(rest, &game).unwrap();
            let step = game
                .puzzle()
                .rules
                .check(game.board(), typed.attempt, typed.disk);
            assert_eq!(Names::default().step(step.unwrap()), "disk 1 from A to C");
        }
    }

    #[test]
    fn a_line_names_its_command_or_is_a_move() {
        for (line, name, rest) in [
            ("STEP  3", "step", "3"),
            ("?", "help", ""),
            ("x y", "move", "x y"),
            ("disk 2 to B", "move", "disk 2 to B"),
        ] {
            let (command, after) = interpret(line).unwrap();
            assert_eq!((command.name, after), (name, rest));
        }
    }

    #[test]
    fn anything_else_gets_advice() {
        for (line, advice) in [
            ("solve 4", "use new first"),
            ("sovle", "did you mean solve?"),
            ("histo", "did you mean history?"),
            ("def solve(n):", "only rhai can be typed here"),
            ("top(1)", "put rhai in front of it: rhai top(1)"),
            ("hanoi solve 3", "inside hanoi already"),
            ("solution", "type help for the list"),
        ] {
            let error = interpret(line).err().unwrap().to_string();
            assert!(error.contains(advice), "{line}: {error}");
        }
    }

    #[test]
    fn code_goes_on_while_a_brace_is_open() {
        for entry in [
            "fn f(n)",
            "fn f(n) {",
            "fn f() { // }\n",
            "rhai if true { /* } */",
            r#"rhai { print("\"}");"#,
            "rhai { `\n}`",
        ] {
            assert!(is_unfinished(entry), "{entry}");
        }
        for entry in [
            "fn",
            "fn f(n",
            "fn f(n)\ng()",
            "rhai f(1)",
            "rhai '{'",
            "rhai { \"oops\n}",
            "new {",
        ] {
            assert!(!is_unfinished(entry), "{entry}");
        }
    }
}
