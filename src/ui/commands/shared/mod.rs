//! What several commands need. Start with `playback`, which plays moves on the screen or as text.

pub mod abridge;
pub mod assignment_file;
pub mod export;
pub mod playback;
pub mod size;
pub mod stepping;
