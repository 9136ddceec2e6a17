//! What is worth typing at the question where a program waits.

use super::question::PromptKind;
use crate::code::program::execution::{Event, last_line, printed};
use crate::code::program::launch::{AfterAnswers, Basis, Launch, SIZE, Supplied};
use crate::code::program::launcher::Launcher;
use crate::code::program::trial::TrialRun;
use crate::code::trace::Role;

/// A program that waits at a question.
pub struct Turn<'a> {
    pub run: &'a TrialRun,
    pub question: PromptKind,
    pub peg_count: u8,
    /// How often it has asked in these words, this time included. A question without words is always new.
    pub times_asked: usize,
    pub has_moved_since_last_answer: bool,
}

impl<'a> Turn<'a> {
    pub fn of(run: &'a TrialRun, launcher: &Launcher) -> Self {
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

    pub fn size(&self) -> Supplied {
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
    pub fn replies(&self, may_add_answers: bool) -> Vec<Launch> {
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
