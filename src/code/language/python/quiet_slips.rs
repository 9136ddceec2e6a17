//! Slips in Python that raise no error.

use super::slips::{all_words, insertion};
use crate::code::solver::{Code, Edit, Slip, Source, Token, TokenKind};
use crate::code::syntax::{Heading, Outline, Piece};
use crate::puzzle::judge::Place;

/// Text with `{gaps}` for variables, which nothing fills in.
pub fn unfilled_text(source: &Source) -> Option<Slip> {
    let (text, words) = (source.text(), all_words(source));
    if words.contains(&"format") {
        return None;
    }
    let has_gap = |inside: &str| {
        inside
            .split('{')
            .skip(1)
            .filter_map(|rest| rest.split_once('}'))
            .any(|(name, _)| words.contains(&name))
    };
    let is_unfilled = |token: &&Token| {
        let inside = &text[token.span.clone()];
        let is_an_f_string = text[..token.span.start].ends_with(['f', 'F']);
        let is_a_one_line_text = token.kind == TokenKind::Text && !inside.contains('\n');
        is_a_one_line_text && !is_an_f_string && has_gap(inside)
    };
    let unfilled: Vec<&Token> = source.tokens().iter().filter(is_unfilled).collect();
    Some(Slip {
        mend: unfilled
            .iter()
            .map(|token| insertion(token.span.start, "f"))
            .collect(),
        ..Slip::new(
            Code::UnfilledText,
            Some(Place::line(unfilled.first()?.line)),
            "This text is printed just as it stands, with its braces.",
            "Put the letter f just before its first quote, as in f\"disk {n}\".",
        )
    })
}

/// `[[]] * 3` holds one list three times.
pub fn shared_lists(source: &Source) -> Option<Slip> {
    let pieces = Outline::of(source).pieces;
    let is_repeated = |six: &&[Piece]| {
        let texts = six.iter().map(|piece| piece.text);
        texts.eq(["[", "[", "]", "]", "*", "3"])
    };
    let repeated = pieces.windows(6).find(is_repeated)?;
    Some(Slip {
        mend: vec![Edit {
            span: repeated[0].span.start..repeated[5].span.end,
            text: "[[], [], []]".to_owned(),
        }],
        ..Slip::new(
            Code::WrongValue,
            Some(Place::line(repeated[0].line)),
            "[[]] * 3 makes only one list, and puts it in all three places. So a disk that is put on one peg is on all of them.",
            "Write [[], [], []] to make three separate lists.",
        )
    })
}

/// A generator does nothing until its items are asked for.
pub fn generator_never_run(source: &Source) -> Option<Slip> {
    let outline = Outline::of(source);
    let generators = generators(&outline);
    let is_a_bare_recursive_call = |&start: &usize| {
        let name = start + if outline.word(start) == "self" { 2 } else { 0 };
        let is_itself = |heading: &Heading| {
            heading.name == outline.word(name) && heading.pieces.contains(&start)
        };
        outline.word(name + 1) == "(" && generators.iter().any(is_itself)
    };
    let calls: Vec<&Piece> = outline
        .statements
        .iter()
        .map(|statement| statement.pieces.start)
        .filter(is_a_bare_recursive_call)
        .map(|at| &outline.pieces[at])
        .collect();
    Some(Slip {
        mend: calls
            .iter()
            .map(|call| insertion(call.span.start, "yield from "))
            .collect(),
        ..Slip::new(
            Code::LostResult,
            Some(Place::line(calls.first()?.line)),
            "This call only makes a generator. Nothing asks it for its moves, so they are lost.",
            "Put yield from in front of the call, to pass on all that it yields.",
        )
    })
}

/// As in `print(moves(3))`.
pub fn generator_printed(source: &Source) -> Option<Slip> {
    let outline = Outline::of(source);
    let generators = generators(&outline);
    let is_printed = |three: &&[Piece]| {
        [three[0].text, three[1].text] == ["print", "("]
            && generators
                .iter()
                .any(|heading| heading.name == three[2].text)
    };
    let name = &outline.pieces.windows(3).find(is_printed)?[2];
    Some(Slip::new(
        Code::LostResult,
        Some(Place::line(name.line)),
        format!(
            "`{}` has yield in it, so a call only makes a generator. This line prints the generator, and not its moves.",
            name.text
        ),
        format!(
            "Ask it for them with a loop, as in: for move in {}(...): print(move)",
            name.text
        ),
    ))
}

fn generators<'a>(outline: &Outline<'a>) -> Vec<Heading<'a>> {
    let yields = |heading: &Heading| outline.has_any(heading.pieces.clone(), &["yield"]);
    outline.headings().filter(yields).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::language::python::DIALECT;

    fn mended(text: &str, find: fn(&Source) -> Option<Slip>) -> Option<String> {
        let source = Source::new("", text, &DIALECT);
        Some(source.edited(&find(&source)?.mend).text().to_owned())
    }

    #[test]
    fn a_text_with_a_variable_in_braces_needs_its_f() {
        assert_eq!(mended("n = '{n}'", unfilled_text).unwrap(), "n = f'{n}'");
        assert_eq!(mended("n = '{n}'.format(n=1)", unfilled_text), None);
    }

    #[test]
    fn three_pegs_need_three_lists() {
        assert_eq!(
            mended("p = [[]]*3", shared_lists).unwrap(),
            "p = [[], [], []]"
        );
        assert_eq!(mended("p = [0] * 3", shared_lists), None);
    }

    #[test]
    fn only_a_generator_must_pass_on_its_own_calls() {
        assert_eq!(
            mended("def f(): f(); yield", generator_never_run).unwrap(),
            "def f(): yield from f(); yield"
        );
        assert_eq!(mended("def f(): f()", generator_never_run), None);
    }
}
