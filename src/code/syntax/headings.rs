//! Which blocks are the bodies of functions and of classes.

use super::outline::Outline;
use super::pieces::{closing, items};
use std::ops::Range;

/// These can stand before brackets and a block, as the name of a function does.
#[rustfmt::skip]
const NOT_FUNCTIONS: [&str; 14] = [
    "if", "elif", "else", "while", "for", "switch", "catch", "class", "with", "except",
    "try", "synchronized", "return", "new",
];

/// A function's definition.
pub struct Heading<'a> {
    pub name: &'a str,
    pub parameters: Vec<&'a str>,
    /// The pieces of each parameter, with its type and its default.
    pub declarations: Vec<Range<usize>>,
    pub body: usize,
    /// From the bracket before its parameters to the end of its last statement.
    pub pieces: Range<usize>,
}

impl<'a> Outline<'a> {
    pub fn headings(&self) -> impl Iterator<Item = Heading<'a>> {
        (0..self.blocks.len()).filter_map(|block| self.heading(block))
    }

    /// The function whose body is this block.
    pub fn heading(&self, body: usize) -> Option<Heading<'a>> {
        // `body` counts blocks, and the other numbers here count pieces.
        let (start, body_at) = self.blocks[body].head?;
        let parameters_at = self.parameter_list(start..body_at)?;
        let name = (start..parameters_at).rfind(|&at| {
            self.is_identifier(at) && !["function", "async"].contains(&self.word(at))
        })?;
        if !self.defines_a_function(start..parameters_at, name) || self.class_of(body).is_some() {
            return None;
        }
        let (parameters, declarations) = self
            .declarations(parameters_at)
            .into_iter()
            .filter_map(|item| Some((self.parameter_name(item.clone())?, item)))
            .unzip();
        let last_statement = self.members(body).last();
        Some(Heading {
            name: self.word(name),
            parameters,
            declarations,
            body,
            pieces: parameters_at..last_statement.map_or(body_at + 1, |last| last.pieces.end),
        })
    }

    /// The opening bracket of the last outermost pair in a block's head.
    fn parameter_list(&self, head: Range<usize>) -> Option<usize> {
        // A C++ constructor has more brackets after its parameters: `Peg(int n) : size(n) {`.
        let initialisers =
            (head.start + 1..head.end).find(|&at| self.words_from(at - 1) == [")", ":"]);
        let closes_in_the_head = |at| closing(&self.pieces, at).is_some_and(|end| end < head.end);
        (head.start..initialisers.unwrap_or(head.end))
            .filter(|&at| self.word(at) == "(")
            .rfind(|&at| closes_in_the_head(at) && self.is_balanced(at..head.end))
    }

    fn is_balanced(&self, pieces: Range<usize>) -> bool {
        let count = |sign: &str| pieces.clone().filter(|&at| self.word(at) == sign).count();
        count("(") == count(")")
    }

    /// `front` is all of the statement that stands before the parameters.
    fn defines_a_function(&self, front: Range<usize>, name: usize) -> bool {
        // As in rhai's `let peg = if is_even(n) {`.
        if NOT_FUNCTIONS.contains(&self.word(name))
            || self.has_any(front.clone(), &["if", "switch"])
        {
            return false;
        }
        match self.word_before(name) {
            "function" => return true,
            "record" => return false,
            _ => {}
        }
        let first = self.word(front.start);
        let may_start_one = first == "synchronized" || !NOT_FUNCTIONS.contains(&first);
        // With a bracket left open, it is a callback among the arguments of a call.
        may_start_one && self.is_balanced(front)
    }

    /// A comma in `Map<K, V>` parts nothing, and one in JavaScript's `[a, b]` does.
    fn declarations(&self, open: usize) -> Vec<Range<usize>> {
        let count = |item: &Range<usize>, sign: char| self.text(item).matches(sign).count();
        let mut found: Vec<Range<usize>> = Vec::new();
        for item in items(&self.pieces, open) {
            match found.last_mut() {
                Some(last) if count(last, '<') > count(last, '>') => last.end = item.end,
                _ if self.pieces[item.start].opens() => {
                    found.extend(items(&self.pieces, item.start))
                }
                _ => found.push(item),
            }
        }
        found
    }

    /// The last name before any default, annotation or length. None for a bare type, as in `f(void)`.
    fn parameter_name(&self, declaration: Range<usize>) -> Option<&'a str> {
        let is_past_the_name = |at: usize| match self.words_from(at) {
            // As in Java's `int[] pegs`.
            [_, "]"] => false,
            [word, _] => ["=", ":", "["].contains(&word),
        };
        let last = declaration
            .take_while(|&at| !is_past_the_name(at))
            .filter(|&at| self.is_identifier(at))
            .last()?;
        match self.word(last) {
            "void" | "int" | "char" => None,
            name => Some(name),
        }
    }

    /// The name of the class whose body is this block. An anonymous class has that of its base.
    pub fn class_of(&self, body: usize) -> Option<&'a str> {
        let (start, opener) = self.blocks[body].head?;
        let ends_in_brackets = self.word_before(opener) == ")";
        let starts_a_class = |&at: &usize| match self.word(at) {
            // Not `struct Move next() {`, nor `template <class T>`.
            "class" | "struct" | "enum" | "interface" | "union" => {
                !ends_in_brackets && self.word_before(at) != "<"
            }
            "record" => self.is_identifier(at + 1),
            _ => false,
        };
        let mut keyword = (start..opener)
            .take_while(|&at| self.word(at) != "(")
            .find(starts_a_class);
        if keyword.is_none() && ends_in_brackets {
            keyword = (start..opener).rfind(|&at| {
                self.word(at) == "new"
                    && self.is_identifier(at + 1)
                    && !self.has_any(at..opener, &["function"])
            });
        }
        Some(self.word(keyword? + 1))
    }
}

#[cfg(test)]
mod tests {
    use super::super::testing::source;
    use super::*;

    fn functions(language: &str, text: &str) -> String {
        let shown =
            |heading: Heading| format!("{}({})", heading.name, heading.parameters.join(" "));
        Outline::of(&source(language, text))
            .headings()
            .map(shown)
            .collect()
    }

    #[test]
    fn a_function_is_found_with_its_parameters() {
        for (language, text, found) in [
            ("py", "def f(n: int, a='A'): pass", "f(n a)"),
            ("py", "def f(old, new): pass", "f(old new)"),
            ("c", "int main(void) { if (n) {} }", "main()"),
            ("c", "struct Move next(int pegs[3]) {}", "next(pegs)"),
            ("cpp", "Peg(int n) : size(n) {}", "Peg(n)"),
            (
                "java",
                "synchronized void f(Map<K, V> m, int[] a) {}",
                "f(m a)",
            ),
            ("js", "const f = async ([a, b]) => a", "f(a b)"),
            ("js", "run(function f(n) {})", "f(n)"),
            ("js", "function record(n) {}", "record(n)"),
        ] {
            assert_eq!(functions(language, text), found, "{text}");
        }
    }

    #[test]
    fn other_blocks_are_no_functions() {
        for text in [
            "synchronized (a) {}",
            "record Move(int a) {}",
            "a.each((b) -> {});",
            "a = if b { c(d) } else {};",
        ] {
            assert_eq!(functions("java", text), "", "{text}");
        }
    }

    #[test]
    fn a_class_is_found_by_its_body() {
        for (text, name) in [
            ("template <class T> struct Peg {};", Some("Peg")),
            ("a = new Runnable() {};", Some("Runnable")),
            ("struct Move next() {}", None),
        ] {
            assert_eq!(Outline::of(&source("cpp", text)).class_of(1), name);
        }
    }
}
