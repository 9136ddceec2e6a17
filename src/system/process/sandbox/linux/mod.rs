//! The sandbox on Linux. Landlock guards the files, and a filter of system calls closes the gaps that it leaves.

mod system_calls;

use super::Sandbox;
use anyhow::{Context, Result, ensure};
use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetStatus, Scope,
    path_beneath_rules,
};
use rustix::thread::{CapabilitySet, CapabilitySets};
use std::io;
use std::process::{Child, Command};

/// An older kernel enforces the part that it knows.
const NEWEST: ABI = ABI::V9;

/// Only a new thread enters the sandbox, and the child inherits it from there. So the caller stays outside.
pub fn spawn(sandbox: &Sandbox, command: &mut Command) -> io::Result<Child> {
    let enter_and_spawn = || {
        enter(sandbox).map_err(|error| io::Error::other(format!("{error:#}")))?;
        command.spawn()
    };
    std::thread::scope(|scope| scope.spawn(enter_and_spawn).join())
        .map_err(|_| io::ErrorKind::Other)?
}

fn enter(sandbox: &Sandbox) -> Result<()> {
    restrict_files(sandbox)?;
    drop_capabilities().context("the powers of root cannot be given up")?;
    system_calls::restrict().context("system calls cannot be filtered")
}

fn restrict_files(sandbox: &Sandbox) -> Result<()> {
    let all_but_devices = AccessFs::from_all(NEWEST) & !(AccessFs::MakeBlock | AccessFs::MakeChar);
    let status = Ruleset::default()
        .handle_access(AccessFs::from_all(NEWEST))?
        .scope(Scope::from_all(NEWEST))?
        .create()?
        .add_rules(path_beneath_rules(
            &sandbox.readable,
            AccessFs::from_read(NEWEST),
        ))?
        .add_rules(path_beneath_rules(
            ["/dev/null"],
            AccessFs::from_file(NEWEST),
        ))?
        .add_rules(path_beneath_rules([&sandbox.writable], all_but_devices))?
        .restrict_self()?;
    ensure!(
        status.ruleset != RulesetStatus::NotEnforced,
        "that takes Linux 5.13 or newer, with Landlock switched on"
    );
    Ok(())
}

/// With them, root can read the environment of any process. Landlock has set `no_new_privs`, so they do not come back.
fn drop_capabilities() -> rustix::io::Result<()> {
    let none = CapabilitySet::empty();
    rustix::thread::set_capabilities(
        None,
        CapabilitySets {
            effective: none,
            permitted: none,
            inheritable: none,
        },
    )
}
