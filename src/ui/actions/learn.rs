//! The steps of the course that its prompt and its options share.

use crate::learn::course::{Course, CourseLanguage};
use crate::ui::term::Console;
use crate::ui::view;
use anyhow::Result;
use std::path::Path;

pub const FINISHED: &str = "You have finished the course. To go further, run hanoi and try new 6 --pegs 4, or write a solver for it with hanoi init.";

pub fn open(
    folder: Option<&Path>,
    language: Option<CourseLanguage>,
    console: &Console,
) -> Result<Course> {
    let course = Course::open(Course::folder(folder), language, &console.signals.cancel)?;
    if let Some(copy) = &course.damaged_copy {
        let notice = format!(
            "The progress file was damaged, so your files were checked again. It is kept as {}.",
            copy.display()
        );
        console.aside(&console.look().paragraph("", &notice));
    }
    Ok(course)
}

pub fn hint(course: &mut Course, console: &Console) -> Result<()> {
    course.reveal_a_hint()?;
    Ok(console.print(&view::course::hints(course, console.look()))?)
}

pub fn reset(course: &mut Course, console: &Console) -> Result<()> {
    let kept = course
        .reset()?
        .map(|copy| format!(" Your version is kept as {}.", copy.display()));
    Ok(console.say(&format!(
        "{} is as it was at the start.{}",
        course.path().display(),
        kept.unwrap_or_default()
    ))?)
}

/// Says whether there is another lesson in hand now.
pub fn go_on(course: &mut Course, console: &Console) -> Result<bool> {
    let has_moved = course.go_on()?;
    if !has_moved {
        console.say(if course.is_passed() {
            FINISHED
        } else {
            "This is the only lesson left."
        })?;
    }
    Ok(has_moved)
}
