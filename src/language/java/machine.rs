//! Talks to the helper, which holds the compiler.

use crate::language::marked::{self, COMPILER, File, NEEDS, Spelling, Toolchain};
use crate::process::{Helper, PATIENCE, first_words};
use crate::program::{Execution, Job, Raised, Routine, Scratch};
use crate::subject::{Brief, Edit};
use crate::syntax::Outline;
use anyhow::{Context, Result, anyhow};
use serde::de::DeserializeOwned;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::time::Duration;

const MISSING: &str = "a Java development kit, 11 or newer, is needed to run this, and java does not start one: install a JDK, as from https://adoptium.net";
/// The first release that has the short `void main()`.
const SHORT_MAIN: u32 = 21;
const OPTIONS: [&str; 6] = [
    "-Xmx384m",
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-Djava.awt.headless=true",
    "-Dfile.encoding=UTF-8",
];

const HELPER: [&str; 5] = [
    include_str!("helper/Helper.java"),
    include_str!("helper/Json.java"),
    include_str!("helper/Builder.java"),
    include_str!("helper/Piles.java"),
    include_str!("helper/Run.java"),
];

pub struct Machine {
    helper: Helper,
    java: PathBuf,
    version: u32,
    brief: Brief,
    /// The files that the helper last compiled, and how that went.
    built: Option<(Vec<File>, Option<Raised>)>,
    scratch: Scratch,
}

/// Past any launcher or version manager.
fn home() -> Option<&'static Path> {
    static HOME: OnceLock<Option<PathBuf>> = OnceLock::new();
    let find = || {
        let mut command = Command::new(which::which("java").ok()?);
        command.args(["-XshowSettings:properties", "-version"]);
        Some(first_words(command)?.lines().find_map(|line| line.trim().strip_prefix("java.home = "))?.into())
    };
    HOME.get_or_init(find).as_deref()
}

impl Machine {
    pub fn new(mut scratch: Scratch, brief: &Brief) -> Result<Self> {
        let java = home().context(MISSING)?.join("bin/java");
        scratch.admit_toolchain(&java);
        // Java starts a single file without a step for compiling it.
        let (imports, classes): (Vec<&str>, Vec<&str>) =
            HELPER.iter().flat_map(|file| file.lines()).partition(|line| line.starts_with("import "));
        scratch.write("hanoi/Helper.java", &[imports, classes].concat().join("\n"))?;
        Ok(Self { helper: Helper::default(), java, version: 0, brief: brief.clone(), built: None, scratch })
    }

    /// The helper is itself a program that this machine must compile and run.
    fn start(&mut self) -> Result<()> {
        if !self.helper.is_running() {
            let mut command = self.scratch.command(&self.java)?;
            command.args(OPTIONS).arg("hanoi/Helper.java");
            self.helper.start(command, &self.brief.cancel).context(MISSING)?;
            self.version = self.helper.ask(&"version", 6 * PATIENCE)?.map_err(|_| anyhow!(MISSING))?;
            self.built = None;
        }
        Ok(())
    }

    fn ask<A: DeserializeOwned>(
        &mut self,
        fields: &[String],
        time: Duration,
    ) -> Result<Result<A, crate::process::Ending>> {
        let encoded: Vec<String> =
            fields.iter().map(|field| form_urlencoded::byte_serialize(field.as_bytes()).collect()).collect();
        self.helper.ask(&encoded.join(","), time)
    }

    fn explain(&self, error: Raised, routines: &[Routine]) -> Raised {
        let package = error
            .message
            .strip_prefix("package ")
            .and_then(|rest| rest.strip_suffix(" does not exist"))
            .filter(|name| name.contains('.'));
        let (kind, message) = match package {
            _ if self.version < SHORT_MAIN
                && routines.iter().any(|routine| routine.name == "main" && routine.owner.is_none()) =>
            {
                (
                    NEEDS,
                    format!(
                        "JDK {SHORT_MAIN} or newer for its main without a class, and this machine has {}",
                        self.version
                    ),
                )
            }
            _ if error.kind.contains("cant.resolve")
                && routines.len() == 1
                && routines[0].name == "main"
                && names_a_class(&error.message) =>
            {
                (NEEDS, "a class that was not handed in with it".to_owned())
            }
            _ if error.kind.contains("feature") => {
                (NEEDS, format!("a newer JDK: {}", error.message.lines().next().unwrap_or_default()))
            }
            Some(package) => {
                (NEEDS, format!("the package {package}, which is neither installed nor handed in with it"))
            }
            None => (
                COMPILER,
                error
                    .message
                    .lines()
                    .take(2)
                    .flat_map(str::split_whitespace)
                    .collect::<Vec<&str>>()
                    .join(" ")
                    .replace(" symbol:", ":"),
            ),
        };
        Raised { kind: kind.to_owned(), message, ..error }
    }
}

fn names_a_class(message: &str) -> bool {
    let symbol = message.lines().nth(1).and_then(|line| line.split_whitespace().last());
    symbol.is_some_and(|symbol| symbol.starts_with(char::is_uppercase) && symbol != "Scanner")
}

impl Toolchain for Machine {
    const SPELLING: Spelling = Spelling {
        line: |line| format!("hanoi$.Mark.at({line});"),
        enter: |name, arguments| {
            format!("hanoi$.Mark.enter(\"{name}\", new Object[] {{{}}}); try {{", arguments.join(", "))
        },
        leave: "} finally { hanoi$.Mark.leave(); }",
        variable: None,
    };

    fn cost_of_a_build(&self) -> u64 {
        35_000
    }

    fn adapt(&self, outline: &Outline) -> Vec<Edit> {
        let mut edits = marked::rename_calls(outline, &["sleep"], "hanoi$.Mark.sleep");
        edits.extend(marked::rename_calls(outline, &["exit"], "hanoi$.Mark.exit"));
        edits.retain(|edit| {
            ["Thread.", "TimeUnit.", "System."]
                .iter()
                .any(|owner| outline.source.text()[edit.span.clone()].contains(owner))
        });
        edits
    }

    fn build(&mut self, files: &[File], routines: &[Routine], _: Option<&Job>) -> Result<Option<Raised>> {
        self.start()?;
        if self.built.as_ref().is_none_or(|(known, _)| known != files) {
            let texts = files.iter().map(|file| file.text.clone()).chain([include_str!("helper/Mark.java").to_owned()]);
            let answer = self.ask::<Option<Raised>>(
                &std::iter::once("build".to_owned()).chain(texts).collect::<Vec<String>>(),
                12 * PATIENCE,
            )?;
            let error = answer
                .map_err(|_| anyhow!("Java's compiler gave no answer, which is a fault of hanoi or of this machine"))?;
            self.built = Some((files.to_vec(), error.map(|error| self.explain(error, routines))));
        }
        Ok(self.built.as_ref().and_then(|(_, error)| error.clone()))
    }

    fn run(&mut self, job: &Job, _: &[String]) -> Result<Execution> {
        let counted = |words: Vec<String>| std::iter::once(words.len().to_string()).chain(words);
        let mut fields = vec!["run".to_owned(), job.budget.steps.to_string(), marked::most_bytes(job).to_string()];
        fields.extend(
            [job.wanted.calls || job.wanted.piles, job.wanted.piles, job.input_ends].map(|flag| flag.to_string()),
        );
        fields.extend(counted(job.answers.clone()));
        let (owner, function, arguments, construction) = match &job.call {
            Some(call) => (
                call.owner.clone(),
                &*call.function,
                marked::words(&call.arguments),
                marked::words(call.construct.as_deref().unwrap_or_default()),
            ),
            None => (None, "main", job.arguments.clone(), Vec::new()),
        };
        fields.extend(
            [owner.unwrap_or_default(), function.to_owned()]
                .into_iter()
                .chain(counted(arguments))
                .chain(counted(construction)),
        );
        let output = match self.ask::<String>(&fields, self.brief.timeout)? {
            Ok(output) => self.scratch.without_its_name(&output),
            Err(death) => return Execution::of_death(&death),
        };
        let mut log =
            marked::log(&output, job).context("the Java helper gave a garbled answer, which is a fault of hanoi")?;
        if let crate::program::Ending::Raised(error) = &mut log.ending {
            let need = match &*error.kind {
                "HeadlessException" | "UnsatisfiedLinkError" => Some("a window, so a person must watch it".to_owned()),
                "FileNotFoundException" | "NoSuchFileException" | "AccessDeniedException" => {
                    Some(format!("a file that it cannot open here: {}", error.message))
                }
                _ => None,
            };
            *error = need.map_or(error.clone(), |message| Raised { kind: NEEDS.to_owned(), message, line: 0 });
        }
        Ok(log)
    }
}
