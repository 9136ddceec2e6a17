//! What the unit tests of this folder share.

use crate::code::solver::Source;

pub fn python(text: &str) -> Source {
    Source::new(
        "hanoi.py",
        text,
        crate::code::language::python::LANGUAGE.dialect,
    )
}
