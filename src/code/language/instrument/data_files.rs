//! The files that a program reads. That of a contest's input is given the tool's answers.

use super::edits::replace;
use crate::code::language::patterns::matches;
use crate::code::solver::{Edit, TokenKind};
use crate::code::syntax::Outline;
use regex::Regex;

/// In the scratch folder: the answers for this run, one a line.
pub const ANSWERS_FILE: &str = "hanoi/answers";
/// The paths under which contest code keeps its input. JavaScript reads this pattern too.
pub const CONTEST_INPUT: &str =
    r"^(/dev/stdin|([^ ]*[/\\_])?(input|in|INPUT|Input)\d*\.(txt|TXT)|[^ ]+\.(in|inp|IN|INP))$";
const DATA_FILE: &str = r"(?i)^[^ %]*\w\.(txt|dat|csv|json|cfg|ini|conf|properties|bin)$";
const FILE_READERS: [&str; 10] = [
    "\"r\"",
    "\"rb\"",
    "ifstream",
    "FileReader",
    "FileInputStream",
    "readAllLines",
    "readString",
    "newBufferedReader",
    "readFile",
    "readFileSync",
];

/// Each text in quotes, with its piece.
fn texts<'a>(outline: &Outline<'a>) -> impl Iterator<Item = (usize, &'a str)> {
    let quoted = outline
        .pieces
        .iter()
        .enumerate()
        .filter(|(_, piece)| piece.kind == TokenKind::Text);
    quoted.map(|(at, piece)| (at, piece.text.trim_matches(['"', '\'', '`'])))
}

/// Passes each such path through a function of the helper's, which gives `ANSWERS_FILE` for a file that is not there.
/// That serves every way of opening a file.
pub fn wrap_contest_input(outline: &Outline, function: &str) -> Vec<Edit> {
    let is_input = Regex::new(CONTEST_INPUT).expect("the pattern is a constant");
    // In C, only a constant can fill an array.
    let fills_an_array = |at: usize| at >= 2 && outline.words_from(at - 2) == ["]", "="];
    let wrap = |at: usize| {
        replace(
            outline,
            at..at + 1,
            &format!("{function}({})", outline.word(at)),
        )
    };
    texts(outline)
        .filter(|&(at, text)| is_input.is_match(text) && !fills_an_array(at))
        .map(|(at, _)| wrap(at))
        .collect()
}

/// The other data files that a program names, if it reads files at all.
pub fn files_read<'a>(outline: &Outline<'a>) -> Vec<&'a str> {
    let opens_a_file = |at: usize| {
        FILE_READERS.contains(&outline.word(at))
            || outline.words_from(at) == ["Scanner", "(", "new", "File"]
    };
    if !(0..outline.pieces.len()).any(opens_a_file) {
        return Vec::new();
    }
    let may_be_output = |name: &str| name.contains("out");
    texts(outline)
        .map(|(_, text)| text)
        .filter(|text| text.contains('.') && matches(DATA_FILE, text))
        .filter(|name| !matches(CONTEST_INPUT, name) && !may_be_output(name))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::super::testing::edited;
    use super::*;

    #[test]
    fn only_a_contests_input_is_given_the_answers() {
        let text = r#"f("res/sample_input.txt", "hanoi.in", "main.txt", "cannot open input.txt");"#;
        assert_eq!(
            edited(text, |outline| wrap_contest_input(outline, "g")),
            r#"f(g("res/sample_input.txt"), g("hanoi.in"), "main.txt", "cannot open input.txt");"#
        );
    }
}
