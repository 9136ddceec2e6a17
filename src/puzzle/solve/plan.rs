use super::{Claim, PlanCall, Subtask, recursion::Recursion};
use crate::puzzle::{Board, Step};
use std::collections::HashMap;

/// A way to the goal. A recursive one is never written out, so it may be of any length.
pub struct Plan {
    start: Board,
    claim: Claim,
    outline: Vec<Subtask>,
    /// None for a plan that was found by search, whose outline is all its moves.
    recursion: Option<Recursion>,
}

/// The work of a recursion, calls for no disks included.
#[derive(Clone, Copy)]
pub struct Effort {
    pub calls: u128,
    pub depth: u32,
}

impl Plan {
    pub(super) fn recursive(recursion: Recursion, outline: Vec<Subtask>, claim: Claim) -> Self {
        Self {
            start: recursion.start(),
            claim,
            outline,
            recursion: Some(recursion),
        }
    }

    pub(super) fn listed(start: Board, steps: Vec<Step>) -> Self {
        Self {
            start,
            claim: Claim::Shortest,
            outline: steps.into_iter().map(Subtask::Move).collect(),
            recursion: None,
        }
    }

    pub fn start(&self) -> Board {
        self.start
    }

    pub fn claim(&self) -> Claim {
        self.claim
    }

    pub fn len(&self) -> u128 {
        self.outline.iter().map(|&part| self.part_len(part)).sum()
    }

    pub fn is_recursive(&self) -> bool {
        self.recursion.is_some()
    }

    /// The outermost calls and moves. The way to a tower is one call.
    pub fn outline(&self) -> &[Subtask] {
        &self.outline
    }

    pub fn parts(&self, task: PlanCall) -> Vec<Subtask> {
        self.recursion
            .as_ref()
            .map(|recursion| recursion.parts(task))
            .unwrap_or_default()
    }

    pub fn part_len(&self, part: Subtask) -> u128 {
        self.recursion
            .as_ref()
            .map_or(1, |recursion| recursion.part_len(part))
    }

    /// The moves of one of its calls.
    pub fn steps_of(&self, part: Subtask) -> Steps<'_> {
        Steps {
            plan: self,
            pending: vec![part],
        }
    }

    /// The position after some moves, and the rest of the plan from there. Whole calls are skipped, not walked.
    pub fn seek(&self, mut moves: u128) -> (Board, Steps<'_>) {
        let mut board = self.start;
        let mut pending = self.outline.clone();
        pending.reverse();
        while moves > 0
            && let Some(part) = pending.pop()
        {
            let len = self.part_len(part);
            match part {
                Subtask::Call(task) if len > moves => {
                    pending.extend(self.parts(task).into_iter().rev());
                    continue;
                }
                Subtask::Call(task) => board.gather(task.disks, task.to),
                Subtask::Move(step) => board.apply(step),
            }
            moves -= len;
        }
        (
            board,
            Steps {
                plan: self,
                pending,
            },
        )
    }

    pub fn steps(&self) -> Steps<'_> {
        self.seek(0).1
    }

    /// The move at this index, counted from 0.
    pub fn step(&self, index: u128) -> Option<Step> {
        self.seek(index).1.next()
    }

    pub fn effort(&self) -> Option<Effort> {
        let [Subtask::Call(root)] = self.outline[..] else {
            return None;
        };
        Some(self.effort_of(root, &mut HashMap::new()))
    }

    fn effort_of(&self, task: PlanCall, known: &mut HashMap<PlanCall, Effort>) -> Effort {
        if let Some(&effort) = known.get(&task) {
            return effort;
        }
        let mut effort = Effort { calls: 1, depth: 1 };
        for part in self.parts(task) {
            if let Subtask::Call(inner) = part {
                let inner = self.effort_of(inner, known);
                effort = Effort {
                    calls: effort.calls + inner.calls,
                    depth: effort.depth.max(inner.depth + 1),
                };
            }
        }
        known.insert(task, effort);
        effort
    }
}

pub struct Steps<'a> {
    plan: &'a Plan,
    /// What is left to do, the next thing last.
    pending: Vec<Subtask>,
}

impl Iterator for Steps<'_> {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        loop {
            match self.pending.pop()? {
                Subtask::Move(step) => return Some(step),
                Subtask::Call(task) => self.pending.extend(self.plan.parts(task).into_iter().rev()),
            }
        }
    }
}
