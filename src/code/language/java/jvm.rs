//! Talks to the helper, which holds the compiler.

use super::{adapt, errors};
use crate::code::language::instrument::{self, BuildFile, MarkSyntax, Toolchain};
use crate::code::program::{Ending, Execution, Job, Raised, Routine, Scratch};
use crate::code::solver::{Edit, RunOptions};
use crate::code::syntax::Outline;
use crate::system::process::{Helper, PATIENCE, first_words};
use anyhow::{Context, Result, anyhow};
use serde::de::DeserializeOwned;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::time::Duration;

const MISSING: &str = "a Java development kit, 11 or newer, is needed to run this, and java does not start one: install a JDK, as from https://adoptium.net";
const OPTIONS: [&str; 7] = [
    "-Xmx384m",
    "-Djava.io.tmpdir=.",
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-Djava.awt.headless=true",
    "-Dfile.encoding=UTF-8",
];

const HELPER: [&str; 7] = [
    include_str!("helper/Helper.java"),
    include_str!("helper/Json.java"),
    include_str!("helper/Builder.java"),
    include_str!("helper/PegLists.java"),
    include_str!("helper/Run.java"),
    include_str!("helper/Threads.java"),
    include_str!("helper/Allocations.java"),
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
    version: u32,
    run_options: RunOptions,
    /// The files that the helper last compiled, and how that went.
    built: Option<(Vec<BuildFile>, Option<Raised>)>,
    /// The class whose `main` starts the program, if that has a name.
    main_class: Option<String>,
    scratch: Scratch,
}

/// Past any launcher or version manager.
fn home() -> Option<&'static Path> {
    static HOME: OnceLock<Option<PathBuf>> = OnceLock::new();
    let find = || {
        let mut command = Command::new(which::which("java").ok()?);
        command.args(["-XshowSettings:properties", "-version"]);
        Some(
            first_words(command)?
                .lines()
                .find_map(|line| line.trim().strip_prefix("java.home = "))?
                .into(),
        )
    };
    HOME.get_or_init(find).as_deref()
}

impl Jvm {
    pub fn new(mut scratch: Scratch, run_options: &RunOptions) -> Result<Self> {
        let java = home().context(MISSING)?.join("bin/java");
        scratch.allow_toolchain(&java);
        // Java starts a single file without a step for compiling it.
        let (imports, classes): (Vec<&str>, Vec<&str>) = HELPER
            .iter()
            .flat_map(|file| file.lines())
            .partition(|line| line.starts_with("import "));
        scratch.write("hanoi/Helper.java", &[imports, classes].concat().join("\n"))?;
        Ok(Self {
            helper: Helper::default(),
            java,
            version: 0,
            run_options: run_options.clone(),
            built: None,
            main_class: None,
            scratch,
        })
    }

    /// The helper is itself a program that this machine must compile and run.
    fn start(&mut self) -> Result<()> {
        if !self.helper.is_running() {
            let mut command = self.scratch.command(&self.java)?;
            command.args(OPTIONS).arg("hanoi/Helper.java");
            self.helper
                .start(command, &self.run_options.cancel)
                .context(MISSING)?;
            self.version = self
                .helper
                .ask(&"version", 6 * PATIENCE)?
                .map_err(|ending| {
                    let missing = || {
                        format!(
                            "{MISSING}. It said: {}",
                            ending.stderr.lines().next().unwrap_or("nothing")
                        )
                    };
                    anyhow!(
                        self.scratch
                            .refusal("Java", &ending.stderr)
                            .unwrap_or_else(missing)
                    )
                })?;
            self.built = None;
        }
        Ok(())
    }

    fn ask<A: DeserializeOwned>(
        &mut self,
        fields: &[String],
        time: Duration,
    ) -> Result<Result<A, crate::system::process::Exit>> {
        let encoded: Vec<String> = fields
            .iter()
            .map(|field| form_urlencoded::byte_serialize(field.as_bytes()).collect())
            .collect();
        self.helper.ask(&encoded.join(","), time)
    }
}

/// Of the classes with a `main` in the main file: not a test, and then the one that the file is named after.
fn main_class(file: &BuildFile, routines: &[Routine]) -> Option<String> {
    let last_line = file.text.lines().count() as u64;
    let mains = routines.iter().filter(|routine| routine.name == "main");
    let rank = |routine: &&Routine| {
        let class = routine.owner.as_deref().unwrap_or_default();
        (
            routine.first_line > last_line,
            instrument::names_a_test(class),
            file.name != format!("{class}.java"),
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
    };

    fn scratch(&self) -> &Scratch {
        &self.scratch
    }

    fn cost_of_a_build(&self) -> u64 {
        35_000
    }

    fn adapt(&self, outline: &Outline) -> Vec<Edit> {
        adapt::adapt(outline)
    }

    fn build(
        &mut self,
        files: &[BuildFile],
        routines: &[Routine],
        _: Option<&Job>,
    ) -> Result<Option<Raised>> {
        self.start()?;
        if self.built.as_ref().is_none_or(|(known, _)| known != files) {
            let is_named = |class: &str| {
                files
                    .iter()
                    .any(|file| file.text.contains(&format!("hanoi$.{class}")))
            };
            let on_demand = ON_DEMAND
                .iter()
                .filter(|(class, _)| is_named(class))
                .map(|&(_, text)| text);
            let own = on_demand
                .chain([include_str!("helper/Mark.java")])
                .map(str::to_owned);
            let texts = files.iter().map(|file| file.text.clone()).chain(own);
            let answer = self.ask::<Option<Raised>>(
                &std::iter::once("build".to_owned())
                    .chain(texts)
                    .collect::<Vec<String>>(),
                12 * PATIENCE,
            )?;
            let error = answer.map_err(|_| {
                anyhow!(
                    "Java's compiler gave no answer, which is a fault of hanoi or of this machine"
                )
            })?;
            self.built = Some((
                files.to_vec(),
                error.map(|error| errors::of_compiler(error, files, routines, self.version)),
            ));
            self.main_class = main_class(&files[0], routines);
        }
        Ok(self.built.as_ref().and_then(|(_, error)| error.clone()))
    }

    fn run(&mut self, job: &Job, _: &[String]) -> Result<Execution> {
        let counted = |words: Vec<String>| std::iter::once(words.len().to_string()).chain(words);
        let mut fields = vec![
            "run".to_owned(),
            job.budget.steps.to_string(),
            instrument::most_bytes(job).to_string(),
        ];
        fields.extend(
            [
                instrument::wants_calls(job),
                job.wanted.peg_lists,
                job.input_ends,
            ]
            .map(|flag| flag.to_string()),
        );
        fields.extend(counted(job.answers.clone()));
        let (owner, function, arguments, construction) = match &job.call {
            Some(call) => (
                call.owner.clone(),
                &*call.function,
                instrument::command_line(&call.arguments),
                instrument::command_line(call.construct.as_deref().unwrap_or_default()),
            ),
            None => (
                self.main_class.clone(),
                "main",
                job.arguments.clone(),
                Vec::new(),
            ),
        };
        fields.extend(
            [owner.unwrap_or_default(), function.to_owned()]
                .into_iter()
                .chain(counted(arguments))
                .chain(counted(construction)),
        );
        let output = match self.ask::<String>(&fields, self.run_options.timeout)? {
            Ok(output) => self.scratch.without_its_name(&output),
            Err(death) => return Execution::of_death(&death),
        };
        let mut log = instrument::read_events(&output, job)
            .context("the Java helper gave a garbled answer, which is a fault of hanoi")?;
        if let Ending::Raised(error) = log.ending {
            log.ending = Ending::Raised(errors::of_run(error));
        }
        Ok(log)
    }
}
