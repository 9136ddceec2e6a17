//! The commands that show the recursion behind the plan, and step through it call by call.

use super::playing;
use super::session::Session;
use super::table::Reply;
use crate::learn::game::{Game, Node, Origin, Tree};
use crate::system::words::count;
use crate::ui::commands::Status;
use crate::ui::view::calls::{self, Breadth, Focus};
use anyhow::{Result, anyhow, bail};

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

/// Lays a plan if there is none, so that there are calls to look at.
fn prepare(game: &mut Game) -> Result<()> {
    if game.ahead() == 0 && game.fault_at_end().is_none() {
        game.solve()?;
    }
    Ok(())
}

fn tree_of(game: &Game) -> Result<(Tree<'_>, u128)> {
    game.tree().ok_or_else(|| match game.origin() {
        Some((Origin::Planned(_), _)) => {
            anyhow!("this plan was found by search, not by recursion, so it has no calls: use step")
        }
        Some((Origin::Script(_), _)) => {
            anyhow!("this run's moves could not be matched to calls, or it made more than 150,000 calls: use step")
        }
        _ => anyhow!("these moves were made by hand, so there are no calls behind them: type solve or run first"),
    })
}

pub fn stack(session: &mut Session, _: &str) -> Reply {
    prepare(&mut session.game)?;
    let (tree, made) = tree_of(&session.game)?;
    let Some(innermost) = tree.path(made).pop() else {
        return session.say("Every call has returned. Type undo or reset to go back into them.");
    };
    session.console.print_all(
        calls::stack(&tree, made, Breadth::Full)
            .iter()
            .map(|line| format!("  {line}\n")),
    )?;
    if !innermost.is_call() {
        session.say(&format!("  Next move: {}.", tree.label(&innermost)))?;
    }
    session.console.print(
        &calls::source_line(&tree, &innermost, session.console.look()).unwrap_or_default(),
    )?;
    Ok(Status::Done)
}

pub fn tree(session: &mut Session, _: &str) -> Reply {
    prepare(&mut session.game)?;
    let (game, look) = (&session.game, session.console.look());
    let (tree, made) = tree_of(game)?;
    let focus = if game.ahead() == 0 && game.fault_at_end().is_some() {
        Focus::Fault(made)
    } else {
        Focus::NextMove(made)
    };
    session.console.print(&calls::outline(
        &tree,
        focus,
        game.made() - made,
        look.rows.clamp(24, 60) - 2,
        look,
    ))?;
    Ok(Status::Done)
}

pub fn next(session: &mut Session, rest: &str) -> Reply {
    let direction = direction(rest)?;
    leap(session, direction, "Over", |tree, made| {
        if direction == Direction::Forwards {
            tree.next_whole(made)
        } else {
            tree.previous_whole(made)
        }
    })
}

pub fn out(session: &mut Session, rest: &str) -> Reply {
    let direction = direction(rest)?;
    let index = |made: u128| made.checked_sub((direction == Direction::Backwards).into());
    leap(session, direction, "Out of", |tree, made| {
        tree.path(index(made)?).into_iter().rfind(Node::is_call)
    })
}

/// Moves the cursor to the far end of a node.
fn leap(
    session: &mut Session,
    direction: Direction,
    verb: &str,
    pick: impl Fn(&Tree, u128) -> Option<Node>,
) -> Reply {
    if direction == Direction::Forwards && !playing::has_plan(session)? {
        return Ok(Status::Done);
    }
    let (tree, made) = tree_of(&session.game)?;
    let node = pick(&tree, made)
        .ok_or_else(|| anyhow!("there is no call to step through that way: use step or undo"))?;
    let target = if direction == Direction::Forwards {
        node.moves.end
    } else {
        node.moves.start
    };
    let destination = (session.game.made() - made + target).min(session.game.end());
    if node.is_call() {
        session.say(&format!(
            "{verb} {}: {}.",
            tree.label(&node),
            count(destination.abs_diff(session.game.made()), "move")
        ))?;
    }
    session.console.print(
        &calls::source_line(&tree, &node, session.console.look())
            .filter(|_| node.is_call())
            .unwrap_or_default(),
    )?;
    playing::arrive(session, destination)
}
