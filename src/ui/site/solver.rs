//! The learner's own solver or list of moves, checked as `hanoi check` does.

use super::{ShowEarly, work};
use crate::check::{self, Report, Settings, solver};
use crate::code::language::{self, FileKind, Language, python};
use crate::puzzle::PuzzleOptions;
use crate::system::arguments::split_words;
use crate::system::files;
use crate::system::process::Cancel;
use crate::ui::view::feedback::Feedback;
use crate::ui::view::page::{self, Stepper};
use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use std::path::Path;

/// A browser keeps about 5 MiB for a site.
const MOST_BYTES: usize = 1 << 20;

#[derive(Deserialize)]
pub struct CheckRequest {
    name: String,
    text: String,
    /// As they would follow `hanoi check`.
    options: String,
    /// For the stepper, if the solver is right.
    disks_shown: u8,
}

#[derive(Serialize)]
pub struct Checked {
    feedback: Feedback,
    /// A verdict stands even if its run cannot be shown.
    stepper: Option<Stepper>,
}

/// Without the commands for a terminal in its first comment, or the empty line above them.
pub fn starter(name: &str) -> String {
    let whole = language::starter_for(Path::new(name)).unwrap_or_default();
    let lines = Vec::from_iter(whole.split_inclusive('\n'));
    let is_a_command = |at: usize| lines.get(at).is_some_and(|line| line.contains("   hanoi "));
    let kept = (0..lines.len()).filter(|&at| !is_a_command(at) && !is_a_command(at + 1));
    kept.map(|at| lines[at]).collect()
}

/// The text of a file that the learner picked.
pub fn open(name: &str, bytes: &[u8], folder: &Path) -> Result<String> {
    ensure!(
        bytes.len() <= MOST_BYTES,
        "{name} is larger than 1 MiB, which is the limit on this page: check it with the installed hanoi"
    );
    let path = folder.join(name);
    files::write_bytes(&path, bytes)?;
    if let FileKind::Document(_) = check::recognise(&path)? {
        bail!("{name} is not a text file: open a rhai or Python program, or a list of moves");
    }
    language_of(&path)?;
    work::text_of(&path)
}

/// None for a list of moves.
fn language_of(path: &Path) -> Result<Option<&'static Language>> {
    match check::recognise(path)? {
        FileKind::Solver(language) if language.is_embedded || *language == python::LANGUAGE => {
            Ok(Some(language))
        }
        FileKind::Solver(_) | FileKind::ForeignCode(_) => bail!(
            "{} needs the installed hanoi: this page runs only rhai and Python",
            path.file_name().unwrap_or_default().display()
        ),
        _ => Ok(None),
    }
}

pub fn check(request: &CheckRequest, folder: &Path, show_early: ShowEarly) -> Result<Checked> {
    let words = split_words(&request.options).context("a quote in the options is not closed")?;
    let settings = Settings {
        looks_beyond: true,
        ..Settings::from_arguments(&words)?
    };
    settings.puzzle.rules()?;
    let path = folder.join(&request.name);
    files::write_text(&path, &request.text)?;
    let language = language_of(&path)?;
    let preview = |report: &Report| show_early(&Feedback::of_verdict(report));
    let mut report =
        check::check_file(&path, &settings, &Cancel::default(), &preview, |file| file)?;
    if report.repair().is_some() {
        check::show_fix(&mut report);
    }
    let feedback = Feedback::of_report(&report);
    show_early(&feedback);
    let stepper = match language {
        Some(language) => {
            stepper_of_solver(language, &path, &report, &settings, request.disks_shown).ok()
        }
        None => Some(Stepper::of_report(&report, None)),
    };
    Ok(Checked { feedback, stepper })
}

/// Of the case that goes wrong, or else of a small one.
fn stepper_of_solver(
    language: &Language,
    path: &Path,
    report: &Report,
    settings: &Settings,
    disks: u8,
) -> Result<Stepper> {
    let open = |puzzle| {
        (language.open)(
            &language.uploads(path)?,
            &settings.run_options(puzzle, &Cancel::default()),
        )
    };
    let run_small_case = || {
        let any_size = PuzzleOptions {
            disks: None,
            ..settings.puzzle.clone()
        };
        let puzzle = any_size.puzzle(disks)?;
        solver::run(&*open(puzzle)?, puzzle, settings)
    };
    // The options may fix the size, and a program may turn this one down.
    let (report, recording) = match report.problem().is_none().then(run_small_case) {
        Some(Ok(run)) => run,
        _ => (
            report.clone(),
            solver::record(&*open(report.outcome.puzzle)?, report, page::MOST_MOVES),
        ),
    };
    Ok(Stepper::of_recording(&report, recording))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn opened(name: &str, bytes: &[u8]) -> Result<String> {
        open(name, bytes, tempfile::tempdir()?.path())
    }

    #[test]
    fn a_starter_names_no_command() {
        assert!(starter("a.py").starts_with("# A solver for the Tower of Hanoi, in Python.\n\n"));
        let in_rhai = starter("a.rhai");
        assert!(in_rhai.contains("fn solve(") && !in_rhai.contains("hanoi check"));
        assert_eq!(starter("moves.txt"), "");
    }

    #[test]
    fn a_file_is_opened_however_it_was_saved() {
        assert_eq!(opened("a.py", b"\xff\xfen\0").unwrap(), "n");
        assert!(
            opened("a.py", b"# coding: gbk\n'\xc5\xcc'")
                .unwrap()
                .ends_with("'盘'")
        );
    }

    #[test]
    fn what_the_page_cannot_check_is_refused_with_the_reason() {
        for (name, bytes, reason) in [
            (
                "Hanoi.java",
                &b"class A {}"[..],
                "needs the installed hanoi",
            ),
            ("hanoi.go", b"", "needs the installed hanoi"),
            ("hanoi.pdf", b"%PDF", "not a text file"),
            ("moves.txt", &vec![b'A'; MOST_BYTES + 1], "1 MiB"),
        ] {
            let error = opened(name, bytes).unwrap_err().to_string();
            assert!(error.contains(reason), "{error}");
        }
    }
}
