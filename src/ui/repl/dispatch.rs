//! Gives each command to its handler. Those that the site does not share begin here.

use super::session::Session;
use super::{scripting, storage};
use crate::learn::course::CourseLanguage;
use crate::ui::commands::shared::playback::{Playback, PlayedAs};
use crate::ui::commands::{self, check::CheckArguments};
use crate::ui::play::arguments::parse;
use crate::ui::play::table::ArgumentKind::{self, FileAndOptions, Options};
use crate::ui::play::table::{self, FrontEndCommand, Handler, PromptCommand};
use crate::ui::play::{Reply, playing};
use crate::ui::status::Status;
use crate::ui::view;
use clap::Args;
use std::path::PathBuf;

/// `rest` is the text that follows the command's name.
pub fn perform(session: &mut Session, command: &PromptCommand, rest: &str) -> Reply {
    let own = match command.handler {
        Handler::OnTheGame(handler) => return handler(&mut session.playing, rest),
        Handler::FrontEnd(own) => own,
    };
    match own {
        FrontEndCommand::Play => play(session, rest),
        FrontEndCommand::Define => scripting::define(session, rest),
        FrontEndCommand::Evaluate => scripting::evaluate(session, rest),
        FrontEndCommand::Run => scripting::run(session, rest),
        FrontEndCommand::Debug => scripting::debug(session, rest),
        FrontEndCommand::Edit => scripting::edit(session, rest),
        FrontEndCommand::Check => scripting::check(session, rest),
        FrontEndCommand::Learn => learn(session, rest),
        FrontEndCommand::Save => storage::save(session, rest),
        FrontEndCommand::Load => storage::load(session, rest),
        FrontEndCommand::Help => help(session, rest),
        FrontEndCommand::Quit => quit(session),
    }
}

pub fn takes(command: &PromptCommand) -> ArgumentKind {
    use FrontEndCommand::*;
    match command.handler {
        Handler::FrontEnd(Play) => Options(Playback::augment_args),
        Handler::FrontEnd(Run | Debug) => {
            FileAndOptions(scripting::PromptRunArguments::augment_args)
        }
        Handler::FrontEnd(Edit) => FileAndOptions(scripting::EditArguments::augment_args),
        Handler::FrontEnd(Check) => FileAndOptions(CheckArguments::augment_args),
        Handler::FrontEnd(Learn) => FileAndOptions(PromptLearnArguments::augment_args),
        Handler::FrontEnd(Save) => FileAndOptions(storage::SaveArguments::augment_args),
        Handler::FrontEnd(Load) => FileAndOptions(storage::LoadArguments::augment_args),
        _ => command.takes,
    }
}

fn play(session: &mut Session, rest: &str) -> Reply {
    let playback: Playback = parse("play", rest)?;
    let has_refusal = session.playing.game.refused_at_end().is_some();
    if !has_refusal && !playing::plan_next_move(&mut session.playing)? {
        return Ok(Status::Done);
    }
    match playback.play(&mut session.playing.game, session.console)? {
        PlayedAs::Text if session.playing.game.is_solved() => {
            session.say(&view::game::win(&session.playing.game))
        }
        PlayedAs::Text if has_refusal => Ok(Status::Done),
        _ => {
            let made = session.playing.game.made();
            playing::go_to_move(&mut session.playing, made)
        }
    }
}

fn help(session: &Session, topic: &str) -> Reply {
    if topic.is_empty() {
        return session.print(&table::list_of_commands(|_| true));
    }
    let command = table::named(topic)?;
    table::explain(&session.playing, command, takes(command))
}

#[derive(Args)]
struct PromptLearnArguments {
    /// The folder for the course
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
    /// The language to write in
    #[arg(long, ignore_case = true)]
    language: Option<CourseLanguage>,
}

fn learn(session: &mut Session, rest: &str) -> Reply {
    let PromptLearnArguments { folder, language } = parse("learn", rest)?;
    let course = commands::learn::open(folder.as_deref(), language, session.console)?;
    session.opened_course = Some(course);
    Ok(Status::Done)
}

fn quit(session: &mut Session) -> Reply {
    session.is_over = true;
    Ok(Status::Done)
}
