//! C and C++, built with GCC or Clang.
//!
//! Start with `toolchain`. It prepares the files with `adapt`, `caller` and `test_calls`, and `compiler` builds them,
//! with the `installed` compiler and the tool's own `support`.

mod adapt;
mod caller;
mod compiler;
mod errors;
mod installed;
mod standards;
mod support;
mod test_calls;
mod toolchain;

use super::{Language, instrument};
use crate::code::solver::{Blocks, Comments, Dialect, Upload, words};
use std::path::Path;
use toolchain::CToolchain;

pub const C: Language = Language {
    dialect: &C_DIALECT,
    endings: &["c"],
    starter: None,
    is_embedded: false,
    is_accessory: |file, among| instrument::lacks_real_main(file, among, &C_DIALECT),
    toolchain: || installed::paths(false),
    open: |uploads, options| {
        instrument::open(
            uploads,
            options,
            &C_DIALECT,
            is_needed,
            |scratch, options| CToolchain::new(scratch, options, false),
        )
    },
};

pub const CPP: Language = Language {
    dialect: &CPP_DIALECT,
    endings: &["cpp", "cc", "cxx", "c++"],
    toolchain: || installed::paths(true),
    open: |uploads, options| {
        instrument::open(
            uploads,
            options,
            &CPP_DIALECT,
            is_needed,
            |scratch, options| CToolchain::new(scratch, options, true),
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
    copies_lists: false,
    declares_types: true,
    declaring_word: None,
    joined_to_texts: " << _ << ",
    confusions: &[
        ("=", "=="),
        ("--", " - 1"),
        ("++", "--"),
        ("--", "++"),
        ("2 ^", "1 <<"),
        ("2^", "1 << "),
    ],
    built_ins: "printf scanf puts main return cout cin endl string std",
    imports: &[],
    wrappers: &[],
    call_prefixes: &["_ += "],
    empty_results: &["0"],
    base_case: "if (_ == 0) return",
    a_move: "printf(\"%c -> %c\\n\", _, _)",
};

const CPP_DIALECT: Dialect = Dialect {
    language: "cpp",
    copies_lists: true,
    imports: &[
        ("cout cin endl string vector stack", "using namespace std;"),
        ("cout cin endl", "#include <iostream>"),
        ("vector stack string", "#include <_>"),
    ],
    a_move: "std::cout << _ << \" -> \" << _ << \"\\n\"",
    ..C_DIALECT
};

/// A file that the text includes, or one without `main` that has a function which the text only declares.
fn is_needed(text: &str, file: &Upload) -> bool {
    let name = file.first_name();
    if text.lines().any(|line| includes(line, &name)) {
        return true;
    }
    let is_unit = C.has_ending_of(&name) || CPP.has_ending_of(&name);
    let is_in_the_same_folder = name.components().count() == 1;
    is_unit
        && is_in_the_same_folder
        && file
            .text()
            .is_ok_and(|unit| supplies_a_function(&unit, text))
}

fn includes(line: &str, file: &Path) -> bool {
    let named = line.split(['"', '<', '>']).nth(1);
    line.contains("include")
        && named.is_some_and(|named| file.as_os_str().eq_ignore_ascii_case(named))
}

fn supplies_a_function(unit: &str, text: &str) -> bool {
    let offered = instrument::defines(unit, &C_DIALECT);
    let own = instrument::defines(text, &C_DIALECT);
    let words = words(text, Comments::Slashes);
    let is_wanted = |function: &String| {
        !own.contains(function) && words.windows(2).any(|pair| pair == [function, "("])
    };
    offered.iter().all(|function| function != "main") && offered.iter().any(is_wanted)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_unit_is_needed_for_a_function_that_the_text_lacks() {
        assert!(supplies_a_function(
            "void f() {}",
            "void f(); main() { f(); }"
        ));
        assert!(!supplies_a_function(
            "void f() {}",
            "void f() {} main() { f(); }"
        ));
        assert!(!supplies_a_function(
            "void f() {} main() {}",
            "main() { f(); }"
        ));
    }
}
