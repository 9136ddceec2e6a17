//! The stack of calls as a table, and the tree of calls as an outline.

use super::table::{self, Align};
use super::{Tone, Viewport, inert, paint};
use crate::learn::game::{Node, Tree};
use crate::system::words::{clipped, count, number};

/// The most children of one call that are listed.
const WIDEST: usize = 16;
/// Deep enough for 64 disks.
const DEEPEST: usize = 66;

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
    let is_vague = calls.iter().any(|call| tree.columns(call)[2].is_empty());
    let mut columns = Vec::from_iter(has_depth.then_some(("depth", Align::Right)));
    columns.extend([
        ("n", Align::Right),
        ("from", Align::Left),
        ("to", Align::Left),
        ("via", Align::Left),
    ]);
    columns.extend(has_line.then_some(("line", Align::Right)));
    columns.extend(is_vague.then_some(("call", Align::Left)));
    let row = |(depth, call): (usize, &&Node)| {
        let mut cells = Vec::from_iter(has_depth.then(|| (depth + 1).to_string()));
        cells.extend(tree.columns(call).map(|cell| inert(&clipped(&cell, 20))));
        cells.extend(has_line.then(|| {
            path.get(depth + 1)
                .and_then(|inner| tree.source_line(inner.line?))
                .map(|(line, _)| line.to_string())
                .unwrap_or_default()
        }));
        cells.extend(is_vague.then(|| inert(&clipped(&tree.label(call), 60))));
        if depth + 1 == calls.len() {
            cells
                .into_iter()
                .map(|cell| paint(Tone::Caution, cell))
                .collect()
        } else {
            cells
        }
    };
    table::lines(&columns, calls.iter().enumerate().map(row))
}

/// The script's line that leads to a node.
pub fn source_line(tree: &Tree, node: &Node, viewport: Viewport) -> Option<String> {
    let (line, text) = tree.source_line(node.line?)?;
    let text = inert(&clipped(text.trim(), 200));
    Some(format!(
        "  {} {text}\n",
        paint(Tone::Faint, format!("{line} {}", viewport.pick("│", "|")))
    ))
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
        if levels > 1
            && (lines.len() > most_lines || (lines == best && levels > outline.path.len()))
        {
            break;
        }
        best = lines;
    }
    best.concat()
}

impl OutlineWriter<'_> {
    fn add(&mut self, nodes: Vec<Node>, depth: usize, levels: usize, stem: &str) {
        let focused = nodes
            .iter()
            .position(|node| self.path.get(depth) == Some(node));
        let first = focused
            .unwrap_or(0)
            .saturating_sub(WIDEST / 2)
            .min(nodes.len().saturating_sub(WIDEST));
        let shown = first..nodes.len().min(first + WIDEST);
        let more = |left_out: usize| {
            (left_out > 0).then(|| {
                format!(
                    "  {}\n",
                    paint(
                        Tone::Faint,
                        format!("{stem}... {} more", number(left_out as u64))
                    )
                )
            })
        };
        self.lines.extend(more(first));
        for index in shown.clone() {
            let (node, is_focused) = (&nodes[index], focused == Some(index));
            let (branch, below) = match (depth, index + 1 == nodes.len()) {
                (0, _) => ("", ""),
                (_, false) => (
                    self.viewport.pick("├ ", "+ "),
                    self.viewport.pick("│ ", "| "),
                ),
                (_, true) => (self.viewport.pick("└ ", "` "), "  "),
            };
            let children = self.tree.children(node);
            // A runaway recursion is plain to see after a few calls.
            let deepest = if self.path.len() > DEEPEST {
                8
            } else {
                DEEPEST
            };
            let is_open = (depth < levels || is_focused) && depth < deepest;
            let folded = match node.moves.end - node.moves.start {
                _ if is_open || children.is_empty() => String::new(),
                0 => " ...".to_owned(),
                moves => format!(" ... {}", count(moves, "move")),
            };
            let label = self.label(node, is_focused.then_some(depth), is_open);
            self.lines.push(format!(
                "  {}{label}{}\n",
                paint(Tone::Faint, format!("{stem}{branch}")),
                paint(Tone::Faint, folded)
            ));
            if is_open {
                self.add(children, depth + 1, levels, &format!("{stem}{below}"));
            }
        }
        self.lines.extend(more(nodes.len() - shown.end));
    }

    fn label(&self, node: &Node, depth_on_path: Option<usize>, is_open: bool) -> String {
        let text = inert(&clipped(&self.tree.label(node), 100));
        let text = if node.is_call() {
            text
        } else {
            format!("{}. {text}", number(self.moves_before + node.moves.end))
        };
        let arrow = self.viewport.pick("←", "<-");
        let is_innermost_call = |depth: usize| {
            node.is_call()
                && (!is_open
                    || self
                        .path
                        .get(depth + 1)
                        .is_none_or(|inner| !inner.is_call()))
        };
        match (self.focus, depth_on_path) {
            (Focus::Fault(_), Some(depth)) if is_innermost_call(depth) => {
                paint(Tone::Bad, format!("{text}  {arrow} fails"))
            }
            (Focus::Fault(_), Some(_)) if !node.is_call() => paint(Tone::Bad, text),
            (Focus::NextMove(_), Some(_)) if !node.is_call() => {
                paint(Tone::Caution, format!("{text}  {arrow} next"))
            }
            (_, Some(_)) => paint(Tone::Strong, text),
            (Focus::NextMove(index), None) if node.moves.end <= index => paint(Tone::Faint, text),
            _ => text,
        }
    }
}
