//! What the parameters of a function could stand for.

use crate::code::program::launch::Slot;
use crate::code::program::runtime::{Parameter, Routine};
use crate::code::solver::RunOptions;
use crate::code::trace::Role;
use crate::puzzle::{Peg, Puzzle};

/// Names for a list that gathers moves.
const MOVE_LIST_NAMES: &str = "moves move_list movelist result results res steps out output acc lst log history path solution ans answer";

/// One `Slot` for each parameter.
type CallShape = Vec<Slot>;

/// For each place that the size could have, the likeliest first: every order of the pegs that the names allow.
pub fn readings(
    routine: &Routine,
    constructor_takes_size: bool,
    options: &RunOptions,
) -> Vec<Vec<CallShape>> {
    let parameters = passed(routine, options);
    let puzzle = &options.first_case;
    places_of_the_size(parameters, constructor_takes_size, puzzle)
        .into_iter()
        .map(|size| orders(parameters, size, puzzle, &options.order))
        .collect()
}

/// None stands for a call without the size, which then lies in the lists or in the object.
fn places_of_the_size(
    parameters: &[Parameter],
    constructor_takes_size: bool,
    puzzle: &Puzzle,
) -> Vec<Option<usize>> {
    let role = |at: usize| Role::of_name(&parameters[at].name);
    if let Some(named) = (0..parameters.len()).find(|&at| role(at) == Some(Role::Size)) {
        return vec![Some(named)];
    }
    let mut unnamed: Vec<usize> = (0..parameters.len())
        .filter(|&at| role(at).is_none() && !is_move_list(&parameters[at]))
        .collect();
    let is_in_the_middle = |&at: &usize| at != 0 && at + 1 != parameters.len();
    unnamed.sort_by_key(is_in_the_middle);
    let mut places: Vec<Option<usize>> = unnamed.into_iter().map(Some).collect();
    if constructor_takes_size {
        places.push(None);
    } else if parameters.len() == usize::from(puzzle.rules.peg_count()) {
        places.insert(0, None);
    }
    places
}

/// A parameter with a default is left out, unless it is the size, or a peg where the options say which peg is which.
fn passed<'a>(routine: &'a Routine, options: &RunOptions) -> &'a [Parameter] {
    let names_a_peg = options.puzzle.from.is_some() || options.puzzle.to.is_some();
    let insists_on_pegs = names_a_peg || !options.order.is_empty();
    let is_needed = |parameter: &Parameter| match Role::of_name(&parameter.name) {
        _ if !parameter.is_optional => true,
        Some(Role::Size) => true,
        Some(_) => insists_on_pegs,
        None => insists_on_pegs && !is_move_list(parameter),
    };
    let own = &routine.parameters[usize::from(routine.takes_self)..];
    match own.iter().rposition(is_needed) {
        Some(last) => &own[..=last],
        None => &own[..own.len().min(1)],
    }
}

fn is_move_list(parameter: &Parameter) -> bool {
    MOVE_LIST_NAMES
        .split(' ')
        .any(|word| word.eq_ignore_ascii_case(&parameter.name))
}

/// Empty if the parameters beside the size cannot be pegs.
fn orders(
    parameters: &[Parameter],
    size: Option<usize>,
    puzzle: &Puzzle,
    insisted: &[Role],
) -> Vec<CallShape> {
    let peg_role =
        |at: &usize| Role::of_name(&parameters[*at].name).filter(|&role| role != Role::Size);
    let peg_count = usize::from(puzzle.rules.peg_count());
    let mut pegs: Vec<usize> = (0..parameters.len())
        .filter(|&at| Some(at) != size && !is_move_list(&parameters[at]))
        .collect();
    let mut without_pegs = vec![Slot::MoveList; parameters.len()];
    if let Some(at) = size {
        without_pegs[at] = Slot::Size;
    }
    let mut blanks = vec![without_pegs.clone()];
    // One parameter too many for the pegs gathers the moves, or counts them.
    let has_extra = pegs.len() == 1 || pegs.len() == peg_count + 1;
    if has_extra && let Some(extra) = pegs.iter().rposition(|at| peg_role(at).is_none()) {
        without_pegs[pegs.remove(extra)] = Slot::Counter;
        blanks.push(without_pegs);
    }
    if pegs.len() == 1 || pegs.len() > peg_count {
        return Vec::new();
    }
    let named: Vec<Option<Role>> = if insisted.len() == pegs.len() {
        insisted.iter().copied().map(Some).collect()
    } else {
        pegs.iter().map(peg_role).collect()
    };
    let mut shapes = Vec::new();
    for blank in blanks {
        for roles in role_orders(&named) {
            shapes.push(with_pegs(blank.clone(), &pegs, &roles, puzzle));
        }
    }
    shapes
}

fn with_pegs(mut slots: CallShape, places: &[usize], roles: &[Role], puzzle: &Puzzle) -> CallShape {
    let (from, to) = (puzzle.from.unwrap_or(Peg::A), puzzle.target());
    let mut spares = puzzle.rules.pegs().filter(|&peg| peg != from && peg != to);
    for (&at, &role) in places.iter().zip(roles) {
        let peg = match role {
            Role::From => from,
            Role::To => to,
            Role::Via | Role::Size => spares.next().unwrap_or(to),
        };
        slots[at] = Slot::Peg(role, peg);
    }
    slots
}

/// The orders that agree with the names, or all orders if the names contradict each other.
fn role_orders(named: &[Option<Role>]) -> Vec<Vec<Role>> {
    if named.is_empty() {
        return vec![Vec::new()];
    }
    let mut all = Vec::new();
    for start in 0..named.len() {
        for goal in (0..named.len()).filter(|&goal| goal != start) {
            let mut roles = vec![Role::Via; named.len()];
            (roles[start], roles[goal]) = (Role::From, Role::To);
            all.push(roles);
        }
    }
    let agrees = |roles: &Vec<Role>| {
        roles
            .iter()
            .zip(named)
            .all(|(role, name)| name.is_none_or(|name| name == *role))
    };
    if all.iter().any(agrees) {
        all.retain(agrees);
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::program::fake::{default_options, routine};

    /// Each order as a word: `n` for the size, a letter for a peg, `L` for a list and `0` for a counter.
    fn spelt(parameters: &[&str]) -> Vec<Vec<String>> {
        let letter = |slot: &Slot| match slot {
            Slot::Size => "n".to_owned(),
            Slot::Peg(_, peg) => peg.to_string(),
            Slot::MoveList => "L".to_owned(),
            Slot::Counter => "0".to_owned(),
        };
        let word = |slots: &Vec<Slot>| slots.iter().map(letter).collect();
        readings(&routine("f", parameters), false, &default_options())
            .iter()
            .map(|orders| orders.iter().map(word).collect())
            .collect()
    }

    #[test]
    fn telling_names_leave_one_order() {
        assert_eq!(
            spelt(&["source", "target", "spare", "n", "moves"]),
            [["ACBnL"]]
        );
    }

    #[test]
    fn other_names_leave_every_order() {
        assert_eq!(
            spelt(&["n", "foo", "bar", "baz"]),
            [["nACB", "nABC", "nCAB", "nBAC", "nCBA", "nBCA"]]
        );
    }

    #[test]
    fn one_parameter_too_many_gathers_the_moves_or_counts_them() {
        assert_eq!(
            spelt(&["n", "source", "target", "spare", "foo"]),
            [["nACBL", "nACB0"]]
        );
    }
}
