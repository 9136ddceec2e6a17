//! Tells syntax that a later Python accepts from a slip that none does.

use crate::code::solver::{Source, TokenKind};

/// A piece of syntax, and the first Python to have it: 12 stands for 3.12.
#[derive(Debug, PartialEq, Eq)]
pub struct NewerSyntax {
    pub name: &'static str,
    pub since: u32,
}

/// The feature that a Python of this version stumbles over on this line.
pub fn on_line(source: &Source, line: u64, version: u32) -> Option<NewerSyntax> {
    let words = source.words(line).unwrap_or_default();
    let features = [in_statement(&words), in_texts(source, line)];
    features
        .into_iter()
        .flatten()
        .find(|feature| feature.since > version)
}

fn in_statement(words: &[&str]) -> Option<NewerSyntax> {
    let is_name =
        |word: &str| word.starts_with(|first: char| first.is_alphabetic() || first == '_');
    let has = |wanted: [&str; 2]| words.windows(2).any(|pair| pair == wanted);
    let lists_errors = words.contains(&",") && !words.contains(&"as");
    let (name, since) = match *words {
        ["match" | "case", _, .., ":"] => ("match and case", 10),
        ["except", "*", .., ":"] => ("except*", 11),
        ["type", name, "=" | "[", _, ..] if is_name(name) => ("a type statement", 12),
        ["def" | "class", _, "[", first, ..] | ["async", "def", _, "[", first, ..]
            if is_name(first) && (has(["]", "("]) || words[0] == "class") =>
        {
            ("a type parameter in square brackets", 12)
        }
        ["except", ..] if lists_errors && words.contains(&":") => {
            ("except with several errors and no brackets", 14)
        }
        ["lazy", "import" | "from", ..] => ("a lazy import", 15),
        _ if words.contains(&"for")
            && ["[", "(", "{"].iter().any(|bracket| has([bracket, "*"])) =>
        {
            ("* in a comprehension", 15)
        }
        _ if words
            .windows(3)
            .any(|three| is_name(three[0]) && three[1..] == ["[", "*"]) =>
        {
            ("* in an index", 11)
        }
        _ => return None,
    };
    Some(NewerSyntax { name, since })
}

fn in_texts(source: &Source, line: u64) -> Option<NewerSyntax> {
    let text = source.text();
    // A prefix, and the text that it touches.
    let mut pairs = source.tokens().windows(2).filter(|pair| {
        [pair[0].kind, pair[1].kind] == [TokenKind::Word, TokenKind::Text]
            && pair[0].span.end == pair[1].span.start
    });
    pairs.find_map(|pair| {
        let start = &text[pair[1].span.start..];
        let string = FormatString::read(start)?;
        let last_line = pair[1].line + start[..string.length].matches('\n').count() as u64;
        if !(pair[1].line..=last_line).contains(&line) {
            return None;
        }
        match &*pair[0].word(text).to_lowercase() {
            "t" | "rt" | "tr" => Some(NewerSyntax {
                name: "a t-string",
                since: 14,
            }),
            "f" | "rf" | "fr" if string.needs_3_12 => Some(NewerSyntax {
                name: "an f-string with its own quotes, a \\ or a new line in its braces",
                since: 12,
            }),
            _ => None,
        }
    })
}

/// A text with braces, as Python 3.12 reads it.
struct FormatString {
    length: usize,
    needs_3_12: bool,
}

impl FormatString {
    /// From its opening quote. None if a quote or a brace is not closed.
    fn read(text: &str) -> Option<Self> {
        let quote = opening_quote(text)?;
        let (mut rest, mut depth, mut needs_3_12) = (&text[quote.len()..], 0, false);
        while depth > 0 || !rest.starts_with(quote) {
            let next = rest.chars().next()?;
            let mut length = next.len_utf8();
            match next {
                '{' | '}' if depth == 0 && rest[1..].starts_with(next) => length = 2,
                '\\' if depth == 0 => length += rest[1..].chars().next()?.len_utf8(),
                '\n' if depth == 0 && quote.len() == 1 => return None,
                '}' if depth == 0 => return None,
                '{' => depth += 1,
                '}' => depth -= 1,
                '\n' => needs_3_12 |= quote.len() == 1,
                '"' | '\'' if depth > 0 => {
                    let before = text[..text.len() - rest.len()].chars().next_back()?;
                    length = inner_text_length(rest, before)?;
                    needs_3_12 |= rest[..length].contains(quote) || rest[..length].contains('\\');
                }
                _ => {}
            }
            rest = &rest[length..];
        }
        Some(Self {
            length: text.len() - rest.len() + quote.len(),
            needs_3_12,
        })
    }
}

fn opening_quote(text: &str) -> Option<&'static str> {
    ["\"\"\"", "'''", "\"", "'"]
        .into_iter()
        .find(|quote| text.starts_with(quote))
}

/// The length of a text that stands in braces, given the character before it.
fn inner_text_length(text: &str, before: char) -> Option<usize> {
    if matches!(before, 'f' | 'F') {
        return FormatString::read(text).map(|string| string.length);
    }
    let quote = opening_quote(text)?;
    let line = text[quote.len()..].lines().next()?;
    let (end, _) = line
        .match_indices(quote)
        .find(|&(at, _)| !line[..at].ends_with('\\'))?;
    Some(end + 2 * quote.len())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::language::python::DIALECT;

    fn since(text: &str, version: u32) -> Option<u32> {
        on_line(&Source::new("hanoi.py", text, &DIALECT), 1, version).map(|feature| feature.since)
    }

    #[test]
    fn newer_syntax_is_dated() {
        for (text, version) in [
            ("match n:", 10),
            ("except* ValueError:", 11),
            ("x = board[*place]", 11),
            ("type Peg = str", 12),
            ("def solve[T](n, a: T):", 12),
            ("class Stack[T]:", 12),
            (r#"print(f"{pegs["A"]} {{done}}")"#, 12),
            (r#"print(f"{'\n'.join(moves)}")"#, 12),
            (r#"print(f"{f"{n}"}")"#, 12),
            ("print(f\"{\n n}\")", 12),
            ("except ValueError, EOFError:", 14),
            ("move = t'{a} to {b}'", 14),
            ("lazy import json", 15),
            ("moves = [*part for part in parts]", 15),
        ] {
            assert_eq!(
                (since(text, 9), since(text, version)),
                (Some(version), None),
                "{text}"
            );
        }
    }

    #[test]
    fn a_slip_is_not_newer_syntax() {
        for text in [
            "def solve(n, a, b, c)",
            "def solve[n, a, b, c]:",
            "except ValueError",
            "print(f\"Move {n from {a}\")\nprint(\"done\")",
            "print(f\"Move {n} from {a})",
            r#"print(f"Move "{n}" now")"#,
            r#"print(f"Move {n}" a)"#,
        ] {
            assert_eq!(since(text, 9), None, "{text}");
        }
    }
}
