//! The sandbox: what a student's program, and its compiler, may reach.
//!
//! `SandboxOptions` holds what the user asked for, and makes a `Sandbox`, which is a list of paths. `linux` and `macos`
//! enforce that list, and `probe` finds out whether they work on this machine.

#[cfg(all(target_os = "linux", target_pointer_width = "64"))]
mod linux;
#[cfg(unix)]
mod macos;
mod options;
pub mod probe;
mod refusal;
mod toolchain;

pub use options::SandboxOptions;
pub use refusal::{explain_refusal, find_refusal};
pub use toolchain::{paths_named_in, programs_named_in};

use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

const LINUX_FOLDERS: &str = "/usr /bin /sbin /lib /lib32 /lib64 /etc /opt /proc /sys /nix/store /snap /dev/random /dev/urandom /dev/zero";
const MACOS_FOLDERS: &str = "/usr /bin /sbin /etc /opt /nix/store /dev/random /dev/urandom /dev/zero /System/Library \
    /System/Volumes/Preboot /Library/Apple /Library/Developer /Library/Frameworks /Library/Java \
    /Applications/Xcode.app /var/db/timezone /var/select";
/// These say where things are, or how to show them. Any other variable may hold a secret.
const HARMLESS_VARIABLES: &str = "HOME PATH LANG LC_CTYPE TZ LD_LIBRARY_PATH SDKROOT DEVELOPER_DIR JAVA_HOME \
    PYTHONUSERBASE PYENV_VERSION RBENV_VERSION GOROOT RUSTUP_HOME RUSTUP_TOOLCHAIN";

/// All of its paths are absolute, lead through no link, and are text.
#[derive(Clone, Serialize, Deserialize)]
pub struct Sandbox {
    writable: PathBuf,
    readable: Vec<PathBuf>,
    /// These stay unreadable where a folder around them is allowed.
    #[serde(skip)]
    private: Vec<PathBuf>,
}

impl Sandbox {
    /// A program in it may write to one folder, and read the system's files, except for the private ones.
    fn new(writable: &Path, private: &[PathBuf]) -> Self {
        static SECRETS: LazyLock<Vec<PathBuf>> = LazyLock::new(|| secrets_in(Path::new("/etc")));
        let private = private.iter().chain(SECRETS.iter()).cloned().collect();
        let mut sandbox = Self {
            writable: writable.to_owned(),
            readable: Vec::new(),
            private,
        };
        let system = if cfg!(target_os = "macos") {
            MACOS_FOLDERS
        } else {
            LINUX_FOLDERS
        };
        for folder in system.split(' ') {
            sandbox.allow(Path::new(folder));
        }
        sandbox
    }

    /// The same, with another folder in place of the writable one.
    pub fn writing_to(&self, writable: &Path) -> Self {
        Self {
            writable: writable.to_owned(),
            ..self.clone()
        }
    }

    /// Makes a file or a folder readable, if it exists.
    pub fn allow(&mut self, path: &Path) {
        if let Ok(path) = path.canonicalize() {
            self.allow_real_path(path);
        }
    }

    /// Makes a compiler or an interpreter readable, with all that was installed for it.
    pub fn allow_toolchain(&mut self, program: &Path) {
        for path in toolchain::paths_of(program) {
            self.allow(&path);
        }
    }

    /// Whether the path exists, and nothing of it can be read.
    pub fn hides(&self, path: &Path) -> bool {
        let Ok(path) = path.canonicalize() else {
            return false;
        };
        let overlaps = |known: &PathBuf| path.starts_with(known) || known.starts_with(&path);
        !path.starts_with("/dev")
            && !path.starts_with(&self.writable)
            && !self.readable.iter().any(overlaps)
    }

    /// Landlock can only allow, so a folder with something private in it is allowed piece by piece.
    fn allow_real_path(&mut self, path: PathBuf) {
        let is_allowed = self.readable.iter().any(|known| path.starts_with(known));
        if is_allowed || self.private.contains(&path) || path.to_str().is_none() {
            return;
        }
        if !self
            .private
            .iter()
            .any(|private| private.starts_with(&path))
        {
            return self.readable.push(path);
        }
        for entry in path.read_dir().into_iter().flatten().flatten() {
            if entry.file_type().is_ok_and(|kind| !kind.is_symlink()) {
                self.allow_real_path(entry.path());
            }
        }
    }

    /// Leaves the user's secrets behind, and sends temporary files and caches to the writable folder.
    pub fn set_environment(&self, command: &mut Command) {
        let harmless = HARMLESS_VARIABLES
            .split(' ')
            .filter_map(|name| Some((name, std::env::var_os(name)?)));
        command.env_clear().envs(harmless);
        // A refusal is known by its English words, and `LC_ALL` would overrule the language of messages.
        command
            .envs(std::env::var_os("LC_ALL").map(|locale| ("LC_CTYPE", locale)))
            .env("LC_MESSAGES", "C");
        command
            .env("TMPDIR", &self.writable)
            .env("XDG_CACHE_HOME", self.writable.join(".cache"));
    }

    /// Starts a program inside the sandbox, in a process group of its own.
    #[cfg(unix)]
    pub fn spawn(
        &self,
        program: &std::ffi::OsStr,
        arguments: &[std::ffi::OsString],
    ) -> std::io::Result<std::process::Child> {
        use std::os::unix::process::CommandExt;
        // The code for macOS is compiled on every Unix, so that it is linted and tested on Linux too.
        match std::env::consts::OS {
            #[cfg(all(target_os = "linux", target_pointer_width = "64"))]
            "linux" => linux::spawn(self, Command::new(program).args(arguments).process_group(0)),
            "macos" => macos::command(self)
                .arg(program)
                .args(arguments)
                .process_group(0)
                .spawn(),
            _ => Err(std::io::Error::other(
                "hanoi has none for this kind of system",
            )),
        }
    }
}

/// What not every user may read. Where the marker is root, that includes `/etc/shadow` and the machine's keys.
#[cfg(unix)]
fn secrets_in(folder: &Path) -> Vec<PathBuf> {
    use std::os::unix::fs::MetadataExt;
    const READABLE_BY_ALL: u32 = 0o004;
    let mut secrets = Vec::new();
    for entry in folder
        .canonicalize()
        .and_then(std::fs::read_dir)
        .into_iter()
        .flatten()
        .flatten()
    {
        let Ok(kind) = entry.file_type() else {
            continue;
        };
        if kind.is_symlink() {
            continue;
        }
        if !entry
            .metadata()
            .is_ok_and(|metadata| metadata.mode() & READABLE_BY_ALL != 0)
        {
            secrets.push(entry.path());
        } else if kind.is_dir() {
            secrets.extend(secrets_in(&entry.path()));
        }
    }
    secrets
}

#[cfg(not(unix))]
fn secrets_in(_: &Path) -> Vec<PathBuf> {
    Vec::new()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use std::fs;
    use std::os::unix::fs::PermissionsExt;

    #[test]
    fn a_class_among_the_systems_files_is_left_out() {
        let folder = tempfile::tempdir().unwrap();
        let system = folder.path().canonicalize().unwrap();
        for name in ["lib", "srv/class/ann", "srv/fonts"] {
            fs::create_dir_all(system.join(name)).unwrap();
        }
        std::os::unix::fs::symlink("class", system.join("srv/link")).unwrap();
        let private = vec![system.join("srv/class")];
        let mut sandbox = Sandbox {
            writable: PathBuf::new(),
            readable: Vec::new(),
            private,
        };
        sandbox.allow(&system);
        sandbox.readable.sort();
        assert_eq!(
            sandbox.readable,
            ["lib", "srv/fonts"].map(|name| system.join(name))
        );
    }

    #[test]
    fn a_setting_that_only_its_owner_may_read_is_a_secret() {
        let folder = tempfile::tempdir().unwrap();
        let etc = folder.path().canonicalize().unwrap();
        fs::create_dir(etc.join("ssh")).unwrap();
        fs::write(etc.join("ssh/key"), "").unwrap();
        fs::write(etc.join("ssh/key.pub"), "").unwrap();
        for (name, mode) in [("ssh", 0o755), ("ssh/key", 0o640), ("ssh/key.pub", 0o644)] {
            fs::set_permissions(etc.join(name), fs::Permissions::from_mode(mode)).unwrap();
        }
        assert_eq!(secrets_in(&etc), [etc.join("ssh/key")]);
    }
}
