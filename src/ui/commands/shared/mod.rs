//! What several commands need. The files stand alone; `playback` is the largest.

pub mod export;
pub mod playback;
pub mod size;
pub mod stepping;
