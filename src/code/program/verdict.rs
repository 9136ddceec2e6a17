//! From one run of a case to its verdict. A failure needs proof, and so does a pass.

use super::blame::{self, RunFault, TrialEvidence};
use super::execution::{Ending, Execution, last_line, printed};
use super::homework::Homework;
use super::launch::AfterAnswers;
use super::launcher::{Launcher, TrialRun};
use super::output::{JudgedMoves, JudgedOutput, MoveSource, printed_total, returned_total};
use super::range_check::DeclinedSize;
use super::runtime::Budget;
use super::size::{Certainty, answer_for_the_goal};
use super::{budget, ending, no_verdict};
use crate::code::solver::{CommandOutput, Failure, Run};
use crate::moves::list::{Replay, Task, cite};
use crate::moves::read::stated_total;
use crate::puzzle::judge::{Outcome, Problem, ProblemKind, Verdict};
use crate::puzzle::{Puzzle, Sizes};
use crate::system::words::count;
use anyhow::Result;

/// With fewer disks, a number in the output can be the total by chance, or be taken for it.
const SMALLEST_WITH_A_TOTAL: u8 = 3;

/// One run of one case.
pub struct Case<'a> {
    pub launcher: &'a Launcher,
    pub homework: &'a Homework,
    pub puzzle: &'a Puzzle,
    pub execution: &'a Execution,
    pub output: &'a JudgedOutput,
}

impl Case<'_> {
    pub fn verdict(&self) -> Result<Run> {
        let mut run = self.run_of_the_moves()?;
        let failure = match self.refusal()? {
            Some(DeclinedSize::RangeCheck) => {
                return Ok(Run {
                    is_declined: true,
                    ..run
                });
            }
            Some(DeclinedSize::Unexplained) => Some(no_verdict::turned_down(self)),
            None => self.failure(&run.outcome)?,
        };
        if let Some(failure) = failure {
            let verdict = match failure.problem.kind {
                ProblemKind::Unclear => Verdict::Unreadable,
                ProblemKind::Incomplete => Verdict::Unfinished,
                _ => Verdict::Error,
            };
            if self.has_moves_to_hide(verdict) {
                run = Run {
                    death: run.death,
                    ..self.without_moves(None)?.into()
                };
            }
            (run.outcome.verdict, run.outcome.problem, run.outcome.better) =
                (verdict, Some(failure.problem.clone()), None);
            (run.failure, run.command_output.excerpt) = (Some(failure), None);
        }
        if !run.outcome.verdict.reaches_goal() && self.execution.ending != Ending::TimedOut {
            run.command_output.stderr = self.execution.stderr();
        }
        Ok(run)
    }

    /// What overrules the verdict of the moves alone. A problem that is `Unclear` leaves no verdict.
    fn failure(&self, outcome: &Outcome) -> Result<Option<Failure>> {
        if matches!(self.execution.ending, Ending::Inconclusive(_)) && self.output.is_right() {
            return Ok(self.lack_of_proof(outcome));
        }
        if let Some(refusal) =
            blame::refusal_by_the_sandbox(self.launcher, self.execution, self.output)
        {
            return Ok(Some(no_verdict::refused(&refusal)));
        }
        let failure = ending::failure(self.launcher, &self.execution.ending)?;
        let Some(fault) = self
            .fault(outcome, failure.as_ref())
            .filter(|&fault| !self.is_harmless(fault))
        else {
            return Ok(self.lack_of_proof(outcome));
        };
        let failure = if fault.is_in_the_moves() {
            self.fault_in_the_lists(outcome)
        } else {
            failure
        };
        if let Some(excuse) =
            TrialEvidence::of(self.launcher, &self.homework.sizing, self.puzzle.disks())
                .excuse(fault)
        {
            let problem = failure
                .as_ref()
                .map(|failure| &failure.problem)
                .or(outcome.problem.as_ref());
            return Ok(Some(no_verdict::excused(self, excuse, problem)));
        }
        Ok(match fault {
            RunFault::OverBudget if is_a_whole_solution(outcome) => Some(no_verdict::goes_on()),
            RunFault::OverBudget if self.was_still_moving(outcome)? => {
                Some(no_verdict::too_slow(outcome))
            }
            _ if fault.is_in_the_moves() && !self.is_plain() => {
                no_verdict::disagreement(self.output).or(failure)
            }
            _ => failure,
        })
    }

    fn fault(&self, outcome: &Outcome, failure: Option<&Failure>) -> Option<RunFault> {
        let is_over = self.execution.ending == Ending::Asked && self.asks_only_to_go_again();
        let ending = if is_over {
            &Ending::Finished
        } else {
            &self.execution.ending
        };
        let makes_no_move = self.output.main.is_none() && outcome.verdict == Verdict::Unfinished;
        match RunFault::of(ending, self.output, failure, self.launcher) {
            // It has already made a legal move with the same pegs.
            Some(RunFault::OddPeg) if self.has_solved_a_case() => Some(RunFault::IllegalMove),
            None if makes_no_move => Some(RunFault::Unfinished),
            fault => fault,
        }
    }

    fn has_solved_a_case(&self) -> bool {
        self.homework.first_solved.borrow().is_some()
    }

    pub fn asks_only_to_go_again(&self) -> bool {
        let trial = self.homework.trial();
        let asks_as_in_the_trial = trial.is_waiting()
            && last_line(&trial.execution.last_question())
                == last_line(&self.execution.last_question())
            && blame::has_made_its_attempt(&trial.execution, &trial.output);
        asks_as_in_the_trial || blame::has_made_its_attempt(self.execution, self.output)
    }

    /// Whether it is an error after a whole solution, which the tool's own input or size brought about.
    fn is_harmless(&self, fault: RunFault) -> bool {
        let (launch, as_written) = (self.homework.launch(), &self.homework.sizing.as_written);
        let is_due_to_the_tool = match self.execution.ending {
            // A command's exit status is often an accident, as with `void main`.
            Ending::BadExit(_) => true,
            // What follows the solution may want more than Enter, or the size that was written in.
            Ending::Raised(_)
                if launch.after_answers != AfterAnswers::Stop && launch.call.is_none() =>
            {
                true
            }
            Ending::Raised(_) => launch.literal.is_some() && !as_written.execution.has_failed(),
            _ => false,
        };
        fault == RunFault::Error && self.output.is_right() && is_due_to_the_tool
    }

    fn fault_in_the_lists(&self, outcome: &Outcome) -> Option<Failure> {
        let fault = self.output.main.as_ref()?.transcript.fault.clone()?;
        let says_more = match fault.kind {
            ProblemKind::Incomplete => outcome.verdict.reaches_goal(),
            _ => outcome.verdict != Verdict::Illegal,
        };
        says_more.then(|| fault.into())
    }

    /// Whether its user is shown moves in words that cannot be misread. If those are wrong, right lists do not help.
    fn is_plain(&self) -> bool {
        let is_plain = |main: &JudgedMoves| {
            main.source == MoveSource::Prints && main.layout.is_plainly_worded()
        };
        self.output.main.as_ref().is_some_and(is_plain)
    }

    /// A run that draws much for each move is slow, not endless. With half the budget, it makes fewer moves.
    fn was_still_moving(&self, outcome: &Outcome) -> Result<bool> {
        if outcome.moves == 0
            || outcome
                .minimum
                .is_some_and(|minimum| outcome.moves >= minimum.moves)
        {
            return Ok(false);
        }
        let Budget {
            steps,
            bytes,
            events,
        } = budget(self.puzzle);
        let half = Budget {
            steps: steps / 2,
            bytes: bytes / 2,
            events: events / 2,
        };
        let execution = self.homework.execute(
            self.launcher,
            self.puzzle,
            self.output.source().wanted(),
            half,
        )?;
        let output = self
            .homework
            .judge_output(self.launcher, self.puzzle, &execution, 0)?;
        Ok(output
            .main
            .is_none_or(|main| main.outcome().moves < outcome.moves))
    }

    /// Why a run with no fault is still no pass.
    fn lack_of_proof(&self, outcome: &Outcome) -> Option<Failure> {
        if let Some(unclear) = self
            .fault_in_the_lists(outcome)
            .or(no_verdict::disagreement(self.output))
        {
            Some(unclear)
        } else if !outcome.verdict.reaches_goal() {
            None
        } else if !self.homework.launch().gives_size() && !self.is_the_only_size(outcome) {
            Some(no_verdict::fixed_size(
                self.launcher,
                outcome.puzzle.disks(),
            ))
        } else if let Some((told, reached)) = self.missed_goal(outcome) {
            Some(no_verdict::missed_goal(&told, &reached))
        } else {
            self.false_total(outcome)
                .map(|total| no_verdict::false_total(total, outcome))
        }
    }

    /// Whether the user asked for just this size, and said how the program is to be run for it.
    fn is_the_only_size(&self, outcome: &Outcome) -> bool {
        let options = &self.launcher.options;
        let is_asked_for =
            options.puzzle.sizes().and_then(Sizes::single) == Some(outcome.puzzle.disks());
        let is_stated = self.launcher.is_command()
            || (options.input.is_some() && self.execution.answers_read() > 0);
        self.launcher.placed_size().is_some() || (is_asked_for && is_stated)
    }

    /// The peg that the tool named when it was asked for the goal, and another one on which the tower ends.
    fn missed_goal(&self, outcome: &Outcome) -> Option<(String, String)> {
        let main = self
            .output
            .main
            .as_ref()
            .filter(|main| !main.has_several_runs)?;
        let (told, names) = (answer_for_the_goal(self.execution)?, &main.ruling.names);
        let reached = names.peg(outcome.ended_on?);
        let is_a_peg = outcome
            .puzzle
            .rules
            .pegs()
            .any(|peg| names.peg(peg) == told);
        (is_a_peg && told != reached && main.source == MoveSource::Prints)
            .then(|| (told.to_owned(), reached))
    }

    /// Under `--total`, a false one is a failure of its own.
    fn false_total(&self, outcome: &Outcome) -> Option<u128> {
        let main = self
            .output
            .main
            .as_ref()
            .filter(|main| !main.has_several_runs)?;
        let total = outcome.stated_total?;
        let is_true =
            total == outcome.moves || outcome.minimum.is_some_and(|least| total == least.moves);
        if is_true
            || outcome.puzzle.disks() < SMALLEST_WITH_A_TOTAL
            || self.launcher.options.needs_total
        {
            return None;
        }
        // The result of another exercise may stand alone on a line too, but does not grow with the size.
        let total_of = |run: &TrialRun| printed_total(&run.execution, run.output.main.as_ref()?);
        let totals: Vec<Option<u128>> = self.homework.sizing.test.runs().map(total_of).collect();
        let grows = matches!(totals[..], [one, other] if one != other);
        // It may state the true total, and then another, such as that for one disk more.
        let text = printed(&self.execution.events);
        let mut other_lines = text
            .lines()
            .filter(|line| main.layout.read(line).as_move().is_none());
        let states_the_true_one =
            other_lines.any(|line| stated_total(&[line.to_owned()], 0) == Some(outcome.moves));
        (grows && !states_the_true_one).then_some(total)
    }

    /// How far a run gets before the clock differs from run to run, and a command's own size may be any.
    fn has_moves_to_hide(&self, verdict: Verdict) -> bool {
        let is_of_another_size =
            self.launcher.is_command() && self.homework.sizing.certainty == Certainty::Guessed;
        verdict == Verdict::Unreadable
            && (self.execution.ending == Ending::TimedOut || is_of_another_size)
    }

    fn run_of_the_moves(&self) -> Result<Run> {
        let death = ending::death(&self.execution.ending);
        let Some(main) = &self.output.main else {
            let problem = (!self.surely_makes_no_move()).then(|| no_verdict::no_moves(self));
            return Ok(Run {
                death,
                ..self.without_moves(problem)?.into()
            });
        };
        let mut outcome = Outcome {
            stated_total: self.stated_total(main),
            ..main.outcome().clone()
        };
        let excerpt = main.ruling.excerpt.clone();
        if let Some(problem) = outcome
            .problem
            .as_mut()
            .filter(|_| !self.launcher.is_command())
        {
            // That is a line of the output, and a report points into the source.
            problem.place = None;
            if let Some(excerpt) = excerpt
                .as_ref()
                .filter(|_| outcome.verdict == Verdict::Unreadable)
            {
                problem.message =
                    format!("it prints \"{}\", and {}", excerpt.text, problem.message);
            }
        }
        if let Some(first_solved) = self.homework.first_solved.borrow().as_ref() {
            cite(
                first_solved,
                &mut outcome,
                &main.ruling.names,
                &self.launcher.options.puzzle,
            );
        }
        let is_text = matches!(main.source, MoveSource::Prints | MoveSource::File(_));
        Ok(Run {
            names: main.ruling.names.clone(),
            reading: main.reading.clone().filter(|_| is_text),
            command_output: CommandOutput {
                excerpt,
                kept_moves: main.ruling.kept.clone(),
                stderr: Vec::new(),
            },
            death,
            ..outcome.into()
        })
    }

    /// Moves at another size show where to look, and there is nothing there that might be a move.
    fn surely_makes_no_move(&self) -> bool {
        let Some(trial) = &self.homework.trial().output.main else {
            return self.has_solved_a_case();
        };
        let has_legal_moves = trial.outcome().moves > 0 && !trial.layout.shows_only_boards();
        let is_understood = trial.is_right() || trial.layout.is_plainly_worded() || has_legal_moves;
        let text = trial
            .source
            .transcript(self.execution, 0..self.execution.events.len())
            .text;
        is_understood && trial.layout.sees_no_move_in(&text)
    }

    /// `unreadable` says why the tool may have missed the moves.
    fn without_moves(&self, unreadable: Option<Problem>) -> Result<Outcome> {
        let task = Task::for_size(&self.launcher.options.puzzle, self.puzzle.disks())?;
        let mut replay = match unreadable {
            Some(problem) if !task.needs_no_moves() => Replay::unreadable(&task, problem)?,
            _ => Replay::without_moves(&task, None)?,
        };
        let mut outcome = replay.rulings.remove(0).outcome;
        if outcome.verdict == Verdict::Unfinished {
            let message = format!(
                "the program makes no move for {}",
                count(self.puzzle.disks(), "disk")
            );
            outcome.problem = Some(Problem::new(ProblemKind::NoMoves, message));
        }
        Ok(outcome)
    }

    /// A number that is printed unchanged at every size is no total.
    fn stated_total(&self, main: &JudgedMoves) -> Option<u128> {
        let sizing = &self.homework.sizing;
        let is_constant = |total: u128| {
            let trials = sizing
                .test
                .runs()
                .chain([&*sizing.as_written])
                .filter(|run| run.is_right());
            trials
                .filter_map(|run| Some((&run.execution, run.output.main.as_ref()?)))
                .any(|(execution, other)| {
                    other.outcome().moves != main.outcome().moves
                        && printed_total(execution, other) == Some(total)
                })
        };
        let printed = printed_total(self.execution, main)
            .filter(|&total| total == main.outcome().moves || !is_constant(total));
        printed.or_else(|| {
            self.launcher
                .options
                .needs_total
                .then(|| returned_total(self.execution, main))?
        })
    }
}

/// A runaway passes through the goal now and then, but a solution visits no position twice.
fn is_a_whole_solution(outcome: &Outcome) -> bool {
    let positions =
        u128::from(outcome.puzzle.rules.peg_count()).saturating_pow(outcome.puzzle.disks().into());
    outcome.verdict.reaches_goal() && outcome.moves < positions
}
