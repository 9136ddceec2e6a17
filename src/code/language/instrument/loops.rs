//! Loops with nothing in them. One that counts is a pause. Any other may be endless, so its rounds count as work.

use super::edits::replace;
use crate::code::solver::Edit;
use crate::code::syntax::{Outline, Statement, closing};
use std::ops::Range;

pub struct Loop {
    pub pieces: Range<usize>,
    /// What stands between its round brackets.
    header: Range<usize>,
    /// With its braces, if it has any.
    pub body: Range<usize>,
    pub block: usize,
}

/// The `while` that ends a `do` is no loop of its own.
pub fn ends_a_do(outline: &Outline, statement: &Statement) -> bool {
    outline
        .previous_statement(statement)
        .is_some_and(|previous| outline.word(previous.pieces.start) == "do")
}

pub fn all(outline: &Outline) -> Vec<Loop> {
    let as_loop = |statement: &Statement| {
        let Range { start, end } = statement.pieces;
        let (header, body) = match outline.words_from(start) {
            ["for" | "while", "("] if !ends_a_do(outline, statement) => {
                let close = closing(&outline.pieces, start + 1)?;
                (start + 2..close, close + 1..end)
            }
            ["do", _] => (end + 2..closing(&outline.pieces, end + 1)?, start + 1..end),
            _ => return None,
        };
        let block = outline
            .blocks
            .iter()
            .position(|block| block.head.is_some_and(|(head, _)| head == start))?;
        (!body.is_empty()).then_some(Loop {
            pieces: start..end,
            header,
            body,
            block,
        })
    };
    outline.statements.iter().filter_map(as_loop).collect()
}

/// The loops that only count, and hold nothing but other such loops.
pub fn delays(outline: &Outline) -> Vec<Loop> {
    let mut delays: Vec<Loop> = Vec::new();
    // Inner loops come later in the source, and must be known first.
    for candidate in all(outline).into_iter().rev() {
        let is_idle = |member: &Statement| {
            outline.word(member.pieces.start) == ";"
                || delays.iter().any(|delay| delay.pieces == member.pieces)
        };
        if candidate.counts(outline) && outline.members(candidate.block).all(is_idle) {
            delays.push(candidate);
        }
    }
    delays
}

/// Ends each delay loop at once, if nothing can tell how far it counted.
pub fn skip_delays(outline: &Outline) -> Vec<Edit> {
    let delays = delays(outline);
    let has_no_effect = |outer: &&Loop| {
        let mut nest = delays
            .iter()
            .filter(|inner| outer.pieces.contains(&inner.pieces.start));
        nest.all(|inner| inner.has_private_counter(outline, &delays))
    };
    delays
        .iter()
        .filter(has_no_effect)
        .map(|delay| replace(outline, delay.body.clone(), "{break;}"))
        .collect()
}

impl Loop {
    fn header_words<'a>(&self, outline: &Outline<'a>) -> Vec<&'a str> {
        self.header.clone().map(|at| outline.word(at)).collect()
    }

    fn counts(&self, outline: &Outline) -> bool {
        let words = self.header_words(outline);
        let has = |signs: &[&str]| words.iter().any(|word| signs.contains(word));
        let (rises, falls) = (has(&["++", "+="]), has(&["--", "-="]));
        match (has(&["<", "<="]), has(&[">", ">="])) {
            (true, false) => rises,
            (false, true) => falls,
            _ => rises || falls,
        }
    }

    /// Whether it is as plain as `for (i = 0; i < limit; i++)`, and `i` serves only delay loops.
    fn has_private_counter(&self, outline: &Outline, delays: &[Loop]) -> bool {
        let words = self.header_words(outline);
        let parts: Vec<&[&str]> = words.split(|&word| word == ";").collect();
        let [
            [declaration @ .., counter, "=", _],
            [tested, "<" | "<=" | ">" | ">=", limit @ ..],
            step,
        ] = parts[..]
        else {
            return false;
        };
        let steps_by_one =
            matches!(step, [name, "++" | "--"] | ["++" | "--", name] if name == counter);
        let header_does_more = declaration.contains(&",")
            || limit
                .iter()
                .any(|word| ["(", "=", "++", "--"].contains(word));
        let is_plain = tested == counter && steps_by_one;
        if !is_plain || header_does_more {
            return false;
        }
        // JavaScript's `var` outlives the loop.
        let is_local_to_the_loop = matches!(declaration, [.., last] if *last != "var");
        // Otherwise the one mention is its declaration.
        is_local_to_the_loop || self.mentions_outside(outline, counter, delays) == 1
    }

    /// How often the function around this loop names a variable outside these loops.
    fn mentions_outside(&self, outline: &Outline, variable: &str, loops: &[Loop]) -> usize {
        let mut around = outline.blocks_around(self.block);
        let Some(function) = around.find_map(|block| outline.heading(block)) else {
            return 0;
        };
        function
            .pieces
            .filter(|&at| outline.is_identifier(at) && outline.word(at) == variable)
            .filter(|at| !loops.iter().any(|other| other.pieces.contains(at)))
            .count()
    }
}

#[cfg(test)]
mod tests {
    use super::super::testing::edited;
    use super::*;

    #[test]
    fn a_loop_that_only_counts_is_skipped() {
        assert_eq!(
            edited(
                "f() { int c, d; for (c = 0; c < 9; c++) for (d = 0; d < 9; d++) {} }",
                skip_delays
            ),
            "f() { int c, d; for (c = 0; c < 9; c++) {break;} }"
        );
        assert_eq!(
            edited("f() { for (long i = 9; i > 0; --i); }", skip_delays),
            "f() { for (long i = 9; i > 0; --i){break;} }"
        );
    }

    #[test]
    fn a_loop_with_an_effect_is_kept() {
        for text in [
            "f() { int i; for (i = 0; i < n; i++); g(i); }",
            "f() { for (int i = 0; i < n; i--); }",
            "f() { for (int i = 0; i < g(); i++); }",
            "f() { for (int i = 0; i < n; i++, total++); }",
            "f() { for (int i = 0; i < n; i++) g(); }",
        ] {
            assert_eq!(edited(text, skip_delays), text);
        }
    }
}
