//! The stack of calls as a table, and the tree of calls as an outline.

use super::table::{self, Align};
use super::{Tone, Viewport, inert, paint};
use crate::learn::game::{Node, Tree};
use crate::system::words::{clipped, count, number};

/// The most children of one call that are listed.
const MOST_CHILDREN: usize = 16;
/// Deep enough for 64 disks.
const DEEPEST: usize = 66;
/// A runaway recursion is plain to see after a few calls.
const DEEPEST_RUNAWAY: usize = 8;
/// Where a user's text is cut off.
const LONGEST_ARGUMENT: usize = 20;
const LONGEST_CALL_IN_TABLE: usize = 60;
const LONGEST_CALL_IN_OUTLINE: usize = 100;
const LONGEST_LINE: usize = 200;

/// How much a stack's table tells of each call.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Breadth {
    Full,
    /// Without the depth and the line.
    Narrow,
}

impl Breadth {
    /// What a table of the usual calls needs.
    pub fn columns(self) -> usize {
        if self == Self::Full { 30 } else { 16 }
    }
}

/// The calls behind the move at this index. A learner's calls come with their line.
pub fn stack(tree: &Tree, index: u128, breadth: Breadth) -> Vec<String> {
    let path = tree.path(index);
    let calls: Vec<&Node> = path.iter().filter(|node| node.is_call()).collect();
    let has_depth = breadth == Breadth::Full;
    let has_line = has_depth && matches!(tree, Tree::Recorded { .. });
    // Where a call's goal is not known, the calls are also given as they were made.
    let has_call = calls.iter().any(|call| tree.columns(call)[2].is_empty());
    let columns = [
        has_depth.then_some(("depth", Align::Right)),
        Some(("n", Align::Right)),
        Some(("from", Align::Left)),
        Some(("to", Align::Left)),
        Some(("via", Align::Left)),
        has_line.then_some(("line", Align::Right)),
        has_call.then_some(("call", Align::Left)),
    ];
    let mut rows = Vec::new();
    for (depth, call) in (1..).zip(&calls) {
        let mut cells = Vec::new();
        if has_depth {
            cells.push(depth.to_string());
        }
        cells.extend(
            tree.columns(call)
                .map(|cell| inert(&clipped(&cell, LONGEST_ARGUMENT))),
        );
        if has_line {
            let waits_at = path
                .get(depth)
                .and_then(|inner| tree.source_line(inner.line?));
            cells.push(waits_at.map_or(String::new(), |(line, _)| line.to_string()));
        }
        if has_call {
            cells.push(inert(&clipped(&tree.label(call), LONGEST_CALL_IN_TABLE)));
        }
        if depth == calls.len() {
            cells = cells
                .iter()
                .map(|cell| paint(Tone::Caution, cell))
                .collect();
        }
        rows.push(cells);
    }
    table::lines(&Vec::from_iter(columns.into_iter().flatten()), rows)
}

/// The script's line that leads to a node.
pub fn source_line(tree: &Tree, node: &Node, viewport: Viewport) -> Option<String> {
    let (line, text) = tree.source_line(node.line?)?;
    let gutter = paint(Tone::Faint, format!("{line} {}", viewport.pick("│", "|")));
    let text = inert(&clipped(text.trim(), LONGEST_LINE));
    Some(format!("  {gutter} {text}\n"))
}

/// What an outline points at.
#[derive(Clone, Copy)]
pub enum Focus {
    Nothing,
    NextMove(u128),
    /// The run failed after this many moves.
    Fault(u128),
}

struct OutlineWriter<'a> {
    tree: &'a Tree<'a>,
    focus: Focus,
    /// The moves of the game that came before the tree.
    moves_before: u128,
    /// From a root down to the focus.
    path: Vec<Node>,
    viewport: Viewport,
    lines: Vec<String>,
}

/// As many levels as fit in about `most_lines`, and the whole way to the focus.
pub fn outline(
    tree: &Tree,
    focus: Focus,
    moves_before: u128,
    most_lines: usize,
    viewport: Viewport,
) -> String {
    let path = match focus {
        Focus::Nothing => Vec::new(),
        Focus::NextMove(index) | Focus::Fault(index) => tree.path(index),
    };
    let mut outline = OutlineWriter {
        tree,
        focus,
        moves_before,
        path,
        viewport,
        lines: Vec::new(),
    };
    let mut best = Vec::new();
    for levels in 1..=DEEPEST {
        outline.add(tree.roots(), 0, levels, "");
        let lines = std::mem::take(&mut outline.lines);
        let is_too_long = lines.len() > most_lines;
        let is_complete = lines == best && levels > outline.path.len();
        if levels > 1 && (is_too_long || is_complete) {
            break;
        }
        best = lines;
    }
    best.concat()
}

impl OutlineWriter<'_> {
    /// `stem` is the branches that pass to the left of these nodes.
    fn add(&mut self, nodes: Vec<Node>, depth: usize, levels: usize, stem: &str) {
        let focused = nodes
            .iter()
            .position(|node| self.path.get(depth) == Some(node));
        let first = focused
            .unwrap_or(0)
            .saturating_sub(MOST_CHILDREN / 2)
            .min(nodes.len().saturating_sub(MOST_CHILDREN));
        let end = nodes.len().min(first + MOST_CHILDREN);
        let deepest = if self.path.len() > DEEPEST {
            DEEPEST_RUNAWAY
        } else {
            DEEPEST
        };
        self.add_gap(first, stem);
        for (index, node) in (first..).zip(&nodes[first..end]) {
            let is_focused = focused == Some(index);
            let is_wanted = depth < levels || is_focused;
            let is_open = is_wanted && depth < deepest;
            let children = self.tree.children(node);
            let folded = match node.moves.end - node.moves.start {
                _ if is_open || children.is_empty() => String::new(),
                0 => " ...".to_owned(),
                moves => format!(" ... {}", count(moves, "move")),
            };
            let label = if is_focused {
                self.label_on_path(node, depth, is_open)
            } else {
                self.label_off_path(node)
            };
            let (branch, below) = self.branches(depth, index + 1 == nodes.len());
            let branch = paint(Tone::Faint, format!("{stem}{branch}"));
            let folded = paint(Tone::Faint, folded);
            self.lines.push(format!("  {branch}{label}{folded}\n"));
            if is_open {
                self.add(children, depth + 1, levels, &format!("{stem}{below}"));
            }
        }
        self.add_gap(nodes.len() - end, stem);
    }

    fn add_gap(&mut self, left_out: usize, stem: &str) {
        if left_out > 0 {
            let gap = format!("{stem}... {} more", number(left_out as u64));
            self.lines.push(format!("  {}\n", paint(Tone::Faint, gap)));
        }
    }

    /// What stands before a node, and before its children.
    fn branches(&self, depth: usize, is_last: bool) -> (&'static str, &'static str) {
        match depth {
            0 => ("", ""),
            _ if is_last => self.viewport.pick(("└ ", "  "), ("` ", "  ")),
            _ => self.viewport.pick(("├ ", "│ "), ("+ ", "| ")),
        }
    }

    fn label(&self, node: &Node) -> String {
        let text = inert(&clipped(&self.tree.label(node), LONGEST_CALL_IN_OUTLINE));
        if node.is_call() {
            text
        } else {
            format!("{}. {text}", number(self.moves_before + node.moves.end))
        }
    }

    fn label_on_path(&self, node: &Node, depth: usize, is_open: bool) -> String {
        let text = self.label(node);
        let arrow = self.viewport.pick("←", "<-");
        let shows_inner_call = is_open && self.path.get(depth + 1).is_some_and(Node::is_call);
        match self.focus {
            Focus::Fault(_) if !node.is_call() => paint(Tone::Bad, text),
            Focus::Fault(_) if !shows_inner_call => {
                paint(Tone::Bad, format!("{text}  {arrow} fails"))
            }
            Focus::NextMove(_) if !node.is_call() => {
                paint(Tone::Caution, format!("{text}  {arrow} next"))
            }
            _ => paint(Tone::Strong, text),
        }
    }

    /// What is done is faint.
    fn label_off_path(&self, node: &Node) -> String {
        match self.focus {
            Focus::NextMove(next) if node.moves.end <= next => paint(Tone::Faint, self.label(node)),
            _ => self.label(node),
        }
    }
}
