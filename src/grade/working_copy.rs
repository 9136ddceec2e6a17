//! Builds and checks a student's program in a copy of their files.

use super::hand_in::{HandIn, HandInKind};
use super::runner::Runner;
use crate::check::exec;
use crate::check::{Extent, ListWork, Report, Settings, Work};
use crate::code::language::{ExternalCommand, JavaClasses};
use crate::code::program::Scratch;
use crate::puzzle::Sizes;
use crate::puzzle::judge::{Outcome, Problem, ProblemKind, Verdict};
use crate::system::files;
use crate::system::process::sandbox::{explain_refusal, paths_named_in, programs_named_in};
use crate::system::process::supervisor::{self, Limits};
use crate::system::process::{Cancel, Child, Input};
use crate::system::words::clipped;
use anyhow::{Context, Result, anyhow, bail};
use std::ffi::OsString;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

const MOST_BYTES_COPIED: u64 = 64 << 20;
const BUILD_TIME: Duration = Duration::from_secs(120);
const BUILD_LINES_KEPT: usize = 12;
const MOST_BUILD_OUTPUT: u64 = 1 << 13;

/// Each lists folders in which a toolchain looks for libraries.
const SEARCH_PATHS: &str = "CLASSPATH CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH LIBRARY_PATH PKG_CONFIG_PATH PYTHONPATH \
                            NODE_PATH RUBYLIB GEM_HOME GEM_PATH PERL5LIB";

struct WorkingCopy {
    scratch: Rc<Scratch>,
    /// The copy of the program, as seen from the folder.
    file: String,
    /// That, and the other files of its language that have no `main`.
    files: Vec<String>,
    class: String,
    /// One that the runner or a search path names, and that the sandbox hides.
    hidden_path: Option<PathBuf>,
}

pub fn check(
    main: &HandIn,
    all: &[HandIn],
    runner: &Runner,
    settings: &Settings,
    cancel: &Cancel,
) -> Result<Report> {
    let working_copy = WorkingCopy::new(main, all, runner, settings)?;
    let name = main.path.display().to_string();
    let mut report = match runner
        .build
        .as_ref()
        .map(|build| working_copy.build(build, cancel))
        .transpose()?
        .flatten()
    {
        Some(complaints) => unbuilt(&name, &complaints, settings)?,
        None => {
            let scratch = Some(Rc::clone(&working_copy.scratch));
            exec::check(
                &ExternalCommand {
                    name,
                    words: working_copy.fill(&runner.run),
                    scratch,
                },
                settings,
                Extent::EveryCase,
                cancel,
            )?
        }
    };
    // Most toolchains take a library that they may not read for one that is not there.
    let may_lack_a_library = matches!(report.outcome.verdict, Verdict::Error | Verdict::Unreadable);
    if let Some(path) = working_copy
        .hidden_path
        .as_ref()
        .filter(|_| may_lack_a_library)
    {
        let sign = format!(
            "it failed, and its command or a search path names {}, which it may not read",
            path.display()
        );
        bail!(explain_refusal("the runner", &sign));
    }
    if let Work::Command(_, stderr) = &mut report.work {
        stderr
            .iter_mut()
            .for_each(|line| *line = working_copy.without_chance_names(line));
    }
    Ok(report)
}

fn unbuilt(name: &str, complaints: &str, settings: &Settings) -> Result<Report> {
    let problem = Problem::new(ProblemKind::Syntax, "the program does not compile");
    let case = |disks: u8| {
        Ok(Outcome::failed(
            settings.puzzle.puzzle(disks)?,
            problem.clone(),
        ))
    };
    let cases = settings
        .puzzle
        .sizes()
        .unwrap_or(Sizes::DEFAULT)
        .range()
        .map(case)
        .collect::<Result<Vec<Outcome>>>()?;
    let stderr = complaints
        .lines()
        .take(BUILD_LINES_KEPT)
        .map(|line| clipped(line, 200))
        .collect();
    Report::new(
        name,
        Work::Command(ListWork::default(), stderr),
        cases,
        settings.demands,
    )
}

/// What is installed and is seen to matter to a runner.
pub fn toolchain(runner: &Runner) -> Vec<PathBuf> {
    [programs_of(runner), paths_needed_by(runner)].concat()
}

fn programs_of(runner: &Runner) -> Vec<PathBuf> {
    // Many compilers leave the linking to `cc`.
    runner
        .words()
        .chain(["cc"])
        .flat_map(programs_named_in)
        .collect()
}

fn paths_needed_by(runner: &Runner) -> Vec<PathBuf> {
    let mut needed: Vec<PathBuf> = runner.words().flat_map(paths_named_in).collect();
    for (_, value) in search_paths() {
        needed.extend(std::env::split_paths(&value).filter(|path| path.is_absolute()));
    }
    needed
}

fn search_paths() -> impl Iterator<Item = (&'static str, OsString)> {
    SEARCH_PATHS
        .split(' ')
        .filter_map(|name| Some((name, std::env::var_os(name)?)))
}

/// Gives a path that the runner seems to need, and still may not read.
fn prepare_sandbox(scratch: &mut Scratch, runner: &Runner) -> Option<PathBuf> {
    for program in programs_of(runner) {
        scratch.allow_toolchain(&program);
    }
    for (name, value) in search_paths() {
        scratch.pass_variable(name, value);
    }
    paths_needed_by(runner)
        .into_iter()
        .find(|path| scratch.hides(path))
}

/// A name that is safe even in a runner that starts a shell.
fn tame(name: &Path) -> PathBuf {
    let is_wild = |c: char| !c.is_alphanumeric() && !"_.-".contains(c);
    name.iter()
        .map(|part| part.to_string_lossy().replace(is_wild, "_"))
        .collect()
}

impl WorkingCopy {
    fn new(main: &HandIn, all: &[HandIn], runner: &Runner, settings: &Settings) -> Result<Self> {
        let all: Vec<&HandIn> = all
            .iter()
            .filter(|file| file.content != HandInKind::Unfollowed)
            .collect();
        if all.iter().map(|file| file.bytes).sum::<u64>() > MOST_BYTES_COPIED {
            bail!(
                "the files are larger than 64 MiB in all, which is the limit for running a program"
            );
        }
        let mut scratch = Scratch::empty(&main.path, &settings.sandbox, Limits::Overall)?;
        let hidden_path = prepare_sandbox(&mut scratch, runner);
        let mut working_copy = Self {
            scratch: Rc::new(scratch),
            file: String::new(),
            files: Vec::new(),
            class: String::new(),
            hidden_path,
        };
        for file in all {
            let (is_main, is_source) = (file.path == main.path, file.ending() == main.ending());
            let mut name = tame(&file.name);
            if is_source && file.ending() == "java" {
                let classes = JavaClasses::of(&file.text());
                name = classes.public.map_or(name.clone(), |class| {
                    name.with_file_name(format!("{class}.java"))
                });
                working_copy.class = classes
                    .main
                    .filter(|_| is_main)
                    .unwrap_or(working_copy.class);
            }
            let (copy, word) = (
                working_copy.scratch.path().join(&name),
                format!("./{}", name.display()),
            );
            if is_main || !copy.exists() {
                copy.parent().map_or(Ok(()), fs::create_dir_all)?;
                fs::copy(&file.path, &copy)
                    .with_context(|| format!("cannot copy {}", file.path.display()))?;
            }
            if is_main {
                working_copy.file.clone_from(&word);
            }
            if (is_main || (is_source && !file.has_main())) && !working_copy.files.contains(&word) {
                working_copy.files.push(word);
            }
        }
        Ok(working_copy)
    }

    fn fill(&self, template: &[String]) -> Vec<String> {
        let fill = |word: &String| match word.as_str() {
            "{files}" => self.files.clone(),
            _ => vec![
                word.replace("{file}", &self.file)
                    .replace("{class}", &self.class),
            ],
        };
        template.iter().flat_map(fill).collect()
    }

    /// What the compiler said, if it refused the program.
    fn build(&self, template: &[String], cancel: &Cancel) -> Result<Option<String>> {
        let words = self.fill(template);
        let missing = |error: &dyn std::fmt::Display| {
            anyhow!(
                "cannot run {}, so check that it is installed: {error}",
                template[0]
            )
        };
        let mut command = self.scratch.command(
            which::which_in(&words[0], std::env::var_os("PATH"), self.scratch.path())
                .map_err(|_| missing(&"there is no such program"))?,
        )?;
        command.args(&words[1..]);
        let before = self.scratch.listing();
        let mut child = Child::spawn(command, b"", Input::Close, BUILD_TIME, cancel)
            .map_err(|error| missing(&error))?;
        // Some compilers complain on standard output.
        let mut output = String::new();
        files::decode((&mut child).take(MOST_BUILD_OUTPUT)).read_to_string(&mut output)?;
        std::io::copy(&mut child, &mut std::io::sink())?;
        let ending = child.wait();
        cancel.check()?;
        let complaints = format!("{}{output}", ending.stderr);
        match ending.exit_code() {
            Some(0) => self
                .scratch
                .make_new_files_executable(&before)
                .map(|()| None),
            _ if let Some(refusal) = self.scratch.refusal("the build step", &complaints) => {
                bail!(refusal)
            }
            _ if ending.could_not_start() => {
                bail!(
                    "the build step could not start a program: {}",
                    ending.stderr.trim()
                )
            }
            Some(supervisor::OUTGREW) => {
                bail!("the build step took more memory or more processes than it may have")
            }
            Some(_) => Ok(Some(complaints)),
            None => bail!(
                "the build step was killed, or took more than {} seconds",
                BUILD_TIME.as_secs()
            ),
        }
    }

    /// Temporary names differ from run to run, and reports must not.
    fn without_chance_names(&self, line: &str) -> String {
        let temporary = std::env::temp_dir().join("").display().to_string();
        let steady = |word| {
            if str::contains(word, &temporary) {
                "(a temporary file)"
            } else {
                word
            }
        };
        self.scratch
            .without_its_name(line)
            .split(' ')
            .map(steady)
            .collect::<Vec<&str>>()
            .join(" ")
    }
}
