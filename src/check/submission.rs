//! Sends a file to the check for its kind.

use super::diagnose::Finding;
use super::settings::ONLY_FOR_SCRIPTS;
use super::{Extent, Preview, Remark, Report, Settings, cases, list, repairing, solver};
use crate::code::language::{FileKind, Language};
use crate::code::solver::{Upload, Uploads};
use crate::system::files;
use crate::system::process::Cancel;
use anyhow::{Result, bail};
use std::{io::Read, path::Path, path::PathBuf};

/// How much of a file is read to tell its kind.
const BYTES_LOOKED_AT: u64 = 1 << 14;

/// Only an ordinary file is looked into, since a pipe can be read but once.
pub fn recognise(path: &Path) -> Result<FileKind> {
    let head = if files::is_file(path) {
        files::read_start(path, BYTES_LOOKED_AT)?
    } else {
        String::new()
    };
    Ok(FileKind::of(path, &head))
}

/// The files of code beside a program that it names, and so may use.
pub fn code_beside(path: &Path) -> Vec<PathBuf> {
    let Ok(FileKind::Solver(language)) = recognise(path) else {
        return Vec::new();
    };
    let Ok(uploads) = language.uploads(path) else {
        return Vec::new();
    };
    let text = uploads.main.text().unwrap_or_default();
    let is_used = |file: &Upload| {
        let is_code = matches!(
            FileKind::by_name(&file.name),
            Some(FileKind::Solver(_) | FileKind::ForeignCode(_))
        );
        let name = file.first_name();
        let stem = name.file_stem().map(|stem| stem.to_string_lossy());
        is_code && stem.is_some_and(|stem| text.contains(&*stem))
    };
    let used = uploads.beside.into_iter().filter(is_used);
    used.map(|file| file.path).collect()
}

/// How to check code that `command` would run.
pub fn exec_advice(command: &str, path: &Path) -> String {
    let quoted = |text: &str| shlex::try_quote(text).map(String::from).unwrap_or_default();
    let command = command.replace("FILE", &quoted(&path.to_string_lossy()));
    if command.contains("--exec ./program") {
        command
    } else {
        format!("hanoi check --exec {}", quoted(&command))
    }
}

pub fn check_solver(
    language: &Language,
    uploads: &Uploads,
    settings: &Settings,
    extent: Extent,
    cancel: &Cancel,
    preview: Preview,
) -> Result<Report> {
    if settings.demands.total && language.is_embedded {
        bail!(
            "--total is for lists and programs, since the tool itself counts a script's moves: leave it out"
        );
    } else if settings.demands.any_start && !language.is_embedded {
        bail!("{ONLY_FOR_SCRIPTS}");
    }
    let open = |settings: &Settings| {
        let first_case = cases::first_case(settings)?;
        (language.open)(uploads, &settings.run_options(first_case, cancel))
    };
    let solver = open(settings)?;
    let mut report = solver::judge(&*solver, settings, extent)?;
    let is_call_laid_down =
        settings.order.is_some() || settings.entry.is_some() || settings.stated_run().is_some();
    if !is_call_laid_down && may_take_another_order(&report) {
        let settings = Settings {
            order: "from,via,to".parse().ok(),
            ..settings.clone()
        };
        let mut other = solver::judge(&*open(&settings)?, &settings, extent)?;
        if other.passed() {
            other.remarks.push(Remark::SpareBeforeGoal);
            return Ok(other);
        }
    }
    repairing::add_repair(&*solver, settings, &mut report, preview)?;
    Ok(report)
}

/// Only `solve` has an order laid down for it.
fn may_take_another_order(report: &Report) -> bool {
    let finding = report.diagnosis().map(|diagnosis| &diagnosis.finding);
    matches!(finding, Some(Finding::ArgumentOrder { function, .. }) if function != "solve")
}

/// A list is read through `meter`, which may follow how far it has come.
pub fn check_file<R: Read>(
    path: &Path,
    settings: &Settings,
    cancel: &Cancel,
    preview: Preview,
    meter: impl FnOnce(files::OpenFile) -> R,
) -> Result<Report> {
    if path == Path::new("-") {
        return list::check("-", std::io::stdin().lock(), settings, cancel);
    }
    match recognise(path)? {
        FileKind::Solver(language) => {
            let (uploads, extent) = (language.uploads(path)?, Extent::FirstFailure);
            check_solver(language, &uploads, settings, extent, cancel, preview)
        }
        FileKind::ForeignCode(command) => {
            files::open(path)?;
            let advice = exec_advice(command, path);
            bail!(
                "{} is source code, not a list of moves. To run it and check what it prints: {advice}",
                path.display()
            )
        }
        _ => list::check(
            &path.display().to_string(),
            meter(files::open(path)?),
            settings,
            cancel,
        ),
    }
}
