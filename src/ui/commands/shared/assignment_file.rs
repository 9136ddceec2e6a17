//! The file after `--assignment`, for the commands that take one.

use crate::check;
use crate::check::Settings;
use crate::code::language::FileKind;
use crate::grade::Assignment;
use crate::grade::{Medium, Part, Reason};
use crate::system::words::series;
use crate::ui::term::Console;
use anyhow::Context;
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};

/// Of the command line's `options`, only those of the sandbox may be given beside it.
pub fn read(path: &Path, options: &Settings) -> Result<Assignment> {
    if let Some(option) = options.arguments().first() {
        bail!(
            "the assignment sets the puzzle and the demands: leave out {option}, or put it in {}",
            path.display()
        );
    }
    let mut assignment = Assignment::read(path)?;
    for part in &mut assignment.parts {
        let sandbox = &mut part.settings.sandbox;
        sandbox.unconfined = options.sandbox.unconfined;
        sandbox.allow.extend_from_slice(&options.sandbox.allow);
    }
    let models: Vec<PathBuf> = assignment.models().map(Path::to_owned).collect();
    let private = models.iter().map(PathBuf::as_path).chain([path]);
    assignment.keep_private(&private.collect::<Vec<&Path>>())?;
    Ok(assignment)
}

pub fn run_models(assignment: &mut Assignment, console: &Console) -> Result<()> {
    if assignment.models().next().is_none() {
        return Ok(());
    }
    // A program has a process group of its own, which only we can end.
    let _guard = console.signals.catch_all();
    console.with_progress("Running the model", |_| {
        assignment.run_models(&console.signals.cancel)
    })
}

/// How one part runs this file. It may go unnamed if no other part could.
pub fn settings_for(assignment: &Assignment, part: Option<&str>, file: &Path) -> Result<Settings> {
    let FileKind::Solver(language) = check::recognise(file)? else {
        bail!(
            "{} is in no language whose calls can be followed: use check in place of run",
            file.display()
        );
    };
    let names = || {
        series(
            assignment
                .parts
                .iter()
                .map(|part| format!("\"{}\"", part.name)),
            "or",
        )
    };
    let mut parts: Vec<&Part> = assignment.parts.iter().collect();
    parts.retain(|own| match (part, &own.files) {
        (Some(name), _) => own.name.eq_ignore_ascii_case(name),
        (None, Some(files)) if assignment.parts.len() > 1 => {
            files.globs.is_match(file.file_name().unwrap_or_default())
        }
        (None, _) => true,
    });
    let [part] = parts[..] else {
        bail!("say which part to run with --part: {}", names());
    };
    part.settings_for(Medium::Language(language))
        .with_context(|| Reason::NotAsStated(file.display().to_string()).to_string())
}
