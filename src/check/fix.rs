//! A confirmed repair as a diff of the files as they are on disk.

use super::{Report, Work};
use crate::code::solver::Source;
use similar::{ChangeTag, TextDiff};
use std::path::Path;

pub fn show_fix(report: &mut Report) {
    let is_wrong = report.solver().is_some() && !report.passed();
    if is_wrong
        && report
            .diagnosis()
            .is_none_or(|diagnosis| diagnosis.repair.is_none())
    {
        report
            .remarks
            .push("No small edit was found that makes it pass.".to_owned());
    }
    let Work::Solver(work) = &mut report.work else {
        return;
    };
    let Some(diagnosis) = &mut work.explanation.diagnosis else {
        return;
    };
    let Some(mended) = diagnosis
        .repair
        .as_ref()
        .map(|repair| work.source.edited(&repair.edits()))
    else {
        return;
    };
    diagnosis.fix = Some(diff(&work.source, &mended));
}

fn diff(source: &Source, mended: &Source) -> String {
    let changed = source
        .sections()
        .zip(mended.sections())
        .filter(|((.., old), (.., new))| old != new);
    let diffs = changed.map(|((section, _, old), (.., new))| {
        let main = Path::new(&source.name);
        let path = if section.is_main {
            main.to_owned()
        } else {
            main.with_file_name(&section.file)
        };
        let name = section.cell.map_or(path.display().to_string(), |cell| {
            format!("{}, cell {cell}", path.display())
        });
        let saved = std::fs::read(&path).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        let saved = saved
            .ok()
            .filter(|saved| section.cell.is_none() && saved.lines().count() == old.lines().count());
        let saved = saved.as_deref().unwrap_or(old);
        // A line in another encoding could not be matched.
        let context = if saved.contains(char::REPLACEMENT_CHARACTER) {
            0
        } else {
            3
        };
        let new = as_saved(saved, old, new);
        // A tab ends a name with spaces in it.
        let name = if name.contains(' ') {
            name + "\t"
        } else {
            name
        };
        TextDiff::from_lines(saved, &new)
            .unified_diff()
            .context_radius(context)
            .header(&name, &name)
            .to_string()
    });
    diffs.collect()
}

/// The new text with the line endings and the byte-order mark that were taken off the old one.
fn as_saved(saved: &str, old: &str, new: &str) -> String {
    let (lines, ending) = (
        saved.split_inclusive('\n').collect::<Vec<&str>>(),
        if saved.contains("\r\n") { "\r\n" } else { "\n" },
    );
    let diff = TextDiff::from_lines(old, new);
    let kept = diff
        .iter_all_changes()
        .filter(|change| change.tag() != ChangeTag::Delete);
    let line =
        |change: similar::Change<&str>| match change.old_index().and_then(|index| lines.get(index))
        {
            Some(line) => line.trim_start_matches('\u{feff}').to_owned(),
            None => change.value().replace('\n', ending),
        };
    let mark = saved
        .starts_with('\u{feff}')
        .then(|| '\u{feff}'.to_string());
    mark.into_iter().chain(kept.map(line)).collect()
}
