//! What the unit tests of this folder share.

use crate::subject::Source;

pub fn python(text: &str) -> Source {
    Source::new("hanoi.py", text, crate::language::python::LANGUAGE.dialect)
}
