//! The commands that make moves, and go back and forth along the moves made and planned.

use super::arguments::parse;
use super::session::{GameSession, Reply};
use super::typed_move::{self, TypedMove};
use crate::check;
use crate::learn::game::Game;
use crate::puzzle::judge::MoveProblem;
use crate::puzzle::solve::{Claim, sub_goal};
use crate::puzzle::{Names, SizedOptions, parse_move_count};
use crate::system::words::{count, number};
use crate::ui::status::Status;
use crate::ui::view::{self, MOST_MOVES_SHOWN, Viewport};
use anyhow::{Result, anyhow, bail};
use std::io::Read;

pub const MOST_MOVES_SAVED: u128 = 1 << 20;
/// `solve` abridges a longer plan.
const MOST_PLAN_LINES: u128 = 31;
const SOLVED: &str =
    "The puzzle is solved. Type new for another, or reset to go through this one again.";

pub fn new(session: &mut GameSession, rest: &str) -> Reply {
    let options = parse::<SizedOptions>("new", rest)?.options();
    let disks = options.size()?.unwrap_or(session.game.puzzle().disks());
    session.start(Game::new(options.puzzle(disks)?));
    session.draw_puzzle_and_board()
}

/// A saved game, or any list of legal moves, with all its moves made.
pub fn load(name: &str, list: impl Read) -> Result<Game> {
    let (puzzle, steps) = check::list::load(name, list)?;
    let mut game = Game::new(puzzle);
    for step in steps {
        game.play(step.as_move())
            .map_err(|_| anyhow!("the moves of {name} do not fit its puzzle"))?;
    }
    Ok(game)
}

pub fn show(session: &mut GameSession, _: &str) -> Reply {
    session.draw_puzzle_and_board()
}

pub fn make_move(session: &mut GameSession, rest: &str) -> Reply {
    let TypedMove {
        attempt,
        disk,
        remark,
    } = typed_move::read(rest, &session.game)?;
    if let Some(remark) = remark {
        session.say(&remark)?;
    }
    let (rules, planned) = (session.game.puzzle().rules, session.game.next_step());
    let had_plan = session.game.ahead() > 1;
    let step = rules
        .check(session.game.board(), attempt, disk)
        .and_then(|_| session.game.play(attempt))
        .map_err(|violation| anyhow!(MoveProblem::refusal(&violation, &rules)))?;
    if had_plan && planned != Some(step) {
        session.say("That move was not in the plan, so the plan is dropped.")?;
    }
    session.draw_board()
}

pub fn solve(session: &mut GameSession, _: &str) -> Reply {
    if session.game.is_solved() {
        return session.say(SOLVED);
    }
    let way = match session.game.solve()? {
        Claim::Shortest => "The shortest way from here",
        Claim::BestKnown => "The best known way from here",
        Claim::Legal => "The puzzle is too large to search for the shortest way. This one",
    };
    let game = &session.game;
    session.say(&format!("{way} takes {}:", count(game.ahead(), "move")))?;
    let planned = game.made()..game.end();
    session.print(&view::game::list(game, planned, MOST_PLAN_LINES))?;
    session
        .say("Nothing has moved yet: type step to make the next move, or play to watch them all.")
}

fn how_many(text: &str) -> Result<u128> {
    if text.is_empty() {
        Ok(1)
    } else {
        parse_move_count(text).map_err(|reason| anyhow!(reason))
    }
}

/// Makes a plan if there is none, and says whether a move is left to make.
pub fn plan_next_move(session: &mut GameSession) -> Result<bool> {
    if session.game.ahead() > 0 {
        return Ok(true);
    }
    if let Some(fault) = session.game.fault_at_end() {
        bail!(
            "the solver's run ends here ({fault}). Type undo to go back, or solve to plan the rest"
        );
    }
    if session.game.is_solved() {
        session.say(SOLVED)?;
        return Ok(false);
    }
    session.game.solve()?;
    Ok(true)
}

pub fn step(session: &mut GameSession, rest: &str) -> Reply {
    let moves = how_many(rest)?;
    if plan_next_move(session)? {
        advance(session, moves)
    } else {
        Ok(Status::Done)
    }
}

pub fn redo(session: &mut GameSession, rest: &str) -> Reply {
    let moves = how_many(rest)?;
    if session.game.ahead() == 0 {
        bail!("there is nothing to redo: it makes again the moves that undo took back");
    }
    advance(session, moves)
}

fn advance(session: &mut GameSession, moves: u128) -> Reply {
    let ahead = session.game.ahead();
    if moves > ahead {
        session.say(&format!("The plan had only {} left.", count(ahead, "move")))?;
    }
    go_to_move(session, session.game.made() + moves.min(ahead))
}

/// Shows the move with this number, and the board after it.
pub fn go_to_move(session: &mut GameSession, moves: u128) -> Reply {
    session.game.goto(moves);
    let game = &session.game;
    if let Some(step) = game.last_step() {
        let step = Names::default().step(step);
        session.say(&format!("Move {}: {step}.", number(moves)))?;
        if let Some(line) = source_of_last_move(game, session.screen.viewport()) {
            session.print(&line)?;
        }
    }
    session.draw_board()?;
    match game.fault_at_end() {
        Some(fault) if game.ahead() == 0 => {
            session.say(&format!("The solver's run ends here ({fault})."))
        }
        _ => Ok(Status::Done),
    }
}

fn source_of_last_move(game: &Game, viewport: Viewport) -> Option<String> {
    let (tree, made) = game.tree()?;
    let last_move = tree.path(made.checked_sub(1)?).pop()?;
    view::calls::source_line(&tree, &last_move, viewport)
}

pub fn undo(session: &mut GameSession, rest: &str) -> Reply {
    let (moves, made) = (how_many(rest)?, session.game.made());
    if made == 0 {
        bail!("there is nothing to undo: no move has been made");
    }
    session.say(&format!("Took back {}.", count(moves.min(made), "move")))?;
    session.game.goto(made.saturating_sub(moves));
    session.draw_board()
}

pub fn goto(session: &mut GameSession, rest: &str) -> Reply {
    if rest.is_empty() {
        bail!("say which move to go to, as in goto 5");
    }
    let wanted = how_many(rest)?;
    let mut last = session.game.end();
    if wanted > last && session.game.fault_at_end().is_none() {
        last = session.game.plan_to_reach(wanted)?;
    }
    if wanted > last {
        let (wanted, last) = (number(wanted), number(last));
        bail!("there is no move {wanted}: choose one from 0 to {last}");
    }
    go_to_move(session, wanted)
}

pub fn reset(session: &mut GameSession, _: &str) -> Reply {
    go_to_move(session, 0)
}

pub fn hint(session: &mut GameSession, _: &str) -> Reply {
    let game = &session.game;
    let fresh_plan = game.planner().plan(game.board())?;
    // Part-way along a plan for many pegs, that plan is better than any that can be made afresh.
    let keeps_plan = fresh_plan.claim() == Claim::Legal && game.trusted_plan().is_some();
    let planned_step = if keeps_plan { game.next_step() } else { None };
    let Some(step) = planned_step.or_else(|| fresh_plan.step(0)) else {
        return session.say(SOLVED);
    };
    let is_first_hint = session.hinted.replace(*game.board()) != Some(*game.board());
    match sub_goal(&fresh_plan) {
        Some(aim) if is_first_hint && planned_step.is_none() => {
            session.say(&format!("Hint: {aim}. Type hint again for the move."))
        }
        _ => session.say(&format!("Hint: move {}.", Names::default().step(step))),
    }
}

pub fn history(session: &mut GameSession, _: &str) -> Reply {
    let game = &session.game;
    if game.made() == 0 {
        return session.say("No move has been made yet.");
    }
    let most = if session.screen.viewport().is_screen {
        MOST_MOVES_SHOWN
    } else {
        MOST_MOVES_SAVED
    };
    session.print(&view::game::list(game, 0..game.made(), most))
}
