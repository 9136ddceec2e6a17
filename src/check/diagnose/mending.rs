//! Joins what the traces say, which is why, with what a repair says, which is where.

use super::{Diagnosis, Explanation, Finding};
use crate::check::repair::{ChangeKind, Leads, Repair};
use crate::code::solver::{Code, Solver};
use crate::puzzle::judge::{Outcome, Place, ProblemKind, Verdict};

impl Explanation {
    pub fn leads(&self, failed: &Outcome) -> Leads {
        let shown_at = failed
            .problem
            .as_ref()
            .and_then(|problem| problem.place)
            .or(self.place)
            .map(|place| place.line);
        let slip = self.diagnosis.as_ref().and_then(|diagnosis| {
            if let Finding::Slip(slip) = &diagnosis.finding {
                Some(slip)
            } else {
                None
            }
        });
        Leads {
            named: self
                .diagnosis
                .as_ref()
                .and_then(|diagnosis| diagnosis.place)
                .map(|place| place.line),
            near: shown_at
                .into_iter()
                .chain(self.call_lines.iter().copied())
                .collect(),
            raised: shown_at.filter(|_| failed.verdict == Verdict::Error),
            lacks_a_step: self.diagnosis.as_ref().is_some_and(|diagnosis| {
                matches!(diagnosis.code(), Code::MissingCall | Code::MissingMove)
            }),
            never_stops: failed.kind() == Some(ProblemKind::TooDeep),
            is_slip: slip.is_some_and(|slip| slip.place.is_some()),
            mend: slip.map(|slip| slip.mend.clone()).unwrap_or_default(),
        }
    }

    /// The one empty line of a function is where its author left room for the step that is missing.
    pub fn point_at_the_gap(&mut self, solver: &dyn Solver) {
        let is_missing = |diagnosis: &&mut Diagnosis| {
            matches!(diagnosis.code(), Code::MissingCall | Code::MissingMove)
        };
        let Some(Diagnosis {
            place: Some(place),
            repair,
            ..
        }) = self.diagnosis.as_mut().filter(is_missing)
        else {
            return;
        };
        let functions = solver
            .profile()
            .functions
            .iter()
            .map(|function| function.place.line..=function.last_line);
        let Some(own) = functions.rev().find(|lines| lines.contains(&place.line)) else {
            return;
        };
        let is_gap = |(line, text): (u64, &str)| {
            (own.contains(&line) && text.trim().is_empty()).then_some(line)
        };
        if let [gap] = (1..)
            .zip(solver.source().text().lines())
            .filter_map(is_gap)
            .collect::<Vec<u64>>()[..]
            && (repair.is_none() || gap + 1 == place.line)
        {
            *place = Place::line(gap);
        }
    }

    pub fn confirm(&mut self, repair: Repair) {
        let first = &repair.changes[0];
        let adds = |code: Code| {
            first.kind == ChangeKind::Addition
                && matches!(code, Code::MissingCall | Code::MissingMove)
        };
        let is_about_order = matches!(
            first.kind,
            ChangeKind::Order | ChangeKind::Nesting | ChangeKind::Result | ChangeKind::Addition
        );
        let fits = |diagnosis: &Diagnosis| match diagnosis.code() {
            Code::MissingCall | Code::MissingMove => adds(diagnosis.code()),
            Code::WrongPegsInCall | Code::WrongMove | Code::WrongSizeInCall if is_about_order => {
                false
            }
            _ => {
                matches!(diagnosis.finding, Finding::Slip(_))
                    || diagnosis.place.is_some_and(|place| {
                        repair
                            .changes
                            .iter()
                            .any(|change| change.touches(place.line))
                    })
            }
        };
        let mut diagnosis = match self.diagnosis.take() {
            Some(diagnosis) if adds(diagnosis.code()) => Diagnosis {
                place: Some(Place::line(first.line)),
                ..diagnosis
            },
            Some(diagnosis) if fits(&diagnosis) => diagnosis,
            other => {
                let promised = other.and_then(|other| match other.finding {
                    Finding::BrokenPromise(promised, _) | Finding::WrongSpare(promised, _) => {
                        Some(promised)
                    }
                    _ => None,
                });
                Diagnosis::new(
                    Some(Place::line(first.line)),
                    Finding::Mended(first.kind, promised),
                )
            }
        };
        diagnosis.repair = Some(repair);
        self.diagnosis = Some(diagnosis);
    }
}
