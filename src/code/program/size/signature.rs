//! What the parameters of a function could stand for.

use crate::code::program::launch::Slot;
use crate::code::program::runtime::{Parameter, Routine};
use crate::code::solver::RunOptions;
use crate::code::trace::Role;
use crate::puzzle::{Peg, Puzzle};

/// Names for a list that gathers moves.
const MOVE_LIST_NAMES: &str = "moves move_list movelist result results res steps out output acc lst log history path solution ans answer";

/// For each place that the size could have, the likeliest first: every order of the pegs that the names allow.
pub fn readings(
    routine: &Routine,
    constructor_takes_size: bool,
    options: &RunOptions,
) -> Vec<Vec<Vec<Slot>>> {
    let parameters = passed(routine, options);
    let role = |at: &usize| Role::of_name(&parameters[*at].name);
    let mut places: Vec<Option<usize>> = Vec::new();
    if let Some(named) = (0..parameters.len()).find(|at| role(at) == Some(Role::Size)) {
        places.push(Some(named));
    } else {
        let may_be_only_lists = !constructor_takes_size
            && parameters.len() == usize::from(options.first_case.rules.peg_count());
        let mut unnamed = Vec::from_iter(
            (0..parameters.len())
                .filter(|at| role(at).is_none() && !is_move_list(&parameters[*at])),
        );
        unnamed.sort_by_key(|&at| at != 0 && at + 1 != parameters.len());
        places.extend(may_be_only_lists.then_some(None));
        places.extend(unnamed.into_iter().map(Some));
        places.extend(constructor_takes_size.then_some(None));
    }
    places
        .into_iter()
        .map(|size| orders(parameters, size, &options.first_case, &options.order))
        .collect()
}

/// A parameter with a default is left out, unless it is the size, or a peg where the options say which peg is which.
fn passed<'a>(
    routine: &'a Routine,
    RunOptions {
        puzzle: options,
        order,
        ..
    }: &RunOptions,
) -> &'a [Parameter] {
    let insists_on_pegs = options.from.is_some() || options.to.is_some() || !order.is_empty();
    let is_needed = |parameter: &Parameter| match Role::of_name(&parameter.name) {
        _ if !parameter.is_optional => true,
        Some(Role::Size) => true,
        Some(_) => insists_on_pegs,
        None => insists_on_pegs && !is_move_list(parameter),
    };
    let own = &routine.parameters[usize::from(routine.takes_self)..];
    &own[..own
        .iter()
        .rposition(is_needed)
        .map_or(own.len().min(1), |last| last + 1)]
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
) -> Vec<Vec<Slot>> {
    let peg_role =
        |at: &usize| Role::of_name(&parameters[*at].name).filter(|&role| role != Role::Size);
    let peg_count = usize::from(puzzle.rules.peg_count());
    let mut pegs = Vec::from_iter(
        (0..parameters.len()).filter(|&at| Some(at) != size && !is_move_list(&parameters[at])),
    );
    // One parameter too many for the pegs gathers the moves, or counts them.
    let has_extra = pegs.len() == 1 || pegs.len() == peg_count + 1;
    let extra = pegs
        .iter()
        .rposition(|at| has_extra && peg_role(at).is_none())
        .map(|index| pegs.remove(index));
    if pegs.len() == 1 || pegs.len() > peg_count {
        return Vec::new();
    }
    let named: Vec<Option<Role>> = match insisted.len() == pegs.len() {
        true => insisted.iter().copied().map(Some).collect(),
        false => pegs.iter().map(peg_role).collect(),
    };
    let (from, to) = (puzzle.from.unwrap_or(Peg::A), puzzle.target());
    let fill = |roles: &[Role], extra_slot: Slot| {
        let mut slots = vec![Slot::MoveList; parameters.len()];
        size.into_iter().for_each(|at| slots[at] = Slot::Size);
        extra.into_iter().for_each(|at| slots[at] = extra_slot);
        let mut spares = puzzle.rules.pegs().filter(|&peg| peg != from && peg != to);
        for (&at, &role) in pegs.iter().zip(roles) {
            let peg = match role {
                Role::From => from,
                Role::To => to,
                Role::Via | Role::Size => spares.next().unwrap_or(to),
            };
            slots[at] = Slot::Peg(role, peg);
        }
        slots
    };
    let extra_slots: &[Slot] = if extra.is_some() {
        &[Slot::MoveList, Slot::Counter]
    } else {
        &[Slot::MoveList]
    };
    let role_orders = role_orders(&named);
    extra_slots
        .iter()
        .flat_map(|&slot| role_orders.iter().map(move |roles| (roles, slot)))
        .map(|(roles, slot)| fill(roles, slot))
        .collect()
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
