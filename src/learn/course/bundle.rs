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

/// Adds a zip's work to a folder. Where both have begun a file, the zip's is used, unless only the folder's has passed.
/// Gives the copies that were kept of the others.
pub fn unpack(zip: impl Read + Seek, folder: &Path) -> Result<Vec<PathBuf>> {
    let mut incoming = course_files_in(zip)?;
    incoming.remove(Path::new(PYTHON_MODULE.0));
    // A progress file that is too new is refused before anything is written.
    let progress_file = folder.join(progress::FILE);
    let own = match files::exists(&progress_file) {
        true => CourseProgress::read(&progress_file)?,
        false => None,
    };
    let theirs = match incoming.remove(Path::new(progress::FILE)) {
        Some(bytes) => {
            CourseProgress::parse(&String::from_utf8_lossy(&bytes), Path::new(progress::FILE))?
        }
        None => None,
    };
    let mut lessons = Lesson::all(CourseLanguage::Rhai)?;
    lessons.extend(Lesson::all(CourseLanguage::Python)?);

    let mut copies = Vec::new();
    for (name, bytes) in incoming {
        let lesson = lessons.iter().find(|lesson| name == Path::new(lesson.file));
        let is_a_starter = |bytes: &[u8]| {
            lesson.is_some_and(|lesson| lesson.is_untouched(&String::from_utf8_lossy(bytes)))
        };
        let is_passed_in = |progress: &Option<CourseProgress>| {
            lesson
                .zip(progress.as_ref())
                .is_some_and(|(lesson, progress)| progress.passed.contains(lesson.name()))
        };
        let path = folder.join(&name);
        let mut place = path.clone();
        match files::read_bytes(&path) {
            Ok(old) if old == bytes || is_a_starter(&bytes) => continue,
            Ok(old) if is_a_starter(&old) => {}
            Ok(_) if is_passed_in(&own) && !is_passed_in(&theirs) => {
                place = files::name_for_a_copy(&path);
                copies.push(place.clone());
            }
            Ok(_) => copies.push(files::set_aside(&path)?),
            Err(_) => files::make_folder(path.parent().unwrap_or(folder))?,
        }
        files::write_bytes(&place, &bytes)?;
    }
    if let Some(theirs) = theirs {
        files::make_folder(folder)?;
        own.unwrap_or_else(CourseProgress::new)
            .merged_with(theirs)
            .write(&progress_file)?;
    }
    Ok(copies)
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
    fn a_file_that_has_passed_does_not_give_way_to_one_that_has_not() {
        let here = folder_of(&[
            ("04-leap.py", "right"),
            (progress::FILE, &progress(1, "leap")),
        ]);
        carry(
            &[
                ("04-leap.py", "begun"),
                (progress::FILE, &progress(1, "play")),
            ],
            &here,
        )
        .unwrap();
        assert_eq!(
            ["04-leap.py", "04-leap.old-1.py"].map(|name| text(&here, name)),
            ["right", "begun"]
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
