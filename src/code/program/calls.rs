//! From a program's events to the tree of its calls, with its moves in them.

use super::execution::{Ending, Event, Execution, Value};
use super::output::JudgedMoves;
use super::runtime::{Routine, routine_named};
use super::{gathered, unplayed};
use crate::code::solver::MoveSource;
use crate::code::solver::Source;
use crate::code::trace::{
    Call, Role, StatementKind, Trace, TraceBuilder, TraceValue, TracedStatement,
};
use crate::puzzle::judge::Place;
use crate::puzzle::{Move, Names, Peg};
use crate::system::words::clipped;
use std::collections::BTreeMap;
use std::ops::Range;

/// Bounds the characters that are kept of a value.
const LONGEST_TEXT: usize = 60;

/// A move, after the index of the event that put it out.
type IndexedMove = (usize, Option<Move>);

pub struct Tracer<'a> {
    pub source: &'a Source,
    pub routines: &'a [Routine],
    pub move_source: &'a MoveSource,
    pub names: Names,
}

impl Tracer<'_> {
    /// Each move goes to the call that worked it out, which need not be the one that put it out.
    pub fn trace(
        &self,
        execution: &Execution,
        judged: Option<&JudgedMoves>,
        stops_at_fault: bool,
    ) -> Trace {
        let events = match judged {
            Some(judged) if judged.has_several_runs => judged.events.clone(),
            _ => 0..execution.events.len(),
        };
        let moves = judged.map(JudgedMoves::moves).unwrap_or_default();
        let as_put_out = self.build(execution, events.clone(), &moves);
        let judged = match judged {
            Some(judged) if !moves.is_empty() => judged,
            _ => return as_put_out,
        };
        let asked: Vec<Option<Move>> = moves.iter().map(|&(_, asked)| asked).collect();
        let gathering_depth = gathered::depth_of_gathering(&as_put_out, moves.len());
        let deepest_yield = gathering_depth.or(as_put_out.deepest_yield);
        if let Some(trace) =
            self.with_few_gathered_moves(execution, events.clone(), &as_put_out, &asked)
        {
            return Trace {
                deepest_yield,
                ..trace
            };
        }
        if gathering_depth.is_some() || !has_an_event_for_each(&moves, judged) {
            let mut trace = self.build(execution, events, &[]);
            gathered::place(&mut trace, &asked, self.source, self.routines);
            return Trace {
                deepest_yield,
                ..trace
            };
        }
        let outcome = judged.outcome();
        match moves.get(outcome.moves as usize) {
            Some(&(fault, _)) if stops_at_fault && outcome.refused.is_some() => {
                self.build(execution, events.start..fault + 1, &moves)
            }
            _ => as_put_out,
        }
    }

    /// For a run that put out too few moves to show that they were gathered: just one, or those before an error.
    fn with_few_gathered_moves(
        &self,
        execution: &Execution,
        events: Range<usize>,
        as_put_out: &Trace,
        moves: &[Option<Move>],
    ) -> Option<Trace> {
        let has_raised = matches!(execution.ending, Ending::Raised(_));
        let are_few = has_raised || moves.len() == 1;
        if !are_few
            || !gathered::has_only_planned(as_put_out, moves.len(), self.source, self.routines)
        {
            return None;
        }
        let mut trace = self.build(execution, events, &[]);
        if has_raised {
            unplayed::place(&trace, moves, self.source, self.routines)
        } else {
            gathered::place(&mut trace, moves, self.source, self.routines).then_some(trace)
        }
    }

    /// Each move goes to the call that was under way at its event.
    pub fn build(
        &self,
        execution: &Execution,
        events: Range<usize>,
        moves: &[IndexedMove],
    ) -> Trace {
        // The run's budget has already bounded its calls.
        let mut builder = TraceBuilder::keeping(usize::MAX);
        let mut moves = moves.iter().peekable();
        let mut kinds_by_line = BTreeMap::new();
        let mut roles = BTreeMap::new();
        for (index, event) in events.clone().zip(&execution.events[events]) {
            while let Some(&(_, asked)) = moves.next_if(|&&(put_out_at, _)| put_out_at <= index) {
                builder.add_move(asked, place_of_move(event, builder.current()));
            }
            match event {
                &Event::Line(line) => {
                    let place = Place::line(line);
                    let kind = *kinds_by_line
                        .entry(line)
                        .or_insert_with(|| self.kind_of(line));
                    builder.visit(place);
                    builder.add_statement(TracedStatement { kind, place });
                }
                Event::Variables(variables) => {
                    let variables = variables
                        .iter()
                        .map(|(name, value)| (name.clone(), self.value(value)));
                    builder.set_variables(variables.collect());
                }
                Event::Call(function, arguments, line) => {
                    let mut arguments = self.values(arguments);
                    let hidden = usize::from(self.hides_self(function, &arguments));
                    arguments.drain(..hidden);
                    roles
                        .entry(function.clone())
                        .or_insert_with(|| self.roles(function, hidden));
                    builder.enter(|| Call::new(function, arguments, place_of_line(*line)));
                }
                Event::Return(result) => {
                    builder.leave(|| self.value(result), room_for_moves(result))
                }
                _ => {}
            }
        }
        Trace {
            roles,
            ..builder.finish()
        }
    }

    /// The object that a method is called on matters only if it is a peg.
    fn hides_self(&self, function: &str, arguments: &[TraceValue]) -> bool {
        routine_named(function, self.routines).is_some_and(|routine| routine.takes_self)
            && !matches!(arguments.first(), Some(TraceValue::Peg(..)) | None)
    }

    fn roles(&self, function: &str, hidden_parameters: usize) -> Vec<Option<Role>> {
        let Some(routine) = routine_named(function, self.routines) else {
            return Vec::new();
        };
        let shown = routine.parameters.iter().skip(hidden_parameters);
        shown
            .map(|parameter| Role::of_name(&parameter.name))
            .collect()
    }

    fn kind_of(&self, line: u64) -> StatementKind {
        let words = self.source.words(line).unwrap_or_default();
        match words.into_iter().find(|word| !["}", "else"].contains(word)) {
            Some("if" | "elif" | "switch" | "match" | "case") => StatementKind::Test,
            Some("for" | "while" | "do") => StatementKind::Loop,
            _ => StatementKind::Other,
        }
    }

    fn peg(&self, label: &str) -> Option<Peg> {
        let is_it = |name: &str| {
            name.eq_ignore_ascii_case(label) || label.split_whitespace().any(|word| word == name)
        };
        let (&peg, _) = self.names.pegs.iter().find(|(_, name)| is_it(name))?;
        Some(peg)
    }

    fn values(&self, values: &[Value]) -> Vec<TraceValue> {
        values.iter().map(|value| self.value(value)).collect()
    }

    fn value(&self, value: &Value) -> TraceValue {
        match value {
            Value::Nothing => TraceValue::Nothing,
            Value::Number(number) => TraceValue::Number(*number),
            Value::Text(text) => {
                let plain = TraceValue::Text(clipped(text, LONGEST_TEXT));
                match self.peg(text) {
                    Some(peg) => TraceValue::Peg(peg, plain.to_string()),
                    None => plain,
                }
            }
            Value::List(items) => TraceValue::List(self.values(items)),
            Value::Thing {
                shown,
                label,
                peg_list,
                ..
            } => {
                let of_list = peg_list
                    .as_deref()
                    .and_then(|list| self.label_of_list(list));
                if let Some(label) = of_list.or_else(|| label.clone())
                    && let Some(peg) = self.peg(&label)
                {
                    TraceValue::Peg(peg, label)
                } else {
                    TraceValue::Other(clipped(shown, LONGEST_TEXT))
                }
            }
        }
    }

    /// The label of the peg that a list serves as.
    fn label_of_list(&self, list: &str) -> Option<String> {
        let labels = self.move_source.labels();
        let (_, label) = labels.into_iter().find(|(name, _)| *name == list)?;
        Some(label)
    }
}

/// Not so where one print holds several moves, or the moves were worked out from pictures of the board.
fn has_an_event_for_each(moves: &[IndexedMove], judged: &JudgedMoves) -> bool {
    moves.windows(2).all(|pair| pair[0].0 != pair[1].0) && !judged.layout.shows_only_boards()
}

/// Line 0 stands for no line of the source.
fn place_of_line(line: u64) -> Option<Place> {
    (line > 0).then(|| Place::line(line))
}

/// The line of the event that put a move out, or else the line that its call had reached.
fn place_of_move(event: &Event, call: Option<&Call>) -> Option<Place> {
    match *event {
        Event::Print(_, line) | Event::Move(.., line) if line > 0 => Some(Place::line(line)),
        _ => place_of_line(call?.last_line?),
    }
}

fn room_for_moves(result: &Value) -> usize {
    match result {
        Value::List(items) => items.len(),
        // A move takes at least a character for each of its pegs.
        Value::Text(text) => text.len() / 2,
        Value::Thing { length, .. } => length.unwrap_or(0),
        Value::Number(_) | Value::Nothing => 0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::solver::Dialect;
    use crate::code::trace::CallEvent;

    #[test]
    fn events_become_calls_with_their_pegs_statements_and_moves() {
        let tracer = Tracer {
            source: &Source::new(
                "",
                "def f(n, peg):\n  if n: print(peg)\nf(1, 'left')",
                &Dialect::NONE,
            ),
            routines: &[],
            move_source: &MoveSource::Prints,
            names: Names {
                pegs: [(Peg::A, "Left".to_owned())].into(),
                ..Names::default()
            },
        };
        let events = vec![
            Event::Call(
                "f".into(),
                vec![Value::Number(1), Value::Text("left".into())],
                3,
            ),
            Event::Line(2),
            Event::Print("a move".into(), 0),
            Event::Return(Value::Text("AB".into())),
            Event::Return(Value::Nothing),
        ];
        let execution = Execution {
            library: Default::default(),
            events,
            ending: Ending::Finished,
        };
        let trace = tracer.build(&execution, 0..5, &[(2, None)]);
        let [top_level, call] = &trace.calls[..] else {
            panic!("{trace:?}")
        };
        assert!(call.returned && !top_level.returned);
        assert_eq!(call.arguments[1].as_peg(), Some(Peg::A));
        assert_eq!(call.statements[0].kind, StatementKind::Test);
        assert_eq!(call.events, [CallEvent::Move(None, Some(Place::line(2)))]);
        assert_eq!(call.result_length, 1);
    }
}
