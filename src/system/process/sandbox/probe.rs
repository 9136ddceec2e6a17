//! Finds out whether the sandbox works here: a copy of the tool must run in it, and must be refused a file.

use std::process::ExitCode;
use std::sync::LazyLock;

/// The first argument that makes the binary the probe.
pub const ARGUMENT: &str = "--internal-probe";
/// The probe's exit status after a refusal. Nothing that fails by accident gives this one.
const REFUSED: u8 = 42;

/// None if there is a sandbox.
pub fn why_unavailable() -> Option<&'static str> {
    static REASON: LazyLock<Option<String>> =
        LazyLock::new(|| run_probe().err().map(|error| format!("{error:#}")));
    REASON.as_deref()
}

#[cfg(unix)]
fn run_probe() -> anyhow::Result<()> {
    use anyhow::Context;
    let folder = crate::system::files::WorkFolder::new()?;
    let secret = folder.outer_path().join("secret");
    std::fs::write(&secret, "")?;
    let tool = std::env::current_exe().context("the hanoi program cannot find itself")?;
    let mut sandbox = super::Sandbox::new(folder.path(), std::slice::from_ref(&secret));
    sandbox.allow_toolchain(&tool);
    let status = sandbox
        .spawn(tool.as_os_str(), &[ARGUMENT.into(), secret.into()])?
        .wait()?;
    anyhow::ensure!(
        status.code() == Some(REFUSED.into()),
        "a trial of it failed"
    );
    Ok(())
}

#[cfg(not(unix))]
fn run_probe() -> anyhow::Result<()> {
    anyhow::bail!("hanoi has none for Windows")
}

/// The probe's side.
pub fn serve() -> ExitCode {
    match std::fs::File::open(std::env::args_os().nth(2).unwrap_or_default()) {
        Err(error) if error.kind() == std::io::ErrorKind::PermissionDenied => {
            ExitCode::from(REFUSED)
        }
        _ => ExitCode::FAILURE,
    }
}
