//! Builds a program with the machine's own compiler.

use super::errors;
use super::standards::{self, CompilerFeature};
use crate::code::language::instrument::{self, BuildFile, NEEDS, raised};
use crate::code::language::patterns::{contains_any, matches};
use crate::code::language::subprocess::run_for_complaints;
use crate::code::program::{Raised, Scratch};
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
/// The helper, and stand-ins for headers that only some compilers have.
const OWN_FILES: [(&str, &str); 14] = [
    ("marks.h", include_str!("helper/marks.h")),
    ("marks.c", include_str!("helper/marks.c")),
    ("clock.h", include_str!("helper/clock.h")),
    ("implied.hpp", include_str!("helper/implied.hpp")),
    ("judge.hpp", include_str!("helper/judge.hpp")),
    ("everything.hpp", include_str!("helper/everything.hpp")),
    ("conio.h", ""),
    ("dos.h", ""),
    ("windows.h", include_str!("helper/windows.h")),
    ("Windows.h", include_str!("helper/windows.h")),
    ("stdafx.h", "#include <stdio.h>\n"),
    ("pch.h", ""),
    ("iostream.h", "#include <iostream>\nusing namespace std;\n"),
    ("bits/stdc++.h", include_str!("helper/everything.hpp")),
];
const COMMON_FLAGS: &str = "-w -pipe -fpermissive -Wfatal-errors -pthread -include hanoi/marks.h -idirafter hanoi \
                            -idirafter . -iquote . -Dscanf_s=scanf -Dprintf_s=printf";

struct Build {
    files: Vec<BuildFile>,
    standard: Vec<&'static str>,
    error: Option<Raised>,
}

pub struct Compiler {
    pub is_cpp: bool,
    path: PathBuf,
    cancel: Cancel,
    /// Those of `OPTIONAL_CPP_FLAGS` that it takes.
    optional_flags: Vec<&'static str>,
    /// The flags of the standard in which the source got furthest.
    standard: Vec<&'static str>,
    builds: Vec<Build>,
    /// The build to run.
    latest: usize,
    pub scratch: Scratch,
}

impl Compiler {
    pub fn new(mut scratch: Scratch, cancel: Cancel, is_cpp: bool) -> Result<Self> {
        let names = if is_cpp {
            ["c++", "g++", "clang++"]
        } else {
            ["cc", "gcc", "clang"]
        };
        let path = names
            .iter()
            .find_map(|name| which::which(name).ok())
            .with_context(|| missing(is_cpp, "there is none on the path"))?;
        scratch.allow_toolchain(&path);
        if let Some(real) = real_compiler(&path, is_cpp) {
            scratch.allow_toolchain(real);
        }
        for (name, text) in OWN_FILES {
            scratch.write(&format!("hanoi/{name}"), text)?;
        }
        let mut compiler = Self {
            is_cpp,
            path,
            cancel,
            optional_flags: Vec::new(),
            standard: Vec::new(),
            builds: Vec::new(),
            latest: 0,
            scratch,
        };
        let helper = [
            "-x",
            "c",
            "-O1",
            "-c",
            "hanoi/marks.c",
            "-o",
            "hanoi/marks.o",
        ];
        if let Some(complaint) = compiler.compile(&helper)? {
            bail!(compiler.unusable(&complaint));
        }
        if is_cpp {
            for flag in standards::OPTIONAL_CPP_FLAGS {
                if compiler.preprocesses("", flag)? {
                    compiler.optional_flags.push(flag);
                }
            }
        }
        Ok(compiler)
    }

    fn language(&self) -> &'static str {
        if self.is_cpp { "c++" } else { "c" }
    }

    /// What the compiler said, if it refused.
    fn compile(&self, arguments: &[&str]) -> Result<Option<String>> {
        let mut command = self.scratch.command(&self.path)?;
        command
            .args(arguments)
            .env("LC_ALL", "C")
            .env("CCACHE_DISABLE", "1");
        let exit = run_for_complaints(command, BUILD_TIME, &self.cancel)?;
        let is_broken = contains_any(&exit.stderr, &BREAKDOWN_SIGNS);
        match exit.exit_code() {
            Some(0) => Ok(None),
            Some(1..=120) if !is_broken => Ok(Some(exit.stderr)),
            _ if exit.could_not_start() => bail!(self.unusable(&exit.stderr)),
            _ => bail!(
                "the compiler broke down, was ended, or took more than {} seconds. {}",
                BUILD_TIME.as_secs(),
                first_line(&exit.stderr)
            ),
        }
    }

    /// Why it cannot build even the tool's own code.
    fn unusable(&self, complaint: &str) -> String {
        self.scratch
            .refusal("the compiler", complaint)
            .unwrap_or_else(|| missing(self.is_cpp, first_line(complaint)))
    }

    fn preprocesses(&self, text: &str, flag: &str) -> Result<bool> {
        self.scratch.write("hanoi/question", text)?;
        Ok(self
            .compile(&[flag, "-E", "-x", self.language(), "hanoi/question"])?
            .is_none())
    }

    fn link(&self, units: &[String], standard: &[&str], program: &str) -> Result<Option<String>> {
        let mut arguments: Vec<&str> = COMMON_FLAGS.split_whitespace().collect();
        arguments.extend(&self.optional_flags);
        arguments.extend(standard);
        arguments.extend(["-x", self.language()]);
        arguments.extend(units.iter().map(String::as_str));
        arguments.extend(["-x", "none", "hanoi/marks.o", "-lm", "-o", program]);
        let before = self.scratch.listing();
        let complaint = self.compile(&arguments)?;
        self.scratch.make_new_files_executable(&before)?;
        Ok(complaint)
    }

    /// A failure is the learner's only if a tiny program of our own can be built.
    fn prove_itself(&self, standard: &[&str]) -> Result<()> {
        let header = if self.is_cpp { "iostream" } else { "stdio.h" };
        self.scratch.write(
            "hanoi/tiny",
            &format!("#include <{header}>\nint main(void) {{ return 0; }}\n"),
        )?;
        match self.link(&["hanoi/tiny".to_owned()], standard, "hanoi/tiny.exe")? {
            None => Ok(()),
            Some(complaint) => bail!(self.unusable(&complaint)),
        }
    }

    /// Where the latest build lies in the scratch folder.
    pub fn program(&self) -> String {
        format!("hanoi/{}.exe", self.latest)
    }

    /// In the standard that `find_standard` settled on.
    pub fn build(&mut self, files: &[BuildFile]) -> Result<Option<Raised>> {
        self.build_in(self.standard.clone(), files)
    }

    fn build_in(
        &mut self,
        standard: Vec<&'static str>,
        files: &[BuildFile],
    ) -> Result<Option<Raised>> {
        let known = self
            .builds
            .iter()
            .position(|build| build.files == files && build.standard == standard);
        self.latest = known.unwrap_or(self.builds.len());
        if known.is_none() {
            self.builds.push(Build {
                error: self.build_anew(&standard, files)?,
                files: files.to_vec(),
                standard,
            });
        }
        Ok(self.builds[self.latest].error.clone())
    }

    fn build_anew(&self, standard: &[&str], files: &[BuildFile]) -> Result<Option<Raised>> {
        for file in files {
            self.scratch.write(&file.name, &file.text)?;
        }
        let Some(complaint) = self.link(&units(files), standard, &self.program())? else {
            return Ok(None);
        };
        if let Some(refusal) = self
            .scratch
            .refusal("the compiler", first_error_line(&complaint))
        {
            bail!(refusal);
        }
        if self.builds.is_empty() {
            self.prove_itself(standard)?;
        }
        let complaint = self.scratch.without_its_name(&complaint);
        Ok(Some(errors::first_error(&complaint, files)))
    }

    /// Settles on the first standard that takes the files. If none does, the error is from the one that read furthest.
    pub fn find_standard(&mut self, files: &[BuildFile], has_main: bool) -> Result<Option<Raised>> {
        let progress = |error: &Raised| (errors::is_from_the_linker(error), error.line);
        let mut furthest: Option<Raised> = None;
        for standard in standards::standards(self.is_cpp, has_main) {
            let Some(error) = self.build_in(standard.clone(), files)? else {
                self.standard = standard;
                return Ok(None);
            };
            if furthest
                .as_ref()
                .is_none_or(|known| progress(&error) > progress(known))
            {
                (self.standard, furthest) = (standard, Some(error));
            }
        }
        let Some(feature) = self.missing_feature(files)? else {
            return Ok(furthest);
        };
        let need = format!(
            "{}, which this machine's compiler lacks: check it with a newer GCC or Clang",
            feature.name
        );
        Ok(Some(raised(NEEDS, need, 0)))
    }

    /// Something in the files that is newer than this compiler.
    fn missing_feature(&self, files: &[BuildFile]) -> Result<Option<&'static CompilerFeature>> {
        let (features, newest, header) = if self.is_cpp {
            (standards::NEWER_CPP, standards::NEWEST_CPP, "version")
        } else {
            (standards::NEWER_C, standards::NEWEST_C, "stddef.h")
        };
        let code = instrument::bare_code(files);
        for feature in features {
            let condition = feature.condition;
            let question = format!("#include <{header}>\n#if !({condition})\n#error\n#endif\n");
            if matches(feature.pattern, &code) && !self.preprocesses(&question, newest)? {
                return Ok(Some(feature));
            }
        }
        Ok(None)
    }
}

/// The paths to compile: that of the main file, and of each other that is not included.
fn units(files: &[BuildFile]) -> Vec<String> {
    let is_included = |name: &str| {
        let (quoted, angled) = (format!("{name}\""), format!("{name}>"));
        files
            .iter()
            .any(|other| contains_any(&other.text, &[&quoted, &angled]))
    };
    let others = files[1..].iter().filter(|file| !is_included(&file.name));
    let units = std::iter::once(&files[0]).chain(others);
    units.map(|file| format!("./{}", file.name)).collect()
}

/// The compiler behind a wrapper or a cache, as it says itself.
fn real_compiler(path: &Path, is_cpp: bool) -> Option<&'static Path> {
    static FOUND: [OnceLock<Option<PathBuf>>; 2] = [OnceLock::new(), OnceLock::new()];
    let ask = || {
        let mut command = Command::new(path);
        command.arg("-v").env("LC_ALL", "C");
        first_words(command)?.lines().find_map(|line| {
            let gcc = line
                .strip_prefix("COLLECT_GCC=")
                .and_then(|name| which::which(name).ok());
            gcc.or(line
                .strip_prefix("InstalledDir: ")
                .map(|folder| Path::new(folder).join("clang")))
        })
    };
    FOUND[usize::from(is_cpp)].get_or_init(ask).as_deref()
}

fn missing(is_cpp: bool, why: &str) -> String {
    let (language, package) = if is_cpp { ("C++", "g++") } else { ("C", "gcc") };
    format!(
        "a working {language} compiler is needed to run this ({why}): install {package} or clang"
    )
}

/// The lines around it may quote the program, which can say anything.
fn first_error_line(complaint: &str) -> &str {
    complaint
        .lines()
        .find(|line| line.contains("error: "))
        .unwrap_or_default()
}

pub fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or_default().trim()
}
