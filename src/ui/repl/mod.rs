//! The prompt.

mod commands;
mod complete;
mod help;
mod input;
mod learning;
mod playing;
mod scripting;
mod session;
mod storage;
mod watching;

use crate::ui::actions::Status;
use crate::ui::term::Console;
use anyhow::Result;
use input::Input;
use session::Session;

pub fn run(console: &Console) -> Result<Status> {
    let mut session = Session::new(console)?;
    let mut input = Input::open(console)?;
    if console.is_interactive() {
        help::greet(&session)?;
    }
    let all_went_well = session.converse(&mut input)?;
    Ok(Status::of_work(all_went_well || console.is_interactive()))
}

pub fn learn(course: crate::learn::course::Course, console: &Console) -> Result<()> {
    learning::converse(course, console, &mut Input::open(console)?)
}
