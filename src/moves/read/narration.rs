//! Finds the lines that name pegs but only talk about the moves: "Comparing A and B", or a trace of calls.
//!
//! Lines are grouped by wording, and the groups are held against each other. Their words and their order count.
//! Whether either group would solve the puzzle does not.

use super::fit::{self, TemplateFit};
use super::hint;
use super::options::ReadOptions;
use super::tally::{is_length_of_a_solution, tally};
use super::token::{Kind, TextToken, has_length_of_a_move};
use super::vocabulary::Sense;
use std::collections::HashSet;

/// A program has few print statements. More wordings than this are a person's, and comparing them all is slow.
const MOST_WORDINGS: usize = 12;

#[derive(Clone, Debug, Default)]
pub struct Narration {
    labels: Vec<String>,
    wordings: HashSet<String>,
}

impl Narration {
    pub fn learn(rows: &[Vec<TextToken>], labels: &[String], options: &ReadOptions) -> Self {
        let mut narration = Self {
            labels: labels.to_vec(),
            wordings: HashSet::new(),
        };
        let groups = narration.groups(rows, options);
        let undirected: Vec<usize> = groups
            .iter()
            .filter(|group| group.is_undirected)
            .flat_map(|group| group.places.clone())
            .collect();
        let is_narration = |group: &WordingGroup| {
            let mut rivals = groups
                .iter()
                .filter(|other| other.wording != group.wording && other.may_be_moves());
            rivals.any(|moves| {
                let gives_way = group.is_undirected && moves.has_a_line_among(&undirected);
                gives_way || group.comments_on(moves) || group.traces_calls_around(moves)
            })
        };
        for group in groups.iter().filter(|group| is_narration(group)) {
            narration.wordings.insert(group.wording.clone());
        }
        narration
    }

    pub fn is_empty(&self) -> bool {
        self.wordings.is_empty()
    }

    pub fn includes(&self, tokens: &[TextToken]) -> bool {
        !self.is_empty() && self.wordings.contains(&self.wording(tokens))
    }

    fn is_label(&self, token: &TextToken) -> bool {
        self.labels.iter().any(|label| *label == token.key)
    }

    /// A line with a placeholder for each value.
    fn wording(&self, tokens: &[TextToken]) -> String {
        let words = tokens.iter().map(|token| match token.kind {
            Kind::Number => "#",
            _ if self.is_label(token) => "_",
            _ => &*token.key,
        });
        words.collect::<Vec<_>>().join(" ")
    }

    /// Empty unless the lines that name a peg have several wordings.
    fn groups<'a>(
        &self,
        rows: &'a [Vec<TextToken<'a>>],
        options: &ReadOptions,
    ) -> Vec<WordingGroup<'a>> {
        let names_a_peg =
            |row: &[TextToken]| has_length_of_a_move(row) && row.iter().any(|t| self.is_label(t));
        let lines: Vec<(usize, String)> = (0..rows.len())
            .filter(|&at| names_a_peg(&rows[at]))
            .map(|at| (at, self.wording(&rows[at])))
            .collect();
        let wordings = tally(lines.iter().map(|(_, wording)| wording));
        if wordings.len() < 2 {
            return Vec::new();
        }
        let group = |(wording, _): (&String, usize)| {
            let places: Vec<usize> = lines
                .iter()
                .filter(|(_, other)| other == wording)
                .map(|&(at, _)| at)
                .collect();
            let rows: Vec<&[TextToken]> = places.iter().map(|&at| &rows[at][..]).collect();
            WordingGroup {
                wording: wording.clone(),
                fit: fit::fit(&rows, &[], options),
                is_undirected: hint::is_undirected(rows[0], |token| self.is_label(token)),
                labels_named: rows[0].iter().filter(|token| self.is_label(token)).count(),
                places,
                rows,
            }
        };
        wordings
            .into_iter()
            .take(MOST_WORDINGS)
            .map(group)
            .collect()
    }
}

/// The lines of one wording.
struct WordingGroup<'a> {
    wording: String,
    /// Where each stands in the sample, in order.
    places: Vec<usize>,
    rows: Vec<&'a [TextToken<'a>]>,
    /// How they would be read, were they the moves.
    fit: Option<TemplateFit>,
    is_undirected: bool,
    labels_named: usize,
}

/// What speaks for a wording being the moves. Two are compared field by field, from the top.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct MoveEvidence {
    /// A loop announces each pair of pegs in one order, but disks go both ways between them.
    goes_both_ways: bool,
    has_a_direction: bool,
    names_a_disk: bool,
    has_a_verb: bool,
}

#[derive(Clone, Copy)]
enum Side {
    Before,
    After,
}

impl WordingGroup<'_> {
    fn may_be_moves(&self) -> bool {
        self.fit.is_some() && !self.is_undirected && !hint::is_narration(self.rows[0])
    }

    fn has_a_line_among(&self, places: &[usize]) -> bool {
        let (Some(first), Some(last)) = (places.iter().min(), places.iter().max()) else {
            return false;
        };
        self.places
            .iter()
            .any(|place| (first..last).contains(&place))
    }

    /// The pegs of each line, with the source first. Empty unless the wording names both.
    fn pairs(&self) -> Vec<[&str; 2]> {
        let Some(TemplateFit { template, .. }) = &self.fit else {
            return Vec::new();
        };
        let Some(from) = template.from else {
            return Vec::new();
        };
        let rows = self.rows.iter();
        rows.map(|row| [&*row[from].key, &*row[template.to].key])
            .collect()
    }

    fn evidence(&self) -> MoveEvidence {
        let pairs: HashSet<[&str; 2]> = self.pairs().into_iter().collect();
        MoveEvidence {
            goes_both_ways: pairs
                .iter()
                .any(|&[from, to]| from != to && pairs.contains(&[to, from])),
            has_a_direction: self
                .fit
                .as_ref()
                .is_some_and(|fit| fit.score.has_direction()),
            names_a_disk: self
                .fit
                .as_ref()
                .is_some_and(|fit| fit.template.disk.is_some()),
            has_a_verb: self.rows[0].iter().any(|token| token.sense == Sense::Verb),
        }
    }

    /// Whether each line has a line of `other` on this side that names the same two pegs, in either order.
    fn is_echoed_by(&self, other: &Self, side: Side) -> bool {
        let (pairs, other_pairs) = (self.pairs(), other.pairs());
        let is_echoed = |(line, &[from, to]): (usize, &[&str; 2])| {
            let following = other
                .places
                .partition_point(|&place| place < self.places[line]);
            let (nearest, own_neighbour) = match side {
                Side::Before => (following.wrapping_sub(1), line.wrapping_sub(1)),
                Side::After => (following, line + 1),
            };
            let Some(&pair) = other_pairs.get(nearest) else {
                return false;
            };
            let distance = |place: usize| place.abs_diff(self.places[line]);
            let is_its_own = self
                .places
                .get(own_neighbour)
                .is_none_or(|&own| distance(own) > distance(other.places[nearest]));
            is_its_own && (pair == [from, to] || pair == [to, from])
        };
        pairs.len() >= 2 && pairs.iter().enumerate().all(is_echoed)
    }

    /// Two moves running between the same pegs would undo each other, so of two such lines only one is a move.
    fn comments_on(&self, moves: &Self) -> bool {
        let evidence = self.evidence();
        let comes_with_every_move =
            moves.is_echoed_by(self, Side::Before) || moves.is_echoed_by(self, Side::After);
        let announces_some = !evidence.has_a_direction && self.is_echoed_by(moves, Side::After);
        let contradicts = self.pairs() != moves.pairs() && self.claims_a_move(&evidence);
        (comes_with_every_move || announces_some) && evidence < moves.evidence() && !contradicts
    }

    /// Such a line cannot be set aside where it disagrees with another.
    fn claims_a_move(&self, evidence: &MoveEvidence) -> bool {
        let is_other_word = |token: &TextToken| token.is_unknown_word() && !token.is_label_like();
        let has_other_words = self.rows[0].iter().any(is_other_word);
        if evidence.goes_both_ways {
            evidence.has_a_direction || !has_other_words
        } else {
            evidence.has_a_verb && !has_other_words
        }
    }

    /// Calls count down before the first move is made, and returns count up after the last.
    fn traces_calls_around(&self, moves: &Self) -> bool {
        let (lines, moves_made) = (self.places.len(), moves.places.len());
        // A base case that is worded apart makes up a solution with the other moves, wherever those are printed.
        let are_all_moves = is_length_of_a_solution(lines + moves_made);
        let are_enough = lines >= 2 && moves_made >= 2 && self.labels_named >= 2;
        if are_all_moves || !are_enough {
            return false;
        }
        let are_calls = self.places[1] < moves.places[0] && self.is_call_and_subcall(0, 1);
        let are_returns = self.places[lines - 2] > moves.places[moves_made - 1]
            && self.is_call_and_subcall(lines - 1, lines - 2);
        (are_calls || are_returns) && self.is_interleaved_with(moves)
    }

    fn is_interleaved_with(&self, other: &Self) -> bool {
        self.has_a_line_among(&other.places) && other.has_a_line_among(&self.places)
    }

    /// Whether a number, the size or the depth, marks one line as the outermost call and the other as one of its two.
    fn is_call_and_subcall(&self, outer: usize, inner: usize) -> bool {
        let is_peg = |at: usize| {
            self.fit
                .as_ref()
                .is_some_and(|fit| fit.template.holds_a_peg(at))
        };
        let is_size_or_depth = |at: usize| {
            let numbers: Vec<i64> = self
                .rows
                .iter()
                .filter_map(|row| row[at].number())
                .collect();
            let (Some(&outer), Some(&inner)) = (numbers.get(outer), numbers.get(inner)) else {
                return false;
            };
            let count = |wanted: i64| numbers.iter().filter(|&&number| number == wanted).count();
            outer.abs_diff(inner) == 1 && (count(outer), count(inner)) == (1, 2)
        };
        (0..self.rows[0].len()).any(|at| !is_peg(at) && is_size_or_depth(at))
    }
}
