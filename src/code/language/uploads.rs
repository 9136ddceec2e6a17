//! Which of the files beside a program belong to its source.

use crate::code::solver::{Section, Upload, Uploads};
use anyhow::Result;

const MOST_FILES: usize = 50;

/// Adds each file that a text in the source needs, and then those that the added ones need.
pub fn add_needed(
    sections: &mut Vec<(Section, String)>,
    uploads: &Uploads,
    is_needed: impl Fn(&str, &Upload) -> bool,
) -> Result<()> {
    let mut next = 0;
    while next < sections.len()
        && sections
            .iter()
            .filter(|(section, _)| !section.is_main)
            .count()
            < MOST_FILES
    {
        for file in &uploads.beside {
            let name = file.first_name();
            if is_needed(&sections[next].1, file)
                && sections
                    .iter()
                    .all(|(section, _)| section.is_main || section.file != name)
            {
                sections.push((
                    Section {
                        is_main: false,
                        ..Section::main(name)
                    },
                    file.text()?,
                ));
            }
        }
        next += 1;
    }
    Ok(())
}
