//! Talks to the helper, which holds the compiler.

use super::test_calls;
use super::{adapt, errors};
use crate::code::language::instrument::{
    self, BuildFile, Choices, MarkSyntax, Prebuilt, SchemaSyntax, Toolchain,
};
use crate::code::language::subprocess::run_for_complaints;
use crate::code::program::TestCall;
use crate::code::program::{Ending, Execution, Job, Raised, Routine, Scratch};
use crate::code::solver::{Edit, RunOptions};
use crate::code::syntax::Outline;
use crate::system::process::{Helper, PATIENCE, first_words};
use anyhow::{Context, Result, anyhow, bail};
use serde::Serialize;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

const MISSING: &str = "a Java development kit, 11 or newer, is needed to run this, and java does not start one: install a JDK, as from https://adoptium.net";
const JVM_FLAGS: [&str; 11] = [
    "-XX:+IgnoreUnrecognizedVMOptions",
    // Each run loads its classes afresh, and to verify what javac has just made would be most of a short run.
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:-PrintWarnings",
    "-XX:-BytecodeVerificationRemote",
    "-Xmx384m",
    "-Djava.io.tmpdir=.",
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-Djava.awt.headless=true",
    "-Dfile.encoding=UTF-8",
];

const HELPER: [(&str, &str); 8] = [
    ("Helper", include_str!("helper/Helper.java")),
    ("Json", include_str!("helper/Json.java")),
    ("Builder", include_str!("helper/Builder.java")),
    ("PegLists", include_str!("helper/PegLists.java")),
    ("Run", include_str!("helper/Run.java")),
    ("EntryPoint", include_str!("helper/EntryPoint.java")),
    ("Threads", include_str!("helper/Threads.java")),
    ("Allocations", include_str!("helper/Allocations.java")),
];
/// These classes of the package `hanoi$` are compiled with a program that names them.
const ON_DEMAND: [(&str, &str); 5] = [
    ("VirtualClock", include_str!("helper/VirtualClock.java")),
    ("Console", include_str!("helper/Console.java")),
    ("IO", include_str!("helper/IO.java")),
    ("JOptionPane", include_str!("helper/JOptionPane.java")),
    ("StdOut", include_str!("helper/StdOut.java")),
];

pub struct Jvm {
    helper: Helper,
    java: PathBuf,
    helper_classes: Prebuilt,
    release: u32,
    options: RunOptions,
    /// The files that the helper last compiled, and how that went.
    built: Option<(Vec<BuildFile>, Option<Raised>)>,
    /// The latest batch, which a new helper must build again.
    batch: Option<Vec<BuildFile>>,
    /// The class whose `main` starts the program, if that has a name.
    main_class: Option<String>,
    scratch: Scratch,
}

/// As `Helper.java` reads it.
#[derive(Serialize)]
#[serde(tag = "request", rename_all = "snake_case")]
enum JavaRequest<'a> {
    Release,
    Build {
        sources: Vec<&'a str>,
        /// The latest batch and the latest plain build are both kept.
        is_batch: bool,
    },
    Run {
        #[serde(flatten)]
        job: &'a Job,
        #[serde(flatten)]
        choices: &'a Choices,
        wants_calls: bool,
        drops_stderr: bool,
        most_bytes: u64,
        entry_point: JavaEntryPoint<'a>,
    },
}

/// The method that a run starts with.
#[derive(Serialize)]
struct JavaEntryPoint<'a> {
    /// Empty for any class.
    owner: &'a str,
    method: String,
    arguments: Vec<String>,
    constructor_arguments: Vec<String>,
}

impl<'a> JavaEntryPoint<'a> {
    fn of(job: &'a Job, main_class: Option<&'a str>) -> Self {
        match &job.call {
            Some(call) => Self {
                owner: call.owner.as_deref().unwrap_or_default(),
                method: call.function.clone(),
                arguments: instrument::argument_words(&call.arguments),
                constructor_arguments: instrument::argument_words(
                    call.construct.as_deref().unwrap_or_default(),
                ),
            },
            None => Self {
                owner: main_class
                    .filter(|_| job.test_call.is_none())
                    .unwrap_or_default(),
                method: job.test_call.as_ref().map_or("main".to_owned(), |call| {
                    test_calls::method_name(call.number)
                }),
                arguments: job.arguments.clone(),
                constructor_arguments: Vec::new(),
            },
        }
    }
}

/// Past any launcher or version manager.
fn home() -> Option<&'static Path> {
    static HOME: OnceLock<Option<PathBuf>> = OnceLock::new();
    let find = || {
        let mut command = Command::new(which::which("java").ok()?);
        command.args(["-XshowSettings:properties", "-version"]);
        let settings = first_words(command)?;
        let mut lines = settings.lines().map(str::trim);
        lines
            .find_map(|line| line.strip_prefix("java.home = "))
            .map(PathBuf::from)
    };
    HOME.get_or_init(find).as_deref()
}

pub fn launcher() -> Option<PathBuf> {
    Some(
        home()?
            .join("bin")
            .join(format!("java{}", std::env::consts::EXE_SUFFIX)),
    )
}

impl Jvm {
    pub fn new(mut scratch: Scratch, options: &RunOptions) -> Result<Self> {
        let java = launcher().context(MISSING)?;
        scratch.allow_toolchain(&java);
        Ok(Self {
            helper: Helper::default(),
            helper_classes: build_helper(&java, &mut scratch, options)?,
            java,
            release: 0,
            options: options.clone(),
            built: None,
            batch: None,
            main_class: None,
            scratch,
        })
    }

    fn start(&mut self) -> Result<()> {
        if self.helper.is_running() {
            return Ok(());
        }
        let mut command = self.scratch.command(&self.java)?;
        command
            .args(JVM_FLAGS)
            .arg("-cp")
            .arg(&self.helper_classes.folder)
            .arg("Helper");
        self.helper
            .start(command, &self.options.cancel)
            .context(MISSING)?;
        let answer = self.helper.ask(&JavaRequest::Release, 6 * PATIENCE)?;
        self.release = answer.map_err(|exit| anyhow!(cannot_start(&self.scratch, &exit.stderr)))?;
        self.built = None;
        if let Some(files) = self.batch.take() {
            self.compile(&files, true)?;
        }
        Ok(())
    }

    /// The errors, as javac gives them.
    fn compile(&mut self, files: &[BuildFile], is_batch: bool) -> Result<Vec<Raised>> {
        if is_batch {
            self.batch = Some(files.to_vec());
        }
        let mut sources: Vec<&str> = files.iter().map(|file| file.text.as_str()).collect();
        for (class, source) in ON_DEMAND {
            let name = format!("hanoi$.{class}");
            if files.iter().any(|file| file.text.contains(&name)) {
                sources.push(source);
            }
        }
        sources.push(include_str!("helper/Mark.java"));
        let answer = self
            .helper
            .ask(&JavaRequest::Build { sources, is_batch }, 12 * PATIENCE)?;
        answer
            .ok()
            .context("Java's compiler gave no answer, which is a fault of hanoi or of this machine")
    }
}

fn build_helper(java: &Path, user: &mut Scratch, options: &RunOptions) -> Result<Prebuilt> {
    let version = std::fs::read(java.with_file_name("../release")).unwrap_or_default();
    Prebuilt::find_or_build(user, "java-helper", (java, version, HELPER), |scratch| {
        let mut command = scratch.command(java)?;
        command
            .args(JVM_FLAGS)
            .args(["-m", "jdk.compiler/com.sun.tools.javac.Main"]);
        command.args(["-d", Prebuilt::OUTPUT, "-XDstringConcat=inline"]);
        for (class, text) in HELPER {
            let file = format!("{class}.java");
            scratch.write(&file, text)?;
            command.arg(file);
        }
        let exit = run_for_complaints(command, 12 * PATIENCE, &options.cancel)?;
        if exit.exit_code() != Some(0) {
            bail!(cannot_start(scratch, &exit.stderr));
        }
        Ok(())
    })
}

fn cannot_start(scratch: &Scratch, complaint: &str) -> String {
    let said = complaint.lines().next().unwrap_or("nothing");
    let refusal = scratch.refusal("Java", complaint);
    refusal.unwrap_or_else(|| format!("{MISSING}. It said: {said}"))
}

/// Of the classes with a `main` in the main file: not a test, and then the one that the file is named after.
fn main_class(file: &BuildFile, routines: &[Routine]) -> Option<String> {
    let last_line = file.text.lines().count() as u64;
    let mains = routines.iter().filter(|routine| routine.name == "main");
    let rank = |routine: &&Routine| {
        let class = routine.owner.as_deref().unwrap_or_default();
        let is_in_another_file = routine.first_line > last_line;
        let has_another_name = file.name != format!("{class}.java");
        (
            is_in_another_file,
            instrument::names_a_test(class),
            has_another_name,
        )
    };
    mains.min_by_key(rank)?.owner.clone()
}

impl Toolchain for Jvm {
    const MARK_SYNTAX: MarkSyntax = MarkSyntax {
        line: |line| format!("hanoi$.Mark.at({line});"),
        enter: |name, arguments| {
            format!(
                "hanoi$.Mark.enter(\"{name}\", new Object[] {{{}}}); try {{",
                arguments.join(", ")
            )
        },
        leave: "} finally { hanoi$.Mark.leave(); }",
        result: |result_type| match result_type {
            "int" => Some(" hanoi$.Mark.intResult = "),
            "long" => Some(" hanoi$.Mark.longResult = "),
            _ => None,
        },
        variable: None,
        schema: Some(SchemaSyntax {
            is_chosen: "hanoi$.Mark.isChosen",
            missing_result: Some("throw new java.lang.IllegalStateException();"),
            // More could outgrow what Java allows in one method.
            most_bytes: 50_000,
        }),
    };

    fn scratch(&self) -> &Scratch {
        &self.scratch
    }

    fn cost_of_a_build(&self, _: Option<&Job>) -> u64 {
        35_000
    }

    fn size_literal_at_run_time(&self, index: usize, line: &[&str]) -> Option<String> {
        // A constant has its value even for the fields above it, and anything else is 0 there.
        (!line.contains(&"final")).then(|| format!("hanoi$.Mark.sizeLiterals[{index}]"))
    }

    fn adapt(&self, outline: &Outline) -> Vec<Edit> {
        adapt::adapt(outline)
    }

    fn make_room_for(&self, call: &TestCall, outline: &Outline) -> Vec<Edit> {
        test_calls::add_methods(outline, call)
    }

    fn build(
        &mut self,
        files: &[BuildFile],
        routines: &[Routine],
        job: Option<&Job>,
    ) -> Result<Option<Raised>> {
        self.start()?;
        if let Some((known, error)) = &self.built
            && known == files
        {
            return Ok(error.clone());
        }
        let error = self.compile(files, false)?.into_iter().next();
        let error = error.map(|error| match job {
            // The source builds without the call, so nothing is missing on this machine.
            Some(Job {
                test_call: Some(_), ..
            }) => errors::as_it_stands(&error),
            _ => errors::of_compiler(error, files, routines, self.release),
        });
        self.built = Some((files.to_vec(), error.clone()));
        self.main_class = main_class(&files[0], routines);
        Ok(error)
    }

    fn build_batch(
        &mut self,
        files: &[BuildFile],
        _: &[Routine],
        _: &Job,
    ) -> Result<Option<Vec<u64>>> {
        self.start()?;
        let errors = self.compile(files, true)?;
        let lines = Vec::from_iter(errors.iter().map(|error| error.line));
        Ok((!errors.is_empty()).then_some(lines))
    }

    fn run(&mut self, job: &Job, choices: &Choices) -> Result<Execution> {
        self.start()?;
        let request = JavaRequest::Run {
            job,
            choices,
            wants_calls: instrument::wants_calls(job),
            drops_stderr: self.options.keeps_output,
            most_bytes: instrument::most_bytes(job),
            entry_point: JavaEntryPoint::of(job, self.main_class.as_deref()),
        };
        let output = match self.helper.ask::<String>(&request, self.options.timeout)? {
            Ok(output) => self.scratch.without_its_name(&output),
            Err(exit) => return Execution::of_death(&exit),
        };
        let mut execution = instrument::read_events(&output, job)
            .context("the Java helper gave a garbled answer, which is a fault of hanoi")?;
        if let Ending::Raised(error) = execution.ending {
            execution.ending = Ending::Raised(errors::of_run(error));
        }
        Ok(execution)
    }
}
