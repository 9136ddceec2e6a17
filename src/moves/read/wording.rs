//! Learns from a sample which kinds of line are moves, and which come with them.

use super::ReadOptions;
use super::doubt::{ReadingDoubt, Sample, SampleRecord};
use super::fit::{self, FitScore, TemplateFit};
use super::hint::{self, RoleHint};
use super::item::{Item, RawMove, UnclearReason};
use super::narration::Narration;
use super::parser::{ParsedRecord, RecordParser};
use super::tally::{share, tally};
use super::template::Template;
use super::token::{Kind, TextToken};
use super::tokeniser::{Tokeniser, without_decoration};
use std::{borrow::Cow, collections::HashSet};

#[derive(Clone, Debug)]
pub struct Wording {
    parser: RecordParser,
    tokeniser: Tokeniser,
    /// The wordings, apart from the usual one, that are moves.
    variants: HashSet<String>,
    routine: HashSet<String>,
    /// No wording prevails, as when a person types.
    mixed: bool,
    narration: Narration,
    /// A number alone on a line counts moves, disks or cases, as a judge's output has them.
    has_bare_counts: bool,
    doubt: Option<ReadingDoubt>,
}

/// How well a wording explains a sample.
#[derive(Clone, Copy, Debug, Default)]
pub struct WordingScore {
    pub score: FitScore,
    pub moves: usize,
    /// The usual shape cannot be several moves side by side.
    pub is_single: bool,
    pub crowded: bool,
    pub has_narration: bool,
}

impl Wording {
    pub fn learn(
        records: &[String],
        joined: bool,
        options: &ReadOptions,
    ) -> Option<(Self, WordingScore)> {
        let texts: Vec<Cow<str>> = records
            .iter()
            .map(|record| without_decoration(record))
            .collect();
        let tokeniser = Tokeniser::learn(&texts, joined);
        let rows: Vec<Vec<TextToken>> = texts.iter().map(|text| tokeniser.tokens(text)).collect();
        let titles = texts
            .iter()
            .take(20)
            .find_map(|text| hint::column_titles(text))
            .unwrap_or_default();
        let (
            TemplateFit {
                template,
                score,
                labels,
            },
            narration,
        ) = fit_without_narration(&rows, &titles, options)?;
        let usual = rows.iter().filter(|row| template.matches(row));
        let capitals = share(usual.map(|row| row[template.to].is_capital())) > 0.5;
        let is_numeric = template.label_kind == Kind::Number;
        let is_single = tally(
            template
                .fixed()
                .filter(|key| matches!(*key, "->" | "<-" | "to") || is_numeric),
        )
        .first()
        .is_none_or(|&(_, count)| count == 1);
        let parser = RecordParser {
            template,
            labels,
            capitals,
        };
        let mut wording = Self {
            has_bare_counts: has_bare_counts(&rows, &parser.template),
            parser,
            tokeniser,
            variants: HashSet::new(),
            routine: HashSet::new(),
            mixed: false,
            narration,
            doubt: None,
        };
        let looks: Vec<(ParsedRecord, String)> = texts
            .iter()
            .zip(&rows)
            .map(|(text, row)| (wording.look(text, row), wording.parser.wording(row)))
            .collect();
        wording.find_variants(&looks);
        let is_move = |(look, words): &&(ParsedRecord, String)| {
            wording
                .settle(look.clone(), || words.clone())
                .as_move()
                .is_some()
        };
        let moves = looks.iter().filter(is_move).count();
        let others = looks
            .iter()
            .zip(records)
            .filter(|(look, record)| !is_move(look) && !record.trim().is_empty());
        let common = tally(others.map(|((_, words), _)| words));
        let routine: Vec<String> = common
            .into_iter()
            .filter(|&(_, count)| comes_with_most_moves(count, moves))
            .map(|(words, _)| words.clone())
            .collect();
        wording.routine.extend(routine);
        let lines = texts
            .iter()
            .zip(&rows)
            .zip(&looks)
            .map(|((text, tokens), (look, words))| {
                let read = wording
                    .settle(look.clone(), || words.clone())
                    .as_move()
                    .cloned();
                SampleRecord {
                    text,
                    tokens,
                    wording: words,
                    read,
                }
            });
        let peg_count = options.peg_count.into();
        wording.doubt = Sample {
            lines: lines.collect(),
            parser: &wording.parser,
            score,
            peg_count,
        }
        .doubt();
        let crowded = looks.iter().any(|(look, _)| {
            *look == ParsedRecord::Other(Item::Unclear(UnclearReason::SeveralMoves))
        });
        let has_narration = !wording.narration.is_empty();
        (moves > 0).then_some((
            wording,
            WordingScore {
                score,
                moves,
                is_single,
                crowded,
                has_narration,
            },
        ))
    }

    fn find_variants(&mut self, looks: &[(ParsedRecord, String)]) {
        let candidates: Vec<(&RawMove, Option<&String>)> = looks
            .iter()
            .filter_map(|(look, words)| match look {
                ParsedRecord::Usual(raw) => Some((raw, None)),
                ParsedRecord::Reworded(raw)
                | ParsedRecord::Partial(raw)
                | ParsedRecord::Unfamiliar(raw) => Some((raw, Some(words))),
                ParsedRecord::Count | ParsedRecord::Narration | ParsedRecord::Other(_) => None,
            })
            .collect();
        let wordings = tally(candidates.iter().filter_map(|&(_, words)| words));
        let others = looks
            .iter()
            .filter(|(look, _)| *look == ParsedRecord::Other(Item::Doubtful))
            .count();
        self.mixed = wordings.len() >= 2
            && others * 4 < candidates.len()
            && share(candidates.iter().map(|(_, words)| words.is_none())) < 0.6;
        // The run would start with its second disk, were the line above no move.
        if let [
            (RawMove { disk: None, .. }, Some(words)),
            (RawMove { disk: Some(2), .. }, None),
            (RawMove { disk: Some(1), .. }, _),
            ..,
        ] = candidates[..]
        {
            self.variants.insert(words.clone());
        }
        for (words, _) in wordings.into_iter().filter(|&(words, count)| {
            count >= 2 && !(words.is_empty() && self.parser.template.label_kind == Kind::Number)
        }) {
            let places = || (0..candidates.len()).filter(|&at| candidates[at].1 == Some(words));
            let echoes = |at: usize, other: usize| {
                let raw = candidates[at].0;
                candidates.get(other).is_some_and(|(other, words)| {
                    words.is_none() && (&other.from, &other.to) == (&raw.from, &raw.to)
                })
            };
            if places().count() >= 3
                && (places().all(|at| echoes(at, at + 1))
                    || places().all(|at| echoes(at, at.wrapping_sub(1))))
            {
                self.routine.insert(words.clone());
            } else if is_run_of_its_own(looks, words)
                || places().all(|at| {
                    candidates
                        .get(at + 1)
                        .is_none_or(|next| next.1 != Some(words))
                })
            {
                // A base case that is worded apart takes turns with the other moves. A trace of calls does not.
                self.variants.insert(words.clone());
            }
        }
    }

    pub fn is_plainly_worded(&self) -> bool {
        self.parser.template.is_plainly_worded
    }

    pub fn doubt(&self) -> Option<ReadingDoubt> {
        self.doubt
    }

    pub fn is_sure_of_disks(&self) -> bool {
        self.parser.template.is_sure_of_disks
    }

    pub fn read(&self, text: &str) -> Item<RawMove> {
        let text = without_decoration(text);
        let tokens = self.tokeniser.tokens(&text);
        self.settle(self.look(&text, &tokens), || self.parser.wording(&tokens))
    }

    pub fn final_move(&self, text: &str) -> Option<RawMove> {
        let text = without_decoration(text);
        self.parser.final_move(&self.tokeniser.tokens(&text))
    }

    pub fn opening_move(&self, text: &str) -> Option<(RawMove, String)> {
        let text = without_decoration(text);
        self.parser
            .opening_move(&self.tokeniser.tokens(&text))
            .map(|(raw, rest)| (raw, text[rest..].to_owned()))
    }

    fn look(&self, text: &str, tokens: &[TextToken]) -> ParsedRecord {
        match self.parser.look(text, tokens) {
            _ if self.has_bare_counts && is_lone_number(tokens) => ParsedRecord::Count,
            heading @ ParsedRecord::Other(Item::Heading) => heading,
            _ if self.narration.includes(tokens) => ParsedRecord::Narration,
            look => look,
        }
    }

    fn settle(&self, look: ParsedRecord, words: impl Fn() -> String) -> Item<RawMove> {
        let comes_with_most_moves = || self.routine.contains(&words());
        match look {
            ParsedRecord::Count => Item::Heading,
            ParsedRecord::Narration => Item::Ignored,
            ParsedRecord::Usual(raw) if self.is_count(&raw) => Item::Doubtful,
            ParsedRecord::Usual(raw) => Item::Move(raw),
            ParsedRecord::Other(Item::Unclear(UnclearReason::Incomplete))
                if self.parser.template.fixed().count() < 3 && comes_with_most_moves() =>
            {
                Item::Ignored
            }
            ParsedRecord::Other(item @ Item::Unclear(_)) => item,
            _ if comes_with_most_moves() => Item::Ignored,
            ParsedRecord::Reworded(raw) => Item::Move(raw),
            ParsedRecord::Partial(raw) | ParsedRecord::Unfamiliar(raw)
                if self.mixed || self.variants.contains(&words()) =>
            {
                Item::Move(raw)
            }
            ParsedRecord::Partial(raw) => Item::MoveIfNext(raw),
            ParsedRecord::Unfamiliar(_) => Item::Doubtful,
            ParsedRecord::Other(item) => item,
        }
    }

    /// Among bare numbers, "15" may be a count of moves, and "3 7" one of disks and moves.
    fn is_count(&self, raw: &RawMove) -> bool {
        let RecordParser {
            template, labels, ..
        } = &self.parser;
        let number = |label: &str| label.parse::<u32>().ok();
        let (Some(first), Some(second)) = (raw.from.as_deref().and_then(number), number(&raw.to))
        else {
            return false;
        };
        let is_total = match self.tokeniser.joined {
            true => matches!((first, second), (1, 5) | (6, 3)),
            false => (3..32).contains(&first) && second == (1 << first) - 1,
        };
        let is_between = |label: &String| {
            number(label).is_some_and(|label| (4..first.max(second)).contains(&label))
        };
        is_total && template.cells.len() == 2 && !labels.iter().any(is_between)
    }
}

/// The best fit tells what the pegs are called, even where it is narration. That is then set aside.
fn fit_without_narration(
    rows: &[Vec<TextToken>],
    titles: &[RoleHint],
    options: &ReadOptions,
) -> Option<(TemplateFit, Narration)> {
    let with_kin = |mut fit: TemplateFit| {
        fit.labels.extend(kin(&fit.labels, options));
        fit
    };
    let fit = with_kin(fit::best_fit(rows.iter(), titles, options)?);
    let narration = Narration::learn(rows, &fit.labels, options);
    if narration.is_empty() {
        return Some((fit, narration));
    }
    let rest = rows.iter().filter(|row| !narration.includes(row));
    Some((with_kin(fit::best_fit(rest, titles, options)?), narration))
}

fn is_lone_number(tokens: &[TextToken]) -> bool {
    matches!(tokens, [token] if token.kind == Kind::Number)
}

/// Whether a lone number stands before or after all the moves. A step's number stands between every two as well.
fn has_bare_counts(rows: &[Vec<TextToken>], template: &Template) -> bool {
    let gaps: Vec<bool> = rows
        .split(|row| template.matches(row))
        .map(|gap| gap.iter().any(|row| is_lone_number(row)))
        .collect();
    let [before, between @ .., after] = &gaps[..] else {
        return false;
    };
    let numbers_each_step = !between.is_empty() && between.iter().all(|&has_a_number| has_a_number);
    (*before || *after) && !numbers_each_step
}

/// Whether the lines of this wording stand together, under a heading or a blank line, apart from the usual moves.
fn is_run_of_its_own(looks: &[(ParsedRecord, String)], wording: &str) -> bool {
    let is_own = |(look, words): &(ParsedRecord, String)| {
        matches!(look, ParsedRecord::Partial(_) | ParsedRecord::Reworded(_)) && words == wording
    };
    looks
        .split(|(look, _)| matches!(look, ParsedRecord::Count | ParsedRecord::Other(_)))
        .any(|block| block.len() > 1 && block.iter().all(is_own))
}

pub fn comes_with_most_moves(count: usize, moves: usize) -> bool {
    count >= 2 && count * 5 >= moves * 3
}

/// The labels that a short sample may not have shown in the usual shape.
fn kin(labels: &[String], options: &ReadOptions) -> Vec<String> {
    let mut kin: Vec<String> = options
        .labels
        .iter()
        .map(|label| label.to_lowercase())
        .collect();
    for (first, last) in [('a', 'h'), ('1', '8')] {
        if labels.iter().all(|label| {
            label
                .parse()
                .is_ok_and(|label: char| (first..=last).contains(&label))
        }) {
            kin.extend(
                (first..=last)
                    .take(options.peg_count.into())
                    .map(String::from),
            );
        }
    }
    kin
}
