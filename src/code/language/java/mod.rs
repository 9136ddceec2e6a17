//! Java, compiled and run in one virtual machine for each submission.
//!
//! Start with `jvm`, which sends its requests to `helper/Helper.java`.

mod adapt;
mod classes;
mod errors;
mod jvm;
mod test_calls;

pub use classes::Classes;

use super::{Language, instrument};
use crate::code::solver::{Blocks, Comments, Dialect, Upload, words};

pub const LANGUAGE: Language = Language {
    dialect: &DIALECT,
    endings: &["java"],
    starter: None,
    is_embedded: false,
    is_accessory: |file, among| is_test(file) || instrument::lacks_real_main(file, among, &DIALECT),
    toolchain: || Vec::from_iter(jvm::launcher()),
    open: |uploads, options| instrument::open(uploads, options, &DIALECT, is_needed, jvm::Jvm::new),
};

const DIALECT: Dialect = Dialect {
    language: "java",
    comments: Comments::Slashes,
    blocks: Blocks::LikeC,
    end: ";",
    not: "!",
    copies_lists: false,
    declares_types: true,
    declaring_word: None,
    joined_to_texts: " + _ + ",
    confusions: &[
        ("=", "=="),
        ("--", " - 1"),
        ("++", "--"),
        ("2 ^", "1 <<"),
        ("2^", "1 << "),
        ("peek", "pop"),
        ("pop", "peek"),
    ],
    built_ins: "System String Scanner Integer Math Stack println print printf nextInt nextLine parseInt length",
    imports: &[
        (
            "Scanner Stack List ArrayList LinkedList Deque ArrayDeque Map HashMap Arrays",
            "import java.util._;",
        ),
        (
            "BufferedReader InputStreamReader IOException",
            "import java.io._;",
        ),
        ("BigInteger", "import java.math._;"),
    ],
    wrappers: &[],
    call_prefixes: &["_ += "],
    empty_results: &["0", "\"\""],
    base_case: "if (_ == 0) return",
    a_move: "System.out.println(_ + \" -> \" + _)",
};

fn is_test(file: &Upload) -> bool {
    file.text().is_ok_and(|text| {
        text.lines()
            .any(|line| line.trim_start().starts_with("import") && line.contains("junit"))
    })
}

/// A file with a class that the text names and does not itself declare.
fn is_needed(text: &str, file: &Upload) -> bool {
    if !LANGUAGE.has_ending_of(&file.first_name()) || is_test(file) {
        return false;
    }
    let Ok(other) = file.text() else {
        return false;
    };
    let named = words(text, Comments::Slashes);
    let own = declared_classes(&named);
    let offered = declared_classes(&words(&other, Comments::Slashes));
    offered.iter().all(|class| !own.contains(class))
        && offered.iter().any(|class| named.contains(class))
}

fn declared_classes<'a>(words: &[&'a str]) -> Vec<&'a str> {
    words
        .windows(2)
        .filter(|pair| ["class", "enum", "record", "interface"].contains(&pair[0]))
        .map(|pair| pair[1])
        .collect()
}
