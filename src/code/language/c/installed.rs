//! The machine's own compiler: finding it, and starting it.

use crate::code::language::patterns::contains_any;
use crate::code::language::subprocess::run_for_complaints;
use crate::code::program::Scratch;
use crate::system::process::{Cancel, first_words};
use anyhow::{Context, Result, bail};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::time::Duration;

const BUILD_TIME: Duration = Duration::from_secs(120);
/// A compiler that says one of these has failed, and not the program.
const BREAKDOWN_SIGNS: [&str; 5] = [
    "internal compiler error",
    "Killed signal",
    "out of memory",
    "memory exhausted",
    "No space left",
];

pub struct InstalledCompiler {
    pub is_cpp: bool,
    path: PathBuf,
    /// What it says of itself: its version, and where it lies.
    pub description: &'static str,
    cancel: Cancel,
}

impl InstalledCompiler {
    pub fn find(is_cpp: bool, cancel: Cancel) -> Result<Self> {
        static DESCRIPTIONS: [OnceLock<String>; 2] = [OnceLock::new(), OnceLock::new()];
        let names = if is_cpp {
            ["c++", "g++", "clang++"]
        } else {
            ["cc", "gcc", "clang"]
        };
        let path = names
            .iter()
            .find_map(|name| which::which(name).ok())
            .with_context(|| missing(is_cpp, "there is none on the path"))?;
        let description = DESCRIPTIONS[usize::from(is_cpp)].get_or_init(|| {
            let mut command = Command::new(&path);
            command.arg("-v").env("LC_ALL", "C");
            format!(
                "{}\n{}",
                path.display(),
                first_words(command).unwrap_or_default()
            )
        });
        Ok(Self {
            is_cpp,
            path,
            description,
            cancel,
        })
    }

    /// Its own, and that of the compiler behind it if it is a wrapper or a cache.
    pub fn paths(&self) -> Vec<PathBuf> {
        let real = self.description.lines().find_map(|line| {
            let gcc = line
                .strip_prefix("COLLECT_GCC=")
                .and_then(|name| which::which(name).ok());
            gcc.or(line
                .strip_prefix("InstalledDir: ")
                .map(|folder| Path::new(folder).join("clang")))
        });
        std::iter::once(self.path.clone()).chain(real).collect()
    }

    pub fn is_gcc(&self) -> bool {
        self.description.contains("COLLECT_GCC=")
    }

    /// As the flag `-x` takes it.
    pub fn language(&self) -> &'static str {
        if self.is_cpp { "c++" } else { "c" }
    }

    /// What it said, if it refused.
    pub fn compile(&self, scratch: &Scratch, arguments: &[&str]) -> Result<Option<String>> {
        let mut command = scratch.command(&self.path)?;
        command
            .args(arguments)
            .env("LC_ALL", "C")
            .env("CCACHE_DISABLE", "1");
        let exit = run_for_complaints(command, BUILD_TIME, &self.cancel)?;
        let is_broken = contains_any(&exit.stderr, &BREAKDOWN_SIGNS);
        match exit.exit_code() {
            Some(0) => Ok(None),
            Some(1..=120) if !is_broken => Ok(Some(exit.stderr)),
            _ if exit.could_not_start() => bail!(self.unusable(scratch, &exit.stderr)),
            _ => bail!(
                "the compiler broke down, was ended, or took more than {} seconds. {}",
                BUILD_TIME.as_secs(),
                first_line(&exit.stderr)
            ),
        }
    }

    /// Why it cannot build even the tool's own code.
    pub fn unusable(&self, scratch: &Scratch, complaint: &str) -> String {
        scratch
            .refusal("the compiler", complaint)
            .unwrap_or_else(|| missing(self.is_cpp, first_line(complaint)))
    }
}

/// Empty if there is no compiler.
pub fn paths(is_cpp: bool) -> Vec<PathBuf> {
    InstalledCompiler::find(is_cpp, Cancel::default()).map_or(Vec::new(), |found| found.paths())
}

fn missing(is_cpp: bool, why: &str) -> String {
    let (language, package) = if is_cpp { ("C++", "g++") } else { ("C", "gcc") };
    format!(
        "a working {language} compiler is needed to run this ({why}): install {package} or clang"
    )
}

pub fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or_default().trim()
}
