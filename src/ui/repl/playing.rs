//! The commands that play the game and move along its line.

use super::session::Session;
use super::table::{Reply, parse};
use crate::learn::game::Game;
use crate::puzzle::solve::{Claim, sub_goal};
use crate::puzzle::{Disk, Move, Names, SizedOptions, parse_move_count};
use crate::system::words::{count, number};
use crate::ui::commands::Status;
use crate::ui::commands::shared::playback::{Playback, PlayedAs};
use crate::ui::view::{self, MOST_MOVES_SHOWN};
use anyhow::{Result, anyhow, bail};

const MOST_PLAN_LINES: u128 = 31;
const SOLVED: &str =
    "The puzzle is solved. Type new for another, or reset to go through this one again.";

pub fn new(session: &mut Session, rest: &str) -> Reply {
    let options = parse::<SizedOptions>("new", rest)?.options();
    let puzzle = options.puzzle(options.size()?.unwrap_or(session.game.puzzle().disks()))?;
    (session.game, session.hinted) = (Game::new(puzzle), None);
    show(session, "")
}

pub fn show(session: &mut Session, _: &str) -> Reply {
    session.say(&format!(
        "{}.",
        view::game::describe(session.game.puzzle(), &Names::default())
    ))?;
    if let Some(goal) = session.game.puzzle().scattered_goal() {
        session.console.print(&format!(
            "{}  Now:\n",
            view::game::titled("The goal", &goal, &Names::default(), session.console.look())
        ))?;
    }
    session.draw()
}

pub fn make_move(session: &mut Session, rest: &str) -> Reply {
    let (attempt, disk) = read_move(session, rest)?;
    let (rules, planned) = (session.game.puzzle().rules, session.game.next_step());
    let had_plan = session.game.ahead() > 1;
    let step = rules
        .check(session.game.board(), attempt, disk)
        .and_then(|_| session.game.play(attempt))
        .map_err(|violation| anyhow!(violation.explain(&rules, &Names::default())))?;
    if had_plan && planned != Some(step) {
        session.say("That move was not in the plan, so the plan is dropped.")?;
    }
    session.draw()
}

/// With the disk, if one is named: `disk 1 from A to C` is how a hint words a move.
fn read_move(session: &Session, text: &str) -> Result<(Move, Option<i64>)> {
    let (text, board) = (
        text.trim_end_matches('.').to_lowercase(),
        session.game.board(),
    );
    let between_pegs = |text: &str| text.parse::<Move>().map_err(|reason| anyhow!(reason));
    let of_disk = |size: i64, to: &str| {
        let from = Disk::new(size).and_then(|disk| board.peg_of(disk));
        let from = from.ok_or_else(|| {
            anyhow!(
                "there is no disk {size}: this puzzle has {}",
                board.all_disks()
            )
        })?;
        anyhow::Ok(Move {
            from,
            to: to.parse()?,
        })
    };
    match text
        .split_whitespace()
        .filter(|&word| word != "peg")
        .collect::<Vec<&str>>()[..]
    {
        ["disk", size, "to" | "onto" | "->", to] | ["disk", size, to]
            if let (Ok(size), 1) = (size.parse(), to.len()) =>
        {
            Ok((of_disk(size, to)?, Some(size)))
        }
        ["disk", size, ref pegs @ ..] if let Ok(size) = size.parse() => {
            Ok((between_pegs(&pegs.join(" "))?, Some(size)))
        }
        [size, "from", from, "to", to] if let Ok(size) = size.parse() => {
            Ok((between_pegs(&format!("{from} {to}"))?, Some(size)))
        }
        [number, "to", to]
            if let Ok(size) = number.parse()
                && !text.contains("peg")
                && to.starts_with(char::is_alphabetic)
                && let Ok(by_disk) = of_disk(size, to) =>
        {
            let rules = session.game.puzzle().rules;
            let by_peg = between_pegs(&text)
                .ok()
                .filter(|attempt| rules.has(attempt.from) && attempt.from != attempt.to);
            let either = |Move { from, to }| {
                format!(
                    "{size} could be a disk or a peg. For the disk, type move disk {size} to {to}; for the peg, move {from} {to}"
                )
            };
            match by_peg {
                None => session
                    .say(&format!("{size} was taken for the disk, not a peg."))
                    .map(|_| (by_disk, Some(size))),
                Some(by_peg) if rules.check(board, by_peg, None).is_err() => {
                    bail!("{}", either(by_peg))
                }
                Some(by_peg) if rules.check(board, by_peg, Some(size)).is_ok() => {
                    Ok((by_peg, None))
                }
                Some(by_peg) => session
                    .say(&format!("{}. It was taken for the peg.", either(by_peg)))
                    .map(|_| (by_peg, None)),
            }
        }
        _ => Ok((between_pegs(&text)?, None)),
    }
}

pub fn solve(session: &mut Session, _: &str) -> Reply {
    let game = &mut session.game;
    if game.is_solved() {
        return session.say(SOLVED);
    }
    let way = match game.solve()? {
        Claim::Shortest => "The shortest way from here",
        Claim::BestKnown => "The best known way from here",
        Claim::Legal => "The puzzle is too large to search for the shortest way. This one",
    };
    session
        .console
        .say(&format!("{way} takes {}:", count(game.ahead(), "move")))?;
    session.console.print(&view::game::list(
        game,
        game.made()..game.end(),
        MOST_PLAN_LINES,
    ))?;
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

/// Makes sure that there is a plan, and says whether it has a move left.
pub fn has_plan(session: &mut Session) -> Result<bool> {
    if session.game.ahead() == 0 {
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
    }
    Ok(true)
}

pub fn step(session: &mut Session, rest: &str) -> Reply {
    let moves = how_many(rest)?;
    if has_plan(session)? {
        advance(session, moves)
    } else {
        Ok(Status::Done)
    }
}

pub fn play(session: &mut Session, rest: &str) -> Reply {
    let playback: Playback = parse("play", rest)?;
    let has_refusal = session.game.refused_at_end().is_some();
    if !has_refusal && !has_plan(session)? {
        return Ok(Status::Done);
    }
    match playback.play(&mut session.game, session.console)? {
        PlayedAs::Text if session.game.is_solved() => session.say(&view::game::win(&session.game)),
        PlayedAs::Text if has_refusal => Ok(Status::Done),
        _ => arrive(session, session.game.made()),
    }
}

pub fn redo(session: &mut Session, rest: &str) -> Reply {
    let moves = how_many(rest)?;
    if session.game.ahead() == 0 {
        bail!("there is nothing to redo: it makes again the moves that undo took back");
    }
    advance(session, moves)
}

fn advance(session: &mut Session, moves: u128) -> Reply {
    let ahead = session.game.ahead();
    if moves > ahead {
        session.say(&format!("The plan had only {} left.", count(ahead, "move")))?;
    }
    arrive(session, session.game.made() + moves.min(ahead))
}

/// Moves the cursor, and shows the move that led there.
pub fn arrive(session: &mut Session, moves: u128) -> Reply {
    session.game.goto(moves);
    if let Some(step) = session.game.last_step() {
        session.say(&format!(
            "Move {}: {}.",
            number(moves),
            Names::default().step(step)
        ))?;
        let line = session.game.tree().and_then(|(tree, made)| {
            view::calls::source_line(
                &tree,
                &tree.path(made.checked_sub(1)?).pop()?,
                session.console.look(),
            )
        });
        session.console.print(&line.unwrap_or_default())?;
    }
    let status = session.draw()?;
    match session
        .game
        .fault_at_end()
        .filter(|_| session.game.ahead() == 0)
    {
        Some(fault) => session.say(&format!("The solver's run ends here ({fault}).")),
        None => Ok(status),
    }
}

pub fn undo(session: &mut Session, rest: &str) -> Reply {
    let (moves, made) = (how_many(rest)?, session.game.made());
    if made == 0 {
        bail!("there is nothing to undo: no move has been made");
    }
    session.say(&format!("Took back {}.", count(moves.min(made), "move")))?;
    session.game.goto(made.saturating_sub(moves));
    session.draw()
}

pub fn goto(session: &mut Session, rest: &str) -> Reply {
    if rest.is_empty() {
        bail!("say which move to go to, as in goto 5");
    }
    let (wanted, game) = (how_many(rest)?, &mut session.game);
    if wanted > game.end() {
        let last = if game.fault_at_end().is_some() {
            game.end()
        } else {
            game.plan_to_reach(wanted)?
        };
        if wanted > last {
            bail!(
                "there is no move {}: choose one from 0 to {}",
                number(wanted),
                number(last)
            );
        }
    }
    arrive(session, wanted)
}

pub fn reset(session: &mut Session, _: &str) -> Reply {
    arrive(session, 0)
}

pub fn hint(session: &mut Session, _: &str) -> Reply {
    let game = &session.game;
    let plan = game.planner().plan(game.board())?;
    // Part-way along a plan for many pegs, that plan is better than any that can be made afresh.
    let followed = game
        .trusted_plan()
        .filter(|_| plan.claim() == Claim::Legal)
        .and_then(|_| game.next_step());
    let Some(step) = followed.or_else(|| plan.step(0)) else {
        return session.say(SOLVED);
    };
    let is_first_press = session.hinted.replace(*game.board()) != Some(*game.board());
    match sub_goal(&plan).filter(|_| is_first_press && followed.is_none()) {
        Some(aim) => session.say(&format!("Hint: {aim}. Type hint again for the move.")),
        None => session.say(&format!("Hint: move {}.", Names::default().step(step))),
    }
}

pub fn history(session: &mut Session, _: &str) -> Reply {
    let game = &session.game;
    if game.made() == 0 {
        return session.say("No move has been made yet.");
    }
    let most = if session.console.look().is_screen {
        MOST_MOVES_SHOWN
    } else {
        super::storage::MOST_MOVES_SAVED
    };
    session
        .console
        .print(&view::game::list(game, 0..game.made(), most))?;
    Ok(Status::Done)
}
