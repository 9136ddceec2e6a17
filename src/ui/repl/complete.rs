//! What Tab offers.

use super::dispatch;
use crate::learn::game::Game;
use crate::puzzle::{Peg, Step};
use crate::system::arguments;
use crate::ui::play::table::{self, AddOptions, ArgumentKind};
use crate::ui::view::{Tone, paint};
use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::{Context, Helper, Hinter, Validator, highlight::Highlighter};
use std::borrow::Cow;

#[derive(Helper, Hinter, Validator)]
pub enum Completions {
    Game {
        legal_steps: Vec<Step>,
        pegs: Vec<Peg>,
    },
    Course {
        commands: Vec<&'static str>,
        lessons: Vec<&'static str>,
    },
}

#[derive(Debug, PartialEq)]
enum Offer {
    Words(Vec<String>),
    FileNames,
}

impl Offer {
    const NOTHING: Self = Self::Words(Vec::new());

    fn of(words: impl IntoIterator<Item = impl ToString>) -> Self {
        Self::Words(words.into_iter().map(|word| word.to_string()).collect())
    }
}

impl Completions {
    pub fn of_game(game: &Game) -> Self {
        let rules = game.puzzle().rules;
        Self::Game {
            legal_steps: rules.legal_steps(game.board()).collect(),
            pegs: rules.pegs().collect(),
        }
    }

    /// What may come after the words `before`. The next word is `begun` so far.
    fn offer(&self, before: &[&str], begun: &str) -> Offer {
        match self {
            Self::Game { legal_steps, pegs } => offer_in_game(legal_steps, pegs, before, begun),
            Self::Course { commands, lessons } => match before {
                [] => Offer::of(commands),
                ["lesson"] => Offer::of(lessons),
                _ => Offer::NOTHING,
            },
        }
    }
}

fn offer_in_game(legal_steps: &[Step], pegs: &[Peg], before: &[&str], begun: &str) -> Offer {
    let Some((first, rest)) = before.split_first() else {
        return Offer::of(table::names());
    };
    let Some(command) = table::find(first) else {
        return legal_pegs(legal_steps, before);
    };
    match dispatch::takes(command) {
        ArgumentKind::Other => Offer::NOTHING,
        ArgumentKind::Topic => Offer::of(table::names()),
        ArgumentKind::Pegs => legal_pegs(legal_steps, rest),
        ArgumentKind::Options(options) => {
            option_values(options, rest, pegs).unwrap_or_else(|| flags(options))
        }
        ArgumentKind::FileAndOptions(options) => match option_values(options, rest, pegs) {
            Some(values) => values,
            None if begun.starts_with('-') => flags(options),
            None => Offer::FileNames,
        },
    }
}

fn legal_pegs(legal_steps: &[Step], typed: &[&str]) -> Offer {
    Offer::of(legal_steps.iter().filter_map(|step| match typed {
        [] => Some(step.from),
        [from] if from.parse().ok() == Some(step.from) => Some(step.to),
        _ => None,
    }))
}

/// None unless the last word is an option that takes a value.
fn option_values(options: AddOptions, typed: &[&str], pegs: &[Peg]) -> Option<Offer> {
    let flag = typed.last()?.strip_prefix("--")?;
    let grammar = arguments::grammar(options);
    let option = grammar
        .get_arguments()
        .find(|option| option.get_long() == Some(flag) && option.get_action().takes_values())?;
    Some(match flag {
        "from" => Offer::of(pegs),
        "to" => Offer::of(pegs.iter().map(Peg::to_string).chain(["any".to_owned()])),
        _ => Offer::of(
            option
                .get_possible_values()
                .iter()
                .map(|value| value.get_name()),
        ),
    })
}

fn flags(options: AddOptions) -> Offer {
    let grammar = arguments::grammar(options);
    let names = grammar.get_arguments().filter_map(clap::Arg::get_long);
    Offer::of(names.map(|name| format!("--{name}")))
}

impl Completer for Completions {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        position: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let start = line[..position].rfind(' ').map_or(0, |space| space + 1);
        let before: Vec<&str> = line[..start].split_whitespace().collect();
        let begun = line[start..position].to_lowercase();
        let Offer::Words(mut words) = self.offer(&before, &begun) else {
            return FilenameCompleter::new().complete_path(line, position);
        };
        words.retain(|word| word.to_lowercase().starts_with(&begun));
        words.dedup();
        let candidates = words.into_iter().map(|word| Pair {
            replacement: format!("{word} "),
            display: word,
        });
        Ok((start, candidates.collect()))
    }
}

impl Highlighter for Completions {
    fn highlight_prompt<'b, 's: 'b, 'p: 'b>(&'s self, prompt: &'p str, _: bool) -> Cow<'b, str> {
        paint(Tone::Command, prompt).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::PuzzleOptions;

    #[test]
    fn the_offer_follows_the_command_and_the_board() {
        let game = Game::new(PuzzleOptions::default().puzzle(3).unwrap());
        let offer = |before: &[&str], begun| Completions::of_game(&game).offer(before, begun);
        assert_eq!(offer(&["move", "a"], ""), Offer::of(["B", "C"]));
        assert_eq!(offer(&["b"], ""), Offer::NOTHING);
        assert_eq!(
            offer(&["new", "--to"], ""),
            Offer::of(["A", "B", "C", "any"])
        );
        assert_eq!(offer(&["save"], ""), Offer::FileNames);
        assert_eq!(offer(&["save"], "-"), Offer::of(["--force"]));
    }
}
