//! What a learner's program, and its compiler, may reach.

use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Once;

const SYSTEM: &str =
    "/usr /bin /sbin /lib /lib32 /lib64 /etc /opt /proc /sys /nix/store /snap /dev/random /dev/urandom /dev/zero";
/// Of the folder that a toolchain is installed in, which may be the home folder itself.
const TOOLCHAIN: &str = "bin lib lib64 libexec include conf pyvenv.cfg x86_64-conda-linux-gnu aarch64-conda-linux-gnu";
const ENVIRONMENT: &str = "HOME USERPROFILE APPDATA PATH PATHEXT LANG LC_ALL LC_CTYPE TZ LD_LIBRARY_PATH JAVA_HOME PYTHONUSERBASE \
                           SDKROOT DEVELOPER_DIR SYSTEMROOT COMSPEC";

#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Rights {
    /// Run programs with your own full rights
    #[arg(long)]
    unconfined: bool,
    /// Kept from programs even where it lies among the system's files.
    #[arg(skip)]
    pub private: Vec<PathBuf>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Confinement {
    readable: Vec<PathBuf>,
    private: Vec<PathBuf>,
}

impl Rights {
    pub fn confinement(&self, program: &Path) -> Option<Confinement> {
        static SAID: Once = Once::new();
        if self.unconfined {
            return None;
        }
        SAID.call_once(|| system::shortfall().iter().for_each(|shortfall| eprintln!("note: {shortfall}")));
        let own = program.canonicalize().ok().and_then(|program| Some(program.parent()?.to_owned()));
        let private = self.private.iter().cloned().chain(own).chain(std::env::home_dir());
        let private = private.filter_map(|path| path.canonicalize().ok()).filter(|path| path.to_str().is_some());
        let mut confinement = Confinement { readable: Vec::new(), private: private.collect() };
        SYSTEM.split(' ').for_each(|folder| confinement.admit(Path::new(folder)));
        Some(confinement)
    }
}

impl Confinement {
    pub fn admit_toolchain(&mut self, program: &Path) {
        let names = [Some(program.to_owned()), program.canonicalize().ok()];
        for installed in names.iter().flatten().filter_map(|name| name.parent()?.parent()) {
            TOOLCHAIN.split(' ').for_each(|part| self.admit(&installed.join(part)));
        }
    }

    /// Landlock can only allow, so a folder with something private in it is allowed piece by piece.
    pub fn admit(&mut self, path: &Path) {
        let Some(path) = path.canonicalize().ok().filter(|path| path.to_str().is_some()) else { return };
        if self.private.contains(&path) || self.readable.iter().any(|known| path.starts_with(known)) {
            return;
        } else if self.private.iter().all(|private| !private.starts_with(&path)) {
            return self.readable.push(path);
        }
        let entries = path.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        entries.filter(|entry| !entry.is_symlink()).for_each(|entry| self.admit(&entry));
    }

    /// Confines the calling thread, and all that it starts, as far as the system can.
    #[cfg(unix)]
    pub fn enter(&self, scratch: Option<&Path>) -> std::io::Result<()> {
        system::enter(&self.readable, scratch)
    }
}

/// The marker's secrets stay behind.
pub fn clear_environment(command: &mut Command, scratch: &Path) {
    command.env_clear().envs(ENVIRONMENT.split(' ').filter_map(|name| Some((name, std::env::var_os(name)?))));
    command.envs(["TMPDIR", "TEMP", "TMP"].map(|name| (name, scratch)));
}

const CANNOT_CONFINE: &str = "this system cannot confine programs, so they can read and change your files and use the network. Add --unconfined to run them without this note.";

#[cfg(target_os = "linux")]
mod system {
    use landlock::{ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr};
    use landlock::{RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules};
    use std::path::{Path, PathBuf};

    const NEWEST: ABI = ABI::V9;

    pub fn shortfall() -> Option<&'static str> {
        let strict = || Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
        if strict().handle_access(AccessFs::from_all(ABI::V1)).and_then(Ruleset::create).is_err() {
            return Some(super::CANNOT_CONFINE);
        }
        let shortfall = "this system keeps programs from your files, but not from the network, which takes Linux 6.7.";
        strict().handle_access(AccessNet::ConnectTcp).is_err().then_some(shortfall)
    }

    pub fn enter(readable: &[PathBuf], scratch: Option<&Path>) -> std::io::Result<()> {
        let restrict = || -> Result<_, RulesetError> {
            Ruleset::default()
                .handle_access(AccessFs::from_all(NEWEST))?
                .handle_access(AccessNet::from_all(NEWEST))?
                .scope(Scope::from_all(NEWEST))?
                .create()?
                .add_rules(path_beneath_rules(readable, AccessFs::from_read(NEWEST)))?
                .add_rules(path_beneath_rules(["/dev/null"], AccessFs::from_file(NEWEST)))?
                .add_rules(path_beneath_rules(
                    scratch,
                    AccessFs::from_all(NEWEST) & !(AccessFs::MakeBlock | AccessFs::MakeChar),
                ))?
                .restrict_self()
        };
        restrict().map(drop).map_err(std::io::Error::other)
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    pub fn shortfall() -> Option<&'static str> {
        Some(super::CANNOT_CONFINE)
    }

    #[cfg(unix)]
    pub fn enter(_: &[std::path::PathBuf], _: Option<&std::path::Path>) -> std::io::Result<()> {
        Ok(())
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_class_among_the_systems_files_is_left_out() {
        let folder = tempfile::tempdir().unwrap();
        let system = folder.path().canonicalize().unwrap();
        ["lib", "srv/class/ann", "srv/fonts"]
            .iter()
            .for_each(|name| std::fs::create_dir_all(system.join(name)).unwrap());
        let mut confinement = Confinement { readable: Vec::new(), private: vec![system.join("srv/class")] };
        confinement.admit(&system);
        confinement.readable.sort();
        assert_eq!(confinement.readable, ["lib", "srv/fonts"].map(|name| system.join(name)));
    }
}
