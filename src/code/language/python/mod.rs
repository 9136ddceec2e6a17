//! Python programs and notebooks. They run on a `host`, under the `helper`, which reports their events.
//!
//! Start with `runtime`, whose requests `helper/hanoi_serve.py` answers. `no_verdict` decides whether an error is the
//! learner's, and `slips` words those that are.

mod encoding;
mod helper_modules;
#[cfg_attr(target_family = "wasm", path = "host_in_browser.rs")]
mod host;
mod interpreter;
mod newer_syntax;
mod no_verdict;
mod notebook;
mod quiet_slips;
mod runtime;
mod slips;

pub use encoding::text as read_text;

use super::{Language, uploads};
use crate::code::program::Program;
use crate::code::solver::{
    Blocks, Comments, Dialect, RunOptions, Section, Solver, Source, Upload, Uploads, words,
};
use crate::system::files;
use anyhow::Result;
use host::Host;
use std::path::Path;
use std::{cell::RefCell, rc::Rc};

pub const LANGUAGE: Language = Language {
    dialect: &DIALECT,
    endings: &["py", "pyw", "ipynb"],
    starter: Some(include_str!("../../../../scripts/starter.py")),
    is_embedded: false,
    is_accessory,
    toolchain: || Vec::from_iter(interpreter::find().map(|found| found.path.clone())),
    open,
};

#[rustfmt::skip]
const DIALECT: Dialect = Dialect {
    language: "python",
    comments: Comments::Hash,
    blocks: Blocks::Indented,
    end: "",
    not: "not ",
    copies_lists: false,
    declares_types: false,
    declaring_word: None,
    joined_to_texts: " + str(_) + ",
    confusions: &[
        ("^", "**"), ("/", "//"), ("*", "**"), ("=", "=="), ("and", "or"), ("or", "and"), ("&&", "and"), ("||", "or"), ("else if", "elif"),
        ("yield", "yield from"), ("yield from", "yield"), ("append", "extend"), ("extend", "append"), ("pop(0)", "pop()"), ("pop()", "pop(0)"),
        ("[0]", "[-1]"), ("[-1]", "[0]"), ("[-1]", ".pop()"), ("popleft", "pop"), ("pop", "popleft"), ("appendleft", "append"), ("append", "appendleft"),
        ("pass", "return"), ("exit()", "return"), ("quit()", "return"), ("return", "yield"), ("return (", "print("), ("return(", "print("), ("True", "False"), ("False", "True"),
        ("range(1, n + 1)", "range(n, 0, -1)"), ("range(1, n+1)", "range(n, 0, -1)"), ("range(n)", "range(n, 0, -1)"), ("if", "elif"),
        ("[[]] * 3", "[[], [], []]"), ("[[]]*3", "[[], [], []]"),
    ],
    built_ins: "print input range int str len True False None append return",
    imports: &[
        ("sys math time os random", "import _"),
        ("deque", "from collections import _"),
        ("sleep", "from time import _"),
    ],
    wrappers: &["int(_)", "str(_)"],
    call_prefixes: &["yield from ", "_ += ", "_ = ", "self."],
    empty_results: &["[]", "0", "\"\""],
    base_case: "if _ == 0:\n    return",
    a_move: "print(_, \"->\", _)",
};

fn open(uploads: &Uploads, options: &RunOptions) -> Result<Box<dyn Solver>> {
    let uploads = &uploads.with_provided(&options.provided, &options.sandbox.private);
    let main = &uploads.main;
    let text = encoding::text(main)?;
    let is_notebook = files::has_extension(&main.first_name(), "ipynb");
    let mut sections = if is_notebook {
        notebook::cells(main, &text)?
    } else {
        vec![(Section::main(main.first_name()), text)]
    };
    let is_imported = |text: &str, other: &Upload| {
        files::has_extension(&other.first_name(), "py") && imports(text, other)
    };
    uploads::add_needed(&mut sections, uploads, options, is_imported)?;
    let source_of =
        |sections| Source::of_sections(&main.path.display().to_string(), sections, &DIALECT);
    let mut source = source_of(sections.clone());
    let mut runtime = runtime::Python::new(Host::new(&source, uploads, options)?, options);
    if is_notebook {
        for ((_, text), answer) in sections.iter_mut().zip(runtime.answer_in_cells(&source)?) {
            *text = answer;
        }
        source = source_of(sections);
    }
    let runtime = Rc::new(RefCell::new(runtime));
    Ok(Box::new(Program::open(source, runtime, options)?))
}

/// For the course: a file that moves with `move_disk`, and is called as a rhai script is. `stand_in` replaces its text.
pub fn open_lesson(
    path: &Path,
    name: &str,
    stand_in: Option<&str>,
    options: &RunOptions,
) -> Result<Box<dyn Solver>> {
    let uploads = Uploads {
        main: Upload {
            path: path.to_owned(),
            name: name.into(),
        },
        beside: Vec::new(),
    };
    let source = match stand_in {
        Some(text) => Source::new(name, text, &DIALECT),
        None => Source::new(name, &uploads.main.text()?, &DIALECT),
    };
    let runtime = runtime::Python::new(Host::new(&source, &uploads, options)?, options);
    let runtime = Rc::new(RefCell::new(runtime));
    Ok(Box::new(Program::of_lesson(source, runtime, options)?))
}

/// Whether a text imports a file, or the package that holds it.
fn imports(text: &str, file: &Upload) -> bool {
    let name = file.first_name().with_extension("");
    let top = name.iter().next().unwrap_or_default().to_string_lossy();
    text.lines()
        .filter(|line| line.contains("import"))
        .map(|line| words(line, Comments::Hash))
        .any(|words| match words[..] {
            ["from", module, ..] => module == top,
            ["import", ref modules @ ..] => modules.contains(&&*top),
            _ => false,
        })
}

fn is_test(name: &Path) -> bool {
    let stem = name
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let is_named_as_a_test = stem.starts_with("test") || stem.ends_with("_test");
    is_named_as_a_test || ["__init__", "conftest"].contains(&stem.as_str())
}

/// Python needs no `main`, so the imports and the names tell.
fn is_accessory(file: &Upload, among: &[&Upload]) -> bool {
    let imports_it = |other: &Upload| {
        file.seen_from(other)
            .is_some_and(|file| other.text().is_ok_and(|text| imports(&text, &file)))
    };
    let mut others = among
        .iter()
        .filter(|other| other.path != file.path && !is_test(&other.name));
    is_test(&file.name) || others.any(|other| imports_it(other))
}
