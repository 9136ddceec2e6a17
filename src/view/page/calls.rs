//! The part of a tree of calls that lies behind the moves on a page, as rows.

use super::film::Film;
use crate::game::{Node, Tree};
use crate::view::inert;
use crate::words::{clipped, number};
use serde::Serialize;

/// Six for each move. Only a runaway has more.
const MOST_ROWS: usize = 6 * super::MOST_MOVES;
/// Deep enough for 64 disks.
const DEEPEST: usize = 66;

#[derive(Serialize)]
pub struct Row {
    label: String,
    depth: usize,
    parent: Option<usize>,
    is_call: bool,
    /// Where a click on it leads.
    frame: usize,
}

struct Walk<'a> {
    tree: &'a Tree<'a>,
    moves_before: u128,
    film: &'a mut Film,
    /// The calls under way at the last frame.
    last_path: Vec<Node>,
    rows: Vec<Row>,
}

/// Also tells each frame its row, and its line of the script.
pub fn rows(tree: &Tree, moves_before: u128, film: &mut Film) -> Vec<Row> {
    let last_path = tree.path((moves_before + film.frames.len() as u128).saturating_sub(2));
    let mut walk = Walk { tree, moves_before, film, last_path, rows: Vec::new() };
    walk.add(tree.roots(), None, 0);
    walk.rows
}

impl Walk<'_> {
    fn add(&mut self, nodes: Vec<Node>, parent: Option<usize>, depth: usize) {
        let last_frame = self.film.frames.len() - 1;
        let shown = self.moves_before..self.moves_before + last_frame as u128;
        // A loop's thousands of moves are all children of one call, and only those on the page get a row.
        let is_wide = nodes.len() > 16;
        for node in nodes {
            let is_last = self.last_path.get(depth) == Some(&node);
            let is_shown = is_last || (node.moves.start < shown.end && node.moves.end > shown.start);
            if (is_wide && !is_shown) || self.rows.len() >= MOST_ROWS {
                continue;
            }
            let frame = (node.moves.start + 1).saturating_sub(shown.start).min(last_frame as u128) as usize;
            let label = inert(&clipped(&self.tree.label(&node), 100));
            let label = if node.is_call() { label } else { format!("{}. {label}", number(node.moves.end)) };
            let row = self.rows.len();
            self.rows.push(Row { label, depth, parent, is_call: node.is_call(), frame });
            if is_last || (is_shown && !node.is_call()) {
                let frame = &mut self.film.frames[if is_last { last_frame } else { frame }];
                (frame.row, frame.line) = (Some(row), node.line.map(|line| line as usize - 1).or(frame.line));
            }
            if is_shown && depth < DEEPEST {
                self.add(self.tree.children(&node), Some(row), depth + 1);
            }
        }
    }
}
