//! The functions of a source in a language with braces.

use crate::code::program::{Parameter, Routine};
use crate::code::solver::{Dialect, Source};
use crate::code::syntax::{Heading, Outline};
use std::ops::Range;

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
    let open = heading.pieces.start;
    let owner = owner(outline, heading);
    let front = outline.head_of(heading.body).start..open;
    let takes_self = owner.is_some() && !outline.has_any(front, &["static"]);
    let mut parameters = Vec::new();
    if takes_self {
        parameters.push(Parameter {
            name: "this".to_owned(),
            is_optional: false,
            declared: String::new(),
            is_copied: false,
        });
    }
    for (name, declaration) in heading.parameters.iter().zip(&heading.declarations) {
        parameters.push(parameter(outline, name, declaration.clone()));
    }
    let mut around = outline.blocks_around(heading.body).skip(1);
    Routine {
        name: heading.name.to_owned(),
        is_constructor: owner == Some(heading.name) || heading.name == "constructor",
        owner: owner.map(str::to_owned),
        takes_self,
        is_nested: heading.name == "main" || around.any(|block| outline.heading(block).is_some()),
        parameters,
        first_line: outline.pieces[open].line,
        last_line: outline.pieces[heading.pieces.end - 1].line,
    }
}

/// The class that a function stands in, or that qualifies it as in `void Peg::push(`.
fn owner<'a>(outline: &Outline<'a>, heading: &Heading) -> Option<&'a str> {
    let parent = outline.blocks[heading.body].parent?;
    outline.class_of(parent).or_else(|| {
        match outline.words_from(heading.pieces.start.checked_sub(3)?) {
            [class, "::"] => Some(class),
            _ => None,
        }
    })
}

fn parameter(outline: &Outline, name: &str, declaration: Range<usize>) -> Parameter {
    let default = declaration.clone().find(|&at| outline.word(at) == "=");
    let mut declared = String::new();
    for at in declaration.start..default.unwrap_or(declaration.end) {
        if outline.word(at) != name {
            declared += outline.word(at);
            if outline.is_identifier(at) {
                declared += " ";
            }
        }
    }
    Parameter {
        name: name.to_owned(),
        is_optional: default.is_some(),
        is_copied: outline.source.dialect.copies_lists && !declared.contains(['&', '*', '[']),
        declared,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_method_has_its_class_and_the_types_of_its_parameters() {
        let text = "struct A { static void f() {} }; void B::g(const char *to = 0) {}";
        let source = Source::new("", text, crate::code::language::c::CPP.dialect);
        let [f, g] = &routines(&Outline::of(&source))[..] else {
            panic!()
        };
        assert_eq!((f.owner.as_deref(), f.takes_self), (Some("A"), false));
        assert_eq!((g.owner.as_deref(), g.takes_self), (Some("B"), true));
        let to = &g.parameters[1];
        assert_eq!((&*to.declared, to.is_optional), ("const char *", true));
    }
}
