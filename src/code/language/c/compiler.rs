//! Builds and runs a program with the machine's own compiler.

use super::standards::{self, CompilerFeature};
use super::{adapt, caller, errors};
use crate::code::language::instrument::{self, BuildFile, MarkSyntax, NEEDS, Toolchain};
use crate::code::program::{Execution, Job, Raised, Routine, Scratch};
use crate::code::solver::{Edit, RunOptions};
use crate::code::syntax::Outline;
use crate::system::process::{Child, Input, first_words};
use anyhow::{Context, Result, bail};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::time::Duration;

const BUILD_TIME: Duration = Duration::from_secs(120);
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
const WHOLE_NUMBER_TYPES: [&str; 8] = [
    "int", "long", "unsigned", "size_t", "int64_t", "uint64_t", "ll", "ull",
];

struct Build {
    files: Vec<BuildFile>,
    standard: Vec<&'static str>,
    error: Option<Raised>,
}

pub struct Compiler {
    is_cpp: bool,
    path: PathBuf,
    run_options: RunOptions,
    /// Those of `OPTIONAL_CPP_FLAGS` that it takes.
    optional_flags: Vec<&'static str>,
    /// The flags of the standard in which the source got furthest.
    standard: Vec<&'static str>,
    builds: Vec<Build>,
    /// The build to run.
    latest: usize,
    scratch: Scratch,
}

impl Compiler {
    pub fn new(mut scratch: Scratch, run_options: &RunOptions, is_cpp: bool) -> Result<Self> {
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
        OWN_FILES
            .iter()
            .try_for_each(|(name, text)| scratch.write(&format!("hanoi/{name}"), text))?;
        let mut compiler = Self {
            is_cpp,
            path,
            run_options: run_options.clone(),
            optional_flags: Vec::new(),
            standard: Vec::new(),
            builds: Vec::new(),
            latest: 0,
            scratch,
        };
        if let Some(complaint) = compiler.compile(&[
            "-x",
            "c",
            "-O1",
            "-c",
            "hanoi/marks.c",
            "-o",
            "hanoi/marks.o",
        ])? {
            bail!(compiler.unusable(&complaint));
        }
        for flag in if is_cpp {
            &standards::OPTIONAL_CPP_FLAGS[..]
        } else {
            &[]
        } {
            if compiler.preprocesses("", flag)? {
                compiler.optional_flags.push(flag);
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
        let mut child = Child::spawn(
            command,
            b"",
            Input::Close,
            BUILD_TIME,
            &self.run_options.cancel,
        )?;
        std::io::copy(&mut child, &mut std::io::sink())?;
        let ending = child.wait();
        self.run_options.cancel.check()?;
        let is_broken = [
            "internal compiler error",
            "Killed signal",
            "out of memory",
            "memory exhausted",
            "No space left",
        ]
        .iter()
        .any(|sign| ending.stderr.contains(sign));
        match ending.exit_code() {
            Some(0) => Ok(None),
            Some(1..=120) if !is_broken => Ok(Some(ending.stderr)),
            _ if ending.could_not_start() => bail!(self.unusable(&ending.stderr)),
            _ => bail!(
                "the compiler broke down, was ended, or took more than {} seconds. {}",
                BUILD_TIME.as_secs(),
                first_line(&ending.stderr)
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

    fn link(&self, units: &[&str], standard: &[&str], program: &str) -> Result<Option<String>> {
        let common: Vec<&str> = COMMON_FLAGS.split_whitespace().collect();
        let rest = ["-x", "none", "hanoi/marks.o", "-lm", "-o", program];
        let before = self.scratch.listing();
        let complaint = self.compile(
            &[
                &common,
                &self.optional_flags,
                standard,
                &["-x", self.language()],
                units,
                &rest,
            ]
            .concat(),
        )?;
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
        match self.link(&["hanoi/tiny"], standard, "hanoi/tiny.exe")? {
            None => Ok(()),
            Some(complaint) => bail!(self.unusable(&complaint)),
        }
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
            files
                .iter()
                .try_for_each(|file| self.scratch.write(&file.name, &file.text))?;
            let is_included = |name: &str| {
                files.iter().any(|other| {
                    ['"', '>']
                        .iter()
                        .any(|end| other.text.contains(&format!("{name}{end}")))
                })
            };
            let units = files
                .iter()
                .enumerate()
                .filter(|(index, file)| *index == 0 || !is_included(&file.name));
            let units: Vec<String> = units.map(|(_, file)| format!("./{}", file.name)).collect();
            let units: Vec<&str> = units.iter().map(String::as_str).collect();
            let complaint = self.link(&units, &standard, &format!("hanoi/{}.exe", self.latest))?;
            if let Some(refusal) = complaint
                .as_ref()
                .and_then(|said| self.scratch.refusal("the compiler", first_error_line(said)))
            {
                bail!(refusal);
            }
            if complaint.is_some() && self.builds.is_empty() {
                self.prove_itself(&standard)?;
            }
            let error = complaint.map(|complaint| {
                errors::first_error(&self.scratch.without_its_name(&complaint), files)
            });
            self.builds.push(Build {
                files: files.to_vec(),
                standard,
                error,
            });
        }
        Ok(self.builds[self.latest].error.clone())
    }

    /// Settles on the first standard that takes the files. If none does, the error is from the one that read furthest.
    fn find_standard(&mut self, files: &[BuildFile], has_main: bool) -> Result<Option<Raised>> {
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
        let newer = self.missing_feature(files)?.map(|feature| Raised {
            kind: NEEDS.to_owned(),
            message: format!(
                "{}, which this machine's compiler lacks: check it with a newer GCC or Clang",
                feature.name
            ),
            line: 0,
        });
        Ok(newer.or(furthest))
    }

    /// Something in the files that is newer than this compiler.
    fn missing_feature(&self, files: &[BuildFile]) -> Result<Option<&'static CompilerFeature>> {
        let (features, newest, header) = if self.is_cpp {
            (standards::NEWER_CPP, standards::NEWEST_CPP, "version")
        } else {
            (standards::NEWER_C, standards::NEWEST_C, "stddef.h")
        };
        let code = instrument::bare_code(files);
        for feature in features
            .iter()
            .filter(|feature| instrument::matches(feature.pattern, &code))
        {
            if !self.preprocesses(
                &format!(
                    "#include <{header}>\n#if !({})\n#error\n#endif\n",
                    feature.condition
                ),
                newest,
            )? {
                return Ok(Some(feature));
            }
        }
        Ok(None)
    }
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

fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or_default().trim()
}

impl Toolchain for Compiler {
    const MARK_SYNTAX: MarkSyntax = MarkSyntax {
        line: |line| format!("__hanoi_at({line});"),
        enter: |name, arguments| {
            let shown = |&argument: &&str| {
                if ["this", "null"].contains(&argument) {
                    "__hanoi_thing(this),".to_owned()
                } else {
                    format!("HANOI_ARGUMENT({argument})")
                }
            };
            format!(
                "HANOI_ENTER(\"{name}\", {})",
                arguments.iter().map(shown).collect::<String>()
            )
        },
        leave: "",
        result: |result_type| {
            WHOLE_NUMBER_TYPES
                .contains(&result_type)
                .then_some(" __hanoi_result = ")
        },
        variable: None,
    };

    fn scratch(&self) -> &Scratch {
        &self.scratch
    }

    fn cost_of_a_build(&self) -> u64 {
        if self.is_cpp { 300_000 } else { 35_000 }
    }

    fn adapt(&self, outline: &Outline) -> Vec<Edit> {
        adapt::adapt(outline, self.is_cpp)
    }

    fn size_literal_at_run_time(&self, index: usize) -> Option<String> {
        Some(format!("__hanoi_size_literal({index})"))
    }

    fn build(
        &mut self,
        files: &[BuildFile],
        routines: &[Routine],
        job: Option<&Job>,
    ) -> Result<Option<Raised>> {
        let mut files = files.to_vec();
        let has_main = instrument::matches(r"\bmain \(", &instrument::bare_code(&files));
        if self.is_cpp && files.iter().any(|file| file.text.contains("cin")) {
            files[0].text += include_str!("helper/input.hpp");
        }
        match job.and_then(|job| job.call.as_ref()) {
            Some(call) => {
                let caller = caller::main(call, routines, self.is_cpp);
                files[0].text = format!(
                    "#define main __hanoi_own_main\n#line 1\n{}#undef main\n{caller}",
                    files[0].text
                );
            }
            None if !has_main => files[0].text += "int main(void) { return 0; }\n",
            None => {}
        }
        match job {
            Some(_) => self.build_in(self.standard.clone(), &files),
            None => self.find_standard(&files, has_main),
        }
    }

    fn run(&mut self, job: &Job, size_literals: &[String]) -> Result<Execution> {
        let mut command = self.scratch.command(
            self.scratch
                .path()
                .join(format!("hanoi/{}.exe", self.latest)),
        )?;
        let [calls, peg_lists, input_ends] = [
            instrument::wants_calls(job),
            job.wanted.peg_lists,
            job.input_ends,
        ]
        .map(u8::from);
        command.env(
            "HANOI_JOB",
            format!("{} {calls} {peg_lists} {input_ends}", job.budget.steps),
        );
        command.envs(
            size_literals
                .iter()
                .enumerate()
                .map(|(index, size)| (format!("HANOI_SIZE_LITERAL_{index}"), size)),
        );
        command.args(job.call.as_ref().map_or_else(
            || job.arguments.clone(),
            |call| {
                instrument::command_line(
                    &[
                        &call.arguments[..],
                        call.construct.as_deref().unwrap_or_default(),
                    ]
                    .concat(),
                )
            },
        ));
        match instrument::read_run(
            command,
            job,
            self.run_options.timeout,
            &self.run_options.cancel,
        )? {
            Ok(log) => Ok(log),
            Err(complaint) => bail!(
                "the program was built, but could not be started on this machine. {}",
                self.scratch.without_its_name(first_line(&complaint))
            ),
        }
    }
}
