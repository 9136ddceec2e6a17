//! `--pattern`: the user's own account of how a move is written.

use super::item::{Item, Raw};
use super::token::plain;
use anyhow::{Result, bail};

const EXAMPLE: &str = "as in --pattern 'Move {disk} from {from} to {to}'";
const LONGEST_FIELD: usize = 40;
const MOST_FIELDS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Field {
    Disk,
    From,
    To,
    Ignored,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Element {
    /// In lower case.
    Character(char),
    Space,
    Field(Field),
}

#[derive(Clone, Debug)]
pub struct Pattern(Vec<Element>);

type Captures<'a> = Vec<(Field, &'a str)>;

impl Pattern {
    pub fn parse(text: &str) -> Result<Self> {
        let mut parts = Vec::new();
        let text = plain(text);
        let mut rest = text.trim();
        while let Some(first) = rest.chars().next() {
            let braced = rest.strip_prefix('{').and_then(|inner| inner.split_once('}'));
            if let Some((name, after)) =
                braced.filter(|(name, _)| name.chars().all(|c| c.is_alphanumeric() || c == '_'))
            {
                parts.push(Element::Field(match name {
                    "disk" => Field::Disk,
                    "from" => Field::From,
                    "to" => Field::To,
                    "step" | "_" | "" => Field::Ignored,
                    _ => bail!("--pattern has no field {{{name}}}: use {{from}}, {{to}}, {{disk}}, and {{step}} or {{_}} for a word to pass over"),
                }));
                rest = after;
            } else {
                parts.push(if first.is_whitespace() { Element::Space } else { Element::Character(lower(first)) });
                rest = &rest[first.len_utf8()..];
            }
        }
        parts.dedup_by(|a, b| *a == Element::Space && *b == Element::Space);
        let count = |field| parts.iter().filter(|&part| *part == Element::Field(field)).count();
        let [disks, froms, tos, ignored] = [Field::Disk, Field::From, Field::To, Field::Ignored].map(count);
        if tos == 0 || froms + disks == 0 {
            bail!("--pattern needs {{to}}, and {{from}} or {{disk}}, {EXAMPLE}");
        }
        if disks > 1 || froms > 1 || tos > 1 {
            bail!(
                "--pattern may hold each of {{disk}}, {{from}} and {{to}} only once: write {{_}} for a word to pass over"
            );
        }
        if disks + froms + tos + ignored > MOST_FIELDS {
            bail!("--pattern may hold at most {MOST_FIELDS} fields: it need not cover the whole line, so shorten it");
        }
        Ok(Self(parts))
    }

    /// Where each move in the text ends.
    pub fn ends(&self, text: &str) -> Vec<usize> {
        std::iter::successors(self.find(text, 0), |&(end, _)| self.find(text, end)).map(|(end, _)| end).collect()
    }

    pub fn read(&self, text: &str) -> Item<Raw> {
        let text = plain(text);
        let Some((_, captures)) = self.find(&text, 0) else {
            let opening: Vec<Element> =
                self.0.iter().take_while(|part| !matches!(part, Element::Field(_))).cloned().collect();
            let opens_alike = opening.len() > 2 && match_parts(&opening, text.trim_start(), &mut Vec::new()).is_some();
            return if opens_alike { Item::Doubtful } else { Item::Heading };
        };
        let field = |wanted| captures.iter().find(|&&(field, _)| field == wanted).map(|&(_, text)| text.to_owned());
        let disk = field(Field::Disk).and_then(|disk| disk.parse().ok());
        Item::Move(Raw { disk, from: field(Field::From), to: field(Field::To).unwrap_or_default() })
    }

    fn find<'a>(&self, text: &'a str, from: usize) -> Option<(usize, Captures<'a>)> {
        let is_word = |character: char| character.is_ascii_alphanumeric();
        let mut starts = text[from..].char_indices().map(|(at, _)| from + at);
        starts.find_map(|start| {
            let is_inside_word = text[..start].ends_with(is_word) && text[start..].starts_with(is_word);
            if is_inside_word && matches!(self.0[0], Element::Field(_)) {
                return None;
            }
            let mut captures = Vec::new();
            let rest = match_parts(&self.0, &text[start..], &mut captures)?;
            Some((text.len() - rest.len(), captures))
        })
    }
}

fn lower(character: char) -> char {
    character.to_lowercase().next().unwrap_or(character)
}

/// The text left after the parts, if it starts with them.
fn match_parts<'a>(parts: &[Element], mut text: &'a str, captures: &mut Captures<'a>) -> Option<&'a str> {
    for (at, part) in parts.iter().enumerate() {
        match *part {
            Element::Character(wanted) => text = text.strip_prefix(|found| lower(found) == wanted)?,
            Element::Space => text = text.strip_prefix(char::is_whitespace)?.trim_start(),
            Element::Field(field) => return match_field(field, &parts[at + 1..], text, captures),
        }
    }
    Some(text)
}

fn match_field<'a>(field: Field, after: &[Element], text: &'a str, captures: &mut Captures<'a>) -> Option<&'a str> {
    let belongs = |c: char| if field == Field::Disk { c.is_ascii_digit() } else { c.is_alphanumeric() || c == '_' };
    let ends =
        text.char_indices().take_while(|&(_, c)| belongs(c)).take(LONGEST_FIELD).map(|(at, c)| at + c.len_utf8());
    // Trying every split between fields that touch could take for ever, so the first of two is one character.
    let most = if matches!(after.first(), Some(Element::Field(_))) { 1 } else { LONGEST_FIELD };
    let ends: Vec<usize> = ends.take(most).collect();
    ends.into_iter().rev().take(if after.is_empty() { 1 } else { 8 }).find_map(|end| {
        let rest = match_parts(after, &text[end..], captures)?;
        captures.push((field, &text[..end]));
        Some(rest)
    })
}
