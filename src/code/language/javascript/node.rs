//! Runs a program in Node, which stays for further runs where the program leaves no trace in it.

use super::errors;
use crate::code::language::instrument::{
    self, Answer, BuildFile, COMPILER, Choices, MarkSyntax, RunServer, Toolchain, edits, raised,
};
use crate::code::language::patterns::matches;
use crate::code::language::subprocess::run_for_complaints;
use crate::code::program::TestCall;
use crate::code::program::{Ending, Execution, Invocation, Job, Raised, Routine, Scratch};
use crate::code::solver::{Comments, Edit, RunOptions, words};
use crate::code::syntax::Outline;
use crate::system::files;
use crate::system::process::{PATIENCE, first_words};
use anyhow::{Context, Result, anyhow, bail};
use serde::Serialize;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

const OLDEST_RELEASE: u32 = 18;
const OWN_FILES: [(&str, &str); 11] = [
    ("hanoi/serve.js", include_str!("helper/serve.js")),
    ("hanoi/reuse.js", include_str!("helper/reuse.js")),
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
    options: RunOptions,
    /// The latest build: its main file, and its `instrument::bare_code`.
    main: String,
    code: String,
    /// Node cannot be made to forget a module, so a program that is one or imports one needs a process for each run.
    uses_modules: bool,
    server: RunServer,
    // Last, so that the server has ended before its folder is removed.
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
    drops_stderr: bool,
    contest_input: &'static str,
    main: &'a str,
    may_stay: bool,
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

pub fn path() -> Option<PathBuf> {
    Some(find()?.path.clone())
}

fn missing(why: &str) -> String {
    format!(
        "Node.js {OLDEST_RELEASE} or newer is needed to run this, and {why}: install it from https://nodejs.org"
    )
}

impl NodeToolchain {
    pub fn new(mut scratch: Scratch, options: &RunOptions) -> Result<Self> {
        let installed = find().with_context(|| missing("node does not start one"))?;
        if installed.release < OLDEST_RELEASE {
            bail!(missing(&format!("this machine has {}", installed.release)));
        }
        scratch.allow_toolchain(&installed.path);
        for (name, text) in OWN_FILES {
            scratch.write(name, text)?;
        }
        Ok(Self {
            installed,
            options: options.clone(),
            main: String::new(),
            code: String::new(),
            uses_modules: false,
            server: RunServer::default(),
            scratch,
        })
    }

    /// The request goes in a file, since the helper reads no more of its input than one line break.
    fn ask(&mut self, request: &str, most_bytes: u64) -> Result<Answer> {
        self.scratch.write("hanoi/job.json", request)?;
        let command = || {
            let mut command = self.scratch.command(&self.installed.path)?;
            command.args([
                "--max-old-space-size=512",
                "--no-warnings",
                "hanoi/serve.js",
            ]);
            Ok(command)
        };
        self.server.ask(command, "", most_bytes, &self.options)
    }

    /// The helper can tell that at once, for files that are no modules.
    fn are_surely_readable(&mut self, files: &[BuildFile]) -> Result<bool> {
        const READABLE: &str = "readable";
        let texts = Vec::from_iter(files.iter().map(|file| &file.text));
        let request = serde_json::json!({ "texts_to_read": texts }).to_string();
        Ok(!self.uses_modules && self.ask(&request, 1 << 10)?.output == READABLE)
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
        let mut command = self.scratch.command(&self.installed.path)?;
        command.arg("--check").arg(format!("./{}", file.name));
        let exit = run_for_complaints(command, 3 * PATIENCE, &self.options.cancel)?;
        if exit.exit_code() == Some(0) {
            return Ok(None);
        }
        let lines = || exit.stderr.lines();
        let Some(message) = lines().find_map(|line| line.strip_prefix("SyntaxError: ")) else {
            bail!(self.cannot_start(&exit.stderr));
        };
        let line = lines().find_map(|line| line.rsplit_once("js:")?.1.parse().ok());
        Ok(Some(self.explain(raised(
            COMPILER,
            message,
            line.unwrap_or(0),
        ))))
    }

    fn explain(&self, error: Raised) -> Raised {
        errors::explain(error, &self.code, self.installed.release)
    }
}

/// Node knows its endings only in small letters.
fn with_small_ending(name: &str) -> String {
    match name.rsplit_once('.') {
        Some((stem, ending)) => format!("{stem}.{}", ending.to_lowercase()),
        None => name.to_owned(),
    }
}

/// The line that hands the helper each thing that may be the function or class to call.
fn caller(call: &Invocation, is_module: bool) -> String {
    let name = call.owner.as_ref().unwrap_or(&call.function);
    let own = if name == "default" { "$default" } else { name };
    let exported = if is_module {
        String::new()
    } else {
        format!("module.exports?.{name}, module.exports")
    };
    format!(";hanoi$.call([typeof {own} === 'undefined' ? null : {own}, {exported}]);\n")
}

/// The helper knows the call by the name of its function. What the file only exports is in reach too.
fn test_caller(TestCall { code, .. }: &TestCall, is_module: bool) -> String {
    let exported = if is_module { "{}" } else { "module.exports" };
    format!(";hanoi$.testCall({exported}, async function hanoi$call() {{\n{code}\n}});\n")
}

fn is_module(file: &BuildFile) -> bool {
    let has_ending = |ending| files::has_extension(Path::new(&file.name), ending);
    if has_ending("mjs") || has_ending("cjs") {
        return has_ending("mjs");
    }
    let code = instrument::bare_code(std::slice::from_ref(file));
    matches(r"(^|[^.] )(export [^:(]|import [^:(])", &code) || awaits_at_the_top(file)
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
        schema: None,
        variable: Some(|name| format!(";hanoi$.see(\"{name}\", {name})")),
    };

    fn scratch(&self) -> &Scratch {
        &self.scratch
    }

    fn cost_of_a_build(&self, job: Option<&Job>) -> u64 {
        let starts_node = job.is_none() || self.uses_modules;
        if starts_node { 60_000 } else { 5_000 }
    }

    fn adapt(&self, outline: &Outline) -> Vec<Edit> {
        // A function that is exported without a name is given one to be called by.
        let is_nameless =
            |&at: &usize| outline.words_from(at) == ["export", "default", "function", "("];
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
        self.uses_modules = files.iter().any(is_module) || self.code.contains("import (");
        if let Some(call) = job.and_then(|job| job.call.as_ref()) {
            let caller = caller(call, is_module(&files[0]));
            files[0].text += &caller;
        }
        if let Some(call) = job.and_then(|job| job.test_call.as_ref()) {
            let caller = test_caller(call, is_module(&files[0]));
            files[0].text += &caller;
        }
        let package = if is_module(&files[0]) {
            r#"{"type":"module"}"#
        } else {
            "{}"
        };
        self.scratch.write("package.json", package)?;
        for file in &files {
            self.scratch.write(&file.name, &file.text)?;
        }
        self.main = format!("./{}", files[0].name);
        // In a run, a syntax error shows by itself.
        if job.is_none() && !self.are_surely_readable(&files)? {
            for file in &files {
                if let Some(error) = self.syntax_error(file)? {
                    return Ok(Some(error));
                }
            }
        }
        Ok(None)
    }

    fn run(&mut self, job: &Job, _: &Choices) -> Result<Execution> {
        let request = NodeRequest {
            job,
            wants_calls: instrument::wants_calls(job),
            drops_stderr: self.options.keeps_output,
            contest_input: instrument::CONTEST_INPUT,
            main: &self.main,
            may_stay: !self.uses_modules,
        };
        let request = serde_json::to_string(&request)?;
        let mut execution = self
            .ask(&request, instrument::most_bytes(job))?
            .into_execution(job)?
            .map_err(|complaint| anyhow!(self.cannot_start(&complaint)))?;
        if let Ending::Raised(mut error) = execution.ending {
            error.message = self.scratch.without_its_name(&error.message);
            execution.ending = Ending::Raised(self.explain(error));
        }
        Ok(execution)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_module_is_known_by_its_ending_or_its_code() {
        for (name, text, expected) in [
            ("a.mjs", "", true),
            ("a.cjs", "export default 1", false),
            ("a.js", "export default 1", true),
            ("a.js", "const n = await ask();", true),
            ("a.js", "const f = async () => await import('fs');", false),
        ] {
            let file = BuildFile {
                name: name.to_owned(),
                text: text.to_owned(),
            };
            assert_eq!(is_module(&file), expected, "{name}: {text}");
        }
    }
}
