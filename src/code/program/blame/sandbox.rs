//! A run that went wrong because the sandbox refused it something says nothing about its author.

use super::fault::RunFault;
use crate::code::program::execution::{Ending, Execution, printed};
use crate::code::program::launcher::Launcher;
use crate::code::program::output::JudgedOutput;
use crate::code::solver::Source;
use crate::system::process::sandbox::find_refusal;
use std::path::Path;

/// The sign of a refusal that may be why this run has no right solution, or ends in an error.
pub fn refusal_by_the_sandbox(
    launcher: &Launcher,
    execution: &Execution,
    output: &JudgedOutput,
) -> Option<String> {
    let error = match &execution.ending {
        Ending::Raised(error) => Some(error.message.as_str()),
        Ending::Crashed => Some(""),
        _ => None,
    };
    let has_illegal_move =
        RunFault::of(&Ending::Finished, output, None, launcher) == Some(RunFault::IllegalMove);
    let has_gone_well = output.is_right() && error.is_none();
    if has_illegal_move || has_gone_well {
        return None;
    }
    let said = [
        error.unwrap_or_default().to_owned(),
        execution.stderr().join("\n"),
        printed(&execution.events),
    ];
    let sign = match said.iter().find_map(|text| find_refusal(text)) {
        Some(line) => line.to_owned(),
        // Not all say why: C crashes on a file that it could not open, and Python finds no module in a hidden folder.
        None if has_crashed(&execution.ending) || output.main.is_none() => {
            format!(
                "or so it seems: it names {}, which is outside its folder",
                outside_path(&launcher.source)?
            )
        }
        None => return None,
    };
    launcher.options.sandbox.is_active().then_some(sign)
}

fn has_crashed(ending: &Ending) -> bool {
    match ending {
        Ending::Raised(error) => error.kind.contains("segmentation"),
        other => *other == Ending::Crashed,
    }
}

/// A text in quotes such as "/tmp/moves.txt" or "../moves.txt", which it could have opened without the sandbox.
fn outside_path(source: &Source) -> Option<&str> {
    let is_real_folder = |folder: &Path| {
        let is_below_the_root = folder.is_absolute() && folder.parent().is_some();
        is_below_the_root && folder.is_dir()
    };
    source.quoted_texts().find(|text| {
        let is_in_a_real_folder = Path::new(text).parent().is_some_and(is_real_folder);
        text.starts_with("../") || (is_in_a_real_folder && !text.starts_with("/dev/"))
    })
}
