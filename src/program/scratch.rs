//! The folder that a program runs in, so that the learner's own files are never changed.

use super::execution::Event;
use crate::files;
use crate::process::confinement::{self, Confinement};
use crate::process::platform;
use crate::process::warden::Terms;
use crate::subject::{Brief, Source, TokenKind, Uploads};
use anyhow::{Context, Result, bail};
use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;
use walkdir::WalkDir;

const MOST_BYTES_COPIED: u64 = 64 << 20;

/// A program that writes more files than this is not keeping its moves in them.
const MOST_FILES_READ: usize = 8;

/// The length of each file in a scratch folder, and when it was last changed.
pub struct Listing(BTreeMap<PathBuf, (u64, Option<SystemTime>)>);

pub struct Scratch {
    /// The folder's own name, past any link.
    path: PathBuf,
    confinement: Option<Confinement>,
    _folder: tempfile::TempDir,
}

impl Scratch {
    /// It holds a copy of each file that the source names in quotes.
    pub fn new(source: &Source, uploads: &Uploads, brief: &Brief) -> Result<Self> {
        let folder = tempfile::Builder::new()
            .prefix("hanoi-")
            .tempdir()
            .context("cannot make a folder to run the program in")?;
        let texts = source.tokens().iter().filter(|token| token.kind == TokenKind::Text);
        let named: Vec<&str> = texts
            .map(|token| source.text()[token.span.clone()].trim_matches(['"', '\'', '`']).trim_start_matches("./"))
            .collect();
        let mut bytes = 0;
        for file in uploads.beside.iter().filter(|file| named.iter().any(|&name| file.first_name() == OsStr::new(name)))
        {
            bytes += file.path.metadata()?.len();
            if bytes > MOST_BYTES_COPIED {
                bail!("the files that the program names are larger than 64 MiB in all, which is the limit");
            }
            let copy = folder.path().join(file.first_name());
            copy.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::copy(&file.path, copy).with_context(|| format!("cannot copy {}", file.path.display()))?;
        }
        let path = if cfg!(unix) { folder.path().canonicalize()? } else { folder.path().to_owned() };
        Ok(Self { path, confinement: brief.rights.confinement(&uploads.main.path), _folder: folder })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Lets programs read what is installed with this compiler or interpreter.
    pub fn admit_toolchain(&mut self, program: &Path) {
        self.confinement.iter_mut().for_each(|confinement| confinement.admit_toolchain(program));
    }

    /// Lets programs read a folder of libraries.
    pub fn admit(&mut self, folder: &Path) {
        self.confinement.iter_mut().for_each(|confinement| confinement.admit(folder));
    }

    /// A program may have left a link in the file's place, which must not be followed.
    pub fn write(&self, name: &str, text: &str) -> Result<()> {
        let path = self.path.join(name);
        if path.ancestors().take_while(|&above| above != self.path).any(Path::is_symlink) {
            bail!("the program put a link in the place of {name}");
        }
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let _ = fs::remove_file(&path);
        let written = fs::File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes()));
        written.context("cannot write into the folder that the program runs in")
    }

    /// Take this after the build and before the run, for `take_written_files`.
    pub fn listing(&self) -> Listing {
        let entries = WalkDir::new(&self.path).into_iter().flatten().filter(|entry| entry.file_type().is_file());
        let facts = entries.filter_map(|entry| {
            let metadata = entry.metadata().ok()?;
            Some((entry.into_path(), (metadata.len(), metadata.modified().ok())))
        });
        Listing(facts.collect())
    }

    /// The text files that a run wrote, as events. All that it wrote is removed, so that the next run starts afresh.
    pub fn take_written_files(&self, before: &Listing, most_bytes: u64) -> Vec<Event> {
        let mut events = Vec::new();
        for (path, facts) in self.listing().0 {
            if before.0.get(&path) == Some(&facts) {
                continue;
            }
            let mut text = String::new();
            let read = platform::open_without_following(&path)
                .and_then(|file| files::decode(file.take(most_bytes)).read_to_string(&mut text));
            if read.is_ok() && !text.contains('\0') && events.len() < MOST_FILES_READ {
                let name = self.without_its_name(&path.to_string_lossy());
                events.push(Event::File(name, text.replace("\r\n", "\n")));
            }
            let _ = fs::remove_file(&path);
        }
        events
    }

    /// The folder's name differs from run to run, and reports must not.
    pub fn without_its_name(&self, text: &str) -> String {
        text.replace(&*self.path.join("").to_string_lossy(), "").replace(&*self.path.to_string_lossy(), ".")
    }

    /// A bounded command that runs here.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Result<Command> {
        let (scratch, confinement) = (Some(self.path.clone()), self.confinement.clone());
        let mut command = Terms { is_bounded: true, scratch, confinement }.command(program)?;
        if self.confinement.is_some() {
            confinement::clear_environment(&mut command, &self.path);
        }
        command.current_dir(&self.path);
        Ok(command)
    }
}
