//! A game on the site: one typed line or dragged disk at a time.

use crate::learn::game::Game;
use crate::moves;
use crate::puzzle::{Board, Names, Puzzle, PuzzleOptions};
use crate::ui::play::table::{self, FrontEndCommand, Handler, PromptCommand};
use crate::ui::play::{DEFAULT_DISKS, GameSession, Screen, line, playing};
use crate::ui::view::board_picture::BoardPicture;
use crate::ui::view::{self, Viewport, inert, unpainted};
use anyhow::{Result, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::io;

/// Of a longer game only the position is saved.
const MOST_MOVES_SAVED: u128 = 2_000;
const VIEWPORT: Viewport = Viewport {
    ascii: false,
    columns: 100,
    rows: 40,
    is_screen: true,
};

#[derive(Deserialize)]
pub struct GameRequest {
    /// From the last reply.
    pub saved: Option<String>,
    /// Empty if the game is only to be shown.
    pub line: String,
}

#[derive(Serialize)]
pub struct GameReply {
    /// As `save` writes it.
    saved: String,
    said: String,
    is_error: bool,
    /// The page is to send `step` until the plan is used up.
    starts_playing: bool,
    /// An empty line is to stand for this one.
    enter_repeats: bool,
    has_plan: bool,
    is_solved: bool,
    disks: u8,
    puzzle: String,
    standing: String,
    board: BoardPicture,
    /// If that is not a tower.
    goal: Option<BoardPicture>,
}

/// A saved game has no plan, so the game itself is kept for as long as the page goes on with it.
pub struct LastGame {
    saved: String,
    game: Game,
    hinted: Option<Board>,
}

#[derive(Default)]
struct Transcript(RefCell<String>);

impl Screen for Transcript {
    fn viewport(&self) -> Viewport {
        VIEWPORT
    }

    fn print(&self, text: &str) -> io::Result<()> {
        self.0.borrow_mut().push_str(&unpainted(text));
        Ok(())
    }

    fn always_shows_the_board(&self) -> bool {
        true
    }
}

pub fn play(request: &GameRequest, last: &mut Option<LastGame>) -> Result<GameReply> {
    let first = PuzzleOptions::default().puzzle(DEFAULT_DISKS)?;
    let (mut starts_playing, mut enter_repeats) = (false, false);
    let reply = obey(request, first, last, |session, command, rest| {
        enter_repeats = command.enter_repeats;
        match command.handler {
            Handler::OnTheGame(handler) => _ = handler(session, rest)?,
            Handler::FrontEnd(FrontEndCommand::Play) => {
                ensure!(rest.is_empty(), "on this page, play takes nothing after it");
                starts_playing = playing::plan_next_move(session)?;
            }
            Handler::FrontEnd(FrontEndCommand::Help) => help(session, rest)?,
            Handler::FrontEnd(_) => return Err(not_offered(command)),
        }
        Ok(())
    })?;
    Ok(GameReply {
        starts_playing,
        enter_repeats,
        ..reply
    })
}

fn is_offered(command: &PromptCommand) -> bool {
    use FrontEndCommand::{Help, Play};
    matches!(
        command.handler,
        Handler::OnTheGame(_) | Handler::FrontEnd(Play | Help)
    )
}

fn not_offered(command: &PromptCommand) -> anyhow::Error {
    let instead = match command.handler {
        Handler::FrontEnd(FrontEndCommand::Learn) => "choose Learn at the top",
        Handler::FrontEnd(
            FrontEndCommand::Save | FrontEndCommand::Load | FrontEndCommand::Quit,
        ) => "your game is kept by itself",
        _ => "code goes under Write, at the top",
    };
    anyhow!(
        "{} is a command of the installed hanoi. On this page, {instead}",
        command.name
    )
}

fn help(session: &GameSession, topic: &str) -> Result<()> {
    if topic.is_empty() {
        return session
            .print(&table::list_of_commands(is_offered))
            .map(drop);
    }
    let command = table::named(topic)?;
    if !is_offered(command) {
        bail!(not_offered(command));
    }
    if let Handler::FrontEnd(FrontEndCommand::Play) = command.handler {
        // Its details are about the keys of a terminal.
        return session.print(&command.heading()).map(drop);
    }
    table::explain(session, command, command.takes).map(drop)
}

/// `first` is the puzzle if no game was saved. An error of `perform` is part of the reply, since the game goes on.
pub fn obey(
    request: &GameRequest,
    first: Puzzle,
    last: &mut Option<LastGame>,
    perform: impl FnOnce(&mut GameSession, &PromptCommand, &str) -> Result<()>,
) -> Result<GameReply> {
    let transcript = Transcript::default();
    let load = || match &request.saved {
        Some(saved) => playing::load("the saved game", saved.as_bytes()),
        None => Ok(Game::new(first)),
    };
    let starts_anew = line::split_first_word(request.line.trim()).0 == "new";
    let (game, hinted) = match last.take() {
        Some(last) if Some(&last.saved) == request.saved.as_ref() => (last.game, last.hinted),
        // A damaged game must not stand in the way of a new one.
        _ if starts_anew => (load().unwrap_or_else(|_| Game::new(first)), None),
        _ => (load()?, None),
    };
    let mut session = GameSession {
        screen: &transcript,
        game,
        hinted,
    };
    let outcome = match request.line.trim() {
        "" => Ok(()),
        typed => {
            line::interpret(typed).and_then(|(command, rest)| perform(&mut session, command, rest))
        }
    };
    let GameSession { game, hinted, .. } = session;
    let mut said = transcript.0.take();
    if let Err(error) = &outcome {
        said += &inert(&format!("{error:#}"));
    }
    let (saved, puzzle) = (saved(&game)?, game.puzzle());
    let reply = GameReply {
        saved: saved.clone(),
        said: said.trim_end().to_owned(),
        is_error: outcome.is_err(),
        starts_playing: false,
        enter_repeats: false,
        has_plan: game.ahead() > 0,
        is_solved: game.is_solved(),
        disks: puzzle.disks(),
        puzzle: view::game::describe_beside_its_start(puzzle, &Names::default()),
        standing: match game.is_solved() {
            true => view::game::win(&game),
            false => view::game::progress(&game),
        },
        board: BoardPicture::of(game.board()),
        goal: puzzle.scattered_goal().as_ref().map(BoardPicture::of),
    };
    *last = Some(LastGame {
        saved,
        game,
        hinted,
    });
    Ok(reply)
}

fn saved(game: &Game) -> Result<String> {
    let mut text = Vec::new();
    if game.made() <= MOST_MOVES_SAVED {
        moves::write_game(&mut text, game.puzzle(), game.steps_made())?;
    } else {
        let from_here = Puzzle {
            start: *game.board(),
            from: None,
            ..*game.puzzle()
        };
        moves::write_game(&mut text, &from_here, std::iter::empty())?;
    }
    Ok(String::from_utf8(text)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `forgets` is as if the worker were ended after each line.
    fn after(lines: &[&str], forgets: bool) -> GameReply {
        let (mut last, mut replies) = (None, Vec::<GameReply>::new());
        for line in lines {
            let saved = replies.last().map(|reply| reply.saved.clone());
            let request = GameRequest {
                saved,
                line: line.to_string(),
            };
            replies.push(play(&request, &mut last).unwrap());
            last.take_if(|_| forgets);
        }
        replies.pop().unwrap()
    }

    #[test]
    fn a_game_goes_on_from_its_saved_text_alone() {
        let won = after(&["new 2 --rules classic", "A B", "A C", "B C"], true);
        assert_eq!(won.standing, "Solved in 3 moves, the fewest possible!");
    }

    #[test]
    fn the_plan_is_kept_between_lines() {
        assert!(
            after(&["A B", "undo", "redo"], false)
                .said
                .contains("disk 1 from A to B")
        );
    }

    #[test]
    fn a_long_game_comes_back_at_its_position() {
        let board = |reply: &GameReply| serde_json::to_string(&reply.board).unwrap();
        let far = after(&["new 64", "goto 10^18"], true);
        let again = after(&["new 64", "goto 10^18", ""], true);
        assert_eq!(board(&again), board(&far));
        assert_ne!(board(&again), board(&after(&["new 64"], true)));
    }

    #[test]
    fn a_refusal_leaves_the_game_as_it_was() {
        for (line, reason) in [
            ("B C", "peg B is empty"),
            ("run x.py", "under Write"),
            ("sovle", "did you mean solve?"),
        ] {
            let reply = after(&["A C", line], false);
            assert!(
                reply.is_error && reply.said.contains(reason),
                "{}",
                reply.said
            );
            assert!(reply.standing.starts_with("Moves made: 1"));
        }
    }
}
