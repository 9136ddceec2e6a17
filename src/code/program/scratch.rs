//! The folder that a program runs in, so that the learner's own files are never changed.

use super::execution::Event;
use crate::code::solver::{RunOptions, Source, Upload, Uploads};
use crate::system::files::{self, WorkFolder};
use crate::system::process::platform;
use crate::system::process::sandbox::{Sandbox, SandboxOptions, explain_refusal, find_refusal};
use crate::system::process::supervisor::{Limits, Supervision};
use anyhow::{Context, Result, bail};
use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;
use walkdir::WalkDir;

const MOST_BYTES_COPIED: u64 = 64 << 20;

/// The length of each file in a scratch folder, and when it was last changed.
pub struct FolderSnapshot {
    files: BTreeMap<PathBuf, (u64, Option<SystemTime>)>,
    left_out: &'static [&'static str],
}

pub struct Scratch {
    limits: Limits,
    sandbox: Option<Sandbox>,
    /// Passed on to programs, although the sandbox drops the others.
    variables: Vec<(&'static str, OsString)>,
    folder: WorkFolder,
}

impl Scratch {
    /// An empty folder for the work that was handed in as this file.
    pub fn empty(work: &Path, options: &SandboxOptions, limits: Limits) -> Result<Self> {
        let folder = WorkFolder::new()?;
        let sandbox = options.sandbox(folder.path(), work)?;
        Ok(Self {
            limits,
            sandbox,
            variables: Vec::new(),
            folder,
        })
    }

    /// It holds a copy of each file that the source names in quotes, and of the teacher's.
    pub fn new(source: &Source, uploads: &Uploads, options: &RunOptions) -> Result<Self> {
        let scratch = Self::empty(&uploads.main.path, &options.sandbox, Limits::EachProcess)?;
        let named: Vec<&str> = source
            .quoted_texts()
            .map(|text| text.trim_matches(['"', '\'', '`']).trim_start_matches("./"))
            .collect();
        let is_named = |file: &&Upload| {
            let is_quoted = |&name: &&str| file.first_name() == OsStr::new(name);
            named.iter().any(is_quoted) || options.provided.contains(file)
        };
        let mut bytes = 0;
        for file in uploads.beside.iter().filter(is_named) {
            bytes += file.path.metadata()?.len();
            if bytes > MOST_BYTES_COPIED {
                bail!(
                    "the files that the program names are larger than 64 MiB in all, which is the limit"
                );
            }
            let copy = scratch.path().join(file.first_name());
            copy.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::copy(&file.path, copy)
                .with_context(|| format!("cannot copy {}", file.path.display()))?;
        }
        Ok(scratch)
    }

    /// An empty folder for building the tool's own code. The same can be read from there as from here.
    pub fn empty_twin(&self) -> Result<Self> {
        let folder = WorkFolder::new()?;
        Ok(Self {
            // A precompiled header is larger than any file that a program may write.
            limits: Limits::None,
            sandbox: self
                .sandbox
                .as_ref()
                .map(|sandbox| sandbox.writing_to(folder.path())),
            variables: self.variables.clone(),
            folder,
        })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Lets programs read what is installed with this compiler or interpreter.
    pub fn allow_toolchain(&mut self, program: &Path) {
        if let Some(sandbox) = &mut self.sandbox {
            sandbox.allow_toolchain(program);
        }
    }

    /// Lets programs read a folder of libraries.
    pub fn allow(&mut self, folder: &Path) {
        if let Some(sandbox) = &mut self.sandbox {
            sandbox.allow(folder);
        }
    }

    pub fn pass_variable(&mut self, name: &'static str, value: OsString) {
        self.variables.push((name, value));
    }

    /// Whether the path exists, and the sandbox keeps programs from it.
    pub fn hides(&self, path: &Path) -> bool {
        self.sandbox
            .as_ref()
            .is_some_and(|sandbox| sandbox.hides(path))
    }

    /// Puts a refusal by the sandbox into words, if the complaint of `who` tells of one.
    pub fn refusal(&self, who: &str, complaint: &str) -> Option<String> {
        self.sandbox.as_ref()?;
        Some(explain_refusal(
            who,
            &self.without_its_name(find_refusal(complaint)?),
        ))
    }

    /// A linker in the sandbox cannot do this for what it has built, since it may not change a file's permissions.
    pub fn make_new_files_executable(&self, before: &FolderSnapshot) -> Result<()> {
        for path in self.changed_since(before) {
            platform::make_executable(&path).context("cannot make the built program executable")?;
        }
        Ok(())
    }

    /// A program may have left a link in the file's place, which must not be followed.
    pub fn write(&self, name: &str, text: &str) -> Result<()> {
        let path = self.path().join(name);
        if path
            .ancestors()
            .take_while(|&above| above != self.path())
            .any(Path::is_symlink)
        {
            bail!("the program put a link in the place of {name}");
        }
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let _ = fs::remove_file(&path);
        let written =
            fs::File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes()));
        written.context("cannot write into the folder that the program runs in")
    }

    /// Take this before a build or a run, to tell afterwards what it wrote.
    pub fn listing(&self) -> FolderSnapshot {
        self.listing_outside(&[])
    }

    /// Without these folders at the top.
    pub fn listing_outside(&self, left_out: &'static [&'static str]) -> FolderSnapshot {
        let entries = WalkDir::new(self.path())
            .into_iter()
            .filter_entry(|entry| {
                entry.depth() != 1 || left_out.iter().all(|name| entry.file_name() != *name)
            })
            .flatten()
            .filter(|entry| entry.file_type().is_file());
        let facts = entries.filter_map(|entry| {
            let metadata = entry.metadata().ok()?;
            Some((
                entry.into_path(),
                (metadata.len(), metadata.modified().ok()),
            ))
        });
        FolderSnapshot {
            files: facts.collect(),
            left_out,
        }
    }

    fn changed_since(&self, before: &FolderSnapshot) -> Vec<PathBuf> {
        let mut now = self.listing_outside(before.left_out).files;
        now.retain(|path, facts| before.files.get(path) != Some(facts));
        now.into_keys().collect()
    }

    /// The text files that a run wrote, as events. All that it wrote is removed, so that the next run starts afresh.
    pub fn take_written_files(&self, before: &FolderSnapshot, most_bytes: u64) -> Vec<Event> {
        let changed = self.changed_since(before);
        let read = |path: &PathBuf| {
            let file = platform::open_without_following(path).ok()?;
            let text = io::read_to_string(files::decode(file.take(most_bytes))).ok()?;
            Some((self.without_its_name(&path.to_string_lossy()), text))
        };
        let events = Event::of_written_files(changed.iter().filter_map(read));
        for path in changed {
            let _ = fs::remove_file(path);
        }
        events
    }

    /// The folder's name differs from run to run, and reports must not.
    pub fn without_its_name(&self, text: &str) -> String {
        text.replace(&*self.path().join("").to_string_lossy(), "")
            .replace(&*self.path().to_string_lossy(), ".")
    }

    /// A supervised command that runs here.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Result<Command> {
        let outer = self.folder.outer_path();
        let mut supervision = Supervision {
            limits: self.limits,
            scratch: Some(outer.into()),
            sandbox_file: None,
        };
        if let Some(sandbox) = &self.sandbox {
            let file = supervision.sandbox_file.insert(outer.join("sandbox.json"));
            files::write_text(file, &serde_json::to_string(sandbox)?)?;
        }
        let mut command = supervision.command(program)?;
        if let Some(sandbox) = &self.sandbox {
            sandbox.set_environment(&mut command);
            command.envs(self.variables.iter().cloned());
        }
        command.current_dir(self.path());
        Ok(command)
    }
}
