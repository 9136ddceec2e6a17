//! What a learner works with: a game to play and step through, and the course.
//!
//! Start with `game` for the board at the prompt, or with `course` for lessons and progress.

pub mod course;
pub mod game;
