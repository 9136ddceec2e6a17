//! Chooses what the parameters of a recursion stand for: whatever leaves the fewest lines at fault.

use super::arguments::{ArgumentLayout, ArgumentLayouts};
use super::subproblem::{Subproblem, subproblems};
use crate::code::solver::{Function, Observation, PegChoice, Solver};
use crate::code::trace::Call;
use crate::puzzle::judge::Place;
use std::collections::HashSet;

/// With more lines at fault, the function may well follow some plan other than the textbook's.
const MOST_FAULTY_SITES_IN_ANY_SHAPE: usize = 2;

pub struct RecursiveRuns<'a> {
    pub solver: &'a dyn Solver,
    /// The smallest run that fails comes first.
    pub runs: &'a [Observation],
    /// The outermost call of the function that moves the tower.
    pub main: &'a Call,
    /// The outermost call of each function that is called from within itself.
    pub recursive_calls: &'a [&'a Call],
}

/// One way to read the calls as promises.
pub struct Interpretation {
    pub layouts: ArgumentLayouts,
    faulty_sites: usize,
}

/// The least is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct LayoutRank {
    faulty_sites: usize,
    has_offset: bool,
    goes_against_names: bool,
}

impl RecursiveRuns<'_> {
    pub fn function(&self, name: &str) -> Option<&Function> {
        let functions = &self.solver.profile().functions;
        functions.iter().find(|function| function.name == name)
    }

    pub fn layout_by_names(&self) -> Option<ArgumentLayout> {
        ArgumentLayout::by_names(&self.runs[0].trace, &self.main.function)
    }

    pub fn faultless_layout_other_than(&self, told: ArgumentLayout) -> Option<ArgumentLayout> {
        self.candidates()
            .into_iter()
            .filter(|other| other.offset == 0 && !other.agrees_with(told))
            .find(|&other| self.interpret(other).faulty_sites == 0)
    }

    /// Other functions in the recursion either make promises of their own, or are only parts of the main one.
    pub fn interpret(&self, of_main: ArgumentLayout) -> Interpretation {
        let parameters = |name: &str| self.function(name).map(|function| &function.parameters);
        let layout_of = |call: &&Call| {
            let layout = if parameters(&call.function) == parameters(&self.main.function) {
                of_main
            } else {
                ArgumentLayout::by_names(&self.runs[0].trace, &call.function)?
            };
            Some((call.function.clone(), layout))
        };
        let alone = self.count_faults([(self.main.function.clone(), of_main)].into());
        let of_all: ArgumentLayouts = self.recursive_calls.iter().filter_map(layout_of).collect();
        if of_all.len() > 1 {
            let together = self.count_faults(of_all);
            if together.faulty_sites < alone.faulty_sites {
                return together;
            }
        }
        alone
    }

    fn subproblems(&self, layouts: &ArgumentLayouts) -> Vec<Subproblem<'_>> {
        let runs = self.runs.iter();
        runs.flat_map(|seen| subproblems(seen, layouts)).collect()
    }

    fn count_faults(&self, layouts: ArgumentLayouts) -> Interpretation {
        let all = self.subproblems(&layouts);
        let faulty = all.iter().filter(|found| !found.keeps_its_promise());
        let sites: HashSet<Option<Place>> = faulty.flat_map(faulty_sites).collect();
        Interpretation {
            layouts,
            faulty_sites: sites.len(),
        }
    }

    /// The best guess. Where many lines are at fault, those that are as good come with it, and must all agree.
    pub fn best_layouts(&self) -> Vec<ArgumentLayouts> {
        let named = self.layout_by_names();
        let mut ranked = Vec::new();
        for layout in self.candidates() {
            let interpretation = self.interpret(layout);
            let rank = LayoutRank {
                faulty_sites: interpretation.faulty_sites,
                has_offset: layout.offset != 0,
                goes_against_names: named.is_none_or(|named| !named.agrees_with(layout)),
            };
            ranked.push((rank, interpretation.layouts));
        }
        let Some(best) = ranked.iter().map(|&(rank, _)| rank).min() else {
            return Vec::new();
        };
        ranked.retain(|&(rank, _)| rank == best);
        if best.faulty_sites <= MOST_FAULTY_SITES_IN_ANY_SHAPE {
            ranked.truncate(1);
        } else {
            ranked.retain(|(_, layouts)| self.has_textbook_shape(layouts));
        }
        ranked.into_iter().map(|(_, layouts)| layouts).collect()
    }

    /// A size shrinks from call to call, which tells it from the number of a peg. Failing that, a depth may grow.
    fn candidates(&self) -> Vec<ArgumentLayout> {
        let all = ArgumentLayout::candidates(self.main);
        let shrinks = |layout: &ArgumentLayout| self.always_shrinks(*layout);
        let mut found: Vec<ArgumentLayout> = all.iter().copied().filter(shrinks).collect();
        if found.is_empty() {
            let depths = all.iter().filter_map(|layout| layout.as_depth(self.main));
            found = depths.filter(shrinks).collect();
        }
        if found.is_empty() {
            found = all;
        }
        // A program was given its size by the tool, so that is what its first call stands for.
        if self.solver.profile().pegs == PegChoice::Own {
            found.retain(|&layout| layout.offset == 0 || self.starts_with_the_whole_tower(layout));
        }
        found
    }

    fn is_main(&self, call: &Call) -> bool {
        call.function == self.main.function
    }

    /// Whether the main function calls itself, and each time for fewer disks.
    fn always_shrinks(&self, layout: ArgumentLayout) -> bool {
        let mut has_called_itself = false;
        for Observation { puzzle, trace, .. } in self.runs {
            let disks = |call: &Call| Some(layout.promise(call, puzzle.disks())?.disks);
            for caller in trace.calls.iter().filter(|call| self.is_main(call)) {
                for callee in trace.callees(caller).filter(|call| self.is_main(call)) {
                    match (disks(caller), disks(callee)) {
                        (Some(outer), Some(inner)) if inner < outer => has_called_itself = true,
                        _ => return false,
                    }
                }
            }
        }
        has_called_itself
    }

    fn starts_with_the_whole_tower(&self, layout: ArgumentLayout) -> bool {
        self.runs.iter().any(|seen| {
            let tower = seen.puzzle.disks();
            let first = seen.trace.calls.iter().find(|call| self.is_main(call));
            let promise = first.and_then(|call| layout.promise(call, tower));
            promise.is_some_and(|promise| promise.disks == i64::from(tower))
        })
    }

    /// Whether each call for several disks takes as many steps as the textbook's, and for as many disks each.
    fn has_textbook_shape(&self, layouts: &ArgumentLayouts) -> bool {
        let mut larger = self.subproblems(layouts);
        larger.retain(|found| self.is_main(found.call) && found.disks > 1);
        let has_shape = |found: &Subproblem| {
            let (steps, expected) = (found.compared_steps(), found.expected_steps());
            let sizes: Vec<i64> = steps.iter().map(|step| step.disks()).collect();
            let expected: Vec<i64> = expected.iter().map(|step| step.disks).collect();
            expected == sizes || (found.was_cut_short && expected.starts_with(&sizes))
        };
        !larger.is_empty() && larger.iter().all(has_shape)
    }
}

/// The places of its wrong steps. A fault that lies in no one step counts as the place None.
fn faulty_sites(faulty: &Subproblem) -> Vec<Option<Place>> {
    let (steps, expected) = (faulty.compared_steps(), faulty.expected_steps());
    // If each expected step is taken, only their order is wrong.
    let is_one_for_one = steps.len() == expected.len() && !faulty.takes_every_expected_step();
    let mut sites = Vec::new();
    for (index, step) in steps.iter().enumerate() {
        let is_right = if is_one_for_one {
            step.fulfils(&expected[index])
        } else {
            step.is_among(&expected)
        };
        if !is_right {
            sites.push(step.site);
        }
    }
    if sites.is_empty() || faulty.disks <= 0 {
        return vec![None];
    }
    sites
}
