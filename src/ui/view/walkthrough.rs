//! A story with the words for each of its moments. The stepper and the replay page both show this.

use super::{inert, report};
use crate::check::Report;
use crate::code::solver::Source;
use crate::learn::game::{Deed, Moment, ScriptRun, Story, Tree};
use crate::moves::list::KeptMoves;
use crate::puzzle::judge::ProblemKind;
use crate::puzzle::solve::Plan;
use crate::puzzle::{Move, Names};
use crate::system::words::{capitalised, clipped, number};

pub use Walkthrough as Telling;

/// Nobody wants more of a run that never ends.
const MOST_RUNAWAY_MOMENTS: usize = 2_500;
const LONGEST_CALL: usize = 70;

pub struct Walkthrough<'a> {
    pub story: Story,
    pub names: Names,
    pub source: Option<&'a Source>,
    /// None where the moves end in a fault, so that nobody knows how many were meant.
    total: Option<u128>,
    fault: String,
    pub refused: Option<Move>,
    /// The line to change, or else the line of the fault.
    pub blamed: Option<u64>,
    /// The number of the first wasted move.
    wasted: Option<u128>,
}

impl<'a> Walkthrough<'a> {
    pub fn of_plan(plan: &Plan, most_moves: usize) -> Self {
        let kept = KeptMoves {
            moves_before: 0,
            start: plan.start(),
            steps: plan.steps().take(most_moves).collect(),
        };
        let story = Story::new(
            plan.is_recursive().then_some(&Tree::Planned(plan)),
            kept,
            usize::MAX,
        )
        .end(None);
        let (names, total) = (Names::default(), Some(plan.len()));
        Self {
            story,
            names,
            source: None,
            total,
            fault: String::new(),
            refused: None,
            blamed: None,
            wasted: None,
        }
    }

    /// Of a long run, it has the moves around the problem.
    pub fn of_report(report: &Report, run: Option<&'a ScriptRun>, most_moves: usize) -> Self {
        let outcome = &report.outcome;
        let kept = run
            .map(|run| around_the_problem(report, run, most_moves))
            .or_else(|| report.kept_moves().cloned());
        let kept = kept.unwrap_or(KeptMoves {
            moves_before: outcome.moves,
            start: outcome.board,
            steps: Vec::new(),
        });
        let has_run_away = outcome.kind() == Some(ProblemKind::TooLong);
        let reaches_the_end =
            kept.moves_before + kept.steps.len() as u128 == outcome.moves || has_run_away;
        let fault = report
            .problem()
            .filter(|_| !outcome.verdict.reaches_goal() && reaches_the_end);
        let last_move = kept.moves_before
            + if has_run_away {
                0
            } else {
                kept.steps.len() as u128
            };
        let covers_the_moves = |tree: &Tree| {
            tree.roots()
                .last()
                .is_some_and(|root| root.moves.end >= last_move)
        };
        let tree = run.and_then(Tree::of_run).filter(covers_the_moves);
        let story = Story::new(
            tree.as_ref(),
            kept,
            if has_run_away {
                MOST_RUNAWAY_MOMENTS
            } else {
                usize::MAX
            },
        )
        .end(fault);
        let diagnosed = report
            .diagnosis()
            .and_then(|diagnosis| diagnosis.place)
            .map(|place| place.line);
        Self {
            blamed: diagnosed.or(story
                .last()
                .line
                .filter(|_| fault.is_some() && !has_run_away)),
            story,
            names: report.names.clone(),
            source: run.and_then(|run| run.source.as_ref()),
            total: outcome.verdict.reaches_goal().then_some(outcome.moves),
            fault: fault
                .map(|problem| capitalised(&report::cause(report, problem)))
                .unwrap_or_default(),
            refused: outcome.refused,
            wasted: outcome
                .problem
                .as_ref()
                .filter(|problem| problem.kind == ProblemKind::Detour)
                .and_then(|problem| problem.move_number),
        }
    }

    /// The fault, or the first wasted move.
    pub fn problem(&self) -> Option<usize> {
        let wasted = self.wasted.and_then(|number| {
            usize::try_from(number.checked_sub(self.story.kept.moves_before)?).ok()
        });
        let wasted = wasted
            .filter(|&number| number <= self.story.kept.steps.len())
            .map(|number| self.story.moment_of_move(number));
        (self.story.last().deed == Deed::Fault)
            .then(|| self.story.moments.len() - 1)
            .or(wasted)
    }

    pub fn line(&self, line: u64) -> String {
        inert(&self.source.map_or_else(
            || format!("line {line}"),
            |source| source.locate(line).to_string(),
        ))
    }

    pub fn call(&self, id: usize) -> String {
        inert(&clipped(&self.story.calls[id].label, LONGEST_CALL)).replace('\n', " ")
    }

    pub fn move_number(&self, moment: Moment) -> u128 {
        self.story.kept.moves_before + moment.moves as u128
    }

    /// What has just happened.
    pub fn sentence(&self, moment: Moment) -> String {
        let site = |id: usize| self.story.calls[id].site.map(|line| self.line(line));
        let sentence = match moment.deed {
            Deed::Start if self.story.kept.moves_before == 0 => "The start".to_owned(),
            Deed::Start => format!("After move {}", number(self.story.kept.moves_before)),
            Deed::Call(id) => match site(id) {
                Some(site) => format!("{} calls {}", capitalised(&site), self.call(id)),
                None => format!("{} starts", self.call(id)),
            },
            Deed::Nothing(id) => format!("{} makes no call and no move", self.call(id)),
            Deed::Move(step) => {
                let made = self.move_number(moment);
                let of = self
                    .total
                    .map(|total| format!(" of {}", number(total)))
                    .unwrap_or_default();
                let waste = if self.wasted == Some(made) {
                    ", the first wasted move"
                } else {
                    ""
                };
                format!(
                    "Move {}{of}: {}{waste}",
                    number(made),
                    self.names.step(step)
                )
            }
            Deed::Return(id) => {
                let result = self.story.calls[id]
                    .result
                    .as_ref()
                    .map(|result| format!(" {}", clipped(result, LONGEST_CALL)));
                let to = site(id).map(|site| format!(" to {site}"));
                format!(
                    "{} returns{}{}",
                    self.call(id),
                    result.unwrap_or_default(),
                    to.unwrap_or_default()
                )
            }
            Deed::Fault => match self
                .blamed
                .filter(|&line| self.source.is_some() && Some(line) != moment.line)
            {
                Some(line) => format!("{}. Look at {}", self.fault, self.line(line)),
                None => self.fault.clone(),
            },
        };
        inert(&sentence)
    }
}

fn around_the_problem(report: &Report, run: &ScriptRun, most_moves: usize) -> KeptMoves {
    let (outcome, steps) = (&report.outcome, &run.recording.steps);
    let before_problem = report.moves_before_problem();
    let Some(pivot) = usize::try_from(before_problem)
        .ok()
        .filter(|&pivot| pivot <= steps.len())
    else {
        return KeptMoves {
            moves_before: before_problem,
            start: outcome.board,
            steps: Vec::new(),
        };
    };
    let pivot = if outcome.problem.is_some() { pivot } else { 0 };
    let end = (pivot + most_moves / 2).max(most_moves).min(steps.len());
    let first = end.saturating_sub(most_moves);
    let start = steps[..first]
        .iter()
        .fold(outcome.puzzle.start, |board, &step| board.after(step));
    KeptMoves {
        moves_before: first as u128,
        start,
        steps: steps[first..end].to_vec(),
    }
}
