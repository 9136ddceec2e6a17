//! Questions on what a solver will do. Their answers come from running it.

use crate::learn::game::{Deed, Story};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    pub text: String,
    asks: Asks,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Asks {
    CallAfterMove(usize),
    StackAtMove(usize),
    Calls,
}

/// Only its numbers and pegs count, however they are set out.
fn gist(answer: &str) -> Vec<String> {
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
            Asks::CallAfterMove(number) => story.moment_of_move(number),
            Asks::StackAtMove(number) => story.moment_of_move(number - 1),
            Asks::Calls => 0,
        }
    }

    pub fn accepts(&self, answer: &str, story: &Story) -> bool {
        let given = gist(answer);
        match self.asks {
            Asks::CallAfterMove(number) => story.moments[story.moment_of_move(number)..]
                .iter()
                .find_map(|moment| {
                    if let Deed::Call(id) = moment.deed {
                        Some(gist(&story.calls[id].label))
                    } else {
                        None
                    }
                })
                .is_some_and(|next| next == given),
            Asks::StackAtMove(number) => {
                let stack = story.stack(story.moments[story.moment_of_move(number)]);
                let calls = || stack.iter().map(|call| gist(&call.label));
                calls().flatten().eq(given.clone())
                    || calls().flat_map(|call| call.into_iter().take(1)).eq(given)
            }
            Asks::Calls => given == [story.calls.len().to_string()],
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
