//! A run as the moments that a learner steps through: a call starts, a disk moves, a call returns.

use super::{Node, Tree};
use crate::code::trace::{Call, Value};
use crate::moves::list::KeptMoves;
use crate::puzzle::judge::{Problem, ProblemKind};
use crate::puzzle::{Board, Step};

pub struct Story {
    /// Its moves, which for a long run are only some.
    pub kept: KeptMoves,
    pub calls: Vec<Visit>,
    pub moments: Vec<Moment>,
}

/// One call, from its start to its return.
pub struct Visit {
    pub label: String,
    pub caller: Option<usize>,
    pub depth: usize,
    /// The line at which its caller waits for it.
    pub site: Option<u64>,
    pub result: Option<String>,
    /// The moment of its return.
    ended: Option<usize>,
}

#[derive(Clone, Copy)]
pub struct Moment {
    pub deed: Deed,
    /// The innermost call that is under way after the deed.
    pub call: Option<usize>,
    pub line: Option<u64>,
    /// How many of the kept moves have been made.
    pub moves: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Deed {
    Start,
    Call(usize),
    /// A call gets to its end without a call or a move, as in a base case.
    Nothing(usize),
    Move(Step),
    Return(usize),
    Fault,
}

#[derive(Clone, Copy)]
pub enum Stride {
    Forwards,
    Back,
    Over,
    Out,
    NextMove,
    First,
    Last,
}

/// Pegs are shown without their quotes.
fn shown(value: &Value) -> String {
    match value {
        Value::List(items) => format!(
            "[{}]",
            items.iter().map(shown).collect::<Vec<String>>().join(", ")
        ),
        Value::Text(_) | Value::Character(_) | Value::Peg(..) if value.as_peg().is_some() => {
            value.to_string().replace(['"', '\''], "")
        }
        _ => value.to_string(),
    }
}

fn label(call: &Call) -> String {
    format!(
        "{}({})",
        call.function,
        call.arguments
            .iter()
            .map(shown)
            .collect::<Vec<String>>()
            .join(", ")
    )
}

impl Story {
    /// Without a tree there are only the moves. It stops short after `most_moments`.
    pub fn new(tree: Option<&Tree>, kept: KeptMoves, most_moments: usize) -> Self {
        let start = Moment {
            deed: Deed::Start,
            call: None,
            line: None,
            moves: 0,
        };
        let mut story = Self {
            kept,
            calls: Vec::new(),
            moments: vec![start],
        };
        match tree {
            Some(tree) => story.follow(tree, most_moments),
            None => story
                .kept
                .steps
                .clone()
                .into_iter()
                .take(most_moments)
                .for_each(|step| story.add(Deed::Move(step), None, None)),
        }
        story
    }

    pub fn last(&self) -> Moment {
        self.moments[self.moments.len() - 1]
    }

    fn add(&mut self, deed: Deed, call: Option<usize>, line: Option<u64>) {
        let moves = self.last().moves + usize::from(matches!(deed, Deed::Move(_)));
        self.moments.push(Moment {
            deed,
            call,
            line,
            moves,
        });
    }

    /// A runaway's calls nest too deeply to be followed by recursion.
    fn follow(&mut self, tree: &Tree, most_moments: usize) {
        let first = self.kept.moves_before;
        let ahead = |nodes: Vec<Node>| -> Vec<Node> {
            nodes
                .into_iter()
                .filter(|node| node.moves.start >= first || node.moves.end > first)
                .rev()
                .collect()
        };
        let (mut open, mut pending): (Vec<(usize, Node)>, _) =
            (Vec::new(), vec![ahead(tree.roots())]);
        while self.moments.len() < most_moments {
            let caller = open.last().map(|&(call, _)| call);
            match pending.last_mut().and_then(Vec::pop) {
                Some(node) if node.is_call() => {
                    let (id, recorded) = (self.calls.len(), tree.recorded(&node));
                    let result = recorded
                        .and_then(|call| call.result.as_ref())
                        .filter(|result| **result != Value::Nothing);
                    self.calls.push(Visit {
                        label: recorded.map_or_else(|| tree.label(&node), label),
                        caller,
                        depth: open.len(),
                        site: node.line,
                        result: result.map(shown).filter(|result| !result.is_empty()),
                        ended: None,
                    });
                    let first_line =
                        recorded.and_then(|call| Some(call.statements.first()?.place.line));
                    self.add(Deed::Call(id), Some(id), node.line.or(first_line));
                    pending.push(ahead(tree.children(&node)));
                    open.push((id, node));
                }
                Some(node) => match node
                    .step()
                    .filter(|_| self.last().moves < self.kept.steps.len())
                {
                    Some(step) => self.add(Deed::Move(step), caller, node.line),
                    None => return self.add(Deed::Fault, caller, node.line),
                },
                None => {
                    pending.pop();
                    let Some((id, node)) = open.pop() else { return };
                    let recorded = tree.recorded(&node);
                    if recorded.is_some_and(|call| !call.returned)
                        && pending.iter().all(Vec::is_empty)
                    {
                        return self.add(Deed::Fault, Some(id), None);
                    } else if let Some(call) = recorded.filter(|call| call.events.is_empty()) {
                        let line = call
                            .last_line
                            .or(call.statements.last().map(|statement| statement.place.line));
                        self.add(Deed::Nothing(id), Some(id), line);
                    }
                    self.calls[id].ended = Some(self.moments.len());
                    self.add(Deed::Return(id), self.calls[id].caller, node.line);
                }
            }
        }
    }

    /// Where the calls broke off is a moment only if the run has a fault there.
    pub fn end(mut self, fault: Option<&Problem>) -> Self {
        let broke_off = self.moments.pop_if(|last| last.deed == Deed::Fault);
        if let Some(problem) = fault {
            let broke_off =
                broke_off.or(Some(self.last()).filter(|_| problem.kind == ProblemKind::TooLong));
            let call = broke_off.unwrap_or(self.last()).call;
            self.add(
                Deed::Fault,
                call,
                broke_off
                    .and_then(|moment| moment.line)
                    .or(problem.place.map(|place| place.line)),
            );
        }
        self
    }

    pub fn board(&self, moment: Moment) -> Board {
        self.kept.steps[..moment.moves]
            .iter()
            .fold(self.kept.start, |board, &step| board.after(step))
    }

    /// The calls under way, the outermost first.
    pub fn stack(&self, moment: Moment) -> Vec<&Visit> {
        let ids = std::iter::successors(moment.call, |&id| self.calls[id].caller);
        let mut stack: Vec<&Visit> = ids.map(|id| &self.calls[id]).collect();
        stack.reverse();
        stack
    }

    /// The moment of a move, counted from 1 among those that are kept.
    pub fn moment_of_move(&self, number: usize) -> usize {
        self.moments
            .partition_point(|moment| moment.moves < number)
            .min(self.moments.len() - 1)
    }

    pub fn go(&self, from: usize, stride: Stride) -> usize {
        let (last, here) = (self.moments.len() - 1, self.moments[from]);
        let (next, end_of) = ((from + 1).min(last), |call: usize| {
            self.calls[call].ended.unwrap_or(last)
        });
        match (stride, here.deed, self.moments[next].deed) {
            (Stride::Over, Deed::Call(call), _) | (Stride::Over, _, Deed::Call(call)) => {
                end_of(call)
            }
            (Stride::Forwards | Stride::Over, ..) => next,
            (Stride::Back, ..) => from.saturating_sub(1),
            (Stride::Out, ..) => here.call.map_or(last, end_of),
            (Stride::NextMove, ..) => self.moment_of_move(here.moves + 1),
            (Stride::First, ..) => 0,
            (Stride::Last, ..) => last,
        }
    }
}
