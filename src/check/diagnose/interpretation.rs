//! Chooses what the parameters of a recursion stand for: whatever leaves the fewest lines at fault.

use super::arguments::{ArgumentLayout, ArgumentLayouts};
use super::subproblem::{ActualStep, Subproblem, subproblems};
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
    pub calls: &'a [&'a Call],
}

/// One way to read the calls as promises.
pub struct Interpretation {
    pub meanings: ArgumentLayouts,
    faulty_sites: usize,
}

impl RecursiveRuns<'_> {
    pub fn function(&self, name: &str) -> Option<&Function> {
        self.solver
            .profile()
            .functions
            .iter()
            .find(|function| function.name == name)
    }

    pub fn slots_by_names(&self) -> Option<ArgumentLayout> {
        ArgumentLayout::by_names(&self.runs[0].trace, &self.main.function)
    }

    pub fn faultless_slots_other_than(&self, told: ArgumentLayout) -> Option<ArgumentLayout> {
        let mut others = self
            .candidates()
            .into_iter()
            .filter(|other| other.offset == 0 && !other.agrees_with(told));
        others.find(|&other| self.reading(other).faulty_sites == 0)
    }

    /// Other functions in the recursion either make promises of their own, or are only parts of the main one.
    pub fn reading(&self, slots: ArgumentLayout) -> Interpretation {
        let parameters = |name: &str| self.function(name).map(|function| &function.parameters);
        let slots_of = |name: &str| match parameters(name) == parameters(&self.main.function) {
            true => Some(slots),
            false => ArgumentLayout::by_names(&self.runs[0].trace, name),
        };
        let read = |meanings| Interpretation {
            faulty_sites: faulty_sites(self.runs, &meanings),
            meanings,
        };
        let alone = read(ArgumentLayouts::from([(self.main.function.clone(), slots)]));
        let together: ArgumentLayouts = self
            .calls
            .iter()
            .filter_map(|call| Some((call.function.clone(), slots_of(&call.function)?)))
            .collect();
        let together = (together.len() > 1).then(|| read(together));
        together
            .filter(|together| together.faulty_sites < alone.faulty_sites)
            .unwrap_or(alone)
    }

    /// The best reading. Where many lines are at fault, those that are as good come with it, and must all agree.
    pub fn best_readings(&self) -> Vec<ArgumentLayouts> {
        let named = self.slots_by_names();
        let rank = |slots: ArgumentLayout| {
            let reading = self.reading(slots);
            let is_named = named.is_some_and(|named| named.agrees_with(slots));
            (
                (reading.faulty_sites, slots.offset != 0, !is_named),
                reading.meanings,
            )
        };
        let ranked: Vec<_> = self.candidates().into_iter().map(rank).collect();
        let Some(best @ (faulty_sites, ..)) = ranked.iter().map(|&(rank, _)| rank).min() else {
            return Vec::new();
        };
        let tied = ranked
            .into_iter()
            .filter(|&(rank, _)| rank == best)
            .map(|(_, meanings)| meanings);
        match faulty_sites {
            ..=MOST_FAULTY_SITES_IN_ANY_SHAPE => tied.take(1).collect(),
            _ => tied
                .filter(|meanings| self.has_textbook_shape(meanings))
                .collect(),
        }
    }

    /// A size shrinks from call to call, which tells it from the number of a peg. Failing that, a depth may grow.
    fn candidates(&self) -> Vec<ArgumentLayout> {
        let all = ArgumentLayout::candidates(self.main);
        let shrinking: Vec<ArgumentLayout> = all
            .iter()
            .copied()
            .filter(|&slots| self.always_shrinks(slots))
            .collect();
        let depths = all.iter().filter_map(|slots| slots.counting_up(self.main));
        let growing: Vec<ArgumentLayout> =
            depths.filter(|&slots| self.always_shrinks(slots)).collect();
        let mut candidates = [shrinking, growing, all]
            .into_iter()
            .find(|found| !found.is_empty())
            .unwrap_or_default();
        // A program was given its size by the tool, so that is what its first call stands for.
        if self.solver.profile().pegs == PegChoice::Own {
            candidates
                .retain(|&slots| slots.offset == 0 || self.starts_with_the_whole_tower(slots));
        }
        candidates
    }

    /// Whether the main function calls itself, and each time for fewer disks.
    fn always_shrinks(&self, slots: ArgumentLayout) -> bool {
        let is_main = |call: &&Call| call.function == self.main.function;
        let mut has_called_itself = false;
        for seen in self.runs {
            let disks = |call: &Call| {
                slots
                    .promise(call, seen.puzzle.disks())
                    .map(|promise| promise.disks)
            };
            for caller in seen.trace.calls.iter().filter(is_main) {
                for callee in seen.trace.callees(caller).filter(is_main) {
                    match (disks(caller), disks(callee)) {
                        (Some(outer), Some(inner)) if inner < outer => has_called_itself = true,
                        _ => return false,
                    }
                }
            }
        }
        has_called_itself
    }

    fn starts_with_the_whole_tower(&self, slots: ArgumentLayout) -> bool {
        self.runs.iter().any(|seen| {
            let tower = seen.puzzle.disks();
            let first = seen
                .trace
                .calls
                .iter()
                .find(|call| call.function == self.main.function);
            first
                .and_then(|call| slots.promise(call, tower))
                .is_some_and(|promise| promise.disks == i64::from(tower))
        })
    }

    /// Whether each call for several disks takes as many steps as the textbook's, and for as many disks each.
    fn has_textbook_shape(&self, meanings: &ArgumentLayouts) -> bool {
        let mut larger = self
            .runs
            .iter()
            .flat_map(|seen| subproblems(seen, meanings))
            .collect::<Vec<Subproblem>>();
        larger.retain(|subproblem| {
            subproblem.call.function == self.main.function && subproblem.disks > 1
        });
        let has_shape = |subproblem: &Subproblem| {
            let done: Vec<i64> = subproblem.steps().iter().map(|deed| deed.disks()).collect();
            let needed: Vec<i64> = subproblem.needs().iter().map(|need| need.disks).collect();
            if subproblem.was_cut_short {
                needed.starts_with(&done)
            } else {
                needed == done
            }
        };
        !larger.is_empty() && larger.iter().all(has_shape)
    }
}

fn faulty_sites(runs: &[Observation], meanings: &ArgumentLayouts) -> usize {
    let mut sites: HashSet<Option<Place>> = HashSet::new();
    for subproblem in runs
        .iter()
        .flat_map(|seen| subproblems(seen, meanings))
        .filter(|subproblem| !subproblem.is_kept())
    {
        let needs = subproblem.needs();
        let steps = subproblem.steps();
        // With every need met by some step, only their order is wrong.
        let is_in_line = steps.len() == needs.len()
            && !needs
                .iter()
                .all(|need| steps.iter().any(|deed| deed.fulfils(need)));
        let is_stray = |(index, deed): &(usize, &&ActualStep)| {
            if is_in_line {
                !deed.fulfils(&needs[*index])
            } else {
                !needs.iter().any(|need| deed.fulfils(need))
            }
        };
        let strays: Vec<&ActualStep> = steps
            .iter()
            .enumerate()
            .filter(is_stray)
            .map(|(_, deed)| *deed)
            .collect();
        if strays.is_empty() || subproblem.disks <= 0 {
            sites.insert(None);
        } else {
            sites.extend(strays.iter().map(|deed| deed.site));
        }
    }
    sites.len()
}
