//! Builds the edits that a search is going to try in batches, since a build for each would take minutes.

use super::marks::{MarkSyntax, SchemaSyntax};
use super::schema::{self, Variant};
use crate::code::program::Job;
use crate::code::solver::{Edit, Source};
use crate::code::syntax::Outline;
use anyhow::Result;
use std::collections::{HashMap, HashSet};

/// Most repairs are among the first edits, so the first batch is small.
const FIRST_SIZE: usize = 64;
const GROWTH: usize = 8;
const LARGEST_SIZE: usize = 500;
/// A compiler may look at types only once the syntax is right, and at the flow of control only after that. GCC
/// tells of an unknown name only once in a function.
const MOST_ROUNDS_OF_ERRORS: usize = 6;

/// How an edit can be run.
#[derive(Clone, Debug, PartialEq)]
pub enum Placement {
    /// In the latest batch, by choosing these variants.
    InBatch(Vec<usize>),
    /// It does not compile.
    Refused,
    /// It needs a build of its own.
    Apart,
}

/// What a batch is built from.
pub struct BatchSource<'a> {
    pub source: &'a Source,
    pub size_edits: &'a [Edit],
    pub marks: &'a MarkSyntax,
    pub syntax: &'a SchemaSyntax,
}

/// Builds a schema. If the compiler refuses it, gives the lines of the errors.
pub type Build<'a> = &'a mut dyn FnMut(&Source) -> Result<Option<Vec<u64>>>;

#[derive(Default)]
pub struct Batches {
    /// In the order in which they will be asked for.
    expected: Vec<Vec<Edit>>,
    /// The most edits that the latest batch could take.
    size: usize,
    placements: HashMap<Vec<Edit>, Placement>,
    built_for: BuildKey,
    /// Since it was last asked: the builds that came to nothing.
    pub wasted_builds: u64,
}

/// What of a job is built into a program, and so must be the same for all runs of a batch.
#[derive(Default, PartialEq)]
pub struct BuildKey {
    size_edits: Vec<Edit>,
    function: Option<String>,
    test_calls: Option<Vec<String>>,
}

impl BuildKey {
    pub fn of(job: &Job, size_edits: &[Edit]) -> Self {
        Self {
            size_edits: size_edits.to_vec(),
            function: job.call.as_ref().map(|call| call.function.clone()),
            test_calls: job.test_call.as_ref().map(|call| call.batch.clone()),
        }
    }
}

impl Batches {
    /// A search that has come far is likely to go on, so its batches stay as large as they have grown.
    pub fn expect(&mut self, expected: Vec<Vec<Edit>>) {
        *self = Self {
            expected,
            size: self.size,
            ..Self::default()
        };
    }

    /// Builds the next batch if these edits are not in the latest.
    pub fn place(
        &mut self,
        edits: &[Edit],
        key: BuildKey,
        from: &BatchSource,
        build: Build,
    ) -> Result<Placement> {
        if let Some(placement) = self.placements.get(edits) {
            let is_the_same_build = key == self.built_for;
            return Ok(if is_the_same_build {
                placement.clone()
            } else {
                Placement::Apart
            });
        }
        let Some(at) = self.expected.iter().position(|own| own == edits) else {
            return Ok(Placement::Apart);
        };
        self.expected.drain(..at);
        self.built_for = key;
        self.size = match self.size {
            0 => FIRST_SIZE,
            latest => LARGEST_SIZE.min(GROWTH * latest),
        };
        self.build_next(from, build)?;
        Ok(self.placements[edits].clone())
    }

    /// Where the compiler's errors lie in no variant, a smaller batch may leave out the edit that caused them.
    fn build_next(&mut self, from: &BatchSource, build: Build) -> Result<()> {
        loop {
            let batch = &self.expected[..self.size.min(self.expected.len())];
            let placements = match build_batch(batch, from, build)? {
                Some(placements) => placements,
                None if batch.len() == 1 => vec![Placement::Apart],
                None => {
                    self.size = batch.len().div_ceil(GROWTH);
                    self.wasted_builds += 1;
                    continue;
                }
            };
            self.placements = batch.iter().cloned().zip(placements).collect();
            return Ok(());
        }
    }
}

/// Takes as many of the edits as fit, and drops those that do not compile until the rest do.
/// None if that cannot be reached.
fn build_batch(
    batch: &[Vec<Edit>],
    from: &BatchSource,
    build: Build,
) -> Result<Option<Vec<Placement>>> {
    let outline = Outline::of(from.source);
    let (mut placements, mut texts, mut bytes) = (Vec::new(), HashSet::new(), 0);
    // Each variant, with the index of its edits in the batch.
    let mut variants: Vec<(usize, Variant)> = Vec::new();
    for (index, edits) in batch.iter().enumerate() {
        let own = schema::variants(&outline, from.marks, edits, from.size_edits);
        for variant in own.into_iter().flatten() {
            if texts.insert(variant.text.clone()) {
                bytes += variant.text.len();
            }
            variants.push((index, variant));
        }
        placements.push(Placement::Apart);
        if bytes > from.syntax.most_bytes {
            break;
        }
    }
    for _ in 0..MOST_ROUNDS_OF_ERRORS {
        if variants.is_empty() {
            return Ok(Some(placements));
        }
        let all = Vec::from_iter(variants.iter().map(|(_, variant)| variant));
        let (insertions, numbers) = schema::insertions(&outline, from.syntax, &all);
        let schema = from.source.edited(&[&insertions, from.size_edits].concat());
        let numbered = || variants.iter().map(|(index, _)| *index).zip(&numbers);
        let Some(error_lines) = build(&schema)? else {
            for (index, &number) in numbered() {
                match &mut placements[index] {
                    Placement::InBatch(chosen) => chosen.push(number),
                    other => *other = Placement::InBatch(vec![number]),
                }
            }
            return Ok(Some(placements));
        };
        let faulty = schema::variants_at(schema.text(), &error_lines);
        if faulty.is_empty() {
            break;
        }
        for (index, _) in numbered().filter(|(_, number)| faulty.contains(number)) {
            placements[index] = Placement::Refused;
        }
        variants.retain(|(index, _)| !matches!(placements[*index], Placement::Refused));
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::language::c::C;
    use crate::code::language::instrument::testing::MARKS_WITH_A_SCHEMA;

    /// Of `a(1)` with each of these arguments. The compiler refuses `bad` in its line, and `odd` in none.
    fn placements(arguments: &[&str]) -> (Vec<Placement>, usize) {
        let source = Source::new("", "void f() { a(1); }", C.dialect);
        let edits = |text: &&str| {
            vec![Edit {
                span: 13..14,
                text: text.to_string(),
            }]
        };
        let mut batches = Batches::default();
        batches.expect(arguments.iter().map(edits).collect());
        let marks = &MARKS_WITH_A_SCHEMA;
        let from = BatchSource {
            source: &source,
            size_edits: &[],
            marks,
            syntax: marks.schema.as_ref().unwrap(),
        };
        let mut builds = 0;
        let mut build = |schema: &Source| {
            builds += 1;
            let lines = (1..).zip(schema.text().lines());
            let errors = Vec::from_iter(
                lines
                    .filter(|(_, text)| text.contains("bad"))
                    .map(|(line, _)| line),
            );
            Ok((!errors.is_empty() || schema.text().contains("odd")).then_some(errors))
        };
        let place = |text| {
            batches
                .place(&edits(text), BuildKey::default(), &from, &mut build)
                .unwrap()
        };
        (arguments.iter().map(place).collect(), builds)
    }

    #[test]
    fn an_edit_that_does_not_compile_costs_its_batch_one_more_build() {
        let in_batch = |number| Placement::InBatch(vec![number]);
        assert_eq!(placements(&["2", "3"]), (vec![in_batch(0), in_batch(1)], 1));
        assert_eq!(
            placements(&["2", "bad", "3"]),
            (vec![in_batch(0), Placement::Refused, in_batch(1)], 2)
        );
    }

    #[test]
    fn an_edit_that_breaks_its_batch_is_built_apart() {
        let (found, _) = placements(&["2", "odd", "3"]);
        assert!(matches!(
            found[..],
            [
                Placement::InBatch(_),
                Placement::Apart,
                Placement::InBatch(_)
            ]
        ));
    }
}
