//! The commands that show the recursion behind the plan, and step through it call by call.

use super::playing;
use super::session::{GameSession, Reply};
use crate::code::trace::MOST_CALLS_KEPT;
use crate::learn::game::{Game, Node, Origin, Tree};
use crate::system::words::count;
use crate::system::words::number;
use crate::ui::status::Status;
use crate::ui::view::calls::{self, Breadth, Focus};
use anyhow::{Result, anyhow, bail};

/// A tree is cut to the window's height, taken to be within these bounds.
const FEWEST_TREE_ROWS: usize = 24;
const MOST_TREE_ROWS: usize = 60;
const ROWS_AROUND_A_TREE: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    Forwards,
    Backwards,
}

fn direction(word: &str) -> Result<Direction> {
    match word {
        "" => Ok(Direction::Forwards),
        "back" => Ok(Direction::Backwards),
        _ => bail!("only the word back may follow; to repeat the command, press Enter"),
    }
}

/// So that there are calls to look at.
fn plan_if_needed(game: &mut Game) -> Result<()> {
    if game.ahead() == 0 && game.fault_at_end().is_none() {
        game.solve()?;
    }
    Ok(())
}

/// The calls behind the plan, and how many of their moves have been made.
fn tree_of(game: &Game) -> Result<(Tree<'_>, u128)> {
    if let Some(found) = game.tree() {
        return Ok(found);
    }
    match game.origin() {
        Some((Origin::Planned(_), _)) => {
            bail!("this plan was found by search, not by recursion, so it has no calls: use step")
        }
        Some((Origin::Script(_), _)) => bail!(
            "this run's moves could not be matched to calls, or it made more than {} calls: use step",
            number(MOST_CALLS_KEPT as u64)
        ),
        _ => bail!(
            "these moves were made by hand, so there are no calls behind them: type solve or run first"
        ),
    }
}

pub fn stack(session: &mut GameSession, _: &str) -> Reply {
    plan_if_needed(&mut session.game)?;
    let (tree, made) = tree_of(&session.game)?;
    let Some(innermost) = tree.path(made).pop() else {
        return session.say("Every call has returned. Type undo or reset to go back into them.");
    };
    let rows = calls::stack(&tree, made, Breadth::Full);
    session.print(&String::from_iter(
        rows.iter().map(|row| format!("  {row}\n")),
    ))?;
    if !innermost.is_call() {
        session.say(&format!("  Next move: {}.", tree.label(&innermost)))?;
    }
    show_source_line(session, &tree, &innermost)
}

fn show_source_line(session: &GameSession, tree: &Tree, node: &Node) -> Reply {
    let line = calls::source_line(tree, node, session.screen.viewport());
    session.print(&line.unwrap_or_default())
}

pub fn tree(session: &mut GameSession, _: &str) -> Reply {
    plan_if_needed(&mut session.game)?;
    let (game, viewport) = (&session.game, session.screen.viewport());
    let (tree, made) = tree_of(game)?;
    let focus = if game.ahead() == 0 && game.fault_at_end().is_some() {
        Focus::Fault(made)
    } else {
        Focus::NextMove(made)
    };
    let moves_before = game.made() - made;
    let rows = viewport.rows.clamp(FEWEST_TREE_ROWS, MOST_TREE_ROWS) - ROWS_AROUND_A_TREE;
    session.print(&calls::outline(&tree, focus, moves_before, rows, viewport))
}

pub fn next(session: &mut GameSession, rest: &str) -> Reply {
    let direction = direction(rest)?;
    step_past(session, direction, "Over", |tree, made| match direction {
        Direction::Forwards => tree.next_whole(made),
        Direction::Backwards => tree.previous_whole(made),
    })
}

pub fn out(session: &mut GameSession, rest: &str) -> Reply {
    let direction = direction(rest)?;
    step_past(session, direction, "Out of", |tree, made| {
        let nearest_move = match direction {
            Direction::Forwards => made,
            Direction::Backwards => made.checked_sub(1)?,
        };
        tree.path(nearest_move).into_iter().rfind(Node::is_call)
    })
}

/// Goes to the far end of the call or move that `pick` chooses.
fn step_past(
    session: &mut GameSession,
    direction: Direction,
    verb: &str,
    pick: impl Fn(&Tree, u128) -> Option<Node>,
) -> Reply {
    if direction == Direction::Forwards && !playing::plan_next_move(session)? {
        return Ok(Status::Done);
    }
    let game = &session.game;
    let (tree, made) = tree_of(game)?;
    let node = pick(&tree, made)
        .ok_or_else(|| anyhow!("there is no call to step through that way: use step or undo"))?;
    let far_end = match direction {
        Direction::Forwards => node.moves.end,
        Direction::Backwards => node.moves.start,
    };
    let moves_before = game.made() - made;
    let destination = (moves_before + far_end).min(game.end());
    if node.is_call() {
        let moves = count(destination.abs_diff(game.made()), "move");
        session.say(&format!("{verb} {}: {moves}.", tree.label(&node)))?;
        show_source_line(session, &tree, &node)?;
    }
    playing::go_to_move(session, destination)
}
