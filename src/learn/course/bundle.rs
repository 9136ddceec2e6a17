//! A course folder as a zip, in which work travels between the site, the installed tool and the teacher.

use super::folder::{PYTHON_MODULE, USUAL_FOLDER, is_course_file};
use super::lesson::{CourseLanguage, Lesson};
use super::progress::{self, CourseProgress};
use crate::system::files;
use anyhow::{Context, Result, ensure};
use std::collections::BTreeMap;
use std::io::{Cursor, Read, Seek, Write};
use std::path::{Path, PathBuf};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

/// The folder, inside a course folder, for solvers that answer no lesson.
pub const OWN_SOLVERS: &str = "solvers";
/// A browser keeps about 5 MiB for a site.
const MOST_BYTES: u64 = 4 << 20;

pub fn pack(folder: &Path) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for path in files::files_under(folder) {
        let name = Path::new(USUAL_FOLDER).join(path.strip_prefix(folder)?);
        zip.start_file_from_path(name, SimpleFileOptions::DEFAULT)?;
        zip.write_all(&files::read_bytes(&path)?)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// Adds a zip's work to a folder. Gives the copies that were kept of the learner's files that it replaced.
pub fn unpack(zip: impl Read + Seek, folder: &Path) -> Result<Vec<PathBuf>> {
    let mut incoming = course_files_in(zip)?;
    // A progress file that is too new is refused before anything is written.
    let progress = match incoming.remove(Path::new(progress::FILE)) {
        Some(bytes) => merged_progress(&bytes, folder)?,
        None => None,
    };
    incoming.remove(Path::new(PYTHON_MODULE.0));
    let mut lessons = Lesson::all(CourseLanguage::Rhai)?;
    lessons.extend(Lesson::all(CourseLanguage::Python)?);
    let is_a_starter = |name: &Path, bytes: &[u8]| {
        let text = String::from_utf8_lossy(bytes);
        lessons
            .iter()
            .any(|lesson| name == Path::new(lesson.file) && lesson.is_untouched(&text))
    };

    let mut copies = Vec::new();
    for (name, bytes) in incoming {
        let path = folder.join(&name);
        match files::read_bytes(&path) {
            Ok(old) if old == bytes || is_a_starter(&name, &bytes) => continue,
            Ok(old) if !is_a_starter(&name, &old) => copies.push(files::set_aside(&path)?),
            _ => files::make_folder(path.parent().unwrap_or(folder))?,
        }
        files::write_bytes(&path, &bytes)?;
    }
    if let Some(progress) = progress {
        files::make_folder(folder)?;
        progress.write(&folder.join(progress::FILE))?;
    }
    Ok(copies)
}

/// None if the incoming file is damaged.
fn merged_progress(incoming: &[u8], folder: &Path) -> Result<Option<CourseProgress>> {
    let incoming = CourseProgress::parse(
        &String::from_utf8_lossy(incoming),
        Path::new(progress::FILE),
    )?;
    let path = folder.join(progress::FILE);
    let own = match files::exists(&path) {
        true => CourseProgress::read(&path)?,
        false => None,
    };
    Ok(incoming.map(|incoming| {
        own.unwrap_or_else(CourseProgress::new)
            .merged_with(incoming)
    }))
}

/// By their names in a course folder, however deep the zip has them.
fn course_files_in(zip: impl Read + Seek) -> Result<BTreeMap<PathBuf, Vec<u8>>> {
    let mut zip = ZipArchive::new(zip).context("this is not a zip file, or it is damaged")?;
    let (mut found, mut bytes_left) = (BTreeMap::new(), MOST_BYTES);
    for index in 0..zip.len() {
        let entry = zip.by_index(index)?;
        let Some(name) = entry
            .enclosed_name()
            .as_deref()
            .and_then(name_in_the_course)
        else {
            continue;
        };
        let mut bytes = Vec::new();
        entry.take(bytes_left + 1).read_to_end(&mut bytes)?;
        bytes_left = bytes_left
            .checked_sub(bytes.len() as u64)
            .context("the work in this zip is larger than 4 MiB, which is the limit")?;
        let is_the_only_one = found.insert(name.clone(), bytes).is_none();
        ensure!(
            is_the_only_one,
            "this zip holds {} twice: zip one course folder alone",
            name.display()
        );
    }
    ensure!(
        !found.is_empty(),
        "this zip holds no file of the course, such as 04-leap.rhai"
    );
    Ok(found)
}

fn name_in_the_course(path: &Path) -> Option<PathBuf> {
    let name = path.file_name()?.to_str()?;
    let is_own_solver = path.parent()?.ends_with(OWN_SOLVERS) && !name.starts_with('.');
    if is_own_solver {
        Some(Path::new(OWN_SOLVERS).join(name))
    } else {
        is_course_file(name).then(|| name.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use tempfile::TempDir;

    fn folder_of(texts: &[(&str, &str)]) -> TempDir {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in texts {
            let path = folder.path().join(name);
            files::make_folder(path.parent().unwrap()).unwrap();
            files::write_text(&path, text).unwrap();
        }
        folder
    }

    fn carry(from: &[(&str, &str)], to: &TempDir) -> Result<Vec<PathBuf>> {
        unpack(Cursor::new(pack(folder_of(from).path())?), to.path())
    }

    fn text(folder: &TempDir, name: &str) -> String {
        std::fs::read_to_string(folder.path().join(name)).unwrap()
    }

    fn progress(format: u8, passed: &str) -> String {
        format!(
            "format = {format}\ncurrent = 'leap'\npassed = ['{passed}']\nskipped = ['play']\n[hints]\n"
        )
    }

    #[test]
    fn work_that_is_replaced_is_kept_and_a_starter_replaces_nothing() {
        let starter = Lesson::all(CourseLanguage::Rhai).unwrap()[3].starter;
        let here = folder_of(&[("03-two-disks.rhai", "mine"), ("04-leap.rhai", "mine too")]);
        let theirs = [
            ("03-two-disks.rhai", "theirs"),
            ("04-leap.rhai", starter),
            ("solvers/a.py", "a"),
        ];
        assert_eq!(carry(&theirs, &here).unwrap().len(), 1);
        let names = [
            "03-two-disks.rhai",
            "03-two-disks.old-1.rhai",
            "04-leap.rhai",
            "solvers/a.py",
        ];
        assert_eq!(
            names.map(|name| text(&here, name)),
            ["theirs", "mine", "mine too", "a"]
        );
    }

    #[test]
    fn progress_is_added_up() {
        let here = folder_of(&[(progress::FILE, &progress(1, "play"))]);
        carry(&[(progress::FILE, &progress(1, "pattern"))], &here).unwrap();
        let merged = CourseProgress::read(&here.path().join(progress::FILE))
            .unwrap()
            .unwrap();
        assert_eq!(Vec::from_iter(merged.passed), ["pattern", "play"]);
        assert!(merged.skipped.is_empty());
    }

    #[test]
    fn a_zip_that_cannot_be_taken_whole_changes_nothing() {
        let (newer, huge) = (progress(2, "play"), "x".repeat(5 << 20));
        for (files, cause) in [
            (&[("notes.txt", "")][..], "no file of the course"),
            (&[("04-leap.py", ""), ("b/04-leap.py", "")], "twice"),
            (
                &[("04-leap.py", ""), (progress::FILE, &newer)],
                "newer hanoi",
            ),
            (&[("04-leap.py", &huge)], "4 MiB"),
        ] {
            let here = folder_of(&[]);
            let error = carry(files, &here).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
            assert!(files::files_under(here.path()).is_empty());
        }
    }
}
