//! Calls and moves as one kind of tree, for built-in plans and learners' runs alike. A plan's tree is never written out.

use super::{Game, Origin, ScriptRun};
use crate::code::trace::{Call, CallEvent, CallId, Role, StatementKind, Trace, TraceValue};
use crate::puzzle::solve::{Plan, PlanCall, Subtask};
use crate::puzzle::{Move, Names, Step};
use std::ops::Range;

pub enum Tree<'a> {
    Planned(&'a Plan),
    /// With the number of moves asked for under each call.
    Recorded {
        run: &'a ScriptRun,
        trace: &'a Trace,
        moves_under: Vec<u128>,
    },
}

#[derive(Clone, Copy, PartialEq)]
enum NodeKind {
    Task(PlanCall),
    Call(CallId),
    Move(Step),
    Refused(Option<Move>),
}

#[derive(Clone, PartialEq)]
pub struct Node {
    kind: NodeKind,
    /// Its moves, counted from 0 at the start of the tree.
    pub moves: Range<u128>,
    /// The line of the script that led to it.
    pub line: Option<u64>,
}

impl Node {
    pub fn step(&self) -> Option<Step> {
        match self.kind {
            NodeKind::Move(step) => Some(step),
            _ => None,
        }
    }

    pub fn is_call(&self) -> bool {
        matches!(self.kind, NodeKind::Task(_) | NodeKind::Call(_))
    }
}

impl Game {
    /// The tree that the cursor is in, and how many of its moves were made.
    pub fn tree(&self) -> Option<(Tree<'_>, u128)> {
        let (origin, made) = self.origin()?;
        let tree = match origin {
            Origin::Planned(plan) => plan.is_recursive().then_some(Tree::Planned(plan)),
            Origin::Script(run) => Tree::of_run(run),
            Origin::Typed(_) => None,
        };
        Some((tree?, made))
    }
}

/// Calls for no disks are left out.
fn planned_nodes(plan: &Plan, parts: &[Subtask], mut next: u128) -> Vec<Node> {
    let node = |&part: &Subtask| {
        let kind = match part {
            Subtask::Call(task) => NodeKind::Task(task),
            Subtask::Move(step) => NodeKind::Move(step),
        };
        let first = next;
        next += plan.part_len(part);
        (next > first).then_some(Node {
            kind,
            moves: first..next,
            line: None,
        })
    };
    parts.iter().filter_map(node).collect()
}

/// What one call did. `steps` are the legal moves of the whole run, and `first` is the index of the call's first move.
fn recorded_nodes(
    steps: &[Step],
    trace: &Trace,
    moves_under: &[u128],
    call: CallId,
    mut first: u128,
) -> Vec<Node> {
    let mut nodes = Vec::new();
    for (at, event) in trace.calls[call].events.iter().enumerate() {
        let (kind, length, site) = match *event {
            CallEvent::Call(inner) => (
                NodeKind::Call(inner),
                moves_under[inner],
                trace.calls[inner].site,
            ),
            CallEvent::Move(attempt, site) => match steps.get(first as usize) {
                Some(&step) => (
                    NodeKind::Move(step),
                    1,
                    site.filter(|_| !is_ahead_of_its_line(trace, call, at)),
                ),
                None => (NodeKind::Refused(attempt), 1, site),
            },
        };
        // A printed or returned list goes on past its first fault, but the game does not.
        if first > steps.len() as u128 + u128::from(length == 0) {
            break;
        }
        nodes.push(Node {
            kind,
            moves: first..first + length,
            line: site.map(|site| site.line),
        });
        first += length;
    }
    nodes
}

/// A move in a list that is returned is shown between the calls, though the line that puts it there runs after them all.
fn is_ahead_of_its_line(trace: &Trace, call: CallId, at: usize) -> bool {
    let call = &trace.calls[call];
    let CallEvent::Move(_, Some(site)) = call.events[at] else {
        return false;
    };
    let returns_something = call
        .result
        .as_ref()
        .is_some_and(|result| *result != TraceValue::Nothing);
    let mut later_calls = call.events[at..]
        .iter()
        .filter_map(|event| trace.calls[event.callee()?].site);
    let is_in_a_loop = call
        .statements
        .iter()
        .any(|statement| statement.kind == StatementKind::Loop);
    returns_something && !is_in_a_loop && later_calls.any(|later| later.line < site.line)
}

fn moves_under_each_call(trace: &Trace) -> Vec<u128> {
    let mut moves_under = vec![0; trace.calls.len()];
    // A call comes after its caller, so it is counted first.
    for (id, call) in trace.calls.iter().enumerate().rev() {
        let moves_of = |event: &CallEvent| match *event {
            CallEvent::Call(inner) => moves_under[inner],
            CallEvent::Move(..) => 1,
        };
        moves_under[id] = call.events.iter().map(moves_of).sum();
    }
    moves_under
}

impl<'a> Tree<'a> {
    pub fn of_run(run: &'a ScriptRun) -> Option<Self> {
        let trace = run
            .recording
            .trace
            .as_ref()
            .filter(|trace| !trace.calls.is_empty())?;
        let moves_under = moves_under_each_call(trace);
        // Moves that were gathered first and handed over later belong to no call.
        let in_order = trace
            .moves()
            .into_iter()
            .zip(&run.recording.steps)
            .all(|((asked, _), step)| asked == Some(step.as_move()));
        let has_them_all = moves_under[0] >= run.recording.steps.len() as u128
            || (run.recording.is_cut && moves_under[0] > 0);
        (in_order && has_them_all).then_some(Self::Recorded {
            run,
            trace,
            moves_under,
        })
    }

    /// The line's number in its own file or cell, and its text.
    pub fn source_line(&self, line: u64) -> Option<(u64, &str)> {
        let Self::Recorded { run, .. } = self else {
            return None;
        };
        let source = run.source.as_ref()?;
        Some((
            source.locate(line).line,
            source.text().lines().nth(line as usize - 1)?,
        ))
    }

    pub fn roots(&self) -> Vec<Node> {
        match self {
            Self::Planned(plan) => planned_nodes(plan, plan.outline(), 0),
            Self::Recorded { moves_under, .. } => self.children(&Node {
                kind: NodeKind::Call(0),
                moves: 0..moves_under[0],
                line: None,
            }),
        }
    }

    pub fn children(&self, node: &Node) -> Vec<Node> {
        match (self, node.kind) {
            (Self::Planned(plan), NodeKind::Task(task)) => {
                planned_nodes(plan, &plan.parts(task), node.moves.start)
            }
            (
                Self::Recorded {
                    run,
                    trace,
                    moves_under,
                },
                NodeKind::Call(id),
            ) => recorded_nodes(
                &run.recording.steps,
                trace,
                moves_under,
                id,
                node.moves.start,
            ),
            _ => Vec::new(),
        }
    }

    /// The calls behind a move, outermost first, and then the move. Where a run broke off, the calls then under way.
    pub fn path(&self, index: u128) -> Vec<Node> {
        let is_on_path = |node: &Node| {
            node.moves.contains(&index) || (node.moves.end == index && self.broke_off_in(node))
        };
        std::iter::successors(self.roots().into_iter().find(is_on_path), |node| {
            self.children(node).into_iter().find(is_on_path)
        })
        .collect()
    }

    /// None for a call of the built-in plan, and for a move.
    pub fn recorded(&self, node: &Node) -> Option<&'a Call> {
        match (self, node.kind) {
            (Self::Recorded { trace, .. }, NodeKind::Call(id)) => trace.calls.get(id),
            _ => None,
        }
    }

    fn broke_off_in(&self, node: &Node) -> bool {
        let Self::Recorded { moves_under, .. } = self else {
            return false;
        };
        let holds_the_last_move = node.moves.end == moves_under[0];
        holds_the_last_move && self.recorded(node).is_some_and(|call| !call.returned)
    }

    /// The call or move that begins right after these moves, in the innermost call that is already under way.
    pub fn next_whole(&self, made: u128) -> Option<Node> {
        self.whole(self.path(made), |node| node.moves.start == made)
    }

    /// The same, looking back.
    pub fn previous_whole(&self, made: u128) -> Option<Node> {
        self.whole(self.path(made.checked_sub(1)?), |node| {
            node.moves.end == made
        })
    }

    fn whole(&self, path: Vec<Node>, touches: impl Fn(&Node) -> bool) -> Option<Node> {
        // Stepping over a call that holds every move would show nothing.
        let all = self.roots().last().map(|last| 0..last.moves.end);
        path.into_iter()
            .find(|node| touches(node) && !(node.is_call() && Some(&node.moves) == all.as_ref()))
    }

    pub fn label(&self, node: &Node) -> String {
        let usual = Names::default();
        let names = if let Self::Recorded { run, .. } = self {
            &run.names
        } else {
            &usual
        };
        match (self, node.kind) {
            (_, NodeKind::Move(step)) => names.step(step),
            (_, NodeKind::Refused(Some(Move { from, to }))) => {
                format!("{} to {}, refused", names.peg(from), names.peg(to))
            }
            (Self::Recorded { trace, .. }, NodeKind::Call(id)) => trace.calls[id].to_string(),
            (_, NodeKind::Task(task)) => {
                let [mut disks, from, to, mut spares] = self.columns(node);
                // On more pegs a call may have several spare ones, and be for disks other than the smallest.
                if task.disks.iter().next().is_some_and(|disk| disk.size() > 1) {
                    disks = task.disks.to_string();
                }
                if spares.contains(' ') {
                    spares = format!("[{}]", spares.replace(' ', ", "));
                }
                let mut arguments = vec![disks, from, to, spares];
                arguments.retain(|argument| !argument.is_empty());
                format!("solve({})", arguments.join(", "))
            }
            _ => "a move to or from no peg, refused".to_owned(),
        }
    }

    /// A call's n, from, to and via, where they are known.
    pub fn columns(&self, node: &Node) -> [String; 4] {
        match (self, node.kind) {
            (Self::Planned(plan), NodeKind::Task(task)) => {
                let spares: Vec<String> = match task.from {
                    Some(_) => task
                        .spares(plan.start().peg_count())
                        .map(|peg| peg.to_string())
                        .collect(),
                    None => Vec::new(),
                };
                [
                    task.disks.count().to_string(),
                    task.from.map(|peg| peg.to_string()).unwrap_or_default(),
                    task.to.to_string(),
                    spares.join(" "),
                ]
            }
            (Self::Recorded { trace, .. }, NodeKind::Call(id)) => {
                let bare = |value: &TraceValue| value.to_string().replace(['"', '\''], "");
                Role::USUAL_ORDER.map(|role| {
                    trace
                        .argument(&trace.calls[id], role)
                        .map(bare)
                        .unwrap_or_default()
                })
            }
            _ => Default::default(),
        }
    }
}
