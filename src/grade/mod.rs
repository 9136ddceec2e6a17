//! A class: assignments, hand-ins, marks and gradebooks.
//!
//! Start with `marking`, which takes one student's files to a mark. `roster` finds the students in a download,
//! `decisions` applies the marker's own scores, and `gradebook` fills in the platform's sheet. A part may state an
//! `exercise` of the teacher's own, whose `model` is run first. `results` spares a second run the work whose `inputs`
//! are the same, and `alike` finds work that shares rare text.

mod alike;
mod archive;
mod assignment;
mod assignment_file;
mod attempts;
mod checking;
mod choice;
mod class;
mod decision;
mod decisions;
mod directory;
mod doubt;
mod download_names;
mod effort;
mod entering;
mod exercise;
mod exercise_keys;
mod exhibit;
mod file_names;
mod fingerprint;
mod formula;
mod gathering;
mod gradebook;
mod hand_in;
mod handout;
mod inputs;
mod lessons;
mod marking;
mod marks;
mod model;
mod overrides;
mod part_keys;
mod platforms;
mod points;
mod reason;
mod record;
mod results;
mod roster;
mod runner;
mod sheet;
mod toml_values;
mod typed;
mod work_file;
mod working_copy;

pub use alike::AlikePair;
pub use assignment::{Assignment, Part, Programs};
pub use attempts::Attempts;
pub use class::Class;
pub use decisions::Decisions;
pub use entering::NewEntry;
pub use exercise::Medium;
pub use exhibit::Exhibit;
pub use gradebook::Gradebook;
pub use handout::write_students_copy;
pub use inputs::Inputs;
pub use marking::Marker;
pub use marks::{
    Checked, CreditRule, LessonMark, LessonVerdict, Mistake, PartMark, PartResult, Standing,
    StudentMark,
};
pub use model::FailedModel;
pub use overrides::{Entry, Overrides};
pub use platforms::Platform;
pub use points::Points;
pub use reason::{Change, Reason};
pub use record::Record;
pub use results::Results;
pub use roster::{Student, one_student, students};
pub use runner::Runner;
pub use sheet::{Sheet, as_text};
pub use work_file::{WorkFile, WorkFormat};
