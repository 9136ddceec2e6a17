//! Builds and runs an instrumented copy, and keeps the faults of that copy apart from those of the program.

use super::batch::{BatchSource, Batches, BuildKey, Placement};
use super::copy::{Changes, InstrumentedCopy};
use super::data_files::{self, ANSWERS_FILE};
use super::error_kinds::{COMPILER, NEEDS, TOOL_FAULT, raised};
use super::routines::routines;
use super::slips;
use super::toolchain::{Choices, Toolchain};
use crate::code::language::subprocess::typed_answers;
use crate::code::program::{Ending, Execution, Job, Raised, Routine, Runtime};
use crate::code::solver::{Edit, Failure, Run, Slip, Source, line_breaks};
use crate::code::syntax::Outline;
use anyhow::Result;

/// An edit's share of the work of building its batch, in the units of a `Screening`.
const COST_OF_A_VARIANT: u64 = 1_200;

/// In the scratch folder. What is written there is no output of the program.
const OWN_FOLDERS: [&str; 2] = ["hanoi", "node_modules"];

pub struct Instrumented<T> {
    toolchain: T,
    /// The most changes with which this source still builds and runs.
    changes: Changes,
    /// The places of the size literals where only a constant will do.
    constant_literals: Vec<Vec<usize>>,
    /// The kinds and lines of the errors that were seen to come without the marks too.
    confirmed_errors: Vec<(String, u64)>,
    batches: Batches,
    /// Of the builds since it was last asked for.
    cost: u64,
}

impl<T: Toolchain> Instrumented<T> {
    pub fn new(toolchain: T) -> Self {
        Self {
            toolchain,
            changes: Changes::AdaptedAndInstrumented,
            constant_literals: Vec::new(),
            confirmed_errors: Vec::new(),
            batches: Batches::default(),
            cost: 0,
        }
    }

    fn build(
        &mut self,
        source: &Source,
        changes: Changes,
        job: Option<&Job>,
    ) -> Result<Option<Raised>> {
        let copy = InstrumentedCopy::of(source, &self.toolchain, changes, job);
        self.cost += self.toolchain.cost_of_a_build(job);
        self.toolchain.build(&copy.files, &copy.routines, job)
    }

    /// With the job's repair, and these edits for its size. Gives the variants to choose, or the compiler's error.
    fn build_edited(
        &mut self,
        source: &Source,
        changes: Changes,
        job: &Job,
        size_edits: &[Edit],
    ) -> Result<Result<Vec<usize>, Raised>> {
        let placement = self.place_in_a_batch(source, changes, job, size_edits)?;
        if !matches!(placement, Placement::Apart) {
            self.cost += COST_OF_A_VARIANT;
        }
        Ok(match placement {
            Placement::InBatch(variants) => Ok(variants),
            Placement::Refused => Err(raised(COMPILER, "the edit does not compile", 0)),
            Placement::Apart => {
                let edited = source.edited(&[&job.edits, size_edits].concat());
                let error = self.build(&edited, changes, Some(job))?;
                error.map_or(Ok(Vec::new()), Err)
            }
        })
    }

    fn place_in_a_batch(
        &mut self,
        source: &Source,
        changes: Changes,
        job: &Job,
        size_edits: &[Edit],
    ) -> Result<Placement> {
        let toolchain = &mut self.toolchain;
        let syntax = match &T::MARK_SYNTAX.schema {
            Some(syntax) if is_a_repair(job) => syntax,
            _ => return Ok(Placement::Apart),
        };
        let from = BatchSource {
            source,
            size_edits,
            marks: &T::MARK_SYNTAX,
            syntax,
        };
        self.batches.place(
            &job.edits,
            BuildKey::of(job, size_edits),
            &from,
            &mut |schema| {
                let copy = InstrumentedCopy::of(schema, toolchain, changes, Some(job));
                toolchain.build_batch(&copy.files, &copy.routines, job)
            },
        )
    }

    /// Edits that have the job's size literals read at run time. None unless there are some, and each can be.
    fn size_readers(&self, source: &Source, job: &Job) -> Option<Vec<Edit>> {
        let mut readers = Vec::new();
        for (index, literal) in job.size_edits.iter().enumerate() {
            let is_list = source.text()[literal.span.clone()].contains(',');
            if is_list {
                return None;
            }
            let line = source.words(1 + line_breaks(&source.text()[..literal.span.start]))?;
            readers.push(Edit {
                span: literal.span.clone(),
                text: self.toolchain.size_literal_at_run_time(index, &line)?,
            });
        }
        (!readers.is_empty()).then_some(readers)
    }

    /// Gives what to tell the build when it is run, or the compiler's error.
    fn build_job(
        &mut self,
        source: &Source,
        changes: Changes,
        job: &Job,
    ) -> Result<Result<Choices, Raised>> {
        let places: Vec<usize> = job.size_edits.iter().map(|edit| edit.span.start).collect();
        if !self.constant_literals.contains(&places)
            && let Some(readers) = self.size_readers(source, job)
        {
            let sizes = job.size_edits.iter().map(|edit| edit.text.clone());
            match self.build_edited(source, changes, job, &readers)? {
                Ok(variants) => {
                    return Ok(Ok(Choices {
                        size_literals: sizes.collect(),
                        variants,
                    }));
                }
                Err(error) if is_a_repair(job) => return Ok(Err(error)),
                Err(_) => self.constant_literals.push(places),
            }
        }
        let built = self.build_edited(source, changes, job, &job.size_edits)?;
        Ok(built.map(|variants| Choices {
            variants,
            ..Choices::default()
        }))
    }

    fn run(&mut self, source: &Source, changes: Changes, job: &Job) -> Result<Execution> {
        let choices = match self.build_job(source, changes, job)? {
            Ok(choices) => choices,
            Err(error) => {
                let ending =
                    if job.test_call.is_some() && error.kind == COMPILER && !is_a_repair(job) {
                        Ending::CallFailed(error.message)
                    } else {
                        Ending::Raised(refused_copy(error, job))
                    };
                return Ok(Execution {
                    library: Default::default(),
                    events: Vec::new(),
                    ending,
                });
            }
        };
        let scratch = self.toolchain.scratch();
        scratch.write(ANSWERS_FILE, &typed_answers(job))?;
        let files_before = scratch.listing_outside(&OWN_FOLDERS);
        let mut execution = self.toolchain.run(job, &choices)?;
        if let Some(error) = self.missing_file(source, &execution.ending) {
            execution.ending = Ending::Raised(error);
        }
        let scratch = self.toolchain.scratch();
        let written = scratch.take_written_files(&files_before, job.budget.bytes);
        execution.events.extend(written);
        Ok(execution)
    }

    /// A program that cannot open its data often goes on with nonsense, and fails somewhere else.
    fn missing_file(&self, source: &Source, ending: &Ending) -> Option<Raised> {
        if matches!(ending, Ending::Finished | Ending::Asked) {
            return None;
        }
        let named = data_files::files_read(&Outline::of(source));
        let name = named
            .into_iter()
            .find(|name| !self.toolchain.scratch().path().join(name).exists())?;
        let message = format!(
            "the file {name}, which was not handed in with it: put that file beside the program"
        );
        Some(raised(NEEDS, message, 0))
    }

    /// Whether this is an error that the marks may have caused.
    fn is_in_doubt(&self, error: &Raised, job: &Job) -> bool {
        let is_confirmed = self
            .confirmed_errors
            .contains(&(error.kind.clone(), error.line));
        let is_settled = is_confirmed || error.kind == NEEDS;
        self.follows_calls() && !is_a_repair(job) && !is_settled
    }
}

fn is_a_repair(job: &Job) -> bool {
    !job.edits.is_empty()
}

/// The source is known to build. Unless a repair is being tried, only the tool's size or call can have broken it.
fn refused_copy(error: Raised, job: &Job) -> Raised {
    if is_a_repair(job) || error.kind != COMPILER {
        return error;
    }
    let change = match &job.call {
        Some(call) => format!("hanoi's call of {}", call.function),
        None => "another size".to_owned(),
    };
    let message = format!(
        "it compiles as it is written, but not with {change}: {}",
        error.message
    );
    raised(TOOL_FAULT, message, 0)
}

/// As it is written, a source may stop early, at what the adaptations supply. If it gets further, they are at fault.
fn error_to_report(adapted: &Raised, as_written: &Raised) -> Raised {
    let reaches_the_linker = as_written.line == 0 && as_written.kind == COMPILER;
    let gets_further = adapted.line > 0 && (reaches_the_linker || as_written.line > adapted.line);
    if gets_further && adapted.kind == COMPILER {
        let message = format!(
            "it does not compile with hanoi's stand-ins, nor without them: {}",
            as_written.message
        );
        return raised(TOOL_FAULT, message, 0);
    }
    adapted.clone()
}

impl<T: Toolchain> Runtime for Instrumented<T> {
    fn outline(&mut self, source: &Source) -> Result<Result<Vec<Routine>, Failure>> {
        let mut errors = Vec::new();
        for changes in [
            Changes::AdaptedAndInstrumented,
            Changes::Adapted,
            Changes::None,
        ] {
            let Some(error) = self.build(source, changes, None)? else {
                self.changes = changes;
                return Ok(Ok(routines(&Outline::of(source))));
            };
            errors.push(error);
        }
        let (adapted, as_written) = (&errors[1], &errors[2]);
        Ok(Err(
            self.failure(source, &error_to_report(adapted, as_written))?
        ))
    }

    fn execute(&mut self, source: &Source, job: &Job) -> Result<Execution> {
        let execution = self.run(source, self.changes, job)?;
        if let Ending::Raised(error) = &execution.ending
            && self.is_in_doubt(error, job)
        {
            let without_marks = self.run(source, Changes::Adapted, job)?;
            if matches!(without_marks.ending, Ending::Finished | Ending::Asked) {
                self.changes = Changes::Adapted;
                return Ok(without_marks);
            }
            self.confirmed_errors.push((error.kind.clone(), error.line));
        }
        Ok(execution)
    }

    fn follows_calls(&self) -> bool {
        self.changes == Changes::AdaptedAndInstrumented
    }

    fn expect_edits(&mut self, expected: Vec<Vec<Edit>>) {
        self.batches.expect(expected);
    }

    fn cost_of_a_build(&self) -> u64 {
        self.toolchain.cost_of_a_build(None)
    }

    fn take_cost(&mut self) -> u64 {
        let wasted_builds = std::mem::take(&mut self.batches.wasted_builds);
        std::mem::take(&mut self.cost) + wasted_builds * self.cost_of_a_build()
    }

    fn failure(&self, source: &Source, error: &Raised) -> Result<Failure> {
        slips::failure(source, error)
    }

    fn quiet_slip(&self, source: &Source, _: &Run) -> Option<Slip> {
        slips::empty_test(source).or_else(|| slips::unused_concat(source))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_that_only_the_adaptations_bring_is_the_tools() {
        let at = |line| raised(COMPILER, "", line);
        assert_eq!(
            [2, 5].map(|line| error_to_report(&at(5), &at(line))),
            [at(5), at(5)]
        );
        assert_eq!(
            [0, 9].map(|line| error_to_report(&at(5), &at(line)).kind),
            [TOOL_FAULT; 2]
        );
    }
}
