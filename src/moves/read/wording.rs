//! Learns from a sample which kinds of record are moves and which come with them, and reads records accordingly.

use super::decoration::without_decoration;
use super::doubt::{ReadingDoubt, Sample, SampleRecord};
use super::fit::{self, TemplateFit};
use super::hint::{self, RoleHint};
use super::item::{Item, RawMove, UnclearReason};
use super::narration::Narration;
use super::options::ReadOptions;
use super::parser::{ParsedRecord, RecordParser};
use super::score::FitScore;
use super::tally::{comes_with_most_moves, share, tally};
use super::template::Template;
use super::token::{MOST_TOKENS, TextToken};
use super::tokeniser::Tokeniser;
use super::variants::{Variants, WordedRecord};
use super::word_by_word;
use std::borrow::Cow;

/// How many records from the top may hold the columns' titles.
const RECORDS_SEARCHED_FOR_TITLES: usize = 20;
/// Other text can look like part of a template with this few words of its own.
const MOST_WORDS_MATCHED_BY_CHANCE: usize = 2;

#[derive(Clone, Debug)]
pub struct Wording {
    parser: RecordParser,
    tokeniser: Tokeniser,
    variants: Variants,
    narration: Narration,
    /// A number alone on a line counts moves, disks or cases, as a judge's output has them.
    has_bare_counts: bool,
    pub doubt: Option<ReadingDoubt>,
}

/// How well a wording explains a sample.
#[derive(Clone, Copy, Debug)]
pub struct WordingScore {
    pub fit: FitScore,
    pub moves: usize,
    pub template_is_one_move: bool,
    /// Some record holds several moves.
    pub has_crowded_record: bool,
    pub has_narration: bool,
}

impl Wording {
    /// `joined` says that both pegs are written as one word. None if no record reads as a move.
    pub fn learn(
        records: &[String],
        joined: bool,
        options: &ReadOptions,
    ) -> Option<(Self, WordingScore)> {
        let texts: Vec<Cow<str>> = records
            .iter()
            .map(|text| without_decoration(text))
            .collect();
        let tokeniser = Tokeniser::learn(&texts, joined);
        let rows: Vec<Vec<TextToken>> = texts.iter().map(|text| tokeniser.tokens(text)).collect();
        let mut top = texts.iter().take(RECORDS_SEARCHED_FOR_TITLES);
        let titles = top
            .find_map(|text| hint::column_titles(text))
            .unwrap_or_default();
        let (fit, narration) = fit_without_narration(&rows, &titles, options)?;
        let mut wording = Self {
            has_bare_counts: has_bare_counts(&rows, &fit.template),
            parser: RecordParser {
                labels_are_capitals: labels_are_capitals(&rows, &fit.template),
                template: fit.template,
                labels: fit.labels,
            },
            tokeniser,
            variants: Variants::default(),
            narration,
            doubt: None,
        };

        let parse = |(text, row): (&Cow<str>, &Vec<TextToken>)| WordedRecord {
            parsed: wording.parse(text, row),
            words: wording.parser.words(row),
        };
        let parsed: Vec<WordedRecord> = texts.iter().zip(&rows).map(parse).collect();
        wording.variants = Variants::learn(&parsed, wording.parser.has_numeric_labels());
        let moves = parsed
            .iter()
            .filter_map(|record| wording.move_in(record))
            .count();
        if moves == 0 {
            return None;
        }
        wording.ignore_recurring_text(&parsed, records, moves);

        let as_read = |at: usize| SampleRecord {
            text: &texts[at],
            tokens: &rows[at],
            words: &parsed[at].words,
            read: wording.move_in(&parsed[at]),
        };
        let sample = Sample {
            records: (0..records.len()).map(as_read).collect(),
            parser: &wording.parser,
            score: fit.score,
            peg_count: options.peg_count.into(),
        };
        wording.doubt = sample.doubt();

        let crowded = ParsedRecord::unclear(UnclearReason::SeveralMoves);
        let score = WordingScore {
            fit: fit.score,
            moves,
            template_is_one_move: wording.template().is_one_move(),
            has_crowded_record: parsed.iter().any(|record| record.parsed == crowded),
            has_narration: !wording.narration.is_empty(),
        };
        Some((wording, score))
    }

    /// Text that comes with most moves heads no new run.
    fn ignore_recurring_text(&mut self, parsed: &[WordedRecord], texts: &[String], moves: usize) {
        let is_other_text = |(record, text): &(&WordedRecord, &String)| {
            self.move_in(record).is_none() && !text.trim().is_empty()
        };
        let others = parsed.iter().zip(texts).filter(is_other_text);
        for (words, count) in tally(others.map(|(record, _)| &record.words)) {
            if comes_with_most_moves(count, moves) {
                self.variants.ignored.insert(words.clone());
            }
        }
    }

    pub fn template(&self) -> &Template {
        &self.parser.template
    }

    pub fn read(&self, text: &str) -> Item<RawMove> {
        let text = without_decoration(text);
        let tokens = self.tokeniser.tokens(&text);
        self.classify(self.parse(&text, &tokens), || self.parser.words(&tokens))
    }

    pub fn final_move(&self, text: &str) -> Option<RawMove> {
        let text = without_decoration(text);
        self.parser.final_move(&self.tokeniser.tokens(&text))
    }

    /// The move that a text starts with, and the remark after it.
    pub fn opening_move(&self, text: &str) -> Option<(RawMove, String)> {
        let text = without_decoration(text);
        let (raw, remark) = self.parser.opening_move(&self.tokeniser.tokens(&text))?;
        Some((raw, text[remark..].to_owned()))
    }

    fn parse(&self, text: &str, tokens: &[TextToken]) -> ParsedRecord {
        const HEADING: ParsedRecord = ParsedRecord::Other(Item::Heading);
        if self.has_bare_counts && is_lone_number(tokens) {
            return ParsedRecord::Count;
        }
        let parsed = if let Some(raw) = self.parser.usual(tokens) {
            ParsedRecord::Usual(raw)
        } else if let Some(parsed) = self.parser.among_other_text(text, tokens) {
            parsed
        } else if tokens.len() > MOST_TOKENS {
            HEADING
        } else {
            word_by_word::parse(&self.parser, text, tokens)
        };
        if parsed != HEADING && self.narration.includes(tokens) {
            return ParsedRecord::Narration;
        }
        parsed
    }

    fn move_in(&self, record: &WordedRecord) -> Option<RawMove> {
        let item = self.classify(record.parsed.clone(), || record.words.clone());
        item.as_move().cloned()
    }

    /// What a record is, given how the sample used its words. Those are only worked out if they are needed.
    fn classify(&self, parsed: ParsedRecord, words: impl Fn() -> String) -> Item<RawMove> {
        use ParsedRecord::*;
        let is_ignored = || self.variants.ignored.contains(&words());
        let may_match_by_chance =
            || self.template().fixed().count() <= MOST_WORDS_MATCHED_BY_CHANCE;
        match parsed {
            Count => Item::Heading,
            Narration => Item::Ignored,
            Usual(raw) if self.may_be_a_count(&raw) => Item::Doubtful,
            Usual(raw) => Item::Move(raw),
            Other(Item::Unclear(UnclearReason::Incomplete))
                if may_match_by_chance() && is_ignored() =>
            {
                Item::Ignored
            }
            Other(item @ Item::Unclear(_)) => item,
            _ if is_ignored() => Item::Ignored,
            Reworded(raw) => Item::Move(raw),
            Partial(raw) | Unfamiliar(raw) if self.variants.is_move(&words()) => Item::Move(raw),
            Partial(raw) => Item::MoveIfNext(raw),
            Unfamiliar(_) => Item::Doubtful,
            Other(item) => item,
        }
    }

    /// Among bare numbers, "15" or "63" may be a count of moves, and "3 7" one of disks and moves.
    fn may_be_a_count(&self, raw: &RawMove) -> bool {
        let number = |label: &str| label.parse::<u32>().ok();
        let (Some(first), Some(second)) = (raw.from.as_deref().and_then(number), number(&raw.to))
        else {
            return false;
        };
        let is_total = if self.tokeniser.joined {
            matches!((first, second), (1, 5) | (6, 3))
        } else {
            // "1 1" and "2 3" name pegs that exist.
            (3..u32::BITS).contains(&first) && second == (1 << first) - 1
        };
        // With a fourth peg in use, the larger number may be a peg too.
        let is_a_further_peg = |label: &String| {
            number(label).is_some_and(|label| (4..first.max(second)).contains(&label))
        };
        is_total
            && self.template().cells.len() == 2
            && !self.parser.labels.iter().any(is_a_further_peg)
    }
}

/// The best fit tells what the pegs are called, even where it is narration. That is then set aside.
fn fit_without_narration(
    rows: &[Vec<TextToken>],
    titles: &[RoleHint],
    options: &ReadOptions,
) -> Option<(TemplateFit, Narration)> {
    let mut fit = fit::best_fit(rows.iter(), titles, options)?;
    add_unseen_labels(&mut fit.labels, options);
    let narration = Narration::learn(rows, &fit.labels, options);
    if !narration.is_empty() {
        let rest = rows.iter().filter(|row| !narration.includes(row));
        fit = fit::best_fit(rest, titles, options)?;
        add_unseen_labels(&mut fit.labels, options);
    }
    Some((fit, narration))
}

/// A short sample may not show every peg in the usual shape.
fn add_unseen_labels(labels: &mut Vec<String>, options: &ReadOptions) {
    let mut unseen: Vec<String> = options
        .labels
        .iter()
        .map(|label| label.to_lowercase())
        .collect();
    for alphabet in ['a'..='h', '1'..='8'] {
        let is_in_it = |label: &String| {
            label
                .parse()
                .is_ok_and(|label: char| alphabet.contains(&label))
        };
        if labels.iter().all(is_in_it) {
            unseen.extend(alphabet.take(options.peg_count.into()).map(String::from));
        }
    }
    labels.extend(unseen);
}

fn labels_are_capitals(rows: &[Vec<TextToken>], template: &Template) -> bool {
    let usual = rows.iter().filter(|row| template.matches(row));
    share(usual.map(|row| row[template.to].is_capital())) > 0.5
}

fn is_lone_number(tokens: &[TextToken]) -> bool {
    matches!(tokens, [token] if token.is_number())
}

/// Whether a lone number stands before or after all the moves. A step's number stands between every two as well.
fn has_bare_counts(rows: &[Vec<TextToken>], template: &Template) -> bool {
    let gap_has_a_number: Vec<bool> = rows
        .split(|row| template.matches(row))
        .map(|gap| gap.iter().any(|row| is_lone_number(row)))
        .collect();
    let [before, between @ .., after] = &gap_has_a_number[..] else {
        return false;
    };
    let numbers_each_step = !between.is_empty() && !between.contains(&false);
    (*before || *after) && !numbers_each_step
}
