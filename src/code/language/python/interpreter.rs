//! Finds a Python that works, once for each run of the tool.

use super::helper_modules::{CORE, ON_DEMAND};
use crate::system::process::{Cancel, Child, Input, PATIENCE};
use anyhow::{Context, Result};
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::Command;
use std::sync::{LazyLock, OnceLock};

/// On Windows, `python3` is often a placeholder that only opens a shop. It fails the probe like any other dud.
const COMMANDS: [&[&str]; 3] = [&["python3"], &["python"], &["py", "-3"]];
pub struct Interpreter {
    /// Past any launcher or version manager.
    pub path: PathBuf,
    /// 11 stands for Python 3.11.
    pub version: u32,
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
    command.args(&words[1..]).args(["-I", "-S", "-X", "utf8"]);
    command.args(["-c", include_str!("helper/probe.py")]);
    let (modules, cancel) = (helper_modules(), Cancel::default());
    let child = Child::spawn(
        command,
        modules.as_bytes(),
        Input::Close,
        3 * PATIENCE,
        &cancel,
    )
    .ok()?;
    let mut lines = BufReader::new(child).lines().map_while(Result::ok);
    let path = PathBuf::from(lines.next()?);
    let standard_library = PathBuf::from(lines.next()?);
    let version = lines.next()?.parse().ok()?;
    if !path.is_file() {
        return None;
    }
    Some(Interpreter {
        path,
        version,
        compiled_helper: LazyLock::new(Box::new(move || lines.next().unwrap_or_default())),
        libraries: user_library()
            .into_iter()
            .chain([standard_library])
            .collect(),
    })
}

/// As `probe.py` reads them: the name of each, when to compile it, and its text.
fn helper_modules() -> String {
    let mut input = String::new();
    for (when, modules) in [("now", CORE), ("later", ON_DEMAND)] {
        for (name, text) in modules {
            input += &format!("{name}\0{when}\0{text}\0");
        }
    }
    input
}

fn user_library() -> Option<PathBuf> {
    let base = match std::env::var_os("PYTHONUSERBASE") {
        Some(base) => PathBuf::from(base),
        None => std::env::home_dir()?.join(".local"),
    };
    Some(base.join("lib"))
}
