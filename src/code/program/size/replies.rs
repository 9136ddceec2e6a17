//! What is worth typing at the question where a program waits.

use super::question::PromptKind;
use crate::code::program::execution::{Event, last_line, printed};
use crate::code::program::launch::{AfterAnswers, Basis, Launch, Supplied};
use crate::code::program::launcher::Launcher;
use crate::code::program::trial::TrialRun;
use crate::code::solver::SIZE;
use crate::code::trace::Role;

/// A program that waits at a question.
pub struct Turn<'a> {
    run: &'a TrialRun,
    pub question: PromptKind,
    peg_count: u8,
    /// How often it has asked in these words, this time included. A question without words is always new.
    pub times_asked: usize,
    has_moved_since_last_answer: bool,
}

impl<'a> Turn<'a> {
    pub fn of(run: &'a TrialRun, launcher: &Launcher) -> Self {
        let asked = run.execution.last_question();
        let prompt = last_line(&asked);
        let turns = run.execution.events.split(Event::is_answer);
        let alike = turns.filter(|turn| last_line(&printed(turn)) == prompt);
        Self {
            run,
            question: PromptKind::of(&asked),
            peg_count: launcher.options.first_case.rules.peg_count(),
            times_asked: if prompt.is_empty() { 1 } else { alike.count() },
            has_moved_since_last_answer: has_moved_since_last_answer(run, &asked),
        }
    }

    /// A program that pauses after its first move seems to have solved the puzzle for one disk.
    fn has_shown_a_solution(&self) -> bool {
        self.run.is_right() && self.run.output.shows_enough_moves()
    }

    pub fn size(&self) -> Supplied {
        let basis = match self.question {
            PromptKind::Size => Basis::AskedFor,
            _ => Basis::Guessed,
        };
        Supplied::new(SIZE, basis)
    }

    /// The launches to try next, the likeliest first.
    pub fn replies(&self, may_add_answers: bool) -> Vec<Launch> {
        let launch = &self.run.launch;
        let pauses = self.has_moved_since_last_answer || self.question == PromptKind::Pause;
        let mut launches = Vec::new();
        if pauses && !self.has_shown_a_solution() {
            launches.push(launch.then(AfterAnswers::Enter));
        }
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
        let may_be_size = self.question.may_be_size() && !self.has_moved_since_last_answer;
        (is_first_guess && may_be_size).then(|| Launch {
            answers,
            ..launch.clone()
        })
    }

    fn answers(&self) -> Vec<Supplied> {
        let launch = &self.run.launch;
        let sizes_given = launch.texts().filter(|one| one.holds_size()).count();
        if self.times_asked > 1 {
            // It has turned the answer down, unless it wants the size twice.
            let wants_it_again =
                sizes_given == 1 && launch.answers.last().is_some_and(Supplied::holds_size);
            return Vec::from_iter(wants_it_again.then(|| self.size()));
        }
        let has_size = sizes_given > 0;
        if self.has_moved_since_last_answer {
            // After a solution, only a size can lead to another.
            if has_size {
                return Vec::new();
            } else if self.has_shown_a_solution() {
                return vec![self.size()];
            }
        }
        let asked_for = |text: &str| Supplied::new(text, Basis::AskedFor);
        let mut answers = match self.question {
            PromptKind::Size => {
                return vec![self.size(), Supplied::new("{n} A C B", Basis::Guessed)];
            }
            PromptKind::YesOrNo => return ["y", "yes", "n"].map(asked_for).to_vec(),
            PromptKind::NumberOfPegs => return vec![asked_for(&self.peg_count.to_string())],
            PromptKind::Pause => vec![asked_for("")],
            PromptKind::Name => vec![asked_for("Ada")],
            PromptKind::Menu(_) | PromptKind::Peg(..) | PromptKind::Unknown => Vec::new(),
        };
        for guess in self.guesses(has_size) {
            if answers.iter().all(|answer| answer.text != guess) {
                answers.push(Supplied::new(guess, Basis::Guessed));
            }
        }
        answers
    }

    /// The likeliest first.
    fn guesses(&self, has_size: bool) -> Vec<&str> {
        let [letter, other_letter] = self.free_pegs(match &self.question {
            PromptKind::Peg(_, Some(offered)) => offered.each_ref().map(String::as_str),
            _ => ["A", "B", "C"],
        });
        let [number, other_number] = self.free_pegs(["1", "2", "3"]);
        if has_size {
            vec![
                letter,
                number,
                "",
                "y",
                other_letter,
                other_number,
                "A C B",
                "1 3 2",
                "0",
            ]
        } else if matches!(self.question, PromptKind::Peg(..)) {
            vec![letter, number, SIZE]
        } else {
            vec![SIZE, "1", letter, "", "y", "2", "{n} A C B", "{n} 1 3 2"]
        }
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

fn has_moved_since_last_answer(run: &TrialRun, asked: &str) -> bool {
    let execution = &run.execution;
    let mut moves = run.output.move_events(execution);
    // A prompt may name two pegs. It is a move only where a solver is under way.
    let calls = execution.outermost_recursive_calls();
    let is_solving = calls.last().is_some_and(|call| call.result.is_none());
    if !asked.ends_with('\n') && !is_solving {
        moves.retain(|event| event + 1 < execution.events.len());
    }
    let last_answer = execution.events.iter().rposition(Event::is_answer);
    moves.last().copied() > last_answer
}
