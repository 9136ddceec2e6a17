//! Feedback as files to hand back.

use super::feedback::feedback;
use super::words::one_line;
use crate::grade::{Class, Platform, StudentMark};
use crate::system::files::portable_name;
use crate::ui::view::{Viewport, unpainted};
use anyhow::Result;
use std::collections::HashSet;
use std::io::{Cursor, Write};
use zip::{ZipWriter, write::SimpleFileOptions};

/// The name and the text of each student's file. Names are legal and distinct on every system.
pub fn feedback_files(class: &Class, viewport: Viewport) -> impl Iterator<Item = (String, String)> {
    let mut taken = HashSet::new();
    class.students.iter().map(move |student| {
        let text = unpainted(&feedback(&class.title, student, viewport));
        (take_file_name(&student.name, &mut taken), text)
    })
}

fn take_file_name(student: &str, taken: &mut HashSet<String>) -> String {
    let stem = portable_name(&one_line(student));
    let mut name = format!("{stem}.txt");
    let mut count = 1;
    while !taken.insert(name.to_lowercase()) {
        count += 1;
        name = format!("{stem} ({count}).txt");
    }
    name
}

/// For a platform that takes feedback back, with a notice on those whom it cannot reach. Work in review is left out.
pub fn feedback_zip(
    class: &Class,
    viewport: Viewport,
) -> Result<Option<(Vec<u8>, Option<String>)>> {
    if !class.students.iter().any(platform_takes_feedback) {
        return Ok(None);
    }
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut unreached = Vec::new();
    for student in &class.students {
        if !platform_takes_feedback(student) || student.score().is_none() {
            continue;
        }
        let account = student.account.as_ref();
        match account.and_then(|account| account.return_address.as_ref()) {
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

fn platform_takes_feedback(student: &StudentMark) -> bool {
    let platform = student.account.as_ref().map(|account| &account.platform);
    matches!(platform, Some(Platform::Canvas | Platform::Moodle))
}
