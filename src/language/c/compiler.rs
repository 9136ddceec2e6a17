//! Builds and runs a program with the machine's own compiler.

use super::caller;
use crate::language::marked::{self, COMPILER, File, NEEDS, Spelling, Toolchain};
use crate::process::{Child, Input};
use crate::program::{Execution, Job, Raised, Routine, Scratch};
use crate::subject::{Brief, Edit};
use crate::syntax::{Outline, Statement};
use anyhow::{Context, Result, bail};
use std::path::PathBuf;
use std::time::Duration;

const BUILD_TIME: Duration = Duration::from_secs(120);
/// Pauses, and what only old compilers for Windows have.
const SKIPPED: [&str; 16] = [
    "system",
    "sleep",
    "usleep",
    "Sleep",
    "_sleep",
    "delay",
    "sleep_for",
    "clrscr",
    "getch",
    "_getch",
    "getche",
    "gotoxy",
    "textcolor",
    "SetConsoleOutputCP",
    "SetConsoleCP",
    "SetConsoleTitle",
];
const OWN_FILES: [(&str, &str); 10] = [
    ("marks.h", include_str!("helper/marks.h")),
    ("marks.c", include_str!("helper/marks.c")),
    ("conio.h", ""),
    ("dos.h", ""),
    ("windows.h", ""),
    ("Windows.h", ""),
    ("stdafx.h", "#include <stdio.h>\n"),
    ("pch.h", ""),
    ("iostream.h", "#include <iostream>\nusing namespace std;\n"),
    ("bits/stdc++.h", include_str!("helper/everything.hpp")),
];
/// Headers whose functions are not all stood in for.
const FOREIGN_HEADERS: [&str; 3] = ["windows.h", "conio.h", "dos.h"];

pub struct Compiler {
    is_cpp: bool,
    path: PathBuf,
    brief: Brief,
    /// The files of each build so far, with its outcome.
    builds: Vec<(Vec<File>, Option<Raised>)>,
    /// The build to run.
    latest: usize,
    scratch: Scratch,
}

impl Compiler {
    pub fn new(mut scratch: Scratch, brief: &Brief, is_cpp: bool) -> Result<Self> {
        let names = if is_cpp { ["c++", "g++", "clang++"] } else { ["cc", "gcc", "clang"] };
        let path = names
            .iter()
            .find_map(|name| which::which(name).ok())
            .with_context(|| missing(is_cpp, "there is none on the path"))?;
        scratch.admit_toolchain(&path);
        OWN_FILES.iter().try_for_each(|(name, text)| scratch.write(&format!("hanoi/{name}"), text))?;
        let compiler = Self { is_cpp, path, brief: brief.clone(), builds: Vec::new(), latest: 0, scratch };
        match compiler.compile(&["-x", "c", "-O1", "-c", "hanoi/marks.c", "-o", "hanoi/marks.o"])? {
            None => Ok(compiler),
            Some(complaint) => bail!(missing(is_cpp, first_line(&complaint))),
        }
    }

    /// What the compiler said, if it refused.
    fn compile(&self, arguments: &[&str]) -> Result<Option<String>> {
        let mut command = self.scratch.command(&self.path)?;
        command.args(arguments).env("LC_ALL", "C").env("CCACHE_DISABLE", "1");
        let mut child = Child::spawn(command, b"", Input::Close, BUILD_TIME, &self.brief.cancel)?;
        std::io::copy(&mut child, &mut std::io::sink())?;
        let ending = child.wait();
        self.brief.cancel.check()?;
        match ending.exit_code() {
            Some(0) => Ok(None),
            Some(1..=120) => Ok(Some(ending.stderr)),
            _ => bail!(
                "the compiler could not start, was ended, or took more than {} seconds. {}",
                BUILD_TIME.as_secs(),
                first_line(&ending.stderr)
            ),
        }
    }

    fn link(&self, units: &[String], program: &str) -> Result<Option<String>> {
        let language: &[&str] = if self.is_cpp {
            &["-std=gnu++2a", "-fpermissive", "-x", "c++"]
        } else {
            &[
                "-std=gnu17",
                "-fcommon",
                "-Wno-error=implicit-function-declaration",
                "-Wno-error=implicit-int",
                "-Wno-error=int-conversion",
                "-Wno-error=incompatible-pointer-types",
                "-Wno-error=return-type",
                "-x",
                "c",
            ]
        };
        let common = [
            "-w",
            "-pipe",
            "-include",
            "hanoi/marks.h",
            "-idirafter",
            "hanoi",
            "-iquote",
            ".",
            "-Dscanf_s=scanf",
            "-Dprintf_s=printf",
        ];
        let units: Vec<&str> = units.iter().map(String::as_str).collect();
        self.compile(&[&common[..], language, &units, &["-x", "none", "hanoi/marks.o", "-lm", "-o", program]].concat())
    }

    /// A failure is the learner's only if a tiny program of our own can be built.
    fn prove_itself(&self) -> Result<()> {
        let header = if self.is_cpp { "iostream" } else { "stdio.h" };
        self.scratch.write("hanoi/tiny", &format!("#include <{header}>\nint main(void) {{ return 0; }}\n"))?;
        match self.link(&["hanoi/tiny".to_owned()], "hanoi/tiny.exe")? {
            None => Ok(()),
            Some(complaint) => bail!(missing(self.is_cpp, first_line(&complaint))),
        }
    }
}

fn missing(is_cpp: bool, why: &str) -> String {
    let (language, package) = if is_cpp { ("C++", "g++") } else { ("C", "gcc") };
    format!("a working {language} compiler is needed to run this ({why}): install {package} or clang")
}

fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or_default().trim()
}

/// The first of a compiler's errors, with the line of the learner's that it is about.
fn first_error(complaint: &str, files: &[File]) -> Raised {
    let lines: Vec<&str> = complaint.lines().collect();
    let at = lines
        .iter()
        .position(|line| {
            line.contains("error: ") || line.contains("undefined reference") || line.contains("multiple definition")
        })
        .unwrap_or(0);
    let error = lines.get(at).copied().unwrap_or_default();
    let message =
        error.split_once("error: ").or_else(|| error.rsplit_once("): ")).map_or(error, |(_, message)| message);
    let own_line = |line: &&str| {
        files
            .iter()
            .find_map(|file| line.trim_start_matches("./").strip_prefix(&file.name)?.split(':').nth(1)?.parse().ok())
    };
    let line = lines.iter().take(at + 1).rev().find_map(own_line).unwrap_or(0);
    let is_foreign =
        files.iter().any(|file| FOREIGN_HEADERS.iter().any(|header| file.text.to_lowercase().contains(header)));
    let is_unknown =
        ["undefined reference", "unknown type", "not declared", "undeclared"].iter().any(|sign| message.contains(sign));
    let (kind, message) = match message.split_once(": No such file").or_else(|| message.split_once(" file not found")) {
        Some((header, _)) => (NEEDS, format!("{header}, which is neither installed nor handed in with it")),
        None if message.ends_with("Permission denied") => {
            (NEEDS, format!("a file outside its own folder, which takes --unconfined: {message}"))
        }
        None if is_foreign && is_unknown => (NEEDS, format!("what only Windows has, it seems: {message}")),
        None => (COMPILER, message.to_owned()),
    };
    Raised { kind: kind.to_owned(), message, line }
}

/// Containers of numbers that are declared outside all functions may be the pegs.
fn watch_globals(outline: &Outline, statement: &Statement) -> Option<Edit> {
    let pieces = statement.pieces.clone();
    let close = pieces.clone().find(|&at| outline.word(at) == ">").filter(|_| !statement.has_blocks)?;
    let is_pile = close >= pieces.start + 3
        && ["stack", "vector", "deque"].contains(&outline.word(close - 3))
        && outline.word(close - 1) == "int";
    let is_plain = pieces.clone().all(|at| !["(", "=", "{", "*", "typedef", "extern"].contains(&outline.word(at)));
    let names = (close + 1..pieces.end).filter(|&at| at == close + 1 || outline.word(at - 1) == ",");
    let text = names.map(|at| format!("HANOI_GLOBAL({})", outline.word(at))).collect();
    let end = outline.span(&pieces).end;
    (is_pile && is_plain).then_some(Edit { span: end..end, text })
}

impl Toolchain for Compiler {
    const SPELLING: Spelling = Spelling {
        line: |line| format!("hanoi_at({line});"),
        enter: |name, arguments| {
            let shown = |&argument: &&str| {
                if ["this", "null"].contains(&argument) {
                    "hanoi_thing(this),".to_owned()
                } else {
                    format!("HANOI_ARGUMENT({argument})")
                }
            };
            format!("HANOI_ENTER(\"{name}\", {})", arguments.iter().map(shown).collect::<String>())
        },
        leave: "",
        variable: None,
    };

    fn cost_of_a_build(&self) -> u64 {
        if self.is_cpp { 300_000 } else { 35_000 }
    }

    fn adapt(&self, outline: &Outline) -> Vec<Edit> {
        let replace = |at: usize, text: &str| Edit { span: outline.pieces[at].span.clone(), text: text.to_owned() };
        let adapt = |at: usize| match [at, at + 1, at + 2].map(|at| outline.word(at)) {
            ["void", "main", "("] if self.is_cpp => Some(replace(at, "int")),
            // Otherwise cout would keep what it is given until after the marks.
            ["sync_with_stdio", "(", "false" | "0" | "NULL"] => Some(replace(at + 2, "true")),
            _ => None,
        };
        (0..outline.pieces.len())
            .filter_map(adapt)
            .chain(outline.members(0).filter_map(|statement| watch_globals(outline, statement)))
            .chain(marked::rename_calls(outline, &SKIPPED, "hanoi_skip"))
            .collect()
    }

    fn dial(&self, index: usize) -> Option<String> {
        Some(format!("hanoi_dial({index})"))
    }

    fn build(&mut self, files: &[File], routines: &[Routine], job: Option<&Job>) -> Result<Option<Raised>> {
        let mut files = files.to_vec();
        let has_main = routines.iter().any(|routine| routine.name == "main")
            || files.iter().any(|file| file.text.contains(" main("));
        if self.is_cpp && files.iter().any(|file| file.text.contains("cin")) {
            files[0].text += include_str!("helper/input.hpp");
        }
        match job.and_then(|job| job.call.as_ref()) {
            Some(call) => {
                files[0].text = format!(
                    "{}{}",
                    files[0].text.replace("main(", "main_unused(").replace("main (", "main_unused("),
                    caller::main(call, routines, self.is_cpp)
                )
            }
            None if !has_main => files[0].text += "int main(void) { return 0; }\n",
            None => {}
        }
        self.latest = self.builds.iter().position(|(known, _)| *known == files).unwrap_or(self.builds.len());
        if self.latest == self.builds.len() {
            files.iter().try_for_each(|file| self.scratch.write(&file.name, &file.text))?;
            let is_included = |name: &str| files.iter().any(|other| other.text.contains(&format!("{name}\"")));
            let units = files.iter().enumerate().filter(|(index, file)| *index == 0 || !is_included(&file.name));
            let units: Vec<String> = units.map(|(_, file)| format!("./{}", file.name)).collect();
            let complaint = self.link(&units, &format!("hanoi/{}.exe", self.latest))?;
            if complaint.is_some() && self.builds.is_empty() {
                self.prove_itself()?;
            }
            let error = complaint.map(|complaint| first_error(&self.scratch.without_its_name(&complaint), &files));
            self.builds.push((files, error));
        }
        Ok(self.builds[self.latest].1.clone())
    }

    fn run(&mut self, job: &Job, numbers: &[String]) -> Result<Execution> {
        self.scratch
            .write("hanoi/answers", &job.answers.iter().map(|answer| format!("{answer}\n")).collect::<String>())?;
        let mut command = self.scratch.command(self.scratch.path().join(format!("hanoi/{}.exe", self.latest)))?;
        let [calls, piles, input_ends] =
            [job.wanted.calls || job.wanted.piles, job.wanted.piles, job.input_ends].map(u8::from);
        command.env("HANOI_JOB", format!("{} {calls} {piles} {input_ends}", job.budget.steps));
        command.envs(numbers.iter().enumerate().map(|(index, number)| (format!("HANOI_DIAL_{index}"), number)));
        command.args(job.call.as_ref().map_or_else(
            || job.arguments.clone(),
            |call| marked::words(&[&call.arguments[..], call.construct.as_deref().unwrap_or_default()].concat()),
        ));
        match marked::read_run(command, job, self.brief.timeout, &self.brief.cancel)? {
            Ok(log) => Ok(log),
            Err(complaint) => bail!(
                "the program was built, but could not be started on this machine. {}",
                self.scratch.without_its_name(first_line(&complaint))
            ),
        }
    }
}
