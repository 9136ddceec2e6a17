//! A script that is ready to run against the judge. Only a worker process may hold one.

use super::entry::{self, EntryOptions};
use super::errors::{self, ScriptError};
use super::host::{Host, RunState};
use super::induction::Induction;
use super::limits::Limit;
use super::parsed::Parsed;
use super::test_call;
use super::tracer::ScriptTracer;
use super::{engine, limits, output, slips};
use crate::code::solver::OutputRequest;
use crate::code::solver::{
    Entry, Failure, Observation, PegChoice, Profile, Run, RunRemark, TraceMode,
};
use crate::code::trace::{Role, Trace};
use crate::puzzle::judge::Outcome;
use crate::puzzle::judge::{Fault, Problem, ProblemKind, Verdict};
use crate::puzzle::{Names, Puzzle};
use crate::system::words::clipped;
use rhai::{Dynamic, Engine, Scope};
use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;

/// A trial call is followed only to see its arguments.
const TRIAL_CALL_OPERATIONS: u64 = 2_000;
/// The allowance under induction for each move that is made one by one.
const OPERATIONS_PER_INDUCED_MOVE: u64 = 600;
/// These bound code that is run on a game in progress, and the characters of its value that are shown.
const MOST_EVALUATED_OPERATIONS: u64 = 30_000_000;
const LONGEST_SHOWN_VALUE: usize = 2000;

type ScriptResult = Result<Dynamic, Box<ScriptError>>;

/// What is kept of a run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Verdict,
    Moves,
}

pub struct CompiledScript {
    text: String,
    pub parsed: Parsed,
    entry_options: EntryOptions,
    host: Rc<Host>,
    engines: Rc<Engines>,
}

/// Each is made when it is first needed.
#[derive(Default)]
struct Engines {
    plain: OnceCell<Engine>,
    tracing: OnceCell<Engine>,
    inductive: OnceCell<Engine>,
}

struct ScriptEnd {
    /// The error or the limit that ended the run.
    failure: Option<Failure>,
    /// It came to its end without making, returning or printing a move.
    gave_no_moves: bool,
}

impl CompiledScript {
    pub fn new(text: &str, entry_options: &EntryOptions) -> Result<Self, Box<Failure>> {
        let parsed = Parsed::new(&engine::parser(), text)
            .map_err(|error| slips::explain_syntax_error(text, *error))?;
        Ok(Self {
            text: text.to_owned(),
            parsed,
            entry_options: entry_options.clone(),
            host: Rc::default(),
            engines: Rc::default(),
        })
    }

    /// An edited copy, only to be replayed: it shares this one's host, and so the calls that induction has verified.
    pub fn with_text(&self, text: &str) -> Option<Self> {
        Some(Self {
            parsed: Parsed::new(self.plain_engine(), text).ok()?,
            text: text.to_owned(),
            entry_options: self.entry_options.clone(),
            host: Rc::clone(&self.host),
            engines: Rc::clone(&self.engines),
        })
    }

    pub fn operations_left(&self) -> u64 {
        self.host.operations_left()
    }

    fn entry(&self, puzzle: &Puzzle) -> Result<Option<Entry>, Problem> {
        self.entry_options.choose(&self.parsed, puzzle)
    }

    pub fn profile(&self, first_case: &Puzzle) -> Profile {
        let functions = &self.parsed.functions;
        let mut profile = Profile {
            functions: functions.clone(),
            pegs: PegChoice::Asked,
            ..Profile::default()
        };
        if let Ok(Some(entry)) = self.entry(first_case) {
            if entry.roles.contains(&Role::To) {
                profile.pegs = PegChoice::Told;
            }
            profile.takes_any_start = functions
                .iter()
                .any(|other| other.name == entry.function.name && other.parameters.len() == 2);
            profile.remarks = self.entry_options.remarks(&entry);
            profile
                .remarks
                .extend(self.remark_on_trial_call(&entry, *first_case));
        }
        profile
    }

    /// The top level is no part of the answer, but a learner who wrote a call there believes that it works.
    fn remark_on_trial_call(&self, entry: &Entry, puzzle: Puzzle) -> Option<RunRemark> {
        let name = &entry.function.name;
        let line = self.parsed.first_call_at_top_level(name)?.line;
        let engine = self.begin_tracing(puzzle, TraceMode::Explaining, TRIAL_CALL_OPERATIONS);
        let result = self.run_top_level(engine);
        let trace = self.take_trace()?;
        let trouble = match trace.calls.iter().find(|call| call.function == *name) {
            Some(call) => entry::wrong_argument(entry, call)?,
            None if self.host.is_stopped() => return None,
            None => result.err()?.problem.message,
        };
        Some(RunRemark::WrongTrialCall {
            function: name.clone(),
            line,
            trouble,
        })
    }

    pub fn replay(&self, puzzle: Puzzle, detail: Detail, operations: u64) -> Run {
        self.host.begin(RunState {
            keeps_steps: detail == Detail::Moves,
            ..RunState::new(puzzle, operations)
        });
        self.conclude(self.run_entry(self.plain_engine(), &puzzle))
    }

    /// Judges by induction, unless that takes more than `most_moves` moves made one by one, or would not be sound.
    pub fn induce(&self, puzzle: Puzzle, most_moves: u32) -> Option<Run> {
        self.run_by_induction(puzzle, most_moves, false)
    }

    /// The same, with a second run for a longer solution, to find its first wasted move.
    pub fn induce_and_find_detour(&self, puzzle: Puzzle, most_moves: u32) -> Option<Run> {
        let run = self.induce(puzzle, most_moves)?;
        if run.outcome.kind() == Some(ProblemKind::Detour) {
            return self.run_by_induction(puzzle, most_moves, true);
        }
        Some(run)
    }

    fn run_by_induction(
        &self,
        puzzle: Puzzle,
        most_moves: u32,
        finds_detours: bool,
    ) -> Option<Run> {
        // A closure can keep a count between calls.
        if self.parsed.has_closure() {
            return None;
        }
        let operations =
            limits::TRIAL_OPERATIONS + OPERATIONS_PER_INDUCED_MOVE * u64::from(most_moves);
        let mut state = RunState::new(puzzle, operations);
        state.induction = Some(Induction::new(most_moves));
        state.judge.finds_detours = finds_detours;
        self.host.begin(state);
        let engine = self
            .engines
            .inductive
            .get_or_init(|| engine::inductive(&self.host));
        let result = self.run_entry(engine, &puzzle);
        let induction = self.host.state.borrow_mut().induction.take()?;
        if induction.gave_up {
            return None;
        }
        self.host.state.borrow_mut().asked_for_a_move |= induction.skipped_moves;
        let run = Run {
            by_induction: induction.skipped_moves,
            calls_at_failure: induction.calls_at_failure,
            ..self.conclude(result)
        };
        (run.outcome.kind() != Some(ProblemKind::TooLong)).then_some(run)
    }

    /// None if following the run costs too much.
    pub fn observe(&self, puzzle: Puzzle, mode: TraceMode, operations: u64) -> Option<Observation> {
        let engine = self.begin_tracing(puzzle, mode, operations);
        let failure = self.end(self.run_entry(engine, &puzzle)).failure;
        let mut trace = self.take_trace()?;
        let entry = self.entry(&puzzle).ok().flatten();
        trace.roles = self.roles(entry.as_ref());
        if self.entry_options.stated_run.is_some() {
            trace.hide_beyond(self.last_line(), |_| false);
        }
        Some(Observation {
            puzzle,
            trace,
            failure,
            entry,
            picks_its_pegs: false,
        })
    }

    /// The entry's roles are known. Those of the other functions go by their parameters' names.
    fn roles(&self, entry: Option<&Entry>) -> BTreeMap<String, Vec<Option<Role>>> {
        let mut roles = BTreeMap::new();
        for function in &self.parsed.functions {
            let by_name = function.parameters.iter().map(|name| Role::of_name(name));
            roles.insert(function.name.clone(), by_name.collect());
        }
        if let Some(entry) = entry {
            let known = entry.roles.iter().copied().map(Some);
            roles.insert(entry.function.name.clone(), known.collect());
        }
        roles
    }

    /// Runs the top level on a game in progress, and gives its value as it is shown.
    pub fn evaluate(&self, present: Puzzle, earlier_moves: u128) -> (Run, Option<String>) {
        let operations = limits::operations(&present).min(MOST_EVALUATED_OPERATIONS);
        self.host.begin(RunState {
            earlier_moves,
            keeps_steps: true,
            judges_output: false,
            ..RunState::new(present, operations)
        });
        let result = self.run_top_level(self.plain_engine());
        let shown = match &result {
            Ok(value) if !value.is_unit() => {
                Some(clipped(&format!("{value:?}"), LONGEST_SHOWN_VALUE))
            }
            _ => None,
        };
        (self.conclude(result), shown)
    }

    fn plain_engine(&self) -> &Engine {
        self.engines.plain.get_or_init(|| engine::plain(&self.host))
    }

    fn begin_tracing(&self, puzzle: Puzzle, mode: TraceMode, operations: u64) -> &Engine {
        self.host.begin(RunState {
            tracer: Some(ScriptTracer::new(mode)),
            is_lenient: mode == TraceMode::Explaining,
            ..RunState::new(puzzle, operations)
        });
        self.engines
            .tracing
            .get_or_init(|| engine::tracing(&self.host))
    }

    fn take_trace(&self) -> Option<Trace> {
        self.host.state.borrow_mut().tracer.take()?.finish()
    }

    fn run_top_level(&self, engine: &Engine) -> ScriptResult {
        engine
            .eval_ast(&self.parsed.whole)
            .map_err(|error| Box::new(ScriptError::from(*error)))
    }

    fn run_entry(&self, engine: &Engine, puzzle: &Puzzle) -> ScriptResult {
        if let Some(call) = self.entry_options.test_call(puzzle) {
            return test_call::run(engine, &self.parsed, self.last_line(), &call);
        }
        let Some(entry) = self.entry(puzzle).map_err(ScriptError::from)? else {
            return self.run_top_level(engine);
        };
        let name = &entry.function.name;
        // `call_fn` runs the top level first.
        let script = self.parsed.without_trial_calls(name);
        let arguments = entry::arguments(&entry, puzzle);
        engine
            .call_fn(&mut Scope::new(), &script, name, arguments)
            .map_err(|error| Box::new(ScriptError::from(*error)))
    }

    fn last_line(&self) -> u64 {
        self.text.lines().count() as u64
    }

    /// Its moves are not judged.
    pub fn run_for_output(&self, request: &OutputRequest) -> Run {
        /// A step of another language is a line, and one of rhai's a part of an expression.
        const OPERATIONS_PER_STEP: u64 = 5;
        let puzzle = request.puzzle;
        self.host.begin(RunState {
            judges_output: false,
            is_lenient: true,
            ..RunState::new(puzzle, OPERATIONS_PER_STEP * request.steps)
        });
        let engine = self.plain_engine();
        let result = match request.own_run.as_ref().and_then(|run| run.call.as_ref()) {
            Some(call) => test_call::run(engine, &self.parsed, self.last_line(), call),
            None => self.run_entry(engine, &puzzle),
        };
        let failure = self.end(result).failure;
        let problem = failure.as_ref().map(|failure| failure.problem.clone());
        Run {
            recording: std::mem::take(&mut self.host.state.borrow_mut().recording),
            failure,
            ..Outcome::of_output(puzzle, problem).into()
        }
    }

    /// What the host has noted outranks the script's result, since a script can catch the error that should end it.
    fn end(&self, result: ScriptResult) -> ScriptEnd {
        let mut state = self.host.state.borrow_mut();
        let mut gave_no_moves = false;
        let failure = match result {
            _ if state.fault.is_some() => None,
            _ if self.host.is_stopped() => {
                Some(Limit::Operations(state.operations_allowed).problem().into())
            }
            Err(error) => Some(slips::explain_runtime_error(
                &self.text,
                &self.parsed,
                *error,
            )),
            Ok(_) if state.asked_for_a_move => None,
            Ok(value) => {
                gave_no_moves = !(state.judges_output && output::judge(&mut state, &value));
                None
            }
        };
        ScriptEnd {
            failure,
            gave_no_moves,
        }
    }

    fn conclude(&self, result: ScriptResult) -> Run {
        let ScriptEnd {
            failure,
            gave_no_moves,
        } = self.end(result);
        let mut state = self.host.state.borrow_mut();
        let fault = match &failure {
            Some(failure) => Some(Fault::Failed(failure.problem.clone())),
            None => state.fault.take(),
        };
        let puzzle = state.puzzle;
        let mut outcome = state.judge.outcome(puzzle, fault, &Names::default());
        if outcome.verdict == Verdict::Unfinished && gave_no_moves {
            outcome.problem = Some(self.no_moves(&puzzle));
        }
        Run {
            recording: std::mem::take(&mut state.recording),
            failure,
            ..outcome.into()
        }
    }

    fn no_moves(&self, puzzle: &Puzzle) -> Problem {
        let is_called = self.parsed.has_top_level() || self.entry_options.stated_run.is_some();
        let runs_nothing = !is_called && matches!(self.entry(puzzle), Ok(None));
        match self.parsed.functions.first() {
            Some(function) if runs_nothing => errors::no_moves(&format!(
                "nothing calls {}, and the tool looks for fn solve(n, from, to, via)",
                function.name
            )),
            _ => errors::no_moves("a disk is moved with move_disk(from, to)"),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::code::language::rhai::testing::{SOLVER, compile, run, tower};
    use crate::puzzle::judge::Verdict;

    #[test]
    fn a_trial_call_is_not_judged_but_remarked_on_if_it_is_wrong() {
        let remarks = |call: &str| {
            let profile = compile(&format!("{SOLVER}{call}")).profile(&tower(1));
            Vec::from_iter(profile.remarks.iter().map(ToString::to_string))
        };
        assert_eq!(remarks("solve(3, 1, 3, 2);"), Vec::<String>::new());
        assert!(remarks("solve(3, 1, 3, 1);")[0].ends_with("it gives the peg 1 twice."));
        assert!(remarks("solve(3, A, C, B);")[0].contains("no variable called `A`"));
        let with_wrong_call = run(&format!("{SOLVER}solve(3, 1, 3, 1);"), 2);
        assert_eq!(with_wrong_call.outcome.verdict, Verdict::Optimal);
    }

    #[test]
    fn code_that_is_run_on_a_game_moves_nothing_by_its_value() {
        let (run, shown) = compile("[[1, 3]]").evaluate(tower(1), 0);
        assert_eq!((run.outcome.moves, shown.as_deref()), (0, Some("[[1, 3]]")));
    }
}
