//! Finds the answers that get a program past its questions, by trying them one question at a time.

use super::question::PromptKind;
use super::replies::Turn;
use crate::code::program::blame::{RunFault, fault_of_trial};
use crate::code::program::execution::OutermostCall;
use crate::code::program::launch::{AfterAnswers, Basis, Launch, Supplied};
use crate::code::program::launcher::Launcher;
use crate::code::program::solved_size::FEWEST_ARGUMENTS;
use crate::code::program::trial::{SizeTest, TrialRun};
use crate::puzzle::judge::{Outcome, ProblemKind, Verdict};
use anyhow::Result;
use std::collections::HashSet;

/// Launches that are tested in the search for one program's answers.
const MOST_TRIES: usize = 60;
/// For one choice of a menu, so that a game to be played by hand does not use up the tries.
const MOST_TRIES_FOR_A_CHOICE: usize = 12;
/// Answers in one launch.
const MOST_ANSWERS: usize = 7;

/// Whether the program asked for the size in so many words and then set to work, or does more work for a larger answer.
pub fn is_likely(test: &SizeTest) -> bool {
    let run = &test.first;
    let is_asked_for = run
        .launch
        .answers
        .iter()
        .any(|answer| answer.holds_size() && answer.basis == Basis::AskedFor);
    let has_begun = run.moves() > 0 || run.execution.has_failed();
    (is_asked_for && has_begun) || (test.size_has_an_effect() && !run.launch.has_other_guesses())
}

/// The launch with the answers that get the program furthest, which is right if any is.
pub fn answer_questions(
    launcher: &Launcher,
    launch: &Launch,
    before: &TrialRun,
) -> Result<SizeTest> {
    let mut dialogue = Dialogue {
        launcher,
        before,
        tries: 0,
        broken_choice: None,
    };
    let mut test = launcher.test(launch, before)?;
    if needs_an_answer(&test) {
        test = dialogue.answer(test, MOST_TRIES)?;
    }
    match dialogue.broken_choice.take() {
        Some(broken) => Ok(broken),
        None => dialogue.go_on_to_further_solvers(test),
    }
}

struct Dialogue<'a> {
    launcher: &'a Launcher,
    before: &'a TrialRun,
    tries: usize,
    /// A choice of a menu that leads to a wrong solver. No other choice makes up for that.
    broken_choice: Option<SizeTest>,
}

impl Dialogue<'_> {
    /// Tries answers to the question at which the program waits, and to those after it, until `last_try`.
    fn answer(&mut self, waiting: SizeTest, last_try: usize) -> Result<SizeTest> {
        let turn = Turn::of(&waiting.first, self.launcher);
        let mut best = waiting.clone();
        if let PromptKind::Menu(choices) = &turn.question
            && self.may_add_answers()
        {
            best = self.choose(&waiting, choices, last_try)?;
        }
        for launch in turn.replies(self.may_add_answers()) {
            let is_settled = is_solved(&best) || is_plainly_wrong(&best);
            if is_settled || self.is_over(last_try) {
                break;
            }
            let next = self.follow_up(&launch, last_try)?;
            // Input that was ended or filled up for nothing only brings about errors of the tool's making.
            if launch.after_answers == AfterAnswers::Stop
                || next.first.moves() > waiting.first.moves()
            {
                best = better(best, next);
            }
        }
        Ok(best)
    }

    /// Every choice is tried, since each solver that a menu offers must be right.
    fn choose(
        &mut self,
        waiting: &SizeTest,
        choices: &[String],
        last_try: usize,
    ) -> Result<SizeTest> {
        let mut best = waiting.clone();
        let is_new = |choice: &&String| {
            waiting
                .launch()
                .answers
                .iter()
                .all(|answer| answer.text != **choice)
        };
        for choice in choices.iter().filter(is_new) {
            if self.is_over(last_try) {
                break;
            }
            let launch = waiting
                .launch()
                .with_answer(Supplied::new(choice, Basis::AskedFor));
            let chosen =
                self.follow_up(&launch, last_try.min(self.tries + MOST_TRIES_FOR_A_CHOICE))?;
            if is_plainly_wrong(&chosen) || self.breaks_down(&chosen) {
                self.broken_choice.get_or_insert(chosen.clone());
            }
            best = better(best, chosen);
        }
        Ok(best)
    }

    fn follow_up(&mut self, launch: &Launch, last_try: usize) -> Result<SizeTest> {
        self.tries += 1;
        let test = self.launcher.test(launch, self.before)?;
        let may_go_on =
            launch.after_answers == AfterAnswers::Stop && launch.answers.len() < MOST_ANSWERS;
        if may_go_on && needs_an_answer(&test) {
            self.answer(test, last_try)
        } else {
            Ok(test)
        }
    }

    /// After one solution, a program may ask for the size again, for another solver.
    fn go_on_to_further_solvers(&self, mut test: SizeTest) -> Result<SizeTest> {
        while let Some(next) = self.next_solver(&test)? {
            test = next;
        }
        Ok(test)
    }

    fn next_solver(&self, test: &SizeTest) -> Result<Option<SizeTest>> {
        let asks_after_solving = is_solved(test) && test.first.is_waiting();
        let may_answer = self.may_add_answers() && test.launch().answers.len() < MOST_ANSWERS;
        if !asks_after_solving || !may_answer {
            return Ok(None);
        }
        let turn = Turn::of(&test.first, self.launcher);
        if !turn.question.may_be_size() {
            return Ok(None);
        }
        let next = self
            .launcher
            .test(&test.launch().with_answer(turn.size()), self.before)?;
        // Any other failure may come of a size where something else was wanted.
        if next.first.execution.has_failed() && !self.breaks_down(&next) {
            return Ok(None);
        }
        let has_new_solver =
            !functions_called(&next.first).is_subset(&functions_called(&test.first));
        let is_new_question = turn.question == PromptKind::Size && turn.times_asked == 1;
        Ok((has_new_solver || is_new_question).then_some(next))
    }

    /// Whether it ends in a slip, or in an error inside a solver that was given the size.
    fn breaks_down(&self, test: &SizeTest) -> bool {
        let run = &test.first;
        let is_in_a_solver = || {
            let is_under_way = |call: &OutermostCall| {
                call.result.is_none() && call.arguments.len() >= FEWEST_ARGUMENTS
            };
            run.size_came_back()
                && run
                    .execution
                    .outermost_recursive_calls()
                    .iter()
                    .any(is_under_way)
        };
        let is_unguessed =
            !run.launch.has_other_guesses() && run.launch.after_answers == AfterAnswers::Stop;
        match fault_of_trial(self.launcher, run) {
            Some(RunFault::Slip) => true,
            Some(RunFault::Error | RunFault::TooDeep) => is_unguessed && is_in_a_solver(),
            _ => false,
        }
    }

    /// With `--input`, the answers are the user's alone.
    fn may_add_answers(&self) -> bool {
        self.launcher.options.input.is_none() && !self.launcher.is_command()
    }

    fn is_over(&self, last_try: usize) -> bool {
        self.tries >= last_try || self.broken_choice.is_some() || self.launcher.has_hit_a_limit()
    }
}

fn functions_called(run: &TrialRun) -> HashSet<&str> {
    run.execution
        .outermost_calls(|_| true)
        .into_iter()
        .chain(run.execution.outermost_recursive_calls())
        .map(|call| call.function)
        .collect()
}

fn is_solved(test: &SizeTest) -> bool {
    let takes_its_size =
        test.launch().gives_size() && (test.second.is_none() || test.size_follows());
    takes_its_size && test.is_right()
}

fn needs_an_answer(test: &SizeTest) -> bool {
    test.first.is_waiting() && !is_solved(test)
}

/// Whether a solver breaks the rules in a way that neither a guess nor another puzzle explains.
fn is_plainly_wrong(test: &SizeTest) -> bool {
    let is_illegal = |outcome: &Outcome| {
        let is_about_a_peg = matches!(
            outcome.kind(),
            Some(ProblemKind::UnknownPeg | ProblemKind::SamePeg)
        );
        outcome.verdict == Verdict::Illegal && !is_about_a_peg
    };
    let breaks_the_rules = test
        .runs()
        .filter_map(|run| run.output.outcome())
        .any(is_illegal);
    let is_at_work_on_the_size = || test.size_follows() && test.has_run_a_solver();
    breaks_the_rules && is_at_work_on_the_size() && !test.launch().has_other_guesses()
}

/// How far a program gets with some answers. An earlier field counts for more than all later ones.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct AnswerProgress {
    is_solved: bool,
    is_plainly_wrong: bool,
    has_run_a_solver: bool,
    size_follows: bool,
    is_size_likely: bool,
    is_right_at_some_size: bool,
    legal_moves: Option<u128>,
    has_stopped_asking: bool,
    has_made_calls: bool,
}

/// The earlier one, if they are as good.
fn better(earlier: SizeTest, later: SizeTest) -> SizeTest {
    let progress = |test: &SizeTest| AnswerProgress {
        is_solved: is_solved(test),
        is_plainly_wrong: is_plainly_wrong(test),
        has_run_a_solver: test.has_run_a_solver(),
        size_follows: test.size_follows(),
        is_size_likely: is_likely(test),
        is_right_at_some_size: test.first.is_right() && test.first.output.shows_enough_moves(),
        legal_moves: test.first.output.outcome().map(|outcome| outcome.moves),
        has_stopped_asking: !test.first.is_waiting(),
        has_made_calls: test.first.execution.calls() > 0,
    };
    if progress(&earlier) >= progress(&later) {
        earlier
    } else {
        later
    }
}
