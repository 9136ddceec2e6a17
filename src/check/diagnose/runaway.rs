//! Recursion that does not stop.

use super::arguments::flat_arguments;
use super::{Diagnosis, Finding};
use crate::code::solver::{Observation, Solver};
use crate::code::trace::{
    Call, CallEvent, Role, StatementKind, Trace, TraceValue, TracedStatement,
};
use crate::puzzle::judge::ProblemKind;
use std::ops::RangeInclusive;

/// A function with more calls under way than this is the one that runs away.
const MOST_OPEN_CALLS: usize = 8;
/// How many calls are searched for a test, since it may stand in another function of the same cycle.
const CALLS_IN_A_CYCLE: usize = 4;
const SIZES_SHOWN: usize = 4;
const PEG_NUMBERS: RangeInclusive<i64> = 0..=8;

/// The unfinished calls of the function that runs away, outermost first.
struct EndlessCalls<'a> {
    calls: Vec<&'a Call>,
    /// The number of disks in each.
    sizes: Vec<i64>,
}

pub fn diagnose(solver: &dyn Solver, seen: &Observation) -> Option<Diagnosis> {
    if seen.failure.as_ref()?.problem.kind != ProblemKind::TooDeep {
        return None;
    }
    let open = seen.trace.unfinished_calls();
    let endless = EndlessCalls::among(&open, seen.puzzle.disks())?;
    move_for_no_disk(&seen.trace)
        .or_else(|| endless.no_progress())
        .or_else(|| endless.skips_a_size())
        .or_else(|| endless.passes_its_base_case())
        .or_else(|| Some(endless.never_stopped(solver, &open)))
}

fn move_for_no_disk(trace: &Trace) -> Option<Diagnosis> {
    let call = trace.calls.iter().find(|call| {
        trace.argument(call, Role::Size) == Some(&TraceValue::Number(0))
            && matches!(call.events[..], [CallEvent::Move(..)])
    })?;
    let test = call.statements.first().filter(is_test)?;
    let (place, call) = (Some(test.place), call.to_string());
    Some(Diagnosis::new(place, Finding::MoveForNoDisk { call }))
}

fn is_test(statement: &&TracedStatement) -> bool {
    statement.kind == StatementKind::Test
}

impl<'a> EndlessCalls<'a> {
    fn among(open: &[&'a Call], disks: u8) -> Option<Self> {
        let alike = |call: &&Call| -> Vec<&'a Call> {
            let all = open.iter().copied();
            all.filter(|other| other.function == call.function)
                .collect()
        };
        let mut by_function = open.iter().map(alike);
        let calls = by_function.find(|calls| calls.len() > MOST_OPEN_CALLS)?;
        let sizes = sizes(&calls, disks)?;
        Some(Self { calls, sizes })
    }

    /// The call at this index and the one that made it, as they are shown.
    fn caller_and_callee(&self, index: usize) -> [String; 2] {
        [index - 1, index].map(|index| self.calls[index].to_string())
    }

    /// What a call runs when it is far from any base case.
    fn usual_statements(&self) -> &[TracedStatement] {
        &self.calls[self.calls.len() / 2].statements
    }

    fn no_progress(&self) -> Option<Diagnosis> {
        let Self { calls, sizes } = self;
        let growth = |index: &usize| sizes[*index].saturating_sub(sizes[index - 1]);
        let stalls = |index: &usize| growth(index) >= 0;
        // A call that stands still or climbs is the cause only if that goes on for ever.
        let later_half = sizes.len() / 2..sizes.len();
        let site = calls[later_half.filter(stalls).max_by_key(growth)?].site;
        let first = (1..sizes.len()).find(|index| stalls(index) && calls[*index].site == site)?;
        let [caller, callee] = self.caller_and_callee(first);
        Some(Diagnosis::new(site, Finding::NoProgress { caller, callee }))
    }

    fn skips_a_size(&self) -> Option<Diagnosis> {
        let skips = |pair: &[i64]| pair[0] >= 1 && pair[1] < pair[0] - 1;
        let index = 1 + self.sizes.windows(2).position(skips)?;
        let [caller, callee] = self.caller_and_callee(index);
        let finding = Finding::SkipsASize { caller, callee };
        Some(Diagnosis::new(self.calls[index].site, finding))
    }

    /// A call for one disk or none ran something of its own, and then went on as all the others do.
    fn passes_its_base_case(&self) -> Option<Diagnosis> {
        let usual = self.usual_statements();
        let recursive_step = usual.last()?;
        let is_special = |statement: &&TracedStatement| {
            statement.kind == StatementKind::EmptyTest || !usual.contains(statement)
        };
        let all = self.calls.iter().zip(&self.sizes);
        let mut small = all.filter(|(_, size)| matches!(size, 0 | 1));
        small.find_map(|(call, _)| {
            // Later statements belong to the recursive step, which the calls further down have not yet come to.
            let end = call
                .statements
                .iter()
                .position(|own| own == recursive_step)?;
            let special = call.statements[..end].iter().rfind(is_special)?;
            let (place, call) = (Some(special.place), call.to_string());
            Some(Diagnosis::new(place, Finding::PassesItsBaseCase { call }))
        })
    }

    /// `open` has the unfinished calls of every function.
    fn never_stopped(&self, solver: &dyn Solver, open: &[&Call]) -> Diagnosis {
        let sizes = self.sizes[..SIZES_SHOWN].to_vec();
        let cycle = open[open.len() / 2..].iter().take(CALLS_IN_A_CYCLE);
        let in_cycle = cycle.flat_map(|call| &call.statements);
        if let Some(test) = self.usual_statements().iter().chain(in_cycle).find(is_test) {
            return Diagnosis::new(Some(test.place), Finding::NeverStopped { sizes });
        }
        let function = self.calls[0].function.clone();
        let mut functions = solver.profile().functions.iter();
        let heading = functions.find(|found| found.name == function);
        let place = heading.map(|heading| heading.place);
        Diagnosis::new(place, Finding::NoBaseCase { function, sizes })
    }
}

/// The values of the argument that began as the number of disks, or as one less.
fn sizes(calls: &[&Call], disks: u8) -> Option<Vec<i64>> {
    let values_of = |index: usize| -> Option<Vec<i64>> {
        let number = |call: &&Call| match flat_arguments(call).get(index)? {
            TraceValue::Number(number) => Some(*number),
            _ => None,
        };
        calls.iter().map(number).collect()
    };
    let disks = i64::from(disks);
    let candidates = (0..flat_arguments(calls[0]).len())
        .filter_map(values_of)
        .filter(|values| values[0] == disks || values[0] == disks - 1);
    // A peg given as a number may begin at the same value, but it stays small and positive.
    candidates.min_by_key(|values| values.iter().all(|value| PEG_NUMBERS.contains(value)))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Calls for 3 disks that each have the peg 3 in front of their size.
    fn finding(step: i64) -> Option<Finding> {
        let call = |depth: i64| Call {
            arguments: vec![TraceValue::Number(3), TraceValue::Number(3 + step * depth)],
            ..Call::default()
        };
        let calls: Vec<Call> = (0..12).map(call).collect();
        let endless = EndlessCalls::among(&Vec::from_iter(&calls), 3).unwrap();
        Some(endless.no_progress().or(endless.skips_a_size())?.finding)
    }

    #[test]
    fn the_size_must_go_down_by_one() {
        assert!(matches!(finding(0), Some(Finding::NoProgress { .. })));
        assert!(matches!(finding(1), Some(Finding::NoProgress { .. })));
        assert!(matches!(finding(-2), Some(Finding::SkipsASize { .. })));
        assert!(finding(-1).is_none());
    }
}
