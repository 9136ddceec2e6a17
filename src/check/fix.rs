//! A confirmed repair as a diff of the files as they are on disk.

use super::{Remark, Report, Work};
use crate::code::solver::{Section, Source};
use crate::system::files;
use similar::{ChangeTag, TextDiff};
use std::io;
use std::path::Path;

const LINES_OF_CONTEXT: usize = 3;
const BYTE_ORDER_MARK: char = '\u{feff}';

pub fn show_fix(report: &mut Report) {
    let has_passed = report.passed();
    let Work::Solver(work) = &mut report.work else {
        return;
    };
    if let Some(diagnosis) = &mut work.explanation.diagnosis
        && let Some(repair) = &diagnosis.repair
    {
        diagnosis.fix = Some(diff(&work.source, &repair.apply_to(&work.source)));
    } else if !has_passed {
        let edits_tried = report.solver().map_or(0, |work| work.edits_tried);
        report.remarks.push(Remark::NoRepair { edits_tried });
    }
}

fn diff(source: &Source, mended: &Source) -> String {
    let mut diff = String::new();
    for ((section, _, old), (.., new)) in source.sections().zip(mended.sections()) {
        if old != new {
            diff += &diff_of_section(Path::new(&source.name), section, old, new);
        }
    }
    diff
}

fn diff_of_section(main: &Path, section: &Section, old: &str, new: &str) -> String {
    let path = if section.is_main {
        main.to_owned()
    } else {
        main.with_file_name(&section.file)
    };
    let (mut name, saved) = match section.cell {
        Some(cell) => (format!("{}, cell {cell}", path.display()), None),
        None => (path.display().to_string(), read_as_saved(&path).ok()),
    };
    // A tab ends a name with spaces in it.
    if name.contains(' ') {
        name.push('\t');
    }
    let saved = saved.filter(|saved| saved.lines().count() == old.lines().count());
    let saved = saved.as_deref().unwrap_or(old);
    // A line in another encoding could not be matched.
    let has_bad_bytes = saved.contains(char::REPLACEMENT_CHARACTER);
    TextDiff::from_lines(saved, &as_saved(saved, old, new))
        .unified_diff()
        .context_radius(if has_bad_bytes { 0 } else { LINES_OF_CONTEXT })
        .header(&name, &name)
        .to_string()
}

/// `patch` compares bytes, so a byte-order mark must be neither dropped nor followed. A line put in front hides it.
fn read_as_saved(path: &Path) -> anyhow::Result<String> {
    let bytes = io::Read::chain(&b"\n"[..], files::open(path)?);
    Ok(io::read_to_string(files::decode(bytes))?.split_off(1))
}

/// The new text with the line endings and the byte-order mark that were taken off the old one.
fn as_saved(saved: &str, old: &str, new: &str) -> String {
    let saved_lines: Vec<&str> = saved.split_inclusive('\n').collect();
    let ending = if saved.contains("\r\n") { "\r\n" } else { "\n" };
    let mut text = String::new();
    if saved.starts_with(BYTE_ORDER_MARK) {
        text.push(BYTE_ORDER_MARK);
    }
    for change in TextDiff::from_lines(old, new).iter_all_changes() {
        match change.old_index().and_then(|index| saved_lines.get(index)) {
            _ if change.tag() == ChangeTag::Delete => {}
            Some(line) => text += line.trim_start_matches(BYTE_ORDER_MARK),
            None => text += &change.value().replace('\n', ending),
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_diff_is_of_the_bytes_on_disk() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let hunk = |saved: &[u8], old: &str| {
            std::fs::write(&file, saved).unwrap();
            let section = Section::main("solver".into());
            let diff = diff_of_section(file.path(), &section, old, &old.replace('b', "c"));
            diff.rsplit_once("@@\n").unwrap().1.to_owned()
        };
        let on_windows = "\u{feff}a\r\nb\r\n".as_bytes();
        assert_eq!(hunk(on_windows, "a\nb\n"), " \u{feff}a\r\n-b\r\n+c\r\n");
        assert_eq!(hunk(b"\xfc\nb\n", "\u{fffd}\nb\n"), "-b\n+c\n");
        assert_eq!(hunk(b"changed since", "a\nb\n"), " a\n-b\n+c\n");
    }
}
