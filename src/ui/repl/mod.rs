//! The prompt.

mod calls;
mod complete;
mod course;
mod help;
mod input;
mod playing;
mod scripting;
mod session;
mod storage;
mod table;

use crate::ui::commands::Status;
use crate::ui::term::Console;
use anyhow::Result;
use input::LineReader;
use session::Session;

pub fn run(console: &Console) -> Result<Status> {
    let mut session = Session::new(console)?;
    let mut input = LineReader::open(console)?;
    if console.is_interactive() {
        help::greet(&session)?;
    }
    let all_went_well = session.converse(&mut input)?;
    Ok(Status::of_work(all_went_well || console.is_interactive()))
}

pub fn learn(course: crate::learn::course::Course, console: &Console) -> Result<()> {
    course::converse(course, console, &mut LineReader::open(console)?)
}
