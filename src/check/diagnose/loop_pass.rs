//! Where a loop stood when a move went wrong.

use crate::code::solver::Source;
use crate::code::syntax::{Outline, Statement};
use crate::code::trace::{Call, Trace, TraceValue};
use serde::{Deserialize, Serialize};

const MOST_VARIABLES_SHOWN: usize = 8;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LoopPass {
    /// Of the loop's head.
    pub line: u64,
    /// Counted from 1.
    pub number: u32,
    pub variables: Vec<(String, TraceValue)>,
}

/// The outermost loop of the innermost call that is in one, where the trace ends.
pub fn at_the_end(source: &Source, trace: &Trace) -> Option<LoopPass> {
    let outline = Outline::of(source);
    let innermost_first = trace.unfinished_calls().into_iter().rev();
    let mut calls = innermost_first.chain(trace.calls.first());
    calls.find_map(|call| pass_in(&outline, call))
}

fn pass_in(outline: &Outline, call: &Call) -> Option<LoopPass> {
    let reached = call.last_line?;
    let line = |piece: usize| outline.pieces[piece].line;
    let lines = |found: &Statement| line(found.pieces.start)..=line(found.pieces.end - 1);
    let is_loop = |found: &Statement| {
        ["for", "while", "loop", "do"].contains(&outline.word(found.pieces.start))
    };
    let mut statements = outline.statements.iter();
    let under_way = statements.find(|found| is_loop(found) && lines(found).contains(&reached))?;
    let head = under_way.pieces.start;
    let mut blocks = outline.blocks.iter();
    let body = blocks.position(|block| block.head.is_some_and(|(start, _)| start == head))?;

    // The first statement is begun once in each pass, unless it is a loop itself, or shares or spans a line.
    let first = outline.members(body).next()?;
    let (start, end) = lines(first).into_inner();
    let has_one_line_to_itself = start != line(head) && (first.has_blocks || end == start);
    if is_loop(first) || !has_one_line_to_itself {
        return None;
    }
    let visits = call.visits.iter().filter(|(place, _)| place.line == start);
    let &(_, number) = visits.min_by_key(|(place, _)| place.column)?;
    Some(LoopPass {
        line: line(head),
        number,
        variables: variables_named_in(outline, under_way, call),
    })
}

/// In the order of their first mention, which puts a loop's counter first.
fn variables_named_in(
    outline: &Outline,
    found: &Statement,
    call: &Call,
) -> Vec<(String, TraceValue)> {
    let mut named = Vec::new();
    for word in found.pieces.clone().map(|at| outline.word(at)) {
        let is_it = |(name, _): &&(String, TraceValue)| name == word;
        if !named.iter().any(|known| is_it(&known)) {
            named.extend(call.variables.iter().find(is_it).cloned());
        }
    }
    named.truncate(MOST_VARIABLES_SHOWN);
    named
}
