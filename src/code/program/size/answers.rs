//! The size is the answer to one of the program's questions. The answers are found by trying, one question at a time.

use super::question::PromptKind;
use super::{Certainty, Launches, SizeInput, SizeSearch};
use crate::code::program::blame::{RunFault, fault_of_trial};
use crate::code::program::execution::{Event, OutermostCall, last_line, printed};
use crate::code::program::launch::{AfterAnswers, Basis, Launch, SIZE, Supplied};
use crate::code::program::launcher::{Launcher, SizeTest, TrialRun};
use crate::code::program::solved_size::FEWEST_ARGUMENTS;
use crate::code::trace::Role;
use crate::puzzle::judge::{Outcome, ProblemKind, Verdict};
use anyhow::Result;

const MOST_TRIES: usize = 60;
/// For one choice of a menu, so that a game to be played by hand does not use up the tries.
const MOST_TRIES_FOR_A_CHOICE: usize = 12;
const MOST_ANSWERS: usize = 7;

pub struct ByAnswer;

impl SizeInput for ByAnswer {
    fn candidates<'a>(&self, search: &'a SizeSearch) -> Result<Launches<'a>> {
        let launch = search.answered.launch();
        let guesses_size = launch
            .answers
            .iter()
            .any(|answer| answer.holds_size() && answer.basis != Basis::Stated);
        Ok(Box::new(
            (guesses_size && search.launcher.options.entry.is_none())
                .then(|| launch.clone())
                .into_iter(),
        ))
    }

    fn certainty(&self, test: &SizeTest, _: &SizeSearch) -> Certainty {
        if is_likely(test) {
            Certainty::Likely
        } else {
            Certainty::Guessed
        }
    }
}

/// Whether the program asked for the size in so many words and then set to work, or does more work for a larger answer.
fn is_likely(test: &SizeTest) -> bool {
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
    let test = launcher.test(launch, before)?;
    let test = if test.first.is_waiting() && !is_solved(&test) {
        dialogue.answer(test, MOST_TRIES)?
    } else {
        test
    };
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
    /// Tries answers to the question at which the program waits, and to those after it, until the try `last`.
    fn answer(&mut self, waiting: SizeTest, last: usize) -> Result<SizeTest> {
        let turn = Turn::of(&waiting.first, self.launcher);
        let mut best = waiting.clone();
        if let PromptKind::Menu(choices) = &turn.question
            && self.may_add_answers()
        {
            best = self.choose(&waiting, choices, last)?;
        }
        for launch in turn.replies(self.may_add_answers()) {
            if is_solved(&best) || is_plainly_wrong(&best) || self.is_over(last) {
                break;
            }
            let next = self.follow_up(&launch, last)?;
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
    fn choose(&mut self, waiting: &SizeTest, choices: &[String], last: usize) -> Result<SizeTest> {
        let mut best = waiting.clone();
        let is_new = |choice: &&String| {
            waiting
                .launch()
                .answers
                .iter()
                .all(|answer| answer.text != **choice)
        };
        for choice in choices.iter().filter(is_new) {
            if self.is_over(last) {
                break;
            }
            let launch = waiting
                .launch()
                .with_answer(Supplied::new(choice, Basis::AskedFor));
            let chosen = self.follow_up(&launch, last.min(self.tries + MOST_TRIES_FOR_A_CHOICE))?;
            if is_plainly_wrong(&chosen) || self.breaks_down(&chosen) {
                self.broken_choice.get_or_insert(chosen.clone());
            }
            best = better(best, chosen);
        }
        Ok(best)
    }

    fn follow_up(&mut self, launch: &Launch, last: usize) -> Result<SizeTest> {
        self.tries += 1;
        let test = self.launcher.test(launch, self.before)?;
        let may_go_on =
            launch.after_answers == AfterAnswers::Stop && launch.answers.len() < MOST_ANSWERS;
        if test.first.is_waiting() && may_go_on && !is_solved(&test) {
            self.answer(test, last)
        } else {
            Ok(test)
        }
    }

    /// After one solution, a program may ask for the size again, for another solver.
    fn go_on_to_further_solvers(&self, mut test: SizeTest) -> Result<SizeTest> {
        while is_solved(&test) && test.first.is_waiting() && self.may_add_answers() {
            let turn = Turn::of(&test.first, self.launcher);
            let may_be_size =
                turn.question == PromptKind::Size || turn.question == PromptKind::Unknown;
            if !may_be_size || test.launch().answers.len() >= MOST_ANSWERS {
                break;
            }
            let next = self
                .launcher
                .test(&test.launch().with_answer(turn.size()), self.before)?;
            let has_new_solver = !functions_called(&next.first)
                .all(|new| functions_called(&test.first).any(|old| old == new));
            let is_new_question = turn.question == PromptKind::Size && turn.times_asked == 1;
            // Any other failure may come of a size where something else was wanted.
            let has_misfired = next.first.execution.has_failed() && !self.breaks_down(&next);
            if !(has_new_solver || is_new_question) || has_misfired {
                break;
            }
            test = next;
        }
        Ok(test)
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

    fn is_over(&self, last: usize) -> bool {
        self.tries >= last || self.broken_choice.is_some() || self.launcher.has_hit_a_limit()
    }
}

fn functions_called(run: &TrialRun) -> impl Iterator<Item = &str> {
    run.execution
        .outermost_calls(|_| true)
        .into_iter()
        .chain(run.execution.outermost_recursive_calls())
        .map(|call| call.function)
}

fn is_solved(test: &SizeTest) -> bool {
    test.launch().gives_size() && test.is_right() && (test.second.is_none() || test.size_follows())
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
        .filter_map(|run| run.output.main.as_ref())
        .any(|main| is_illegal(main.outcome()));
    breaks_the_rules
        && test.size_follows()
        && test.has_run_a_solver()
        && !test.launch().has_other_guesses()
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
        legal_moves: test
            .first
            .output
            .main
            .as_ref()
            .map(|main| main.outcome().moves),
        has_stopped_asking: !test.first.is_waiting(),
        has_made_calls: test.first.execution.calls() > 0,
    };
    if progress(&earlier) >= progress(&later) {
        earlier
    } else {
        later
    }
}

/// A program that waits at a question.
struct Turn<'a> {
    run: &'a TrialRun,
    question: PromptKind,
    peg_count: u8,
    /// How often it has asked in these words, this time included. A question without words is always new.
    times_asked: usize,
    has_moved_since_last_answer: bool,
}

impl<'a> Turn<'a> {
    fn of(run: &'a TrialRun, launcher: &Launcher) -> Self {
        let (execution, asked) = (&run.execution, run.execution.last_question());
        let is_answer = |event: &Event| matches!(event, Event::Answer(_));
        let prompt = last_line(&asked);
        let alike = execution
            .events
            .split(is_answer)
            .filter(|turn| last_line(&printed(turn)) == prompt);
        let moves = run
            .output
            .main
            .as_ref()
            .map(|main| main.events_of_all_moves(execution))
            .unwrap_or_default();
        // A prompt may name two pegs. It is a move only where a solver is under way.
        let is_solving = execution
            .outermost_recursive_calls()
            .last()
            .is_some_and(|call| call.result.is_none());
        let ends_in_a_prompt = !asked.ends_with('\n') && !is_solving;
        let last_move = moves
            .into_iter()
            .rfind(|event| !ends_in_a_prompt || event + 1 < execution.events.len());
        Self {
            run,
            question: PromptKind::of(&asked),
            peg_count: launcher.options.first_case.rules.peg_count(),
            times_asked: if prompt.is_empty() { 1 } else { alike.count() },
            has_moved_since_last_answer: last_move > execution.events.iter().rposition(is_answer),
        }
    }

    /// A program that pauses after its first move seems to have solved the puzzle for one disk.
    fn has_shown_a_solution(&self) -> bool {
        self.run.is_right() && self.run.output.shows_enough_moves()
    }

    fn size(&self) -> Supplied {
        Supplied::new(
            SIZE,
            if self.question == PromptKind::Size {
                Basis::AskedFor
            } else {
                Basis::Guessed
            },
        )
    }

    /// The launches to try next, the likeliest first.
    fn replies(&self, may_add_answers: bool) -> Vec<Launch> {
        let launch = &self.run.launch;
        let pauses = self.has_moved_since_last_answer || self.question == PromptKind::Pause;
        let mut launches = Vec::from_iter(
            (pauses && !self.has_shown_a_solution()).then(|| launch.then(AfterAnswers::Enter)),
        );
        if launch.gives_size() || !may_add_answers {
            // A program may read all of its input before it starts.
            launches.push(launch.then(AfterAnswers::EndOfInput));
        }
        if may_add_answers {
            launches.extend(self.with_size_moved_here());
            launches.extend(
                self.answers()
                    .into_iter()
                    .map(|answer| launch.with_answer(answer)),
            );
        }
        launches
    }

    /// The earlier question may have been for the number of cases, and this one for the size.
    fn with_size_moved_here(&self) -> Option<Launch> {
        let launch = &self.run.launch;
        let [earlier @ .., last] = &launch.answers[..] else {
            return None;
        };
        let is_first_guess = *last == Supplied::new(SIZE, Basis::Guessed)
            && earlier.iter().all(|one| one.text != "1");
        let answers = [earlier, &[Supplied::new("1", Basis::Guessed), self.size()]].concat();
        let may_be_size = matches!(self.question, PromptKind::Size | PromptKind::Unknown)
            && !self.has_moved_since_last_answer;
        (is_first_guess && may_be_size).then(|| Launch {
            answers,
            ..launch.clone()
        })
    }

    fn answers(&self) -> Vec<Supplied> {
        let launch = &self.run.launch;
        let with = |basis: Basis, texts: &[&str]| {
            Vec::from_iter(texts.iter().map(|text| Supplied::new(*text, basis)))
        };
        let sizes_given = launch
            .texts()
            .filter(|supplied| supplied.holds_size())
            .count();
        if self.times_asked > 1 {
            // It has turned the answer down, unless it wants the size twice.
            let wants_it_again =
                sizes_given == 1 && launch.answers.last().is_some_and(Supplied::holds_size);
            return Vec::from_iter(wants_it_again.then(|| self.size()));
        } else if self.has_moved_since_last_answer
            && (sizes_given > 0 || self.has_shown_a_solution())
        {
            // It has shown a solution, so only a size can lead to another.
            return Vec::from_iter((sizes_given == 0).then(|| self.size()));
        }
        let mut answers = match self.question {
            PromptKind::Size => {
                return vec![self.size(), Supplied::new("{n} A C B", Basis::Guessed)];
            }
            PromptKind::YesOrNo => return with(Basis::AskedFor, &["y", "yes", "n"]),
            PromptKind::Pause => with(Basis::AskedFor, &[""]),
            PromptKind::NumberOfPegs => {
                return with(Basis::AskedFor, &[&self.peg_count.to_string()]);
            }
            PromptKind::Name => with(Basis::AskedFor, &["Ada"]),
            PromptKind::Menu(_) | PromptKind::Peg(..) | PromptKind::Unknown => Vec::new(),
        };
        let [letter, other_letter] = self.free_pegs(match &self.question {
            PromptKind::Peg(_, Some(offered)) => offered.each_ref().map(String::as_str),
            _ => ["A", "B", "C"],
        });
        let [number, other_number] = self.free_pegs(["1", "2", "3"]);
        let guesses: &[&str] = match sizes_given {
            0 if matches!(self.question, PromptKind::Peg(..)) => &[letter, number, SIZE],
            0 => &[SIZE, "1", letter, "", "y", "2", "{n} A C B", "{n} 1 3 2"],
            _ => &[
                letter,
                number,
                "",
                "y",
                other_letter,
                other_number,
                "A C B",
                "1 3 2",
                "0",
            ],
        };
        for guess in with(Basis::Guessed, guesses) {
            if answers.iter().all(|answer| answer.text != guess.text) {
                answers.push(guess);
            }
        }
        answers
    }

    /// Two of these names that no earlier answer took: the one for the role that is asked for, and the last.
    fn free_pegs<'n>(&self, [start, spare, goal]: [&'n str; 3]) -> [&'n str; 2] {
        let order = match self.question {
            PromptKind::Peg(Role::Via, _) => [spare, start, goal],
            PromptKind::Peg(Role::To, _) => [goal, start, spare],
            _ => [start, spare, goal],
        };
        let is_taken = |name: &str| {
            self.run
                .launch
                .answers
                .iter()
                .any(|answer| answer.basis == Basis::Guessed && answer.text == name)
        };
        let free: Vec<&str> = order.into_iter().filter(|name| !is_taken(name)).collect();
        [free.first(), free.last()].map(|name| name.copied().unwrap_or(start))
    }
}
