//! The copy of a source that is built in its place.

use super::routines::routines;
use super::toolchain::{BuildFile, Toolchain};
use super::{edits, loops, marks};
use crate::code::program::{Job, Routine, TestCall};
use crate::code::solver::{Section, Source, words};
use crate::code::syntax::Outline;

/// How much is changed in the copy. Without the marks, its calls are not known.
#[derive(Clone, Copy, PartialEq)]
pub enum Changes {
    AdaptedAndInstrumented,
    Adapted,
    None,
}

pub struct InstrumentedCopy {
    pub files: Vec<BuildFile>,
    pub routines: Vec<Routine>,
}

impl InstrumentedCopy {
    pub fn of<T: Toolchain>(
        source: &Source,
        toolchain: &T,
        changes: Changes,
        job: Option<&Job>,
    ) -> Self {
        let call = job.and_then(|job| job.test_call.as_ref());
        let top_level_runs = T::MARK_SYNTAX.variable.is_some();
        let source = match call {
            Some(call) if top_level_runs => &without_demonstrations(source, call),
            _ => source,
        };
        let outline = Outline::of(source);
        let mut edits = Vec::new();
        if changes == Changes::AdaptedAndInstrumented {
            edits.extend(marks::marks(&outline, &T::MARK_SYNTAX));
        }
        if changes != Changes::None {
            edits.extend(toolchain.adapt(&outline));
            edits.extend(loops::skip_delays(&outline));
        }
        if let Some(call) = call {
            edits.extend(toolchain.make_room_for(call, &outline));
        }
        let copy = source.edited(&edits::outermost(edits));
        let file = |(section, first_line, text): (&Section, u64, &str)| BuildFile {
            name: section.file.to_string_lossy().replace('\\', "/"),
            text: format!("{}{text}\n", "\n".repeat(first_line as usize - 1)),
        };
        Self {
            files: copy.sections().map(file).collect(),
            routines: routines(&outline),
        }
    }
}

fn without_demonstrations(source: &Source, call: &TestCall) -> Source {
    let outline = Outline::of(source);
    let statements = outline.demonstrations(&words(&call.code, source.dialect.comments));
    let blank = |pieces| edits::replace(&outline, pieces, ";");
    source.edited(&Vec::from_iter(statements.into_iter().map(blank)))
}
