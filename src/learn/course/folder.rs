//! What a course folder holds.

use super::{lesson, progress};

pub const USUAL_FOLDER: &str = "hanoi-course";

/// The name and the text of the module that lets a lesson in Python run by itself.
pub const PYTHON_MODULE: (&str, &str) = (
    "hanoi_course.py",
    include_str!("../../../scripts/hanoi_course.py"),
);

pub fn is_course_file(name: &str) -> bool {
    lesson::is_lesson_file(name) || [progress::FILE, PYTHON_MODULE.0].contains(&name)
}
