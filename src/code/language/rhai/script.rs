//! A script that is ready to run against the judge. Only a worker process may hold one.

use super::errors::ScriptError;
use super::host::{Host, State};
use super::induction::Induction;
use super::parsed::Parsed;
use super::tracer::Tracer;
use super::{engine, entry, induction, limits, output, slips, tracer};
use crate::code::solver::{
    Entry, Failure, Function, Observation, PegChoice, Profile, Run, TraceMode,
};
use crate::code::trace::Role;
use crate::puzzle::judge::{Fault, Place, Problem, ProblemKind, Verdict};
use crate::puzzle::{Names, Puzzle};
use rhai::{Dynamic, Engine, Scope};
use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

/// What is kept of a run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Verdict,
    Moves,
}

/// Whether induction runs a second time to find the first wasted move of a longer solution.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wasted {
    Found,
    Ignored,
}

pub struct Script {
    text: String,
    parsed: Parsed,
    entry_name: Option<String>,
    order: Vec<Role>,
    host: Rc<Host>,
    plain: Rc<OnceCell<Engine>>,
    traced: OnceCell<Engine>,
    inductive: OnceCell<Engine>,
}

impl Script {
    pub fn compile(
        source: &str,
        entry_name: Option<&str>,
        order: &[Role],
    ) -> Result<Self, Box<ScriptError>> {
        let parsed = Parsed::new(&engine::parser(), source)?;
        let host = Host {
            fuel: Cell::new(0),
            reads: Cell::new(0),
            memory: RefCell::default(),
            state: RefCell::new(State::idle()),
        };
        let entry_name = entry_name.map(str::to_owned);
        Ok(Self {
            text: source.to_owned(),
            parsed,
            entry_name,
            order: order.to_vec(),
            host: Rc::new(host),
            plain: Rc::default(),
            traced: OnceCell::new(),
            inductive: OnceCell::new(),
        })
    }

    /// An edited copy, which shares this one's engine.
    pub fn with_text(&self, text: &str) -> Option<Self> {
        Some(Self {
            parsed: Parsed::new(self.engine(&self.plain, |_, _| {}), text).ok()?,
            text: text.to_owned(),
            entry_name: self.entry_name.clone(),
            order: self.order.clone(),
            host: Rc::clone(&self.host),
            plain: Rc::clone(&self.plain),
            traced: OnceCell::new(),
            inductive: OnceCell::new(),
        })
    }

    pub fn operations_left(&self) -> u64 {
        self.host.fuel.get()
    }

    pub fn functions(&self) -> &[Function] {
        &self.parsed.functions
    }

    pub fn top_level_names(&self) -> Vec<(String, bool)> {
        self.parsed.top_level_names()
    }

    /// The function that is called for this puzzle, or None for a plain script.
    fn entry(&self, puzzle: &Puzzle) -> Result<Option<Entry>, Problem> {
        entry::choose(
            self.functions(),
            self.entry_name.as_deref(),
            &self.order,
            self.parsed.has_top_level(),
            puzzle,
        )
    }

    pub fn profile(&self, like: &Puzzle) -> Profile {
        let entry = self.entry(like).ok().flatten();
        Profile {
            functions: self.functions().to_vec(),
            takes_any_start: entry.as_ref().is_some_and(|entry| {
                self.functions()
                    .iter()
                    .any(|other| other.name == entry.function.name && other.parameters.len() == 2)
            }),
            pegs: if entry
                .as_ref()
                .is_some_and(|entry| entry.roles.contains(&Role::To))
            {
                PegChoice::Told
            } else {
                PegChoice::Asked
            },
            remarks: entry
                .iter()
                .flat_map(|entry| {
                    entry::remarks(entry, self.entry_name.is_some(), self.order.is_empty())
                })
                .chain(
                    entry
                        .as_ref()
                        .and_then(|entry| self.on_trial_call(entry, *like)),
                )
                .collect(),
            fixed_size: None,
        }
    }

    /// The top level is no part of the answer, but a learner who wrote a call there believes that it works.
    fn on_trial_call(&self, entry: &Entry, like: Puzzle) -> Option<String> {
        let name = &entry.function.name;
        let line = self.parsed.first_call_at_top_level(name)?.line;
        let mut state = self.begin(like, limits::TRIAL_OPERATIONS / 50);
        (state.tracer, state.is_lenient) = (Some(Tracer::new(TraceMode::Explaining)), true);
        drop(state);
        let result = self
            .engine(&self.traced, tracer::attach)
            .eval_ast::<Dynamic>(&self.parsed.whole);
        let trace = self.host.state.borrow_mut().tracer.take()?.finish()?;
        let trouble = match trace.calls.iter().find(|call| call.function == *name) {
            Some(call) => entry::misfit(entry, call)?,
            None if self.operations_left() == 0 => return None,
            None => ScriptError::from(*result.err()?).problem.message,
        };
        Some(format!(
            "The tool calls {name} itself, so the call in line {line} does not count. It would not work: {trouble}."
        ))
    }

    /// The first move that is written down.
    pub fn first_move(&self) -> Option<Place> {
        self.parsed.first_call_of("move_disk")
    }

    pub fn replay(&self, puzzle: Puzzle, detail: Detail, operations: u64) -> Run {
        self.begin(puzzle, operations).keeps_steps = detail == Detail::Moves;
        let result = self.call(self.engine(&self.plain, |_, _| {}), &puzzle);
        self.conclude(result, operations, true)
    }

    /// Judges by induction, unless that takes more than `most_moves` moves made one by one, or would not be sound.
    pub fn induce(&self, puzzle: Puzzle, most_moves: u32, wasted: Wasted) -> Option<Run> {
        // A closure can keep a count between calls.
        if self.parsed.has_closure() {
            return None;
        }
        let attempt = |finds_detours: bool| {
            let operations = limits::TRIAL_OPERATIONS + 600 * u64::from(most_moves);
            let mut state = self.begin(puzzle, operations);
            (state.induction, state.judge.finds_detours) =
                (Some(Induction::new(most_moves)), finds_detours);
            drop(state);
            let result = self.call(self.engine(&self.inductive, induction::attach), &puzzle);
            let mut state = self.host.state.borrow_mut();
            let induction = state
                .induction
                .take()
                .filter(|induction| !induction.gave_up)?;
            state.asked_for_a_move |= induction.skipped_moves;
            drop(state);
            let run = Run {
                by_induction: induction.skipped_moves,
                calls_at_failure: induction.calls_at_failure,
                ..self.conclude(result, operations, true)
            };
            (run.outcome.kind() != Some(ProblemKind::TooLong)).then_some(run)
        };
        attempt(false).and_then(|run| {
            if wasted == Wasted::Found && run.outcome.kind() == Some(ProblemKind::Detour) {
                attempt(true)
            } else {
                Some(run)
            }
        })
    }

    /// None if following the run costs too much.
    pub fn observe(
        &self,
        puzzle: Puzzle,
        trace_mode: TraceMode,
        operations: u64,
    ) -> Option<Observation> {
        let mut state = self.begin(puzzle, operations);
        (state.tracer, state.is_lenient) = (
            Some(Tracer::new(trace_mode)),
            trace_mode == TraceMode::Explaining,
        );
        drop(state);
        let result = self.call(self.engine(&self.traced, tracer::attach), &puzzle);
        let (failure, _) = self.settle(result, operations, true);
        let mut trace = self.host.state.borrow_mut().tracer.take()?.finish()?;
        let named = |function: &Function| {
            (
                function.name.clone(),
                function
                    .parameters
                    .iter()
                    .map(|name| Role::of_name(name))
                    .collect(),
            )
        };
        let entry = self.entry(&puzzle).ok().flatten();
        let told = entry.iter().map(|entry| {
            (
                entry.function.name.clone(),
                entry.roles.iter().copied().map(Some).collect(),
            )
        });
        trace.roles = self.functions().iter().map(named).chain(told).collect();
        Some(Observation {
            puzzle,
            trace,
            failure,
            entry,
            picks_its_pegs: false,
        })
    }

    /// Runs the top level on a game in progress, and gives its value as it is shown.
    pub fn evaluate(&self, present: Puzzle, earlier_moves: u128) -> (Run, Option<String>) {
        let operations = limits::operations(&present).min(30_000_000);
        let mut state = self.begin(present, operations);
        (state.keeps_steps, state.earlier_moves) = (true, earlier_moves);
        drop(state);
        let result = self
            .engine(&self.plain, |_, _| {})
            .eval_ast::<Dynamic>(&self.parsed.whole)
            .map_err(|error| Box::new(ScriptError::from(*error)));
        let shown = result
            .as_ref()
            .ok()
            .filter(|value| !value.is_unit())
            .map(|value| crate::system::words::clipped(&format!("{value:?}"), 2000));
        (self.conclude(result, operations, false), shown)
    }

    fn engine<'a>(
        &self,
        slot: &'a OnceCell<Engine>,
        equip: fn(&mut Engine, &Rc<Host>),
    ) -> &'a Engine {
        slot.get_or_init(|| {
            let mut engine = engine::runner(&self.host);
            equip(&mut engine, &self.host);
            engine
        })
    }

    fn begin(&self, puzzle: Puzzle, operations: u64) -> std::cell::RefMut<'_, State> {
        self.host.fuel.set(operations);
        self.host.state.replace(State::new(puzzle));
        self.host.state.borrow_mut()
    }

    fn call(&self, engine: &Engine, puzzle: &Puzzle) -> Result<Dynamic, Box<ScriptError>> {
        let result = match self.entry(puzzle).map_err(ScriptError::from)? {
            None => engine.eval_ast(&self.parsed.whole),
            Some(entry) => {
                let name = &entry.function.name;
                engine.call_fn(
                    &mut Scope::new(),
                    &self.parsed.without_trial_calls(name),
                    name,
                    entry::arguments(&entry, puzzle),
                )
            }
        };
        result.map_err(|error| Box::new(ScriptError::from(*error)))
    }

    /// The error that ended the run, if one did, and whether the script offered any moves.
    fn settle(
        &self,
        result: Result<Dynamic, Box<ScriptError>>,
        operations: u64,
        may_deliver: bool,
    ) -> (Option<Failure>, bool) {
        let mut state = self.host.state.borrow_mut();
        match result {
            _ if state.fault.is_some() => (None, true),
            _ if self.host.fuel.get() == 0 => (Some(limits::too_long(operations).into()), true),
            Err(error) => (Some(slips::explained(&self.text, Some(self), *error)), true),
            Ok(value) => (
                None,
                state.asked_for_a_move || (may_deliver && output::deliver(&mut state, &value)),
            ),
        }
    }

    fn conclude(
        &self,
        result: Result<Dynamic, Box<ScriptError>>,
        operations: u64,
        may_deliver: bool,
    ) -> Run {
        let (failure, has_moves) = self.settle(result, operations, may_deliver);
        let mut state = self.host.state.borrow_mut();
        let fault = state.fault.take().or_else(|| {
            failure
                .as_ref()
                .map(|failure| Fault::Failed(failure.problem.clone()))
        });
        let puzzle = state.puzzle;
        let mut outcome = state.judge.outcome(puzzle, fault, &Names::default());
        if outcome.verdict == Verdict::Unfinished && !has_moves {
            let is_uncalled = !self.parsed.has_top_level()
                && self.entry(&puzzle).is_ok_and(|entry| entry.is_none());
            let advice = match self.functions().first().filter(|_| is_uncalled) {
                Some(function) => {
                    format!(
                        "nothing calls {}, and the tool looks for fn solve(n, from, to, via)",
                        function.name
                    )
                }
                None => "a disk is moved with move_disk(from, to)".to_owned(),
            };
            outcome.problem = Some(Problem::new(
                ProblemKind::NoMoves,
                format!("the script made no move: {advice}"),
            ));
        }
        Run {
            recording: std::mem::take(&mut state.recording),
            failure,
            ..outcome.into()
        }
    }
}
