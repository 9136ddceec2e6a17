//! The functions of a source in a language with braces.

use crate::code::program::{Parameter, Routine};
use crate::code::solver::{Dialect, Source, TokenKind};
use crate::code::syntax::{Heading, Outline};

const CONSTRUCTOR: &str = "constructor";

pub fn routines(outline: &Outline) -> Vec<Routine> {
    outline
        .headings()
        .map(|heading| routine(outline, &heading))
        .collect()
}

/// The names of the functions in a text.
pub fn defines(text: &str, dialect: &'static Dialect) -> Vec<String> {
    let source = Source::new("", text, dialect);
    Outline::of(&source)
        .headings()
        .map(|heading| heading.name.to_owned())
        .collect()
}

pub fn routine(outline: &Outline, heading: &Heading) -> Routine {
    let (open, block) = (heading.pieces.start, &outline.blocks[heading.body]);
    let (head, _) = block.head.unwrap_or_default();
    let qualifier = (open >= 3 && outline.word(open - 2) == "::").then(|| outline.word(open - 3));
    let owner = block
        .parent
        .and_then(|parent| outline.class_of(parent))
        .or(qualifier);
    let mut above = std::iter::successors(block.parent, |&parent| outline.blocks[parent].parent);
    let takes_self = owner.is_some() && (head..open).all(|at| outline.word(at) != "static");
    let parameter = |(name, item): (&&str, std::ops::Range<usize>)| {
        let declared = item
            .clone()
            .take_while(|&at| outline.word(at) != "=")
            .filter(|&at| outline.word(at) != *name);
        let words = declared.map(|at| {
            format!(
                "{}{}",
                outline.word(at),
                if outline.pieces[at].kind == TokenKind::Word {
                    " "
                } else {
                    ""
                }
            )
        });
        Parameter {
            name: (*name).to_owned(),
            is_optional: item.clone().any(|at| outline.word(at) == "="),
            declared: words.collect(),
        }
    };
    let this = takes_self.then(|| Parameter {
        name: "this".to_owned(),
        is_optional: false,
        declared: String::new(),
    });
    Routine {
        name: heading.name.to_owned(),
        is_constructor: owner == Some(heading.name) || heading.name == CONSTRUCTOR,
        owner: owner.map(str::to_owned),
        takes_self,
        is_nested: heading.name == "main" || above.any(|parent| outline.heading(parent).is_some()),
        parameters: this
            .into_iter()
            .chain(
                heading
                    .parameters
                    .iter()
                    .zip(heading.declarations.clone())
                    .map(parameter),
            )
            .collect(),
        first_line: outline.pieces[open].line,
        last_line: outline.pieces[heading.pieces.end - 1].line,
    }
}
