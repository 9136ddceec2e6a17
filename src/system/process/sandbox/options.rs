//! What the user says about the sandbox.

use super::{Sandbox, probe};
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};
use std::sync::Once;

#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
#[command(about = None, long_about = None)]
pub struct SandboxOptions {
    /// Let programs in the sandbox read this file or folder too
    #[arg(long, value_name = "PATH", value_parser = existing_path)]
    pub allow: Vec<PathBuf>,
    /// Run programs with your own full rights: always, or only if this system has no sandbox
    #[arg(long, value_name = "WHEN", num_args = 0..=1, require_equals = true, default_missing_value = "always")]
    pub unconfined: Option<Unconfined>,
    /// The class and the marker's own files. No program may read them, wherever they lie.
    #[arg(skip)]
    pub private: Vec<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Hash, clap::ValueEnum)]
pub enum Unconfined {
    Always,
    IfNeeded,
}

fn existing_path(text: &str) -> Result<PathBuf, &'static str> {
    Path::new(text)
        .canonicalize()
        .map_err(|_| "there is no such file or folder")
}

fn real_paths(paths: impl IntoIterator<Item = PathBuf>) -> Vec<PathBuf> {
    paths
        .into_iter()
        .filter_map(|path| path.canonicalize().ok())
        .collect()
}

impl SandboxOptions {
    pub fn unconfined() -> Self {
        Self {
            unconfined: Some(Unconfined::Always),
            ..Self::default()
        }
    }

    /// The options that allow the same paths.
    pub fn arguments(&self) -> Vec<String> {
        real_paths(self.allow.iter().cloned())
            .iter()
            .map(|path| format!("--allow={}", path.display()))
            .collect()
    }

    /// Whether programs run in a sandbox.
    pub fn is_active(&self) -> bool {
        self.unconfined != Some(Unconfined::Always) && probe::why_unavailable().is_none()
    }

    /// Why there is no sandbox, unless the user has agreed to do without.
    pub fn why_missing(&self) -> Option<&'static str> {
        if self.unconfined.is_some() {
            None
        } else {
            probe::why_unavailable()
        }
    }

    /// The sandbox for one piece of work, which runs in `writable` and was handed in as the file `work`.
    pub fn sandbox(&self, writable: &Path, work: &Path) -> Result<Option<Sandbox>> {
        static NOTE: Once = Once::new();
        if let Some(reason) = self.why_missing() {
            NOTE.call_once(|| {
                eprintln!(
                    "note: this system has no sandbox ({reason}), so programs can read and change your files and use \
                     the network. Add --unconfined to run them without this note."
                );
            });
        }
        if !self.is_active() {
            return Ok(None);
        }
        self.check_allowed_paths()?;
        let allowed = real_paths(self.allow.iter().cloned());
        let beside_the_work = work
            .canonicalize()
            .ok()
            .and_then(|work| Some(work.parent()?.to_owned()));
        let mut private = real_paths(beside_the_work.into_iter().chain(std::env::home_dir()));
        private.retain(|path| !allowed.contains(path));
        private.extend(self.never_readable());
        let mut sandbox = Sandbox::new(writable, &private);
        for path in &allowed {
            sandbox.allow(path);
        }
        Ok(Some(sandbox))
    }

    pub fn check_allowed_paths(&self) -> Result<()> {
        let (private, never) = (
            real_paths(self.private.iter().cloned()),
            self.never_readable(),
        );
        let is_barred = |path: &&PathBuf| {
            never.contains(path) || private.iter().any(|folder| path.starts_with(folder))
        };
        match real_paths(self.allow.iter().cloned())
            .iter()
            .find(is_barred)
        {
            Some(path) => bail!(
                "{} cannot be allowed, since it holds students' work or the marker's files: allow only what programs need",
                path.display()
            ),
            None => Ok(()),
        }
    }

    /// Other students' work is unpacked and run in the folder for temporary files.
    fn never_readable(&self) -> Vec<PathBuf> {
        real_paths(self.private.iter().cloned().chain([std::env::temp_dir()]))
    }
}
