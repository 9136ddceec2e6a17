//! A story with the words for each of its moments. The stepper and the replay page both show this.

use super::{inert, report};
use crate::check::{Remark, Report};
use crate::code::solver::{RunRemark, Source};
use crate::learn::game::{Action, Moment, ScriptRun, Story, Tree};
use crate::moves::list::KeptMoves;
use crate::puzzle::judge::{Problem, ProblemKind};
use crate::puzzle::solve::Plan;
use crate::puzzle::{Disk, Move, Names, Step};
use crate::system::words::{capitalised, clipped, number};
use std::ops::Range;

/// Nobody wants more of a run that never ends.
const MOST_RUNAWAY_MOMENTS: usize = 2_500;
const LONGEST_CALL: usize = 70;

pub struct Walkthrough<'a> {
    pub story: Story,
    pub names: Names,
    pub source: Option<&'a Source>,
    /// None where the moves end in a fault, so that nobody knows how many were meant.
    total: Option<u128>,
    /// The sentence for the last moment, if that is a fault.
    fault: String,
    pub refused: Option<Move>,
    /// Set if that move names another disk than the one on top, with that disk if there is one.
    pub misnamed: Option<Option<Disk>>,
    /// The size that is written into the source, where the run had another.
    changed_size: Option<ChangedSize>,
    /// The line to change, or else the line of the fault.
    pub blamed: Option<u64>,
    /// The number of the first wasted move.
    wasted: Option<u128>,
}

struct ChangedSize {
    written: i64,
    tried: u8,
    places: Vec<String>,
}

impl ChangedSize {
    fn of(report: &Report) -> Option<Self> {
        let tried = report.outcome.puzzle.disks();
        report.remarks.iter().find_map(|remark| match remark {
            Remark::Run(RunRemark::SizeWrittenIn { size, lines }) if *size != i64::from(tried) => {
                Some(Self {
                    written: *size,
                    tried,
                    places: lines.iter().map(ToString::to_string).collect(),
                })
            }
            _ => None,
        })
    }
}

impl<'a> Walkthrough<'a> {
    pub fn of_plan(plan: &Plan, most_moves: usize) -> Self {
        let kept = KeptMoves {
            moves_before: 0,
            start: plan.start(),
            steps: plan.steps().take(most_moves).collect(),
        };
        let tree = plan.is_recursive().then_some(Tree::Planned(plan));
        Self {
            story: Story::new(tree.as_ref(), kept, usize::MAX).end(None),
            names: Names::default(),
            source: None,
            total: Some(plan.len()),
            fault: String::new(),
            refused: None,
            misnamed: None,
            changed_size: None,
            blamed: None,
            wasted: None,
        }
    }

    /// Of a long run, it has the moves around the problem.
    pub fn of_report(report: &Report, run: Option<&'a ScriptRun>, most_moves: usize) -> Self {
        let outcome = &report.outcome;
        let kept = moves_to_show(report, run, most_moves);
        let last_move = kept.moves_before + kept.steps.len() as u128;
        let has_run_away = outcome.kind() == Some(ProblemKind::TooLong);
        let reaches_the_end = has_run_away || last_move == outcome.moves;
        let fault = if reaches_the_end && !outcome.verdict.reaches_goal() {
            report.problem()
        } else {
            None
        };
        let story = if has_run_away {
            let tree = tree_as_far_as(run, kept.moves_before);
            Story::new(tree.as_ref(), kept, MOST_RUNAWAY_MOMENTS)
        } else {
            Story::new(tree_as_far_as(run, last_move).as_ref(), kept, usize::MAX)
        };
        let story = story.end(fault);
        let blamed = match report.diagnosis().and_then(|diagnosis| diagnosis.place) {
            Some(place) => Some(place.line),
            None if fault.is_some() && !has_run_away => story.last().line,
            None => None,
        };
        let wasted = match &outcome.problem {
            Some(problem) if problem.kind == ProblemKind::Detour => problem.move_number,
            _ => None,
        };
        let describe = |problem: &Problem| capitalised(&report::cause(report, problem));
        Self {
            story,
            names: report.names.clone(),
            source: run.and_then(|run| run.source.as_ref()),
            total: outcome.verdict.reaches_goal().then_some(outcome.moves),
            fault: fault.map(describe).unwrap_or_default(),
            refused: outcome.refused,
            misnamed: (outcome.kind() == Some(ProblemKind::WrongDisk)).then_some(outcome.misnamed),
            changed_size: ChangedSize::of(report),
            blamed,
            wasted,
        }
    }

    /// The moment of the fault, or of the first wasted move.
    pub fn problem(&self) -> Option<usize> {
        let story = &self.story;
        if story.last().action == Action::Fault {
            return Some(story.moments.len() - 1);
        }
        let among_kept = self.wasted?.checked_sub(story.kept.moves_before)?;
        let is_kept = among_kept <= story.kept.steps.len() as u128;
        is_kept.then(|| story.moment_of_move(among_kept as usize))
    }

    pub fn line(&self, line: u64) -> String {
        match self.source {
            Some(source) => inert(&source.locate(line).to_string()),
            None => format!("line {line}"),
        }
    }

    /// For a line that was not run as it is written.
    pub fn note_on_line(&self, line: u64) -> Option<String> {
        let ChangedSize {
            written,
            tried,
            places,
        } = self.changed_size.as_ref()?;
        let place = self.source?.locate(line).to_string();
        places
            .contains(&place)
            .then(|| format!("tried with {tried} in place of {written}"))
    }

    /// As in "Moves made: 3 of 7".
    pub fn counter(&self, moment: Moment) -> String {
        let total = self
            .total
            .map_or(String::new(), |total| format!(" of {}", number(total)));
        format!("Moves made: {}{total}", number(self.move_number(moment)))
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
        let sentence = match moment.action {
            Action::Start if self.story.kept.moves_before == 0 => "The start".to_owned(),
            Action::Start => format!("After move {}", number(self.story.kept.moves_before)),
            Action::Call(id) => match site(id) {
                Some(site) => {
                    let note = self.story.calls[id]
                        .site
                        .and_then(|line| self.note_on_line(line));
                    let note = note.map_or(String::new(), |note| format!(", {note}"));
                    format!("{} calls {}{note}", capitalised(&site), self.call(id))
                }
                None => format!("{} starts", self.call(id)),
            },
            Action::Nothing(id) => format!("{} makes no call and no move", self.call(id)),
            Action::Move(step) => self.move_sentence(self.move_number(moment), step),
            Action::Return(id) => {
                let mut text = format!("{} returns", self.call(id));
                if let Some(result) = &self.story.calls[id].result {
                    text += &format!(" {}", clipped(result, LONGEST_CALL));
                }
                if let Some(site) = site(id) {
                    text += &format!(" to {site}");
                }
                text
            }
            Action::Fault => match self.blamed {
                Some(line) if self.source.is_some() && Some(line) != moment.line => {
                    format!("{}. Look at {}", self.fault, self.line(line))
                }
                _ => self.fault.clone(),
            },
        };
        inert(&sentence)
    }

    fn move_sentence(&self, move_number: u128, step: Step) -> String {
        let mut text = format!("Move {}", number(move_number));
        if let Some(total) = self.total {
            text += &format!(" of {}", number(total));
        }
        text += &format!(": {}", self.names.step(step));
        if self.wasted == Some(move_number) {
            text += ", the first wasted move";
        }
        text
    }
}

/// The run's calls, unless their record stops short of this move.
fn tree_as_far_as(run: Option<&ScriptRun>, last_move: u128) -> Option<Tree<'_>> {
    let tree = Tree::of_run(run?)?;
    let end = tree.roots().last()?.moves.end;
    (end >= last_move).then_some(tree)
}

fn moves_to_show(report: &Report, run: Option<&ScriptRun>, most_moves: usize) -> KeptMoves {
    let outcome = &report.outcome;
    let only_the_position = |moves_before| KeptMoves {
        moves_before,
        start: outcome.board,
        steps: Vec::new(),
    };
    let Some(run) = run else {
        let kept = report.kept_moves().cloned();
        return kept.unwrap_or_else(|| only_the_position(outcome.moves));
    };
    let steps = &run.recording.steps;
    let before_problem = report.moves_before_problem();
    if before_problem > steps.len() as u128 {
        return only_the_position(before_problem);
    }
    let middle = if outcome.problem.is_some() {
        before_problem as usize
    } else {
        0
    };
    let shown = window(middle, most_moves, steps.len());
    let skipped = steps[..shown.start].iter();
    KeptMoves {
        moves_before: shown.start as u128,
        start: skipped.fold(outcome.puzzle.start, |board, &step| board.after(step)),
        steps: steps[shown].to_vec(),
    }
}

/// Up to `length` of `total` things, as evenly around `middle` as their ends allow.
fn window(middle: usize, length: usize, total: usize) -> Range<usize> {
    let end = (middle + length / 2).max(length).min(total);
    end.saturating_sub(length)..end
}

#[cfg(test)]
mod tests {
    use super::window;

    #[test]
    fn a_window_slides_to_stay_full() {
        assert_eq!(window(50, 10, 100), 45..55);
        assert_eq!(window(2, 10, 100), 0..10);
        assert_eq!(window(100, 10, 100), 90..100);
        assert_eq!(window(3, 10, 7), 0..7);
    }
}
