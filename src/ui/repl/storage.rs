//! `save` and `load`.

use super::scripting;
use super::session::Session;
use crate::code::language::rhai;
use crate::moves;
use crate::system::files;
use crate::system::words::{count, number};
use crate::ui::play::Reply;
use crate::ui::play::{
    arguments::parse,
    playing::{self, MOST_MOVES_SAVED},
};
use anyhow::bail;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct SaveArguments {
    /// Where to write
    file: PathBuf,
    /// Replace a file that is not a saved game
    #[arg(long)]
    force: bool,
}

#[derive(clap::Args)]
pub struct LoadArguments {
    /// A saved game, or any list of legal moves
    file: PathBuf,
}

pub fn save(session: &mut Session, rest: &str) -> Reply {
    let SaveArguments { file, force } = parse("save", rest)?;
    if !force && is_foreign_file(session, &file) {
        bail!(
            "{} already exists and is not a saved game: choose another name, or add --force to replace it",
            file.display()
        );
    }
    if rhai::is_script(&file) {
        save_functions(session, file)
    } else {
        save_game(session, &file)
    }
}

/// Whether the file exists, and is none that `save` wrote.
fn is_foreign_file(session: &Session, file: &Path) -> bool {
    let was_saved_here = session.saved_scripts.iter().any(|saved| saved == file);
    let is_our_own = || was_saved_here || moves::is_saved_game(file);
    file.is_file() && !is_our_own()
}

fn save_functions(session: &mut Session, file: PathBuf) -> Reply {
    if session.functions.is_empty() {
        bail!(
            "no function has been typed yet: to save the game, choose a name that does not end in .rhai"
        );
    }
    files::write_text(&file, &scripting::script_of(&session.functions))?;
    let message = format!(
        "Saved {} to {}.",
        count(session.functions.len() as u64, "function"),
        file.display()
    );
    session.saved_scripts.push(file);
    session.say(&message)
}

fn save_game(session: &Session, file: &Path) -> Reply {
    let game = &session.playing.game;
    if game.made() > MOST_MOVES_SAVED {
        let limit = number(MOST_MOVES_SAVED);
        bail!(
            "a saved game holds at most {limit} moves; to come back to this position, type: new --start {}",
            game.board()
        );
    }
    let steps = game.steps_made();
    files::write_whole(file, |out| {
        Ok(moves::write_game(out, game.puzzle(), steps)?)
    })?;
    session.say(&format!(
        "Saved the puzzle and {} to {}.",
        count(game.made(), "move"),
        file.display()
    ))
}

pub fn load(session: &mut Session, rest: &str) -> Reply {
    let LoadArguments { file } = parse("load", rest)?;
    let (name, opened) = (file.display().to_string(), files::open(&file)?);
    if rhai::is_script(&file) {
        bail!("{name} is a solver, not a game: type run {rest}");
    }
    session.playing.start(playing::load(&name, opened)?);
    session.playing.draw_puzzle_and_board()
}
