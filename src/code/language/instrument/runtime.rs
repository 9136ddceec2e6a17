//! Builds and runs an instrumented copy, and keeps the faults of that copy apart from those of the program.

use super::data_files::{self, ANSWERS_FILE};
use super::error_kinds::{COMPILER, NEEDS, TOOL_FAULT, raised};
use super::routines::routines;
use super::toolchain::{BuildFile, Toolchain};
use super::{edits, loops, marks, slips};
use crate::code::language::subprocess::typed_answers;
use crate::code::program::TestCall;
use crate::code::program::{Ending, Event, Execution, Job, Raised, Routine, Runtime};
use crate::code::solver::words;
use crate::code::solver::{Edit, Failure, Run, Section, Slip, Source};
use crate::code::syntax::Outline;
use anyhow::Result;

/// How much is changed in the copy that is built. Without the marks, its calls are not known.
#[derive(Clone, Copy, PartialEq)]
enum Changes {
    AdaptedAndInstrumented,
    Adapted,
    None,
}

pub struct Instrumented<T> {
    toolchain: T,
    /// The most changes with which this source still builds and runs.
    changes: Changes,
    /// The places of the size literals where only a constant will do.
    constant_literals: Vec<Vec<usize>>,
    /// The kinds and lines of the errors that were seen to come without the marks too.
    confirmed_errors: Vec<(String, u64)>,
}

impl<T: Toolchain> Instrumented<T> {
    pub fn new(toolchain: T) -> Self {
        Self {
            toolchain,
            changes: Changes::AdaptedAndInstrumented,
            constant_literals: Vec::new(),
            confirmed_errors: Vec::new(),
        }
    }

    fn build(
        &mut self,
        source: &Source,
        changes: Changes,
        job: Option<&Job>,
    ) -> Result<Option<Raised>> {
        let call = job.and_then(|job| job.test_call.as_ref());
        let top_level_runs = T::MARK_SYNTAX.variable.is_some();
        let source = match call {
            Some(call) if top_level_runs => &without_demonstrations(source, call),
            _ => source,
        };
        let outline = Outline::of(source);
        let mut edits = Vec::new();
        if changes == Changes::AdaptedAndInstrumented {
            edits.extend(marks::marks(&outline, &T::MARK_SYNTAX));
        }
        if changes != Changes::None {
            edits.extend(self.toolchain.adapt(&outline));
            edits.extend(loops::skip_delays(&outline));
        }
        if let Some(call) = call {
            edits.extend(self.toolchain.make_room_for(call, &outline));
        }
        let copy = source.edited(&edits::outermost(edits));
        let file = |(section, first_line, text): (&Section, u64, &str)| BuildFile {
            name: section.file.to_string_lossy().replace('\\', "/"),
            text: format!("{}{text}\n", "\n".repeat(first_line as usize - 1)),
        };
        let files: Vec<BuildFile> = copy.sections().map(file).collect();
        self.toolchain.build(&files, &routines(&outline), job)
    }

    /// Edits that have the job's size literals read at run time. None unless there are some, and each can be.
    fn size_readers(&self, source: &Source, job: &Job) -> Option<Vec<Edit>> {
        let mut readers = Vec::new();
        for (index, literal) in job.size_edits.iter().enumerate() {
            let is_list = source.text()[literal.span.clone()].contains(',');
            if is_list {
                return None;
            }
            readers.push(Edit {
                span: literal.span.clone(),
                text: self.toolchain.size_literal_at_run_time(index)?,
            });
        }
        (!readers.is_empty()).then_some(readers)
    }

    /// Gives the size literals that the build reads at run time, or the compiler's error.
    fn build_job(
        &mut self,
        source: &Source,
        changes: Changes,
        job: &Job,
    ) -> Result<Result<Vec<String>, Raised>> {
        let places: Vec<usize> = job.size_edits.iter().map(|edit| edit.span.start).collect();
        if !self.constant_literals.contains(&places)
            && let Some(readers) = self.size_readers(source, job)
        {
            let for_any_size = source.edited(&[&job.edits[..], &readers].concat());
            let sizes = job.size_edits.iter().map(|edit| edit.text.clone());
            match self.build(&for_any_size, changes, Some(job))? {
                None => return Ok(Ok(sizes.collect())),
                Some(error) if is_a_repair(job) => return Ok(Err(error)),
                Some(_) => self.constant_literals.push(places),
            }
        }
        Ok(
            match self.build(&job.apply_to(source), changes, Some(job))? {
                None => Ok(Vec::new()),
                Some(error) => Err(error),
            },
        )
    }

    fn run(&mut self, source: &Source, changes: Changes, job: &Job) -> Result<Execution> {
        let size_literals = match self.build_job(source, changes, job)? {
            Ok(size_literals) => size_literals,
            Err(error) => {
                let ending =
                    if job.test_call.is_some() && error.kind == COMPILER && !is_a_repair(job) {
                        Ending::CallFailed(error.message)
                    } else {
                        Ending::Raised(refused_copy(error, job))
                    };
                return Ok(Execution {
                    events: Vec::new(),
                    ending,
                });
            }
        };
        let scratch = self.toolchain.scratch();
        scratch.write(ANSWERS_FILE, &typed_answers(job))?;
        let files_before = scratch.listing();
        let mut execution = self.toolchain.run(job, &size_literals)?;
        if let Some(error) = self.missing_file(source, &execution.ending) {
            execution.ending = Ending::Raised(error);
        }
        let scratch = self.toolchain.scratch();
        let mut written = scratch.take_written_files(&files_before, job.budget.bytes);
        written
            .retain(|event| !matches!(event, Event::File(name, _) if name.starts_with("hanoi/")));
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

fn without_demonstrations(source: &Source, call: &TestCall) -> Source {
    let outline = Outline::of(source);
    let statements = outline.demonstrations(&words(&call.code, source.dialect.comments));
    let blank = |pieces| edits::replace(&outline, pieces, ";");
    source.edited(&Vec::from_iter(statements.into_iter().map(blank)))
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

    fn cost_of_an_edit(&self) -> u64 {
        self.toolchain.cost_of_a_build()
    }

    fn failure(&self, source: &Source, error: &Raised) -> Result<Failure> {
        slips::failure(source, error)
    }

    fn quiet_slip(&self, source: &Source, _: &Run) -> Option<Slip> {
        slips::empty_test(source)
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
