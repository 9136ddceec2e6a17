//! Which function of a script the tool calls, and with what.

use super::values::peg_value;
use crate::code::solver::{Entry, Function};
use crate::code::trace::{Call, Role, Value};
use crate::puzzle::judge::{Problem, ProblemKind};
use crate::puzzle::{Goal, Puzzle};
use crate::system::words::{count, series};
use rhai::{Array, Dynamic, INT};

/// The roles of four parameters: what `--order` or else their names say, and the usual order for the rest.
fn roles(parameters: &[String], order: &[Role]) -> Vec<Role> {
    let named: Vec<Option<Role>> = parameters.iter().map(|name| Role::of_name(name)).collect();
    if order.len() == 3 {
        let mut roles = order.to_vec();
        roles.insert(
            named
                .iter()
                .position(|&role| role == Some(Role::Size))
                .unwrap_or(0),
            Role::Size,
        );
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

/// The function to call for a puzzle, or None for a plain script.
pub fn choose(
    functions: &[Function],
    asked: Option<&str>,
    order: &[Role],
    has_top_level: bool,
    puzzle: &Puzzle,
) -> Result<Option<Entry>, Problem> {
    let name = asked.unwrap_or("solve");
    let named = |arity: usize| {
        functions
            .iter()
            .find(|function| function.name == name && function.parameters.len() == arity)
    };
    let of_four: Vec<&Function> = functions
        .iter()
        .filter(|function| function.parameters.len() == 4)
        .collect();
    let stand_in = if let ([only], None) = (of_four.as_slice(), asked) {
        Some(*only)
    } else {
        None
    };
    let for_towers = |function: &Function| Entry {
        function: function.clone(),
        roles: roles(&function.parameters, order),
    };
    let for_positions = |function: &Function| Entry {
        function: function.clone(),
        roles: vec![Role::Size, Role::To],
    };
    let without_spare = |function: &Function| Entry {
        function: function.clone(),
        roles: vec![Role::Size, Role::From, Role::To],
    };
    let for_any_goal = named(1).map(|function| Entry {
        function: function.clone(),
        roles: vec![Role::Size],
    });
    let is_scattered = puzzle.scattered_goal().is_some();
    let entry = match puzzle.from {
        _ if is_scattered
            || (for_any_goal.is_some() && matches!(puzzle.goal, Goal::Position(_))) =>
        {
            for_any_goal.clone()
        }
        Some(_) => named(4)
            .map(for_towers)
            .or(named(2).map(for_positions))
            .or(stand_in.map(for_towers))
            .or(named(3).filter(|_| !has_top_level).map(without_spare)),
        None => named(2).map(for_positions),
    };
    // One that reads its goal works for a tower too, but a script that calls it itself is run as it stands.
    let entry = entry.or(for_any_goal.filter(|_| !has_top_level && stand_in.is_none()));
    let namesake = functions.iter().find(|function| function.name == name);
    if entry.is_some() || (has_top_level && asked.is_none() && (is_scattered || named(4).is_none()))
    {
        return Ok(entry);
    }
    let message = match (namesake.or(stand_in), asked) {
        (Some(_), _) if is_scattered => format!(
            "the disks do not end as one tower, so the script needs a function {name}(n) that asks peg_of(disk) and goal_of(disk)"
        ),
        (Some(_), _) if puzzle.from.is_none() => format!(
            "the disks do not start as one tower, so the script needs a function {name}(n, to) that finds them with peg_of(disk)"
        ),
        (Some(function), _) => format!(
            "{name} has {}, but it is called with four: write fn {name}(n, from, to, via)",
            count(function.parameters.len() as u64, "parameter")
        ),
        (None, Some(_)) => {
            format!(
                "the script has no function called {name}: it needs fn {name}(n, from, to, via)"
            )
        }
        (None, None) if of_four.len() > 1 => {
            let names = series(of_four.iter().map(|function| function.name.clone()), "or");
            format!(
                "there is no function called solve: give that name to {names}, or pick one with --entry NAME"
            )
        }
        (None, None) => return Ok(None),
    };
    Err(Problem::new(ProblemKind::Runtime, message).at(namesake.map(|function| function.place)))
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

/// What the report must say about a choice that is not the usual one.
pub fn remarks(entry: &Entry, asked: bool, goes_by_names: bool) -> Vec<String> {
    let signature = entry.function.signature();
    let mut remarks = Vec::new();
    if entry.function.name != "solve" && !asked {
        remarks.push(format!(
            "{signature} was taken as the solver, since it is the only function of four parameters."
        ));
    }
    if goes_by_names && entry.roles.len() == 4 && entry.roles != Role::USUAL_ORDER {
        let order: Vec<&str> = entry.roles.iter().map(|role| role.name()).collect();
        remarks.push(format!(
            "Going by its parameters' names, {signature} was called in the order ({}).",
            order.join(", ")
        ));
    }
    remarks
}

/// What is wrong with the arguments of a call of the entry.
pub fn misfit(entry: &Entry, call: &Call) -> Option<String> {
    let given = || entry.roles.iter().zip(&call.arguments);
    let pegs: Vec<&Value> = given()
        .filter(|(role, _)| **role != Role::Size)
        .map(|(_, peg)| peg)
        .collect();
    if let Some((_, size)) =
        given().find(|(role, size)| **role == Role::Size && !matches!(size, Value::Number(_)))
    {
        return Some(format!("it gives {size} as the number of disks"));
    }
    let twice = (1..pegs.len()).find(|&at| pegs[..at].contains(&pegs[at]))?;
    Some(format!("it gives the peg {} twice", pegs[twice]))
}
