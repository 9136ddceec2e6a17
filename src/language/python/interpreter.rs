//! Finds a Python that works, once for each run of the tool.

use crate::process::{Cancel, Child, Input, PATIENCE};
use anyhow::{Context, Result};
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::Command;
use std::sync::{LazyLock, OnceLock};

/// On Windows, `python3` is often a placeholder that only opens a shop. It fails the probe like any other dud.
const COMMANDS: [&[&str]; 3] = [&["python3"], &["python"], &["py", "-3"]];
/// Each imports only those before it.
const HELPER: [(&str, &str); 7] = [
    ("hanoi_values", include_str!("helper/hanoi_values.py")),
    ("hanoi_piles", include_str!("helper/hanoi_piles.py")),
    ("hanoi_follow", include_str!("helper/hanoi_follow.py")),
    ("hanoi_stage", include_str!("helper/hanoi_stage.py")),
    ("hanoi_load", include_str!("helper/hanoi_load.py")),
    ("hanoi_run", include_str!("helper/hanoi_run.py")),
    ("hanoi_serve", include_str!("helper/hanoi_serve.py")),
];

pub struct Interpreter {
    /// Past any launcher or version manager.
    pub path: PathBuf,
    /// It is still being compiled while the first helper starts.
    pub compiled_helper: LazyLock<String, Box<dyn FnOnce() -> String + Send>>,
    /// The standard one, and the user's own packages.
    pub libraries: Vec<PathBuf>,
}

pub fn find() -> Result<&'static Interpreter> {
    static FOUND: OnceLock<Option<Interpreter>> = OnceLock::new();
    FOUND.get_or_init(|| COMMANDS.into_iter().find_map(probe)).as_ref().context(
        "Python 3.9 or newer is needed to run this, and neither python3, python nor py starts one: install it from https://www.python.org",
    )
}

fn probe(words: &[&str]) -> Option<Interpreter> {
    let mut command = Command::new(which::which(words[0]).ok()?);
    command.args(&words[1..]).args(["-I", "-S", "-X", "utf8", "-c", include_str!("helper/probe.py")]);
    let modules: String = HELPER.iter().map(|(name, text)| format!("{name}\0{text}\0")).collect();
    let child = Child::spawn(command, modules.as_bytes(), Input::Close, 3 * PATIENCE, &Cancel::default()).ok()?;
    let mut lines = BufReader::new(child).lines().map_while(Result::ok);
    let (path, standard) = (lines.next()?, lines.next()?);
    let compiled: Box<dyn FnOnce() -> String + Send> = Box::new(move || lines.next().unwrap_or_default());
    let own =
        std::env::var_os("PYTHONUSERBASE").map(PathBuf::from).or_else(|| Some(std::env::home_dir()?.join(".local")));
    let libraries = own.map(|base| base.join("lib")).into_iter().chain([standard.into()]).collect();
    let interpreter = Interpreter { path: path.into(), compiled_helper: LazyLock::new(compiled), libraries };
    interpreter.path.is_file().then_some(interpreter)
}
