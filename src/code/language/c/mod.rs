//! C and C++, built with GCC or Clang.

mod adapt;
mod caller;
mod compiler;
mod errors;
mod standards;

use super::{Language, instrument};
use crate::code::solver::{Blocks, Comments, Dialect, Upload, words};
use crate::system::files;
use compiler::Compiler;

pub const C: Language = Language {
    dialect: &C_DIALECT,
    endings: &["c"],
    starter: None,
    is_sandboxed: false,
    is_accessory: |file, among| instrument::lacks_real_main(file, among, &C_DIALECT),
    open: |uploads, run_options| {
        instrument::open(
            uploads,
            run_options,
            &C_DIALECT,
            is_needed,
            |scratch, run_options| Compiler::new(scratch, run_options, false),
        )
    },
};

pub const CPP: Language = Language {
    dialect: &CPP_DIALECT,
    endings: &["cpp", "cc", "cxx", "c++"],
    open: |uploads, run_options| {
        instrument::open(
            uploads,
            run_options,
            &CPP_DIALECT,
            is_needed,
            |scratch, run_options| Compiler::new(scratch, run_options, true),
        )
    },
    ..C
};

const C_DIALECT: Dialect = Dialect {
    language: "c",
    comments: Comments::Slashes,
    blocks: Blocks::LikeC,
    end: ";",
    not: "!",
    confusions: &[
        ("=", "=="),
        ("--", " - 1"),
        ("++", "--"),
        ("--", "++"),
        ("2 ^", "1 <<"),
        ("2^", "1 << "),
    ],
    wrappers: &[],
    keepers: &["_ += "],
    empties: &["0"],
    base_case: "if (_ == 0) return",
    a_move: "printf(\"%c -> %c\\n\", _, _)",
};

const CPP_DIALECT: Dialect = Dialect {
    language: "cpp",
    a_move: "std::cout << _ << \" -> \" << _ << \"\\n\"",
    ..C_DIALECT
};

/// A file that the text includes, or one without `main` that has a function which the text only declares.
fn is_needed(text: &str, file: &Upload) -> bool {
    let name = file.first_name();
    let is_included = |line: &str| {
        line.contains("include")
            && line
                .split(['"', '<', '>'])
                .nth(1)
                .is_some_and(|named| name.as_os_str().eq_ignore_ascii_case(named))
    };
    let is_unit = C
        .endings
        .iter()
        .chain(CPP.endings)
        .any(|ending| files::has_extension(&name, ending));
    let supplies = |own: String| {
        let (theirs, ours, named) = (
            instrument::defines(&own, &C_DIALECT),
            instrument::defines(text, &C_DIALECT),
            words(text, Comments::Slashes),
        );
        let is_wanted = |function: &String| {
            !ours.contains(function) && named.windows(2).any(|pair| pair == [function, "("])
        };
        theirs.iter().all(|function| function != "main") && theirs.iter().any(is_wanted)
    };
    text.lines().any(is_included)
        || (is_unit && name.components().count() == 1 && file.text().is_ok_and(supplies))
}
