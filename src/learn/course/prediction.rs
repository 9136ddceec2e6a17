//! Questions on what a solver will do. Their answers come from running it.

use crate::learn::game::{Action, Story};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    pub text: String,
    asks: QuestionKind,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum QuestionKind {
    CallAfterMove(usize),
    StackAtMove(usize),
    Calls,
}

/// Only its numbers and pegs count, however they are set out.
fn numbers_and_pegs(answer: &str) -> Vec<String> {
    let words = answer
        .split(|c: char| !c.is_alphanumeric())
        .map(str::to_uppercase);
    words
        .filter(|word| word.parse::<u64>().is_ok() || ["A", "B", "C"].contains(&word.as_str()))
        .collect()
}

impl Question {
    /// The moment from which the answer can be seen.
    pub fn moment(&self, story: &Story) -> usize {
        match self.asks {
            QuestionKind::CallAfterMove(number) => story.moment_of_move(number),
            QuestionKind::StackAtMove(number) => story.moment_of_move(number - 1),
            QuestionKind::Calls => 0,
        }
    }

    pub fn accepts(&self, answer: &str, story: &Story) -> bool {
        let given = numbers_and_pegs(answer);
        match self.asks {
            QuestionKind::CallAfterMove(number) => {
                let later = &story.moments[story.moment_of_move(number)..];
                let next_call = later.iter().find_map(|moment| match moment.action {
                    Action::Call(id) => Some(&story.calls[id]),
                    _ => None,
                });
                next_call.is_some_and(|call| numbers_and_pegs(&call.label) == given)
            }
            QuestionKind::StackAtMove(number) => {
                let stack = story.stack(story.moments[story.moment_of_move(number)]);
                let calls: Vec<Vec<String>> = stack
                    .iter()
                    .map(|call| numbers_and_pegs(&call.label))
                    .collect();
                // The size of each call is enough.
                let sizes: Vec<String> = calls
                    .iter()
                    .filter_map(|call| call.first().cloned())
                    .collect();
                given == calls.concat() || given == sizes
            }
            QuestionKind::Calls => given == [story.calls.len().to_string()],
        }
    }
}

fn after_its_number(line: &str, number: usize) -> Option<&str> {
    line.trim()
        .strip_prefix(&number.to_string())?
        .strip_prefix([':', '.', ')'])
}

/// The answer in a line such as `2: 3 2 1`.
pub fn answer(sheet: &str, number: usize) -> &str {
    sheet
        .lines()
        .rev()
        .find_map(|line| after_its_number(line, number))
        .unwrap_or_default()
        .trim()
}

pub fn with_answer(sheet: &str, number: usize, answer: &str) -> String {
    let (new, mut lines) = (
        format!("{number}: {answer}"),
        sheet.lines().collect::<Vec<&str>>(),
    );
    match lines
        .iter()
        .rposition(|line| after_its_number(line, number).is_some())
    {
        Some(at) => lines[at] = &new,
        None => lines.push(&new),
    }
    lines.join("\n") + "\n"
}
