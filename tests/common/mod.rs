pub mod browser;
pub mod class;
pub mod faults;
pub mod homework;
pub mod terminal;
pub mod tools;

use serde_json::Value;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

pub const HANOI: &str = env!("CARGO_BIN_EXE_hanoi");
pub const SOLVER: &str = "fn solve(n, from, to, via) {
    if n == 0 { return; }
    solve(n - 1, from, via, to);
    move_disk(from, to);
    solve(n - 1, via, to, from);
}
";

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The files of a folder of the project, by name.
pub fn files_in(folder: &str) -> Vec<PathBuf> {
    let mut files: Vec<_> = std::fs::read_dir(in_project(folder))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    files.sort();
    assert!(!files.is_empty());
    files
}

/// The options that a script's first line asks to be checked with.
pub fn options_of(source: &str) -> &str {
    source
        .lines()
        .next()
        .and_then(|line| line.strip_prefix("// Check with: "))
        .unwrap_or_default()
}

#[derive(Debug)]
pub struct Answer {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Answer {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("not JSON: {self:?}"))
    }

    #[track_caller]
    pub fn exits(&self, status: i32) -> &Self {
        assert_eq!(self.status, status, "{self:#?}");
        self
    }

    #[track_caller]
    pub fn says(&self, text: &str) -> &Self {
        assert!(
            self.out.contains(text) || self.err.contains(text),
            "no {text:?} in:\n{}{}",
            self.out,
            self.err
        );
        self
    }

    /// The JSON answer holds these fields, and perhaps more.
    #[track_caller]
    pub fn holds(&self, wanted: Value) -> &Self {
        assert!(
            is_part_of(&wanted, &self.json()),
            "wanted {wanted}\n   got {}",
            self.out
        );
        self
    }
}

pub fn is_part_of(wanted: &Value, got: &Value) -> bool {
    match wanted.as_object() {
        Some(fields) => fields
            .iter()
            .all(|(name, value)| got.get(name).is_some_and(|found| is_part_of(value, found))),
        None => wanted == got,
    }
}

/// An empty folder to run the binary in.
#[derive(Clone)]
pub struct Folder(Arc<tempfile::TempDir>, Vec<(String, OsString)>);

impl Folder {
    pub fn new() -> Self {
        Self(Arc::new(tempfile::tempdir().unwrap()), Vec::new())
    }

    /// The same folder, in which the binary has this variable set.
    pub fn with(&self, variable: &str, value: impl Into<OsString>) -> Self {
        Self(
            Arc::clone(&self.0),
            [self.1.clone(), vec![(variable.to_owned(), value.into())]].concat(),
        )
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path().join(name)).unwrap()
    }

    /// Runs the binary. The arguments are split as a shell would.
    pub fn run(&self, arguments: &str) -> Answer {
        self.pipe(arguments, "")
    }

    pub fn command(&self, arguments: &str) -> std::process::Command {
        let mut command = std::process::Command::new(HANOI);
        command
            .args(shlex::split(arguments).unwrap())
            .current_dir(self.path())
            .env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"))
            .env_remove("CLICOLOR_FORCE")
            .envs(self.1.clone());
        command
    }

    pub fn pipe(&self, arguments: &str, input: impl Into<Vec<u8>>) -> Answer {
        let output = assert_cmd::Command::from_std(self.command(arguments))
            .write_stdin(input)
            .timeout(Duration::from_secs(300))
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Answer {
            status: output.status.code().unwrap_or(-1),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}

pub fn hanoi(arguments: &str) -> Answer {
    Folder::new().run(arguments)
}

pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::DEFAULT)
            .unwrap();
        std::io::Write::write_all(&mut zip, bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Checks a script, with JSON output.
pub fn check_script(source: &str, options: &str) -> Answer {
    Folder::new()
        .write("s.rhai", source)
        .run(&format!("check s.rhai --json {options}"))
}

/// Waits for something that another process does.
#[track_caller]
pub fn eventually<T>(mut look: impl FnMut() -> Option<T>) -> T {
    for _ in 0..6000 {
        if let Some(found) = look() {
            return found;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    panic!("it never happened");
}
