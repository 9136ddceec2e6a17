//! Tells from a file's name what kind of work it holds.

use super::solver::{self, Source};
use super::{Extent, Report, Settings, list};
use crate::files;
use crate::process::Cancel;
use anyhow::{Result, bail};
use std::{fs::File, io::Read, path::Path};

/// File endings of source code, each with a command that runs such a file.
const LANGUAGES: &[(&[&str], &str)] = &[
    (&["py", "pyw"], "python3 FILE"),
    (&["c"], "cc FILE -o program && hanoi check --exec ./program"),
    (&["cpp", "cc", "cxx", "c++"], "c++ FILE -o program && hanoi check --exec ./program"),
    (&["rs"], "rustc FILE -o program && hanoi check --exec ./program"),
    (&["java"], "java FILE"),
    (&["js", "mjs", "cjs", "ts"], "node FILE"),
    (&["go"], "go run FILE"),
    (&["rb"], "ruby FILE"),
    (&["pl"], "perl FILE"),
    (&["php"], "php FILE"),
    (&["lua"], "lua FILE"),
    (&["sh", "bash"], "bash FILE"),
    (&["hs"], "runghc FILE"),
    (&["r"], "Rscript FILE"),
    (&["jl"], "julia FILE"),
    (&["rkt", "scm"], "racket FILE"),
    (&["ml"], "ocaml FILE"),
    (&["swift"], "swift FILE"),
    (&["ps1"], "pwsh FILE"),
    (
        &[
            "cs", "kt", "kts", "scala", "dart", "lisp", "clj", "ex", "exs", "erl", "pas", "f90", "m", "vb", "asm", "s",
            "h", "hpp", "ipynb",
        ],
        "COMMAND THAT RUNS IT",
    ),
];

/// How to check a file of source code, if that is what it is.
pub fn advice_for_source_code(path: &Path) -> Option<String> {
    let (_, command) =
        LANGUAGES.iter().find(|(endings, _)| endings.iter().any(|ending| files::has_extension(path, ending)))?;
    let quoted = |text: &str| shlex::try_quote(text).map(String::from).unwrap_or_default();
    let command = command.replace("FILE", &quoted(&path.to_string_lossy()));
    Some(if command.contains("--exec ./program") {
        command
    } else {
        format!("hanoi check --exec {}", quoted(&command))
    })
}

/// Editors on Windows like to add `.txt`.
pub fn is_solver(path: &Path) -> bool {
    files::has_extension(path, "rhai")
        || (files::has_extension(path, "txt") && files::has_extension(&path.with_extension(""), "rhai"))
}

/// Whether a text has a line that starts a rhai function, as no list of moves does.
pub fn defines_a_function(text: &str) -> bool {
    text.lines().any(|line| line.trim_start().starts_with("fn ") && line.contains('(') && !line.contains("fn main"))
}

/// A list is read through `meter`, which may follow how far it has come.
pub fn check_file<R: Read>(
    path: &Path,
    settings: &Settings,
    extent: Extent,
    cancel: &Cancel,
    meter: impl FnOnce(File) -> R,
) -> Result<Report> {
    if path == Path::new("-") {
        return list::check("-", std::io::stdin().lock(), settings, cancel);
    }
    if is_solver(path) {
        return solver::check(&Source::read(path)?, settings, extent, cancel);
    }
    let file = files::open(path)?;
    if let Some(advice) = advice_for_source_code(path) {
        bail!("{} is source code, not a list of moves. To run it and check what it prints: {advice}", path.display());
    }
    if path.is_file() && defines_a_function(&files::read_start(path, 1 << 14)?) {
        return solver::check(&Source::read(path)?, settings, extent, cancel);
    }
    list::check(&path.display().to_string(), meter(file), settings, cancel)
}
