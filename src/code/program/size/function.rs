//! The size is an argument of a function, which the tool calls in place of the program's top level.

use super::search::{Launches, SizeInput, SizeSearch, no_launches};
use super::signature;
use crate::code::program::blame::{RunFault, fault_of_trial};
use crate::code::program::execution::Event;
use crate::code::program::launch::{AfterAnswers, FunctionCall, Launch, PegStyle, Slot};
use crate::code::program::launcher::Launcher;
use crate::code::program::runtime::Routine;
use crate::code::program::trial::{Certainty, SizeTest};
use crate::code::solver::{Token, TokenKind};
use crate::system::words::closest;
use anyhow::{Result, bail};

const MOST_CALLS_TRIED: usize = 72;

pub struct ByCall;

impl SizeInput for ByCall {
    fn candidates<'a>(&self, search: &'a SizeSearch) -> Result<Launches<'a>> {
        let launcher = search.launcher;
        let may_call = launcher.options.entry.is_some() || may_skip_the_top_level(search);
        if !may_call || !search.may_change_the_program() {
            return no_launches();
        }
        let launches = callees(search)?
            .into_iter()
            // A wrapper is part of the answer, so what it calls is tried only if the wrapper shows nothing.
            .filter(|callee| {
                !callee
                    .wrappers
                    .iter()
                    .any(|one| shows_anything(one, search))
            })
            .flat_map(|callee| ways_to_call(callee.routine, launcher))
            .flat_map(|orders| orders_worth_trying(orders, search))
            .map(launch);
        Ok(Box::new(launches.take(MOST_CALLS_TRIED)))
    }

    fn certainty(&self, test: &SizeTest, _: &SizeSearch) -> Certainty {
        if test.size_has_an_effect() {
            Certainty::Likely
        } else {
            Certainty::Guessed
        }
    }
}

/// A function that the tool could call.
struct CallableRoutine<'a> {
    routine: &'a Routine,
    /// The other such functions that call it.
    wrappers: Vec<&'a Routine>,
}

/// Those that no other one calls come first.
fn callees<'a>(search: &'a SizeSearch) -> Result<Vec<CallableRoutine<'a>>> {
    let launcher = search.launcher;
    let entry = launcher.options.entry.as_deref();
    let callable: Vec<&Routine> = launcher
        .routines
        .iter()
        .filter(|routine| entry.is_none_or(|name| name == routine.name))
        .filter(|routine| !routine.is_nested && !routine.is_constructor)
        .filter(|routine| !ways_to_call(routine, launcher).is_empty())
        .collect();
    if let Some(name) = entry
        && callable.is_empty()
    {
        bail!("the program has no function called {name} that can be given a size: check --entry");
    }
    let respects_own_calls = entry.is_none() && !search.as_written.is_right();
    let mut callees = Vec::new();
    for &routine in &callable {
        let mut wrappers = callable.clone();
        wrappers.retain(|caller| calls(caller, routine, launcher));
        let is_called = |one: &&Routine| has_own_call(one, search);
        if respects_own_calls && wrappers.iter().chain([&routine]).any(is_called) {
            // The program means to call this itself, and never got that far.
            continue;
        }
        callees.push(CallableRoutine { routine, wrappers });
    }
    callees.sort_by_key(|callee| !callee.wrappers.is_empty());
    Ok(callees)
}

/// Lists in the wrong order fail at once. Other pegs make moves in any order, or in none.
fn orders_worth_trying(mut orders: Vec<FunctionCall>, search: &SizeSearch) -> Vec<FunctionCall> {
    let others_may_help = orders[0].style == PegStyle::Lists
        || trial(&orders[0], search).is_some_and(|test| test.first.moves() > 0);
    if !others_may_help {
        orders.truncate(1);
    }
    orders
}

/// A program's own call is part of its answer, so it is passed over only where it shows nothing wrong.
fn may_skip_the_top_level(search: &SizeSearch) -> bool {
    let run = &search.as_written;
    let has_wrong_moves = run.moves() > 0 && !run.is_right();
    !run.execution.has_failed() && !has_wrong_moves
}

/// Whether the top level, `main` or a function that was seen to run hands it a value.
fn has_own_call(callee: &Routine, search: &SizeSearch) -> bool {
    const TYPES: [&str; 4] = ["int", "unsigned", "long", "const"];
    let (source, routines) = (&search.launcher.source, &search.launcher.routines);
    let events = &search.as_written.execution.events;
    let has_run = |routine: &Routine| {
        events
            .iter()
            .any(|event| matches!(event, Event::Call(name, ..) if *name == routine.name))
    };
    let is_reached = |line: u64| {
        let mut around = routines.iter().filter(|routine| routine.holds(line));
        around.all(|routine| routine != callee && (routine.name == "main" || has_run(routine)))
    };
    let word = |token: &Token| token.word(source.text());
    source
        .tokens()
        .array_windows()
        .any(|[name, bracket, first, second]| {
            let is_declaration = TYPES.contains(&word(first)) && word(second) != "(";
            let is_value = first.kind != TokenKind::Sign && !is_declaration;
            let is_call = word(name) == callee.name && word(bracket) == "(";
            is_call && is_value && is_reached(name.line)
        })
}

/// A misspelt name counts too, so that a broken wrapper is not passed over.
fn calls(caller: &Routine, callee: &Routine, launcher: &Launcher) -> bool {
    let (source, routines) = (&launcher.source, &launcher.routines);
    let means_callee = |name: &str| {
        closest(name, routines.iter().map(|routine| routine.name.as_str())) == Some(&callee.name)
    };
    let is_call = |[name, bracket]: &[Token; 2]| {
        let is_own_call = caller.holds(name.line) && bracket.word(source.text()) == "(";
        is_own_call && means_callee(name.word(source.text()))
    };
    caller.name != callee.name && source.tokens().array_windows().any(is_call)
}

/// Whether some call of it makes moves, or shows a slip that no arguments could cause.
fn shows_anything(routine: &Routine, search: &SizeSearch) -> bool {
    let ways = ways_to_call(routine, search.launcher);
    let mut tests = ways.iter().filter_map(|orders| trial(&orders[0], search));
    tests.any(|test| {
        test.first.moves() > 0
            || fault_of_trial(search.launcher, &test.first) == Some(RunFault::Slip)
    })
}

/// A fault of the machine shows again when the launch is tested in its turn.
fn trial(call: &FunctionCall, search: &SizeSearch) -> Option<SizeTest> {
    search.test(&launch(call.clone())).ok()?
}

fn launch(call: FunctionCall) -> Launch {
    Launch {
        call: Some(call),
        after_answers: AfterAnswers::Enter,
        ..Launch::default()
    }
}

/// The likeliest first. Each inner list holds the orders of the pegs, for one place of the size and one style of peg.
fn ways_to_call(routine: &Routine, launcher: &Launcher) -> Vec<Vec<FunctionCall>> {
    let (options, puzzle) = (&launcher.options, launcher.options.first_case);
    let constructor = launcher
        .routines
        .iter()
        .find(|other| other.is_constructor && other.owner == routine.owner);
    let constructor_takes_size = routine.takes_self
        && constructor.is_some_and(|one| one.parameters.len() > usize::from(one.takes_self));
    let mut ways = Vec::new();
    for orders in signature::readings(routine, constructor_takes_size, options) {
        let Some(slots) = orders.first() else {
            continue;
        };
        let has_pegs = slots.iter().any(|slot| matches!(slot, Slot::Peg(..)));
        let styles: &[PegStyle] = match has_pegs {
            false => &[PegStyle::Letters],
            // Lists for pegs tell the size by themselves.
            true if !slots.contains(&Slot::Size) && !constructor_takes_size => &[PegStyle::Lists],
            true => &[
                PegStyle::Letters,
                PegStyle::FromOne,
                PegStyle::FromZero,
                PegStyle::Lists,
            ],
        };
        let is_order_settled = has_pegs && orders.len() == 1;
        for &style in styles {
            let call = |slots: &Vec<Slot>| FunctionCall {
                routine: routine.clone(),
                constructor_takes_size,
                slots: slots.clone(),
                style,
                puzzle,
                is_order_settled,
            };
            ways.push(orders.iter().map(call).collect());
        }
    }
    ways
}
