//! The ways in which a function that nothing calls might want to be called.

use super::runtime::{Argument, Invocation, Parameter, Routine};
use crate::puzzle::{Peg, Puzzle};
use crate::trace::Role;

/// Names for a list that gathers moves.
const GATHERERS: &str =
    "moves move_list movelist result results res steps out output acc lst log history path solution ans answer";

#[derive(Clone)]
pub struct Shape {
    pub routine: Routine,
    /// For a method: whether its object is made from the size.
    constructor_takes_size: bool,
    slots: Vec<Slot>,
    pub style: PegStyle,
    pub puzzle: Puzzle,
    /// The parameters' names, or `--order`, leave no other order.
    pub is_settled: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Slot {
    Size,
    Peg(Role, Peg),
    Gatherer,
    Counter,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PegStyle {
    Letters,
    FromOne,
    FromZero,
    Piles,
}

impl Shape {
    pub fn roles(&self) -> Vec<Option<Role>> {
        let role = |slot: &Slot| match *slot {
            Slot::Size => Some(Role::Size),
            Slot::Peg(role, _) => Some(role),
            Slot::Gatherer | Slot::Counter => None,
        };
        self.slots.iter().map(role).collect()
    }

    pub fn is_told_pegs(&self) -> bool {
        self.slots.iter().any(|slot| matches!(slot, Slot::Peg(..)))
    }

    pub fn invocation(&self, disks: u8) -> Invocation {
        let size = Argument::Number(disks.into());
        let argument = |slot: &Slot| match (*slot, self.style) {
            (Slot::Size, _) => size.clone(),
            (Slot::Gatherer, _) => Argument::List([]),
            (Slot::Counter, _) => Argument::Number(0),
            (Slot::Peg(_, peg), PegStyle::Letters) => Argument::Text(peg.to_string()),
            (Slot::Peg(_, peg), PegStyle::FromOne) => Argument::Number(peg.index() as i64 + 1),
            (Slot::Peg(_, peg), PegStyle::FromZero) => Argument::Number(peg.index() as i64),
            (Slot::Peg(role, peg), PegStyle::Piles) => {
                Argument::Pile { pile: (peg.to_string(), (1..=disks).rev().filter(|_| role == Role::From).collect()) }
            }
        };
        Invocation {
            owner: self.routine.owner.clone(),
            construct: self
                .routine
                .takes_self
                .then(|| Vec::from_iter(self.constructor_takes_size.then(|| size.clone()))),
            function: self.routine.name.clone(),
            arguments: self.slots.iter().map(argument).collect(),
        }
    }

    /// The likeliest first. Each inner list holds the orders of one choice of the size's place and the pegs' style.
    /// Pegs that have defaults are passed only where `insists` says that it matters which is which.
    pub fn all(routine: &Routine, all: &[Routine], puzzle: Puzzle, order: &[Role], insists: bool) -> Vec<Vec<Self>> {
        let own = &routine.parameters[usize::from(routine.takes_self)..];
        let is_needed = |parameter: &Parameter| {
            !parameter.is_optional
                || Role::of_name(&parameter.name)
                    .map_or(insists && !is_gatherer(parameter), |role| insists || role == Role::Size)
        };
        let given = &own[..own.iter().rposition(is_needed).map_or(own.len().min(1), |last| last + 1)];
        let constructor = all.iter().find(|other| other.is_constructor && other.owner == routine.owner);
        let constructor_takes_size = routine.takes_self
            && constructor
                .is_some_and(|constructor| constructor.parameters.len() > usize::from(constructor.takes_self));
        let named = given.iter().position(|parameter| Role::of_name(&parameter.name) == Some(Role::Size));
        let unnamed =
            (0..given.len()).filter(|&at| Role::of_name(&given[at].name).is_none() && !is_gatherer(&given[at]));
        let mut places: Vec<Option<usize>> = named.map_or_else(|| unnamed.map(Some).collect(), |at| vec![Some(at)]);
        places.sort_by_key(|&at| at != Some(0) && at != Some(given.len() - 1));
        places.extend((constructor_takes_size && named.is_none()).then_some(None));
        // Lists for pegs tell the size by themselves.
        let may_be_piles =
            named.is_none() && given.len() == usize::from(puzzle.rules.peg_count()) && !constructor_takes_size;
        places.splice(..0, may_be_piles.then_some(None));
        let mut shapes = Vec::new();
        for size in places {
            let arrangements = arrangements(given, size, &puzzle, order);
            let has_pegs = arrangements.iter().flatten().any(|slot| matches!(slot, Slot::Peg(..)));
            let styles = [PegStyle::Letters, PegStyle::FromOne, PegStyle::FromZero, PegStyle::Piles];
            for style in styles.into_iter().take(if has_pegs { 4 } else { 1 }).skip(if may_be_piles && size.is_none() {
                3
            } else {
                0
            }) {
                let is_settled = has_pegs && arrangements.len() == 1;
                let shape = |slots: &Vec<Slot>| Self {
                    routine: routine.clone(),
                    constructor_takes_size,
                    slots: slots.clone(),
                    style,
                    puzzle,
                    is_settled,
                };
                shapes.push(arrangements.iter().map(shape).collect());
            }
        }
        shapes
    }
}

fn is_gatherer(parameter: &Parameter) -> bool {
    GATHERERS.split(' ').any(|word| word.eq_ignore_ascii_case(&parameter.name))
}

fn arrangements(given: &[Parameter], size: Option<usize>, puzzle: &Puzzle, order: &[Role]) -> Vec<Vec<Slot>> {
    let (from, to) = (puzzle.from.unwrap_or(Peg::A), puzzle.target());
    let mut pegs: Vec<usize> = (0..given.len()).filter(|&at| Some(at) != size && !is_gatherer(&given[at])).collect();
    let peg_count = usize::from(puzzle.rules.peg_count());
    // One parameter too many for the pegs gathers the moves, or counts them.
    let extra = pegs.iter().rposition(|&at| Role::of_name(&given[at].name).is_none_or(|role| role == Role::Size));
    let extra = extra.filter(|_| pegs.len() == 1 || pegs.len() == peg_count + 1).map(|at| pegs.remove(at));
    if pegs.len() == 1 || pegs.len() > peg_count {
        return Vec::new();
    }
    let named: Vec<Option<Role>> = match order.len() == pegs.len() {
        true => order.iter().copied().map(Some).collect(),
        false => pegs.iter().map(|&at| Role::of_name(&given[at].name).filter(|&role| role != Role::Size)).collect(),
    };
    let ends =
        (0..pegs.len()).flat_map(|start| (0..pegs.len()).filter(move |&end| end != start).map(move |end| (start, end)));
    let roles_of = |(start, end): (usize, usize)| {
        (0..pegs.len())
            .map(|at| {
                if at == start {
                    Role::From
                } else if at == end {
                    Role::To
                } else {
                    Role::Via
                }
            })
            .collect()
    };
    let every: Vec<Vec<Role>> = if pegs.is_empty() { vec![Vec::new()] } else { ends.map(roles_of).collect() };
    let fits =
        |roles: &&Vec<Role>| roles.iter().zip(&named).all(|(role, named)| named.is_none_or(|named| named == *role));
    let fitting: Vec<&Vec<Role>> = if every.iter().any(|roles| fits(&roles)) {
        every.iter().filter(fits).collect()
    } else {
        every.iter().collect()
    };
    let arrange = |roles: &Vec<Role>, spare: Slot| {
        let mut slots: Vec<Slot> =
            (0..given.len()).map(|at| if Some(at) == size { Slot::Size } else { Slot::Gatherer }).collect();
        let mut vias = puzzle.rules.pegs().filter(|&peg| peg != from && peg != to);
        for (&at, &role) in pegs.iter().zip(roles) {
            let peg = match role {
                Role::From => from,
                Role::To => to,
                _ => vias.next().unwrap_or(to),
            };
            slots[at] = Slot::Peg(role, peg);
        }
        extra.into_iter().for_each(|at| slots[at] = spare);
        slots
    };
    let spares = [Slot::Gatherer, Slot::Counter].into_iter().take(1 + usize::from(extra.is_some()));
    spares.flat_map(|spare| fitting.iter().map(move |roles| arrange(roles, spare)).collect::<Vec<_>>()).collect()
}
