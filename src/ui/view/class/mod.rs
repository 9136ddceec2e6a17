//! A class's marks, for people and for other programs: a file for each format.
//!
//! Start at `summary`, the teacher's table, and `feedback`, the student's text. The others build on them.

mod credit;
mod csv;
mod feedback;
mod feedback_files;
mod json;
mod junit;
mod mistakes;
mod page;
mod rules;
mod summary;
#[cfg(test)]
mod tests;
mod words;

pub use csv::marks_csv;
pub use feedback::feedback;
pub use feedback_files::{feedback_files, feedback_zip};
pub use json::{gradescope, gradescope_failure, json_line};
pub use junit::junit;
pub use page::{PageSetting, Served, page};
pub use summary::{summary, totals};
