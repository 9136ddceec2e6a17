//! `--pattern`: the user's own account of how a move is written.

use super::item::{Item, RawMove};
use super::token::plain;
use anyhow::{Context, Result, bail};
use regex::Regex;

/// In bytes. A shorter opening says too little about a line.
const SHORTEST_TELLING_OPENING: usize = 3;

#[derive(Clone, Debug)]
pub struct Pattern {
    whole: Regex,
    /// The words before the first field. A line that has them and does not match may be a garbled move.
    opening: String,
}

impl Pattern {
    pub fn parse(text: &str) -> Result<Self> {
        let text = plain(text).split_whitespace().collect::<Vec<_>>().join(" ");
        let field = Regex::new(r"\{(\w*)\}")?;
        let words: Vec<&str> = field.split(&text).collect();
        let names: Vec<&str> = field
            .captures_iter(&text)
            .map(|found| found.extract::<1>().1[0])
            .collect();
        let literal = |words: &str| regex::escape(words).replace(' ', r"\s+");
        let mut whole = if words[0].is_empty() {
            r"(?-u:\b{start-half})".to_owned()
        } else {
            literal(words[0])
        };
        for (at, (&name, after)) in names.iter().zip(&words[1..]).enumerate() {
            // The first of two fields that touch is one character.
            let repeat = if after.is_empty() && at + 1 < names.len() {
                ""
            } else {
                "+"
            };
            whole += &match name {
                "disk" => format!("(?<disk>[0-9]{repeat})"),
                "from" | "to" => format!(r"(?<{name}>\w{repeat})"),
                "step" | "_" | "" => format!(r"\w{repeat}"),
                _ => bail!(
                    "--pattern has no field {{{name}}}: use {{from}}, {{to}}, {{disk}}, and {{step}} or {{_}} for a word to pass over"
                ),
            };
            whole += &literal(after);
        }
        let uses = |wanted| names.iter().filter(|&&name| name == wanted).count();
        match [uses("disk"), uses("from"), uses("to")] {
            [_, _, 0] | [0, 0, _] => bail!(
                "--pattern needs {{to}}, and {{from}} or {{disk}}, as in --pattern 'Move {{disk}} from {{from}} to {{to}}'"
            ),
            [..=1, ..=1, 1] => {}
            _ => bail!(
                "--pattern may hold each of {{disk}}, {{from}} and {{to}} only once: write {{_}} for a word to pass over"
            ),
        }
        let whole = Regex::new(&format!("(?i){whole}"))
            .context("--pattern is too long: it need not cover the whole line")?;
        Ok(Self {
            whole,
            opening: words[0].to_lowercase(),
        })
    }

    /// Where each move in the text ends.
    pub fn ends(&self, text: &str) -> Vec<usize> {
        self.whole
            .find_iter(text)
            .map(|found| found.end())
            .collect()
    }

    pub fn read(&self, text: &str) -> Item<RawMove> {
        let text = plain(text);
        let Some(found) = self.whole.captures(&text) else {
            let opens_alike = self.opening.len() >= SHORTEST_TELLING_OPENING
                && text.trim_start().to_lowercase().starts_with(&self.opening);
            return if opens_alike {
                Item::Doubtful
            } else {
                Item::Heading
            };
        };
        let field = |name| found.name(name).map(|field| field.as_str().to_owned());
        let disk = field("disk").and_then(|disk| disk.parse().ok());
        Item::Move(RawMove {
            disk,
            from: field("from"),
            to: found["to"].to_owned(),
        })
    }
}
