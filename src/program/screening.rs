//! A quick try of an edited copy, by the plan that was found for the program itself.

use super::Program;
use super::lab::Lab;
use super::runtime::{Budget, Ending, Job, Wanted};
use crate::puzzle::Puzzle;
use crate::subject::{Edit, Screening};
use anyhow::Result;

pub const BUDGET: Budget = Budget { steps: 20_000, bytes: 1 << 15, events: 8_000 };
const COST_OF_A_RUN: u64 = 1_000;
const COST_OF_A_RUNAWAY: u64 = 5_000;

pub fn cost(ending: &Ending) -> u64 {
    match ending {
        Ending::TimedOut | Ending::Outgrew => 1_000_000,
        Ending::Endless | Ending::Flooded | Ending::TooDeep(_) => COST_OF_A_RUNAWAY,
        _ => COST_OF_A_RUN,
    }
}

/// With a syntax error nothing can be run yet, so any copy that can be read is worth a whole check.
pub fn of_unreadable(lab: &Lab, edits: &[Edit], cases: &[Puzzle]) -> Screening {
    let mut runtime = lab.runtime.borrow_mut();
    let is_read = !edits.is_empty() && runtime.outline(&lab.source.edited(edits)).is_ok_and(|outline| outline.is_ok());
    Screening { passed: if is_read { cases.len() } else { 0 }, ..Screening::costing(2 * runtime.cost_of_an_edit()) }
}

impl Program {
    pub(super) fn screening(&self, edits: &[Edit], cases: &[Puzzle]) -> Result<Screening> {
        let mut screening = Screening::costing(self.lab.runtime.borrow().cost_of_an_edit());
        let Ok(survey) = &self.survey else {
            return Ok(of_unreadable(&self.lab, edits, cases));
        };
        let probe = self.probe()?;
        let knows_its_moves = probe.moves() > 2 && probe.heard().is_some_and(|heard| !heard.layout.shows_only_boards());
        let everything = Wanted { calls: true, lines: false, variables: false, piles: true, results: true };
        let has_several_runs = probe.heard().is_some_and(|heard| heard.has_several_runs);
        let wanted = if knows_its_moves {
            Wanted { calls: has_several_runs || self.channel().wanted().calls, ..self.channel().wanted() }
        } else {
            everything
        };
        let mut pegs = self.told_pegs();
        for puzzle in cases {
            let disks = survey.varied.as_ref().map(|_| puzzle.disks());
            let job = probe.plan.job(puzzle.disks(), wanted, BUDGET);
            if job.resized.iter().any(|resized| edits.iter().any(|edit| edit.overlaps(resized))) {
                return Ok(Screening::costing(0));
            }
            let job = Job { edits: edits.to_vec(), ..job };
            let log = self.lab.runtime.borrow_mut().execute(&self.lab.source, &job)?;
            screening.cost += cost(&log.ending);
            let has_ended = matches!(log.ending, Ending::Finished | Ending::Asked);
            let heard = match knows_its_moves {
                _ if log.is_cut_off() => None,
                true => self.court(pegs, 0)?.hear(&log, disks)?,
                false => self.lab.find_moves(&log, disks, pegs)?.map(|(_, heard)| heard),
            };
            let Some(heard) = heard.filter(|heard| heard.transcript.fault.is_none()) else {
                return Ok(Screening { has_run: has_ended, moves: 0, ..screening });
            };
            if !has_ended {
                return Ok(Screening {
                    has_run: false,
                    moves: heard.outcome().moves.min(1 << puzzle.disks()),
                    ..screening
                });
            } else if self.brief.needs_total
                && heard.is_right()
                && self.stated_total(&log, &heard) != Some(heard.outcome().moves)
            {
                return Ok(Screening { has_run: true, ..screening });
            } else if !screening.note(heard.outcome()) {
                break;
            } else if disks.is_none() {
                return Ok(Screening { passed: cases.len(), ..screening });
            }
            pegs = pegs.or(Some(heard.outcome().puzzle).filter(|_| !heard.has_several_runs));
        }
        Ok(screening)
    }
}
