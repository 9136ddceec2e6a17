//! Runs a program in Node, with the helper loaded before it.

use super::errors;
use crate::code::language::instrument::{self, BuildFile, COMPILER, MarkSyntax, Toolchain, edits};
use crate::code::program::{Ending, Execution, Job, Raised, Routine, Scratch};
use crate::code::solver::{Comments, Edit, RunOptions, words};
use crate::code::syntax::Outline;
use crate::system::files;
use crate::system::process::{Child, Input, PATIENCE, first_words};
use anyhow::{Context, Result, bail};
use serde::Serialize;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

const OLDEST_RELEASE: u32 = 18;
const OWN_FILES: [(&str, &str); 9] = [
    ("hanoi/marks.js", include_str!("helper/marks.js")),
    ("hanoi/terminal.js", include_str!("helper/terminal.js")),
    ("hanoi/files.js", include_str!("helper/files.js")),
    ("hanoi/clock.js", include_str!("helper/clock.js")),
    ("hanoi/package.json", "{}"),
    (
        "node_modules/prompt-sync/index.js",
        include_str!("helper/prompt-sync.js"),
    ),
    ("node_modules/prompt-sync/package.json", "{}"),
    (
        "node_modules/readline-sync/index.js",
        include_str!("helper/readline-sync.js"),
    ),
    ("node_modules/readline-sync/package.json", "{}"),
];

pub struct NodeToolchain {
    installed: &'static Installed,
    run_options: RunOptions,
    /// The latest build: its main file, and its `instrument::bare_code`.
    main: String,
    code: String,
    scratch: Scratch,
}

struct Installed {
    /// Past any launcher or version manager.
    path: PathBuf,
    release: u32,
}

/// As the helper reads it.
#[derive(Serialize)]
struct NodeRequest<'a> {
    #[serde(flatten)]
    job: &'a Job,
    wants_calls: bool,
    contest_input: &'static str,
}

fn find() -> Option<&'static Installed> {
    static FOUND: OnceLock<Option<Installed>> = OnceLock::new();
    let ask = |name: &str| {
        let mut command = Command::new(which::which(name).ok()?);
        command.args([
            "-p",
            "parseInt(process.versions.node) + ' ' + process.execPath",
        ]);
        let answer = first_words(command)?;
        let (release, path) = answer.lines().next()?.split_once(' ')?;
        Some(Installed {
            path: path.into(),
            release: release.parse().ok()?,
        })
    };
    FOUND
        .get_or_init(|| ["node", "nodejs"].into_iter().find_map(ask))
        .as_ref()
}

fn missing(why: &str) -> String {
    format!(
        "Node.js {OLDEST_RELEASE} or newer is needed to run this, and {why}: install it from https://nodejs.org"
    )
}

impl NodeToolchain {
    pub fn new(mut scratch: Scratch, run_options: &RunOptions) -> Result<Self> {
        let installed = find().with_context(|| missing("node does not start one"))?;
        if installed.release < OLDEST_RELEASE {
            bail!(missing(&format!("this machine has {}", installed.release)));
        }
        scratch.allow_toolchain(&installed.path);
        OWN_FILES
            .iter()
            .try_for_each(|(name, text)| scratch.write(name, text))?;
        Ok(Self {
            installed,
            run_options: run_options.clone(),
            main: String::new(),
            code: String::new(),
            scratch,
        })
    }

    fn command(&self) -> Result<Command> {
        self.scratch.command(&self.installed.path)
    }

    fn cannot_start(&self, complaint: &str) -> String {
        if let Some(refusal) = self.scratch.refusal("Node.js", complaint) {
            return refusal;
        }
        let said = complaint
            .lines()
            .find(|line| line.to_lowercase().contains("error"))
            .or(complaint.lines().next());
        let said = self
            .scratch
            .without_its_name(said.unwrap_or("it gave no reason").trim());
        let node = self.installed.path.display();
        format!(
            "{node} could not start ({said}): try again, or install Node.js anew from https://nodejs.org"
        )
    }

    fn syntax_error(&self, file: &BuildFile) -> Result<Option<Raised>> {
        let mut command = self.command()?;
        command.arg("--check").arg(format!("./{}", file.name));
        let mut child = Child::spawn(
            command,
            b"",
            Input::Close,
            3 * PATIENCE,
            &self.run_options.cancel,
        )?;
        std::io::copy(&mut child, &mut std::io::sink())?;
        let ending = child.wait();
        self.run_options.cancel.check()?;
        let line = ending
            .stderr
            .lines()
            .find_map(|line| line.rsplit_once("js:")?.1.parse().ok());
        match ending
            .stderr
            .lines()
            .find_map(|line| line.strip_prefix("SyntaxError: "))
        {
            _ if ending.exit_code() == Some(0) => Ok(None),
            Some(message) => {
                let error = Raised {
                    kind: COMPILER.to_owned(),
                    message: message.to_owned(),
                    line: line.unwrap_or(0),
                };
                Ok(Some(errors::explain(
                    error,
                    &self.code,
                    self.installed.release,
                )))
            }
            None => bail!(self.cannot_start(&ending.stderr)),
        }
    }
}

/// Node knows its endings only in small letters.
fn with_small_ending(name: &str) -> String {
    name.rsplit_once('.')
        .map_or(name.to_owned(), |(stem, ending)| {
            format!("{stem}.{}", ending.to_lowercase())
        })
}

fn is_module(file: &BuildFile) -> bool {
    let code = instrument::bare_code(std::slice::from_ref(file));
    let has_ending = |ending| files::has_extension(Path::new(&file.name), ending);
    let imports_or_exports = instrument::matches(r"(^|[^.] )(export [^:(]|import [^:(])", &code);
    has_ending("mjs") || (!has_ending("cjs") && (imports_or_exports || awaits_at_the_top(file)))
}

/// Whether it has an `await` outside every function, as only a module may.
fn awaits_at_the_top(file: &BuildFile) -> bool {
    let (mut depth, mut is_in_a_function) = (0, false);
    for word in words(&file.text, Comments::Slashes) {
        match word {
            "{" => depth += 1,
            "}" => (depth, is_in_a_function) = (depth - 1, false),
            // An arrow function needs no braces.
            "async" => is_in_a_function = true,
            ";" => is_in_a_function = false,
            "await" if depth == 0 && !is_in_a_function => return true,
            _ => {}
        }
    }
    false
}

impl Toolchain for NodeToolchain {
    const MARK_SYNTAX: MarkSyntax = MarkSyntax {
        line: |line| format!(";hanoi$.at({line});"),
        enter: |name, arguments| {
            format!(
                "hanoi$.enter(\"{name}\", {arguments:?}, [{}]); try {{",
                arguments.join(", ")
            )
        },
        leave: "} finally { hanoi$.leave(); }",
        result: |_| Some(" hanoi$.result = "),
        variable: Some(|name| format!(";hanoi$.see(\"{name}\", {name})")),
    };

    fn scratch(&self) -> &Scratch {
        &self.scratch
    }

    fn cost_of_a_build(&self) -> u64 {
        35_000
    }

    fn adapt(&self, outline: &Outline) -> Vec<Edit> {
        // A function that is exported without a name is given one to be called by.
        let is_nameless = |&at: &usize| {
            [at, at + 1, at + 2, at + 3].map(|at| outline.word(at))
                == ["export", "default", "function", "("]
        };
        let name = |at: usize| edits::after(outline, at + 2, " $default");
        (0..outline.pieces.len())
            .filter(is_nameless)
            .map(name)
            .collect()
    }

    fn build(
        &mut self,
        files: &[BuildFile],
        _: &[Routine],
        job: Option<&Job>,
    ) -> Result<Option<Raised>> {
        let mut files = files.to_vec();
        files[0].name = with_small_ending(&files[0].name);
        self.code = instrument::bare_code(&files);
        if let Some(call) = job.and_then(|job| job.call.as_ref()) {
            let name = call.owner.as_ref().unwrap_or(&call.function);
            let own = if name == "default" { "$default" } else { name };
            let exported = if is_module(&files[0]) {
                String::new()
            } else {
                format!("module.exports?.{name}, module.exports")
            };
            files[0].text += &format!(
                ";hanoi$.call([typeof {own} === 'undefined' ? null : {own}, {exported}]);\n"
            );
        }
        self.scratch.write(
            "package.json",
            if is_module(&files[0]) {
                r#"{"type":"module"}"#
            } else {
                "{}"
            },
        )?;
        files
            .iter()
            .try_for_each(|file| self.scratch.write(&file.name, &file.text))?;
        self.main = format!("./{}", files[0].name);
        // In a run, a syntax error shows by itself.
        files
            .iter()
            .filter(|_| job.is_none())
            .find_map(|file| self.syntax_error(file).transpose())
            .transpose()
    }

    fn run(&mut self, job: &Job, _: &[String]) -> Result<Execution> {
        let request = NodeRequest {
            job,
            wants_calls: instrument::wants_calls(job),
            contest_input: instrument::CONTEST_INPUT,
        };
        self.scratch
            .write("hanoi/job.json", &serde_json::to_string(&request)?)?;
        let mut command = self.command()?;
        command
            .args([
                "--max-old-space-size=512",
                "--no-warnings",
                "--require",
                "./hanoi/marks.js",
                &self.main,
            ])
            .args(&job.arguments);
        let mut log = match instrument::read_run(
            command,
            job,
            self.run_options.timeout,
            &self.run_options.cancel,
        )? {
            Ok(log) => log,
            Err(complaint) => bail!(self.cannot_start(&complaint)),
        };
        if let Ending::Raised(error) = log.ending {
            let error = Raised {
                message: self.scratch.without_its_name(&error.message),
                ..error
            };
            log.ending = Ending::Raised(errors::explain(error, &self.code, self.installed.release));
        }
        Ok(log)
    }
}
