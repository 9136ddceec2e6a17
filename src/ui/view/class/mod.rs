//! A class's marks, for people and for other programs.

mod csv;
mod feedback;
mod feedback_files;
mod json;
mod junit;
mod mistakes;
mod page;
mod rules;
mod summary;

pub use csv::marks_csv;
pub use feedback::feedback;
pub use feedback_files::{feedback_files, feedback_zip};
pub use json::{gradescope, gradescope_failure, json_line};
pub use junit::junit;
pub use page::page;
pub use summary::summary;

/// The name that a value has in JSON.
fn keyword(value: impl serde::Serialize) -> String {
    serde_json::to_value(value)
        .ok()
        .and_then(|value| value.as_str().map(str::to_owned))
        .unwrap_or_default()
}

/// A user's text where there is room for one line only.
fn one_line(text: &str) -> String {
    super::inert(text).replace(['\n', '\t'], " ")
}
