//! Runs learners' rhai scripts against the judge. Only a worker process may do so: no limit of rhai's keeps a script
//! from hanging or crashing its host.

mod delivery;
mod engine;
mod entry;
mod errors;
mod host;
pub mod limits;
mod source;
mod tracer;
mod values;

pub use engine::FUNCTIONS;
pub use entry::{Entry, Function, Role};
pub use errors::{Cause, ScriptError};
pub use source::tidy;

use crate::judge::{Fault, Outcome, Problem, ProblemKind, Verdict};
use crate::puzzle::{Names, Puzzle};
use crate::trace::Recording;
use engine::Answer;
use host::{Host, State};
use rhai::{Dynamic, Engine, Scope};
use source::Parsed;
use std::cell::{Cell, LazyCell, RefCell};
use std::rc::Rc;
use tracer::Tracer;

/// How closely a run is followed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Verdict,
    Moves,
    Calls,
}

pub struct Run {
    pub outcome: Outcome,
    pub recording: Recording,
    pub error: Option<ScriptError>,
}

type Lazy<T> = LazyCell<T, Box<dyn FnOnce() -> T>>;

pub struct Script {
    parsed: Parsed,
    entry_name: Option<String>,
    host: Rc<Host>,
    plain: Lazy<Engine>,
    traced: Lazy<Engine>,
}

impl Script {
    pub fn compile(source: &str, entry_name: Option<&str>) -> Result<Self, Box<ScriptError>> {
        let parsed = Parsed::new(&engine::parser(), source)?;
        let host = Rc::new(Host { fuel: Cell::new(0), state: RefCell::new(State::idle()) });
        let (for_plain, for_traced) = (Rc::clone(&host), Rc::clone(&host));
        let traced = move || {
            let mut engine = engine::runner(&for_traced);
            tracer::attach(&mut engine, &for_traced);
            engine
        };
        let plain: Lazy<Engine> = LazyCell::new(Box::new(move || engine::runner(&for_plain)));
        Ok(Self {
            parsed,
            entry_name: entry_name.map(str::to_owned),
            host,
            plain,
            traced: LazyCell::new(Box::new(traced)),
        })
    }

    pub fn functions(&self) -> &[Function] {
        &self.parsed.functions
    }

    /// The function that is called for this puzzle, or None for a plain script.
    pub fn entry(&self, puzzle: &Puzzle) -> Result<Option<Entry>, Problem> {
        Entry::choose(self.functions(), self.entry_name.as_deref(), self.parsed.has_top_level(), puzzle)
    }

    /// What the report must say about how the script was called.
    pub fn remarks(&self, puzzle: &Puzzle) -> Vec<String> {
        self.entry(puzzle).ok().flatten().map(|entry| entry.remarks(self.entry_name.is_some())).unwrap_or_default()
    }

    pub fn run(&self, puzzle: Puzzle, detail: Detail, operations: u64) -> Run {
        self.begin(puzzle, detail, operations);
        let engine = if detail == Detail::Calls { &*self.traced } else { &*self.plain };
        let result = match self.entry(&puzzle) {
            Ok(entry) => call(engine, &self.parsed, entry.as_ref(), &puzzle).map_err(|error| ScriptError::from(*error)),
            Err(problem) => Err(problem.into()),
        };
        self.conclude(result, operations, true)
    }

    /// Runs the top level on a game in progress, and gives its value as it is shown.
    pub fn evaluate(&self, present: Puzzle, earlier_moves: u128) -> (Run, Option<String>) {
        let operations = limits::operations(&present).min(30_000_000);
        self.begin(present, Detail::Moves, operations);
        self.host.state.borrow_mut().earlier_moves = earlier_moves;
        let result = call(&self.plain, &self.parsed, None, &present).map_err(|error| ScriptError::from(*error));
        let shown = result
            .as_ref()
            .ok()
            .filter(|value| !value.is_unit())
            .map(|value| crate::words::clipped(&format!("{value:?}"), 2000));
        (self.conclude(result, operations, false), shown)
    }

    fn begin(&self, puzzle: Puzzle, detail: Detail, operations: u64) {
        let mut state = State::new(puzzle);
        state.keeps_steps = detail != Detail::Verdict;
        state.tracer = (detail == Detail::Calls).then(Tracer::new);
        self.host.state.replace(state);
        self.host.fuel.set(operations);
    }

    fn conclude(&self, result: Result<Dynamic, ScriptError>, operations: u64, may_deliver: bool) -> Run {
        let mut state = self.host.state.borrow_mut();
        let mut has_moves = state.asked_for_a_move;
        let error = match result {
            _ if state.fault.is_some() => None,
            _ if self.host.fuel.get() == 0 => Some(limits::too_long(operations).into()),
            Err(error) => Some(error),
            Ok(value) => {
                has_moves = has_moves || (may_deliver && delivery::deliver(&mut state, &value));
                None
            }
        };
        let fault = state.fault.take().or_else(|| error.as_ref().map(|error| Fault::Failed(error.problem.clone())));
        let puzzle = state.puzzle;
        let mut outcome = state.judge.outcome(puzzle, fault, &Names::default());
        if outcome.verdict == Verdict::Unfinished && !has_moves {
            outcome.problem = Some(Problem::new(
                ProblemKind::NoMoves,
                "the script made no move: a disk is moved with move_disk(from, to)",
            ));
        }
        let trace = state.tracer.take().and_then(Tracer::finish);
        Run { outcome, recording: Recording { trace, ..std::mem::take(&mut state.recording) }, error }
    }
}

fn call(engine: &Engine, parsed: &Parsed, entry: Option<&Entry>, puzzle: &Puzzle) -> Answer<Dynamic> {
    let Some(entry) = entry else { return engine.eval_ast(&parsed.whole) };
    let name = &entry.function.name;
    engine.call_fn(&mut Scope::new(), &parsed.without_trial_calls(name), name, entry.arguments(puzzle))
}
