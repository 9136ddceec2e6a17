//! Hands the terminal to the user's editor: the one in `VISUAL` or `EDITOR`, or else one that is installed.

use crate::system::arguments::split_words;
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io};

/// In the order in which they are tried. A beginner can leave each of them, which is not true of vi or ed.
/// None is the system's way to open a file, which may run a Python program.
fn usual_editors() -> Vec<&'static str> {
    const OF_DESKTOPS: [&str; 8] = [
        "gnome-text-editor",
        "gedit",
        "kwrite",
        "kate",
        "xed",
        "pluma",
        "mousepad",
        "featherpad",
    ];
    let is_set = |variable: &str| env::var_os(variable).is_some_and(|value| !value.is_empty());
    let own: &[&str] = match env::consts::OS {
        "windows" => &["notepad.exe"],
        "macos" if !is_set("SSH_CONNECTION") => &["open -t"],
        _ if is_set("DISPLAY") || is_set("WAYLAND_DISPLAY") => &OF_DESKTOPS,
        _ => &[],
    };
    [own, &["nano"]].concat()
}

struct EditorCommand {
    program: PathBuf,
    arguments: Vec<String>,
}

/// Waits until the editor is closed.
pub fn open(path: &Path) -> Result<()> {
    let name = path.display();
    match run_editor(&std::path::absolute(path)?) {
        Ok(()) => Ok(()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            bail!(
                "no editor was found: open {name} in any text editor, and save it there. Or name one in the variable EDITOR, as in EDITOR=nano"
            )
        }
        Err(error) => {
            bail!("the editor failed ({error}): set EDITOR to another, or open {name} yourself")
        }
    }
}

fn run_editor(path: &Path) -> io::Result<()> {
    let chosen = ["VISUAL", "EDITOR"].map(|variable| env::var(variable).unwrap_or_default());
    let EditorCommand { program, arguments } = chosen
        .iter()
        .map(String::as_str)
        .chain(usual_editors())
        .find_map(installed)
        .ok_or(io::ErrorKind::NotFound)?;
    let status = Command::new(&program).args(&arguments).arg(path).status()?;
    if status.success() {
        return Ok(());
    }
    let mut words = vec![program.display().to_string()];
    words.extend(arguments);
    words.push(path.display().to_string());
    let line = words.join(" ");
    Err(io::Error::other(format!(
        "editor '{line}' exited with error: {status}"
    )))
}

/// None if the line is empty, or its program is missing.
fn installed(line: &str) -> Option<EditorCommand> {
    // A quote that is not closed may be part of a name, as in /home/o'neil/bin/edit.
    let words =
        split_words(line).unwrap_or_else(|| line.split_whitespace().map(str::to_owned).collect());
    let (name, arguments) = words.split_first()?;
    let program = match which::which(name) {
        Ok(program) => program,
        // Starting it will say what is wrong with it.
        Err(_) if Path::new(name).exists() => name.into(),
        Err(_) => return None,
    };
    Some(EditorCommand {
        program,
        arguments: arguments.to_vec(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_editor_is_a_program_that_exists_and_its_arguments() {
        let folder = tempfile::tempdir().unwrap();
        for (name, quote) in [("my editor", "\""), ("o'neil", "")] {
            let program = folder.path().join(name);
            std::fs::write(&program, "").unwrap();
            let editor = installed(&format!("{quote}{}{quote} -w", program.display())).unwrap();
            assert_eq!(editor.program, program);
            assert_eq!(editor.arguments, ["-w"]);
        }
        for line in ["", " ", "no-such-editor -w"] {
            assert!(installed(line).is_none(), "{line}");
        }
    }
}
