//! Which of the files beside a program belong to its source.

use crate::code::solver::{RunOptions, Section, Upload, Uploads};
use anyhow::Result;

/// Once this many are added, their own needs are no longer followed.
const MOST_FILES: usize = 50;

/// Adds to the main file's sections each file that they need, and then those that the added ones need.
pub fn add_needed(
    sections: &mut Vec<(Section, String)>,
    uploads: &Uploads,
    options: &RunOptions,
    is_needed: impl Fn(&str, &Upload) -> bool,
) -> Result<()> {
    let own_sections = sections.len();
    // The teacher's call runs as a part of the main file.
    let with_calls = |index: usize, text: &str| match index {
        0 => format!("{text}\n{}", options.calls.concat().join("\n")),
        _ => text.to_owned(),
    };
    let mut next = 0;
    while next < sections.len() && sections.len() - own_sections < MOST_FILES {
        let text = with_calls(next, &sections[next].1);
        for file in &uploads.beside {
            let name = file.first_name();
            let is_added = sections[own_sections..]
                .iter()
                .any(|(section, _)| section.file == name);
            if !is_added && is_needed(&text, file) {
                let section = Section {
                    is_main: false,
                    ..Section::main(name)
                };
                sections.push((section, file.text()?));
            }
        }
        next += 1;
    }
    Ok(())
}
