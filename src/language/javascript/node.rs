//! Runs a program in Node, with the helper loaded before it.

use crate::language::marked::{self, COMPILER, File, Spelling, Toolchain};
use crate::process::{Child, Input, PATIENCE, first_words};
use crate::program::{Ending, Execution, Job, Raised, Routine, Scratch};
use crate::subject::{Brief, Comments, Edit, words};
use crate::syntax::Outline;
use anyhow::{Context, Result, bail};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

const MISSING: &str =
    "Node.js 18 or newer is needed to run this, and node does not start one: install it from https://nodejs.org";

pub struct Node {
    path: &'static Path,
    brief: Brief,
    main: String,
    scratch: Scratch,
}

/// Past any launcher or version manager.
fn find() -> Option<&'static Path> {
    static FOUND: OnceLock<Option<PathBuf>> = OnceLock::new();
    let probe = |name: &str| {
        let mut command = Command::new(which::which(name).ok()?);
        command.args(["-p", "parseInt(process.versions.node) >= 18 && process.execPath"]);
        Some(PathBuf::from(first_words(command)?.lines().next()?)).filter(|path| path.is_file())
    };
    FOUND.get_or_init(|| ["node", "nodejs"].into_iter().find_map(probe)).as_deref()
}

impl Node {
    pub fn new(mut scratch: Scratch, brief: &Brief) -> Result<Self> {
        let path = find().context(MISSING)?;
        scratch.admit_toolchain(path);
        scratch.write("hanoi/marks.js", include_str!("helper/marks.js"))?;
        scratch.write("hanoi/terminal.js", include_str!("helper/terminal.js"))?;
        scratch.write("hanoi/package.json", "{}")?;
        Ok(Self { path, brief: brief.clone(), main: String::new(), scratch })
    }

    fn syntax_error(&self, file: &File) -> Result<Option<Raised>> {
        let mut command = self.scratch.command(self.path)?;
        command.arg("--check").arg(format!("./{}", file.name));
        let mut child = Child::spawn(command, b"", Input::Close, 3 * PATIENCE, &self.brief.cancel)?;
        std::io::copy(&mut child, &mut std::io::sink())?;
        let ending = child.wait();
        self.brief.cancel.check()?;
        let line = ending.stderr.lines().find_map(|line| line.rsplit_once("js:")?.1.parse().ok());
        match ending.stderr.lines().find_map(|line| line.strip_prefix("SyntaxError: ")) {
            _ if ending.exit_code() == Some(0) => Ok(None),
            Some(message) => {
                Ok(Some(Raised { kind: COMPILER.to_owned(), message: message.to_owned(), line: line.unwrap_or(0) }))
            }
            None => bail!(MISSING),
        }
    }
}

fn is_module(file: &File) -> bool {
    let words = words(&file.text, Comments::Slashes);
    words.windows(3).any(|three| three[0] != "." && (three[1] == "export" || (three[1] == "import" && three[2] != "(")))
        || words.first().is_some_and(|&first| first == "import" || first == "export")
}

impl Toolchain for Node {
    const SPELLING: Spelling = Spelling {
        line: |line| format!(";hanoi$.at({line});"),
        enter: |name, arguments| format!("hanoi$.enter(\"{name}\", {arguments:?}, [{}]); try {{", arguments.join(", ")),
        leave: "} finally { hanoi$.leave(); }",
        variable: Some(|name| format!(";hanoi$.see(\"{name}\", {name})")),
    };

    fn cost_of_a_build(&self) -> u64 {
        35_000
    }

    fn adapt(&self, outline: &Outline) -> Vec<Edit> {
        // A function that is exported without a name is given one to be called by.
        let is_nameless = |&at: &usize| {
            [at, at + 1, at + 2, at + 3].map(|at| outline.word(at)) == ["export", "default", "function", "("]
        };
        let name = |at: usize| Edit { span: outline.pieces[at + 2].span.clone(), text: "function $default".to_owned() };
        (0..outline.pieces.len()).filter(is_nameless).map(name).collect()
    }

    fn build(&mut self, files: &[File], _: &[Routine], job: Option<&Job>) -> Result<Option<Raised>> {
        let mut files = files.to_vec();
        if let Some(call) = job.and_then(|job| job.call.as_ref()) {
            let name = call.owner.as_ref().unwrap_or(&call.function);
            let own = if name == "default" { "$default" } else { name };
            let exported =
                if is_module(&files[0]) { String::new() } else { format!("module.exports?.{name}, module.exports") };
            files[0].text += &format!(";hanoi$.call([typeof {own} === 'undefined' ? null : {own}, {exported}]);\n");
        }
        self.scratch.write("package.json", if is_module(&files[0]) { r#"{"type":"module"}"# } else { "{}" })?;
        files.iter().try_for_each(|file| self.scratch.write(&file.name, &file.text))?;
        self.main = format!("./{}", files[0].name);
        // In a run, a syntax error shows by itself.
        files.iter().filter(|_| job.is_none()).find_map(|file| self.syntax_error(file).transpose()).transpose()
    }

    fn run(&mut self, job: &Job, _: &[String]) -> Result<Execution> {
        self.scratch.write("hanoi/job.json", &serde_json::to_string(job)?)?;
        let mut command = self.scratch.command(self.path)?;
        command
            .args(["--max-old-space-size=512", "--no-warnings", "--require", "./hanoi/marks.js", &self.main])
            .args(&job.arguments);
        let Ok(mut log) = marked::read_run(command, job, self.brief.timeout, &self.brief.cancel)? else {
            bail!(MISSING)
        };
        if let Ending::Raised(error) = &mut log.ending {
            error.message = self.scratch.without_its_name(&error.message);
        }
        Ok(log)
    }
}
