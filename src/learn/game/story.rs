//! A run as the moments that a learner steps through: a call starts, a disk moves, a call returns.

use super::{Node, Tree};
use crate::code::trace::{Call, TraceValue};
use crate::moves::list::KeptMoves;
use crate::puzzle::judge::{Problem, ProblemKind};
use crate::puzzle::{Board, Step};

pub struct Story {
    /// Its moves, which for a long run are only some.
    pub kept: KeptMoves,
    pub calls: Vec<StoryCall>,
    pub moments: Vec<Moment>,
}

/// One call, from its start to its return.
pub struct StoryCall {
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
    pub action: Action,
    /// The innermost call that is under way after the action.
    pub call: Option<usize>,
    pub line: Option<u64>,
    /// How many of the kept moves have been made.
    pub moves: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Start,
    Call(usize),
    /// A call gets to its end without a call or a move, as in a base case.
    Nothing(usize),
    Move(Step),
    Return(usize),
    Fault,
}

#[derive(Clone, Copy)]
pub enum StepCommand {
    Forwards,
    Back,
    Over,
    Out,
    NextMove,
    First,
    Last,
}

/// Pegs are shown without their quotes.
fn shown(value: &TraceValue) -> String {
    match value {
        TraceValue::List(items) => format!(
            "[{}]",
            items.iter().map(shown).collect::<Vec<String>>().join(", ")
        ),
        TraceValue::Text(_) | TraceValue::Character(_) | TraceValue::Peg(..)
            if value.as_peg().is_some() =>
        {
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
            action: Action::Start,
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
            None => {
                for step in story.kept.steps.clone().into_iter().take(most_moments) {
                    story.add(Action::Move(step), None, None);
                }
            }
        }
        story
    }

    pub fn last(&self) -> Moment {
        self.moments[self.moments.len() - 1]
    }

    fn add(&mut self, action: Action, call: Option<usize>, line: Option<u64>) {
        let moves = self.last().moves + usize::from(matches!(action, Action::Move(_)));
        self.moments.push(Moment {
            action,
            call,
            line,
            moves,
        });
    }

    /// Walks the tree with a stack of its own, since a runaway's calls nest too deeply for recursion.
    fn follow(&mut self, tree: &Tree, most_moments: usize) {
        // The calls under way, and for the top level and each of those the nodes that are yet to come.
        let mut open: Vec<(usize, Node)> = Vec::new();
        let mut pending = vec![self.still_to_come(tree.roots())];
        while self.moments.len() < most_moments {
            let caller = open.last().map(|&(call, _)| call);
            match pending.last_mut().and_then(Vec::pop) {
                Some(node) if node.is_call() => {
                    let id = self.enter_call(tree, &node, caller, open.len());
                    pending.push(self.still_to_come(tree.children(&node)));
                    open.push((id, node));
                }
                Some(node) => match node.step() {
                    Some(step) if self.last().moves < self.kept.steps.len() => {
                        self.add(Action::Move(step), caller, node.line)
                    }
                    _ => return self.add(Action::Fault, caller, node.line),
                },
                None => {
                    pending.pop();
                    let Some((id, node)) = open.pop() else { return };
                    let recorded = tree.recorded(&node);
                    let never_returned = recorded.is_some_and(|call| !call.returned);
                    if never_returned && pending.iter().all(Vec::is_empty) {
                        return self.add(Action::Fault, Some(id), None);
                    }
                    self.leave_call(id, recorded, node.line);
                }
            }
        }
    }

    /// Those that do not lie before the kept moves, with the first one last.
    fn still_to_come(&self, mut nodes: Vec<Node>) -> Vec<Node> {
        let first = self.kept.moves_before;
        nodes.retain(|node| node.moves.start >= first || node.moves.end > first);
        nodes.reverse();
        nodes
    }

    fn enter_call(
        &mut self,
        tree: &Tree,
        node: &Node,
        caller: Option<usize>,
        depth: usize,
    ) -> usize {
        let (id, recorded) = (self.calls.len(), tree.recorded(node));
        let result = recorded
            .and_then(|call| call.result.as_ref())
            .filter(|result| **result != TraceValue::Nothing);
        self.calls.push(StoryCall {
            label: recorded.map_or_else(|| tree.label(node), label),
            caller,
            depth,
            site: node.line,
            result: result.map(shown).filter(|result| !result.is_empty()),
            ended: None,
        });
        let first_line = recorded.and_then(|call| Some(call.statements.first()?.place.line));
        self.add(Action::Call(id), Some(id), node.line.or(first_line));
        id
    }

    fn leave_call(&mut self, id: usize, recorded: Option<&Call>, site: Option<u64>) {
        if let Some(call) = recorded
            && call.events.is_empty()
        {
            let last_statement = call.statements.last().map(|statement| statement.place.line);
            self.add(
                Action::Nothing(id),
                Some(id),
                call.last_line.or(last_statement),
            );
        }
        self.calls[id].ended = Some(self.moments.len());
        self.add(Action::Return(id), self.calls[id].caller, site);
    }

    /// Where the calls broke off is a moment only if the run has a fault there.
    pub fn end(mut self, fault: Option<&Problem>) -> Self {
        let broke_off = self.moments.pop_if(|last| last.action == Action::Fault);
        let Some(problem) = fault else { return self };
        let last = broke_off.unwrap_or(self.last());
        let is_at_the_fault = broke_off.is_some() || problem.kind == ProblemKind::TooLong;
        let line = if is_at_the_fault { last.line } else { None };
        self.add(
            Action::Fault,
            last.call,
            line.or(problem.place.map(|place| place.line)),
        );
        self
    }

    pub fn board(&self, moment: Moment) -> Board {
        self.kept.steps[..moment.moves]
            .iter()
            .fold(self.kept.start, |board, &step| board.after(step))
    }

    /// The calls under way, the outermost first.
    pub fn stack(&self, moment: Moment) -> Vec<&StoryCall> {
        let ids = std::iter::successors(moment.call, |&id| self.calls[id].caller);
        let mut stack: Vec<&StoryCall> = ids.map(|id| &self.calls[id]).collect();
        stack.reverse();
        stack
    }

    /// The moment of a move, counted from 1 among those that are kept.
    pub fn moment_of_move(&self, number: usize) -> usize {
        self.moments
            .partition_point(|moment| moment.moves < number)
            .min(self.moments.len() - 1)
    }

    pub fn go(&self, from: usize, step_command: StepCommand) -> usize {
        let (last, here) = (self.moments.len() - 1, self.moments[from]);
        let next = (from + 1).min(last);
        let end_of = |call: usize| self.calls[call].ended.unwrap_or(last);
        match (step_command, here.action, self.moments[next].action) {
            (StepCommand::Over, Action::Call(call), _)
            | (StepCommand::Over, _, Action::Call(call)) => end_of(call),
            (StepCommand::Forwards | StepCommand::Over, ..) => next,
            (StepCommand::Back, ..) => from.saturating_sub(1),
            (StepCommand::Out, ..) => here.call.map_or(last, end_of),
            (StepCommand::NextMove, ..) => self.moment_of_move(here.moves + 1),
            (StepCommand::First, ..) => 0,
            (StepCommand::Last, ..) => last,
        }
    }
}
