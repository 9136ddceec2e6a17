//! From a program's events to the tree of its calls, with its moves in them.

use super::execution::{Ending, Event, Execution, Value};
use super::gathered;
use super::output::{JudgedMoves, MoveSource};
use super::runtime::Routine;
use crate::code::solver::Source;
use crate::code::trace::{
    Call, CallId, Event as TraceEvent, Role, Statement, StatementKind, Trace, Value as TraceValue,
};
use crate::puzzle::judge::Place;
use crate::puzzle::{Move, Names, Peg};
use crate::system::words::clipped;
use std::collections::BTreeMap;

const MOST_STATEMENTS_KEPT: usize = 32;

pub struct Tracer<'a> {
    pub source: &'a Source,
    pub routines: &'a [Routine],
    pub move_source: &'a MoveSource,
    pub names: Names,
}

impl Tracer<'_> {
    /// With `stops`, it ends at the move that breaks the rules.
    pub fn trace(&self, execution: &Execution, judged: Option<&JudgedMoves>, stops: bool) -> Trace {
        let events = judged
            .filter(|judged| judged.has_several_runs)
            .map_or(0..execution.events.len(), |judged| judged.events.clone());
        let moves: Vec<(usize, Option<Move>)> = judged.map(JudgedMoves::moves).unwrap_or_default();
        let has_own_events = moves.windows(2).all(|pair| pair[0].0 != pair[1].0)
            && judged.is_some_and(|judged| !judged.layout.shows_only_boards());
        let fault = judged.and_then(|judged| {
            judged
                .outcome()
                .refused
                .and(moves.get(judged.outcome().moves as usize))
        });
        let mut trace = self.build(execution, events.clone(), &moves);
        let gathering = gathered::depth_of_gathering(&trace, moves.len());
        let asked: Vec<Option<Move>> = moves.iter().map(|&(_, asked)| asked).collect();
        if let Some(placed) =
            self.with_few_gathered_moves(execution, events.clone(), &trace, &asked)
        {
            return Trace {
                deepest_yield: gathering.or(trace.deepest_yield),
                ..placed
            };
        }
        if moves.is_empty() || (has_own_events && gathering.is_none()) {
            return match fault.filter(|_| stops) {
                Some(&(event, _)) => self.build(execution, events.start..event + 1, &moves),
                None => trace,
            };
        }
        // The moves came out apart from the calls that worked them out.
        let deepest_yield = gathering.or(trace.deepest_yield);
        trace = Trace {
            deepest_yield,
            ..self.build(execution, events, &[])
        };
        gathered::place(&mut trace, &asked, self.source, self.routines);
        trace
    }

    /// For a run that put out too few moves to show that they were gathered: just one, or those before an error.
    fn with_few_gathered_moves(
        &self,
        execution: &Execution,
        events: std::ops::Range<usize>,
        as_put_out: &Trace,
        moves: &[Option<Move>],
    ) -> Option<Trace> {
        let has_raised = matches!(execution.ending, Ending::Raised(_));
        let are_few = if has_raised {
            !moves.is_empty()
        } else {
            moves.len() == 1
        };
        if !are_few
            || !gathered::has_only_planned(as_put_out, moves.len(), self.source, self.routines)
        {
            return None;
        }
        let mut trace = self.build(execution, events, &[]);
        if has_raised {
            gathered::place_unplayed(&trace, moves, self.source, self.routines)
        } else {
            gathered::place(&mut trace, moves, self.source, self.routines).then_some(trace)
        }
    }

    pub fn build(
        &self,
        execution: &Execution,
        events: std::ops::Range<usize>,
        moves: &[(usize, Option<Move>)],
    ) -> Trace {
        let mut trace = Trace {
            calls: vec![Call::default()],
            ..Trace::default()
        };
        let (mut open, mut moves): (Vec<CallId>, _) = (vec![0], moves.iter().peekable());
        let mut kinds: BTreeMap<u64, StatementKind> = BTreeMap::new();
        let place = |line: u64| (line > 0).then(|| Place::line(line));
        for (index, event) in events.clone().zip(&execution.events[events]) {
            let (current, id) = (open[open.len() - 1], trace.calls.len());
            let call = &mut trace.calls[current];
            while let Some(&(_, asked)) = moves.next_if(|&&(event, _)| event <= index) {
                let printed_at = if let Event::Print(_, line) | Event::Move(.., line) = event {
                    place(*line)
                } else {
                    None
                };
                call.events.push(TraceEvent::Move(
                    asked,
                    printed_at.or(call.last_line.and_then(place)),
                ));
                trace.deepest_yield = trace.deepest_yield.max(Some(open.len() - 1));
            }
            match event {
                Event::Line(line) => {
                    call.last_line = Some(*line);
                    call.visit(Place::line(*line));
                    let kind = *kinds.entry(*line).or_insert_with(|| self.kind_of(*line));
                    call.statements
                        .extend((call.statements.len() < MOST_STATEMENTS_KEPT).then(|| {
                            Statement {
                                kind,
                                place: Place::line(*line),
                            }
                        }));
                }
                Event::Variables(variables) => {
                    call.variables = variables
                        .iter()
                        .map(|(name, value)| (name.clone(), self.value(value)))
                        .collect();
                }
                Event::Call(function, arguments, line) => {
                    call.events.push(TraceEvent::Call(id));
                    let mut arguments: Vec<TraceValue> = arguments
                        .iter()
                        .map(|argument| self.value(argument))
                        .collect();
                    let routine = self
                        .routines
                        .iter()
                        .find(|routine| routine.name == *function);
                    // The object that a method is called on matters only if it is a peg.
                    let hides_self = routine.is_some_and(|routine| routine.takes_self)
                        && !matches!(arguments.first(), Some(TraceValue::Peg(..)) | None);
                    arguments.drain(..usize::from(hides_self));
                    let named = routine
                        .into_iter()
                        .flat_map(|routine| &routine.parameters)
                        .skip(hides_self.into());
                    trace.roles.entry(function.clone()).or_insert_with(|| {
                        named
                            .map(|parameter| Role::of_name(&parameter.name))
                            .collect()
                    });
                    trace.calls.push(Call {
                        function: function.clone(),
                        arguments,
                        site: place(*line),
                        ..Call::default()
                    });
                    open.push(id);
                    (trace.calls_made, trace.deepest) =
                        (trace.calls_made + 1, trace.deepest.max(open.len() - 1));
                }
                Event::Return(result) if current > 0 => {
                    (call.returned, call.result) = (true, Some(self.value(result)));
                    call.result_length = match result {
                        Value::List(items) => items.len(),
                        Value::Text(text) => text.len() / 2,
                        Value::Thing { length, .. } => length.unwrap_or(0),
                        _ => 0,
                    };
                    open.pop();
                }
                _ => {}
            }
        }
        trace
    }

    fn kind_of(&self, line: u64) -> StatementKind {
        match self
            .source
            .words(line)
            .unwrap_or_default()
            .into_iter()
            .find(|word| !["}", "else"].contains(word))
        {
            Some("if" | "elif" | "switch" | "match" | "case") => StatementKind::Test,
            Some("for" | "while" | "do") => StatementKind::Loop,
            _ => StatementKind::Other,
        }
    }

    fn peg(&self, label: &str) -> Option<Peg> {
        let is_it = |name: &str| {
            name.eq_ignore_ascii_case(label) || label.split_whitespace().any(|word| word == name)
        };
        self.names
            .pegs
            .iter()
            .find(|(_, name)| is_it(name))
            .map(|(&peg, _)| peg)
    }

    fn value(&self, value: &Value) -> TraceValue {
        match value {
            Value::Nothing => TraceValue::Nothing,
            Value::Number(number) => TraceValue::Number(*number),
            Value::Text(text) => {
                let plain = TraceValue::Text(clipped(text, 60));
                self.peg(text)
                    .map_or(plain.clone(), |peg| TraceValue::Peg(peg, plain.to_string()))
            }
            Value::List(items) => {
                TraceValue::List(items.iter().map(|item| self.value(item)).collect())
            }
            Value::Thing {
                shown,
                label,
                peg_list,
                ..
            } => {
                let of_peg_list = self
                    .move_source
                    .labels()
                    .into_iter()
                    .find(|(name, _)| Some(*name) == peg_list.as_deref())
                    .map(|(_, label)| label);
                match of_peg_list
                    .as_ref()
                    .or(label.as_ref())
                    .and_then(|label| Some((self.peg(label)?, label)))
                {
                    Some((peg, label)) => TraceValue::Peg(peg, label.clone()),
                    None => TraceValue::Other(clipped(shown, 60)),
                }
            }
        }
    }
}
