//! Data to text, frames, pictures and report formats. Nothing here touches a terminal, a file or a clock.
//!
//! Start at `paint`, which all text goes through, and `report`, which words a verdict.
//! `animation` and `stepper` fill a screen, `page` and `svg` fill `templates`, and `class` has the teacher's reports.

pub mod animation;
pub mod board;
pub mod board_picture;
pub mod calls;
pub mod class;
pub mod course;
mod diagnosis;
mod drawing;
pub mod feedback;
pub mod game;
pub mod json;
pub mod page;
mod paint;
pub mod report;
pub mod run;
mod snippet;
pub mod stepper;
pub mod svg;
pub mod table;
pub mod task_sheet;
mod templates;
pub mod walkthrough;

pub use paint::{Tone, Viewport, inert, paint, unpainted};

/// Listings to a terminal are abridged past this many moves.
pub const MOST_MOVES_SHOWN: u128 = 10_000;
/// The time for one move of an animation.
pub const DEFAULT_DELAY: std::time::Duration = std::time::Duration::from_millis(700);
