//! Feedback as files to hand back.

use super::feedback::feedback;
use super::one_line;
use crate::grade::{Class, Platform, StudentMark};
use crate::system::files::portable_name;
use crate::ui::view::{Viewport, unpainted};
use anyhow::Result;
use std::collections::HashSet;
use std::io::{Cursor, Write};
use zip::{ZipWriter, write::SimpleFileOptions};

fn names(student: &str) -> impl Iterator<Item = String> {
    let stem = portable_name(&one_line(student));
    (1..).map(move |count: usize| {
        if count == 1 {
            format!("{stem}.txt")
        } else {
            format!("{stem} ({count}).txt")
        }
    })
}

/// The name and the text of each student's file. Names are legal and distinct on every system.
pub fn feedback_files(class: &Class, viewport: Viewport) -> impl Iterator<Item = (String, String)> {
    let mut taken = HashSet::new();
    class.students.iter().map(move |student| {
        let free = names(&student.name)
            .find(|name| taken.insert(name.to_lowercase()))
            .unwrap_or_default();
        (free, unpainted(&feedback(&class.title, student, viewport)))
    })
}

/// For a platform that takes feedback back, with a notice on those whom it cannot reach. Work in review is left out.
pub fn feedback_zip(
    class: &Class,
    viewport: Viewport,
) -> Result<Option<(Vec<u8>, Option<String>)>> {
    let takes_feedback = |student: &&StudentMark| {
        student
            .account
            .as_ref()
            .is_some_and(|account| matches!(account.platform, Platform::Canvas | Platform::Moodle))
    };
    let students: Vec<&StudentMark> = class.students.iter().filter(takes_feedback).collect();
    if students.is_empty() {
        return Ok(None);
    }
    let (mut zip, mut unreached) = (ZipWriter::new(Cursor::new(Vec::new())), Vec::new());
    for student in students
        .into_iter()
        .filter(|student| student.score().is_some())
    {
        match student
            .account
            .as_ref()
            .and_then(|account| account.return_address.as_ref())
        {
            Some(address) => {
                zip.start_file(format!("{address}feedback.txt"), SimpleFileOptions::DEFAULT)?;
                zip.write_all(unpainted(&feedback(&class.title, student, viewport)).as_bytes())?;
            }
            None => unreached.push(student.name.as_str()),
        }
    }
    let notice = (!unreached.is_empty()).then(|| {
        format!(
            "The platform cannot be given a file for these, so their feedback is only in feedback/: {}.",
            unreached.join("; ")
        )
    });
    Ok(Some((zip.finish()?.into_inner(), notice)))
}
