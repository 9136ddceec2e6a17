//! From a flaw in one call to a finding that stands without the traces.

use super::faulty_call::Flaw;
use super::finding::{Breach, Done, Promised};
use super::subproblem::{ActualStep, Need, Subproblem};
use crate::puzzle::{Move, Peg};
use std::collections::HashSet;

pub fn promised(subproblem: &Subproblem, all: &[Subproblem]) -> Promised {
    let function = Some(&subproblem.call.function).filter(|function| !function.is_empty());
    let works = |other: &Subproblem| {
        Some(&other.call.function) == function
            && other.disks == subproblem.disks - 1
            && other.disks > 0
            && other.is_kept()
    };
    Promised {
        call: function.map(|_| subproblem.call.to_string()),
        disks: subproblem.disks,
        journey: subproblem.journey,
        trusted: function.filter(|_| all.iter().any(works)).cloned(),
        delegates: subproblem.delegates(),
    }
}

fn done(deed: &ActualStep) -> Done {
    Done {
        call: deed
            .call
            .map(|(call, promise)| (call.to_string(), promise.disks)),
        journey: deed.journey,
    }
}

pub fn breach(subproblem: &Subproblem, flaw: &Flaw, all: &[Subproblem]) -> Breach {
    match *flaw {
        Flaw::BaseCase if subproblem.disks <= 0 => Breach::MovesNoDisk,
        Flaw::BaseCase => Breach::StopsEarly {
            moves: subproblem.deeds.len(),
        },
        Flaw::FallsThrough(_) => Breach::FallsThrough,
        Flaw::BadSpare(deed) => Breach::BadSpare(done(deed)),
        Flaw::OutOfOrder(deed, need) if deed.call.is_some() || !need.is_move => {
            Breach::TooEarly(done(deed), need)
        }
        Flaw::OutOfOrder(deed, _) => Breach::TooLate(done(deed)),
        Flaw::Missing(need) => Breach::Missing(need),
        Flaw::Guarded(need, _) => Breach::Guarded(need),
        Flaw::Extra(deed) => Breach::Extra(done(deed)),
        Flaw::Wrong(deed, need) => wrong_step(subproblem, deed, need, all),
    }
}

fn wrong_step(
    subproblem: &Subproblem,
    deed: &ActualStep,
    need: Need,
    all: &[Subproblem],
) -> Breach {
    let alike: Vec<(&Subproblem, &ActualStep)> = all
        .iter()
        .flat_map(|other| {
            other
                .deeds
                .iter()
                .filter(|found| found.site == deed.site)
                .map(move |found| (other, found))
        })
        .collect();
    let never_varies = |peg: fn(Move) -> Peg| {
        let is_wrong = deed
            .journey
            .is_some_and(|journey| peg(journey) != peg(need.journey));
        let starts: HashSet<Peg> = alike.iter().map(|(other, _)| other.journey.from).collect();
        is_wrong
            && starts.len() == 3
            && alike
                .iter()
                .all(|(_, other)| other.journey.map(peg) == deed.journey.map(peg))
    };
    let has_one_size =
        || subproblem.delegates() && alike.iter().all(|(_, other)| other.disks() == deed.disks());
    let breach = match deed.call {
        _ if never_varies(|journey| journey.from) || never_varies(|journey| journey.to) => {
            Breach::FixedPegs
        }
        Some(_) if deed.disks() != need.disks && has_one_size() => Breach::FixedSize,
        Some(_) if deed.disks() != need.disks => Breach::WrongSize,
        None if need.disks > 1 => Breach::MoveForATower,
        _ => Breach::WrongPegs,
    };
    breach(done(deed), need)
}
