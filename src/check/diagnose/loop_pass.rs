//! Where a loop stood when a move went wrong.

use crate::code::solver::Source;
use crate::code::syntax::{Outline, Statement};
use crate::code::trace::{Call, Trace, Value};

const MOST_VARIABLES: usize = 8;

#[derive(Clone, Debug)]
pub struct Pass {
    /// Of the loop's head.
    pub line: u64,
    /// Counted from 1.
    pub number: u32,
    pub variables: Vec<(String, Value)>,
}

/// The outermost loop of the innermost call that is in one. The trace must end at the fault.
pub fn pass(source: &Source, trace: &Trace) -> Option<Pass> {
    let calls: Vec<&Call> = trace
        .calls
        .first()
        .into_iter()
        .chain(trace.unfinished_calls())
        .collect();
    let outline = Outline::of(source);
    calls
        .into_iter()
        .rev()
        .find_map(|call| pass_in(&outline, call))
}

fn pass_in(outline: &Outline, call: &Call) -> Option<Pass> {
    let (reached, line) = (call.last_line?, |piece: usize| outline.pieces[piece].line);
    let is_loop = |statement: &Statement| {
        ["for", "while", "loop", "do"].contains(&outline.word(statement.pieces.start))
    };
    let is_under_way = |statement: &&Statement| {
        is_loop(statement)
            && (line(statement.pieces.start)..=line(statement.pieces.end - 1)).contains(&reached)
    };
    let head = outline.statements.iter().find(is_under_way)?.pieces.start;
    let body = outline
        .blocks
        .iter()
        .position(|block| block.head.is_some_and(|(start, _)| start == head))?;
    // The first statement is begun once in each pass, unless it is a loop itself, or shares or spans a line.
    let first = outline
        .members(body)
        .next()
        .filter(|first| !is_loop(first))?;
    let start = line(first.pieces.start);
    if start == line(head) || (!first.has_blocks && line(first.pieces.end - 1) > start) {
        return None;
    }
    let (_, number) = *call
        .visits
        .iter()
        .filter(|(place, _)| place.line == start)
        .min_by_key(|(place, _)| place.column)?;
    // Those that the loop names matter, and its counter most of all.
    let span = &outline.statements.iter().find(is_under_way)?.pieces;
    let mut variables: Vec<(usize, (String, Value))> = (call.variables.iter())
        .filter_map(|variable| {
            Some((
                span.clone().find(|&at| outline.word(at) == variable.0)?,
                variable.clone(),
            ))
        })
        .collect();
    variables.sort_by_key(|&(at, _)| at);
    variables.dedup_by_key(|(at, _)| *at);
    Some(Pass {
        line: line(head),
        number,
        variables: variables
            .into_iter()
            .map(|(_, variable)| variable)
            .take(MOST_VARIABLES)
            .collect(),
    })
}
