//! Which function of a script the tool calls, and with what.

use super::parsed::Parsed;
use super::values::peg_value;
use crate::code::solver::{Entry, Function, RunRemark, TestRun};
use crate::code::trace::{Call, Role, TraceValue};
use crate::puzzle::judge::{Problem, ProblemKind};
use crate::puzzle::{Goal, Puzzle};
use crate::system::words::{count, series};
use rhai::{Array, Dynamic, INT};
use serde::{Deserialize, Serialize};

const USUAL_NAME: &str = "solve";

/// What the user said with `--entry` and `--order`, or the teacher with `call`.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct EntryOptions {
    pub name: Option<String>,
    pub order: Vec<Role>,
    pub stated_run: Option<TestRun>,
    pub labels: Vec<String>,
}

impl EntryOptions {
    /// The function to call for a puzzle, or None if the script's top level is to be run.
    pub fn choose(&self, script: &Parsed, puzzle: &Puzzle) -> Result<Option<Entry>, Problem> {
        if self.stated_run.is_some() {
            return Ok(None);
        }
        if let Some(entry) = self.fitting(script, puzzle) {
            return Ok(Some(entry));
        }
        // A solver for towers does not fit a scattered start, and its top level is only a trial call.
        let solves_only_towers =
            puzzle.scattered_goal().is_none() && self.named(script, 4).is_some();
        let needs_a_function = self.name.is_some() || solves_only_towers;
        if script.has_top_level() && !needs_a_function {
            return Ok(None);
        }
        match self.why_none_fits(script, puzzle) {
            Some(problem) => Err(problem),
            None => Ok(None),
        }
    }

    pub fn test_call(&self, puzzle: &Puzzle) -> Option<String> {
        self.stated_run.as_ref()?.filled(puzzle, &self.labels).call
    }

    fn wanted_name(&self) -> &str {
        self.name.as_deref().unwrap_or(USUAL_NAME)
    }

    fn named<'a>(&self, script: &'a Parsed, parameters: usize) -> Option<&'a Function> {
        with_parameters(script, parameters).find(|function| function.name == self.wanted_name())
    }

    /// Unless a name was asked for, the only function of four parameters will do under any name.
    fn only_candidate<'a>(&self, script: &'a Parsed) -> Option<&'a Function> {
        let mut candidates = with_parameters(script, 4);
        match (candidates.next(), candidates.next()) {
            (only, None) if self.name.is_none() => only,
            _ => None,
        }
    }

    fn fitting(&self, script: &Parsed, puzzle: &Puzzle) -> Option<Entry> {
        let taking = |roles: &[Role]| {
            let function = self.named(script, roles.len())?.clone();
            Some(Entry {
                function,
                roles: roles.to_vec(),
            })
        };
        let for_towers = |function: &Function| Entry {
            function: function.clone(),
            roles: roles(&function.parameters, &self.order),
        };
        let for_any_goal = taking(&[Role::Size]);
        let suits_the_goal = for_any_goal.is_some() && matches!(puzzle.goal, Goal::Position(_));
        if suits_the_goal || puzzle.scattered_goal().is_some() {
            return for_any_goal;
        }
        let for_any_start = || taking(&[Role::Size, Role::To]);
        let only_candidate = self.only_candidate(script);
        let starts_as_tower = puzzle.from.is_some();
        let usual = if starts_as_tower {
            let named = self.named(script, 4).map(for_towers);
            named
                .or_else(for_any_start)
                .or_else(|| only_candidate.map(for_towers))
        } else {
            for_any_start()
        };
        // The other forms work too, but a script that calls one of them itself is run as it stands.
        if usual.is_some() || script.has_top_level() {
            return usual;
        }
        match taking(&[Role::Size, Role::From, Role::To]) {
            Some(without_spare) if starts_as_tower => Some(without_spare),
            _ if only_candidate.is_none() => for_any_goal,
            _ => None,
        }
    }

    /// None if no function looks like a solver at all.
    fn why_none_fits(&self, script: &Parsed, puzzle: &Puzzle) -> Option<Problem> {
        let name = self.wanted_name();
        let namesake = script
            .functions
            .iter()
            .find(|function| function.name == name);
        let message = match namesake.or(self.only_candidate(script)) {
            Some(_) if puzzle.scattered_goal().is_some() => format!(
                "the disks do not end as one tower, so the script needs a function {name}(n) that asks peg_of(disk) and goal_of(disk)"
            ),
            Some(_) if puzzle.from.is_none() => format!(
                "the disks do not start as one tower, so the script needs a function {name}(n, to) that finds them with peg_of(disk)"
            ),
            Some(function) => format!(
                "{name} has {}, but it is called with four: write fn {name}(n, from, to, via)",
                count(function.parameters.len() as u64, "parameter")
            ),
            None if self.name.is_some() => {
                format!(
                    "the script has no function called {name}: it needs fn {name}(n, from, to, via)"
                )
            }
            None if with_parameters(script, 4).count() > 1 => {
                let names = series(
                    with_parameters(script, 4).map(|function| function.name.clone()),
                    "or",
                );
                format!(
                    "there is no function called solve: give that name to {names}, or pick one with --entry NAME"
                )
            }
            None => return None,
        };
        Some(
            Problem::new(ProblemKind::Runtime, message).at(namesake.map(|function| function.place)),
        )
    }

    /// What the report must say about a choice that is not the usual one.
    pub fn remarks(&self, entry: &Entry) -> Vec<RunRemark> {
        let signature = entry.function.signature();
        let mut remarks = Vec::new();
        if entry.function.name != USUAL_NAME && self.name.is_none() {
            let signature = signature.clone();
            remarks.push(RunRemark::OnlyCandidate { signature });
        }
        let is_reordered = entry.roles.len() == 4 && entry.roles != Role::USUAL_ORDER;
        if is_reordered && self.order.is_empty() {
            let order = entry.roles.clone();
            remarks.push(RunRemark::OrderFromNames { signature, order });
        }
        remarks
    }
}

fn with_parameters(script: &Parsed, count: usize) -> impl Iterator<Item = &Function> {
    script
        .functions
        .iter()
        .filter(move |function| function.parameters.len() == count)
}

/// The roles of four parameters: what `--order` or else their names say, and the usual order for the rest.
fn roles(parameters: &[String], order: &[Role]) -> Vec<Role> {
    let named: Vec<Option<Role>> = parameters.iter().map(|name| Role::of_name(name)).collect();
    if order.len() == 3 {
        let size_slot = named.iter().position(|&role| role == Some(Role::Size));
        let mut roles = order.to_vec();
        roles.insert(size_slot.unwrap_or(0), Role::Size);
        return roles;
    }
    let mut unclaimed = Role::USUAL_ORDER
        .into_iter()
        .filter(|role| !named.contains(&Some(*role)));
    let roles: Vec<Role> = named
        .iter()
        .filter_map(|role| role.or_else(|| unclaimed.next()))
        .collect();
    if Role::USUAL_ORDER.iter().all(|role| roles.contains(role)) {
        roles
    } else {
        Role::USUAL_ORDER.to_vec()
    }
}

pub fn arguments(entry: &Entry, puzzle: &Puzzle) -> Vec<Dynamic> {
    let (from, to) = (puzzle.from, puzzle.target());
    let mut spares: Array = puzzle
        .rules
        .pegs()
        .filter(|&peg| Some(peg) != from && peg != to)
        .map(peg_value)
        .collect();
    let via = if spares.len() == 1 {
        spares.remove(0)
    } else {
        spares.into()
    };
    let argument = |role: &Role| match role {
        Role::Size => INT::from(puzzle.disks()).into(),
        Role::From => from.map(peg_value).unwrap_or_default(),
        Role::To => peg_value(to),
        Role::Via => via.clone(),
    };
    entry.roles.iter().map(argument).collect()
}

/// What is wrong with the arguments of a call of the entry.
pub fn wrong_argument(entry: &Entry, call: &Call) -> Option<String> {
    let (sizes, pegs): (Vec<_>, Vec<_>) =
        std::iter::zip(&entry.roles, &call.arguments).partition(|(role, _)| **role == Role::Size);
    if let Some((_, size)) = sizes
        .iter()
        .find(|(_, size)| !matches!(size, TraceValue::Number(_)))
    {
        return Some(format!("it gives {size} as the number of disks"));
    }
    let pegs: Vec<&TraceValue> = pegs.into_iter().map(|(_, peg)| peg).collect();
    let twice = (1..pegs.len()).find(|&at| pegs[..at].contains(&pegs[at]))?;
    Some(format!("it gives the peg {} twice", pegs[twice]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::language::rhai::testing::{parse, tower};

    /// How a script is called for a tower, or why it cannot be.
    fn chosen(text: &str) -> String {
        match EntryOptions::default().choose(&parse(text), &tower(3)) {
            Ok(Some(entry)) => format!("{}{:?}", entry.function.name, arguments(&entry, &tower(3)))
                .replace('"', ""),
            Ok(None) => "top level".to_owned(),
            Err(problem) => problem.message,
        }
    }

    #[test]
    fn parameters_get_the_pegs_that_their_names_ask_for() {
        assert_eq!(chosen("fn solve(n, a, b, c) {}"), "solve[3, A, C, B]");
        assert_eq!(chosen("fn solve(src, aux, b, n) {}"), "solve[A, B, C, 3]");
        assert_eq!(chosen("fn solve(n, to, goal, x) {}"), "solve[3, A, C, B]");
    }

    #[test]
    fn solve_is_preferred_to_the_only_function_of_four_parameters() {
        assert_eq!(chosen("fn f(n, a, b, c) {}"), "f[3, A, C, B]");
        assert_eq!(
            chosen("fn f(n, a, b, c) {} fn solve(n, to) {}"),
            "solve[3, C]"
        );
    }

    #[test]
    fn an_unusual_form_is_called_only_if_the_script_does_not_call_it() {
        assert_eq!(chosen("fn solve(n, a, b) {}"), "solve[3, A, C]");
        assert_eq!(chosen("fn solve(n) {}"), "solve[3]");
        assert_eq!(chosen("fn solve(n) {} solve(disks());"), "top level");
    }

    #[test]
    fn a_script_whose_solver_cannot_be_called_is_told_why() {
        assert!(chosen("fn solve() {}").starts_with("solve has 0 parameters"));
        assert!(
            chosen("fn f(n, a, b, c) {} fn g(n, a, b, c) {}").contains("give that name to f or g")
        );
    }
}
