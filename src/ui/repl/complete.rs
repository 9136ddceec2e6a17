//! What Tab offers.

use super::table::{self, ArgumentKind};
use crate::learn::game::Game;
use crate::puzzle::{Peg, Step};
use crate::system::arguments;
use crate::ui::view::{Tone, paint};
use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::{Context, Helper, Hinter, Validator, highlight::Highlighter};
use std::borrow::Cow;

#[derive(Helper, Hinter, Validator)]
pub struct Completions {
    legal: Vec<Step>,
    pegs: Vec<Peg>,
    /// For a prompt with commands of its own.
    own_words: Option<Vec<&'static str>>,
    lessons: Vec<&'static str>,
}

impl Completions {
    pub fn new(game: &Game) -> Self {
        let rules = game.puzzle().rules;
        Self {
            legal: rules.legal_steps(game.board()).collect(),
            pegs: rules.pegs().collect(),
            own_words: None,
            lessons: Vec::new(),
        }
    }

    pub fn of_course(words: Vec<&'static str>, lessons: Vec<&'static str>) -> Self {
        Self {
            legal: Vec::new(),
            pegs: Vec::new(),
            own_words: Some(words),
            lessons,
        }
    }

    /// What may come after these words. None stands for file names.
    fn choices(&self, before: &[&str], begun: &str) -> Option<Vec<String>> {
        if let Some(words) = &self.own_words {
            let offered = match before {
                [] => &words[..],
                ["lesson"] => &self.lessons[..],
                _ => &[],
            };
            return Some(offered.iter().map(|&word| word.to_owned()).collect());
        }
        let names = || {
            table::all()
                .map(|command| command.name.to_owned())
                .collect()
        };
        let Some((first, rest)) = before.split_first() else {
            return Some(names());
        };
        let Some(command) = table::find(first) else {
            return Some(self.legal_pegs(before));
        };
        match command.takes {
            ArgumentKind::Other => Some(Vec::new()),
            ArgumentKind::Topic => Some(names()),
            ArgumentKind::Pegs => Some(self.legal_pegs(rest)),
            ArgumentKind::Options(augment) => {
                Some(self.values(augment, rest).unwrap_or_else(|| flags(augment)))
            }
            ArgumentKind::FileAndOptions(augment) => self
                .values(augment, rest)
                .or_else(|| begun.starts_with('-').then(|| flags(augment))),
        }
    }

    fn legal_pegs(&self, typed: &[&str]) -> Vec<String> {
        let peg = |step: &Step| match typed {
            [] => Some(step.from),
            [from] => (from.parse().ok() == Some(step.from)).then_some(step.to),
            _ => None,
        };
        self.legal
            .iter()
            .filter_map(peg)
            .map(|peg| peg.to_string())
            .collect()
    }

    /// The values of the option that was just named.
    fn values(
        &self,
        augment: fn(clap::Command) -> clap::Command,
        typed: &[&str],
    ) -> Option<Vec<String>> {
        let flag = typed.last()?.strip_prefix("--")?;
        let grammar = arguments::grammar(augment);
        let option = grammar
            .get_arguments()
            .find(|option| option.get_long() == Some(flag) && option.get_action().takes_values())?;
        let pegs = self.pegs.iter().map(Peg::to_string);
        Some(match flag {
            "from" => pegs.collect(),
            "to" => pegs.chain(["any".to_owned()]).collect(),
            _ => option
                .get_possible_values()
                .iter()
                .map(|value| value.get_name().to_owned())
                .collect(),
        })
    }
}

fn flags(augment: fn(clap::Command) -> clap::Command) -> Vec<String> {
    arguments::grammar(augment)
        .get_arguments()
        .filter_map(|option| Some(format!("--{}", option.get_long()?)))
        .collect()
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
        let (before, begun) = (
            line[..start].split_whitespace().collect::<Vec<&str>>(),
            line[start..position].to_lowercase(),
        );
        let Some(mut choices) = self.choices(&before, &begun) else {
            return FilenameCompleter::new().complete_path(line, position);
        };
        choices.retain(|choice| choice.to_lowercase().starts_with(&begun));
        choices.dedup();
        Ok((
            start,
            choices
                .into_iter()
                .map(|choice| Pair {
                    replacement: format!("{choice} "),
                    display: choice,
                })
                .collect(),
        ))
    }
}

impl Highlighter for Completions {
    fn highlight_prompt<'b, 's: 'b, 'p: 'b>(&'s self, prompt: &'p str, _: bool) -> Cow<'b, str> {
        paint(Tone::Command, prompt).into()
    }
}
