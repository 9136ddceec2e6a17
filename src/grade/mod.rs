//! Assignments and marks.

mod assignment;
mod assignment_file;
mod choice;
mod hand_in;
mod java;
mod marking;
mod marks;
mod platforms;
mod roster;
mod runner;
mod workshop;

pub use assignment::Assignment;
pub use marking::Marker;
pub use marks::{Class, Mistake, PartMark, PartResult, Points, Standing, StudentMark};
pub use roster::{Student, one_student, students};
