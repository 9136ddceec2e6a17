//! The folder that a program runs in, so that the learner's own files are never changed.

use crate::process::warden::Terms;
use crate::subject::{Source, TokenKind, Uploads};
use anyhow::{Context, Result, bail};
use std::ffi::OsStr;
use std::fs;
use std::process::Command;

const MOST_BYTES_COPIED: u64 = 64 << 20;

pub struct Scratch {
    folder: tempfile::TempDir,
}

impl Scratch {
    /// It holds a copy of each file that the source names in quotes.
    pub fn new(source: &Source, uploads: &Uploads) -> Result<Self> {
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
        Ok(Self { folder })
    }

    /// A bounded command that runs here.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Result<Command> {
        let mut command = Terms { is_bounded: true, scratch: Some(self.folder.path().to_owned()) }.command(program)?;
        command.current_dir(self.folder.path());
        Ok(command)
    }
}
