//! What Java, C, C++ and JavaScript share. In a copy of the source, a mark is put on the same line in front of each
//! statement and at each function's entry. As the program runs, the marks write its events in among what it prints.
//!
//! Start with `toolchain`, which each of these languages implements, and `runtime`, which drives it. `marks` puts the
//! marks in, and `stream` reads what they write. For the search for a repair, `batch` builds many edits at once.

mod batch;
mod copy;
mod data_files;
pub mod edits;
mod error_kinds;
mod loops;
mod marks;
mod prebuilt;
mod process;
mod routines;
mod runtime;
mod schema;
mod slips;
mod stacks;
mod stream;
#[cfg(test)]
pub mod testing;
mod toolchain;

pub use data_files::{CONTEST_INPUT, wrap_contest_input};
pub use error_kinds::{COMPILER, NEEDS, TOOL_FAULT, raised};
pub use marks::{MarkSyntax, SchemaSyntax};
pub use prebuilt::Prebuilt;
pub use process::{Answer, RunServer};
pub use routines::{defines, routines};
pub use stream::{most_bytes, read_events, wants_calls};
pub use toolchain::{BuildFile, Choices, Toolchain, argument_words, bare_code};

use super::patterns::matches;
use super::uploads::add_needed;
use crate::code::program::{Program, Scratch};
use crate::code::solver::{Dialect, RunOptions, Section, Solver, Source, Upload, Uploads};
use anyhow::{Result, ensure};
use runtime::Instrumented;
use std::cell::RefCell;
use std::rc::Rc;

pub fn open<T: Toolchain + 'static>(
    uploads: &Uploads,
    options: &RunOptions,
    dialect: &'static Dialect,
    is_needed: fn(&str, &Upload) -> bool,
    toolchain: fn(Scratch, &RunOptions) -> Result<T>,
) -> Result<Box<dyn Solver>> {
    // The site is then built without these languages, and loads sooner.
    ensure!(
        cfg!(not(target_family = "wasm")),
        "a browser cannot run this language"
    );
    let uploads = &uploads.with_provided(&options.provided, &options.sandbox.private);
    let main = &uploads.main;
    let mut sections = vec![(Section::main(main.first_name()), main.text()?)];
    let has_main = |text: &str| defines(text, dialect).iter().any(|name| name == "main");
    let lacks_main = options.calls.concat().is_empty()
        && !options.provided.is_empty()
        && !has_main(&sections[0].1);
    let supplies_main = |file: &Upload| {
        let is_alike = file.name.extension() == main.name.extension();
        is_alike && options.provided.contains(file) && file.text().is_ok_and(|text| has_main(&text))
    };
    add_needed(&mut sections, uploads, options, |text, file| {
        is_needed(text, file) || (lacks_main && supplies_main(file))
    })?;
    let source = Source::of_sections(&main.path.display().to_string(), sections, dialect);
    let scratch = Scratch::new(&source, uploads, options)?;
    let runtime = Rc::new(RefCell::new(Instrumented::new(toolchain(
        scratch, options,
    )?)));
    Ok(Box::new(Program::open(source, runtime, options)?))
}

/// Whether another file has the program's `main`, and this one has none or that of a test.
pub fn lacks_real_main(file: &Upload, among: &[&Upload], dialect: &'static Dialect) -> bool {
    let has_main = |file: &Upload| {
        file.text()
            .is_ok_and(|text| defines(&text, dialect).iter().any(|name| name == "main"))
    };
    let is_test = |file: &Upload| names_a_test(&file.name.to_string_lossy());
    if has_main(file) {
        is_test(file) && among.iter().any(|other| has_main(other) && !is_test(other))
    } else {
        among.iter().any(|other| has_main(other))
    }
}

/// As `tests.c` and `HanoiTest` do, and `contest.cpp` does not.
pub fn names_a_test(name: &str) -> bool {
    matches(r"Test|(^|[^a-zA-Z])(test|TEST)", name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_test_is_known_by_its_name() {
        assert!(
            ["tests.c", "unit_test.cpp", "test/a.c", "HanoiTester"]
                .into_iter()
                .all(names_a_test)
        );
        assert!(
            !["contest.cpp", "Shortest", "main.c"]
                .into_iter()
                .any(names_a_test)
        );
    }
}
