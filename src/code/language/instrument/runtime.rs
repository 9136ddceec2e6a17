//! Builds and runs a marked copy, and keeps the faults of that copy apart from those of the program.

use super::{ANSWERS_FILE, BuildFile, COMPILER, NEEDS, TOOL_FAULT, Toolchain};
use super::{data_files, edits, loops, marks, routines, slips};
use crate::code::program::{Ending, Event, Execution, Job, Raised, Routine, Runtime};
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
    /// The most that this source bears.
    changes: Changes,
    /// The places of the size literals where only a constant will do.
    constant_literals: Vec<Vec<usize>>,
    /// The kinds and lines of the errors that were seen to come without the marks too.
    confirmed_errors: Vec<(String, u64)>,
}

impl<T: Toolchain> Instrumented<T> {
    pub fn new(toolchain: T) -> Self {
        let changes = Changes::AdaptedAndInstrumented;
        Self {
            toolchain,
            changes,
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
        let outline = Outline::of(source);
        let mut edits = Vec::new();
        if changes == Changes::AdaptedAndInstrumented {
            edits.extend(marks::marks(&outline, &T::MARK_SYNTAX));
        }
        if changes != Changes::None {
            edits.extend(self.toolchain.adapt(&outline));
            edits.extend(loops::skip_delays(&outline));
        }
        let copy = source.edited(&edits::outermost(edits));
        let file = |(section, first_line, text): (&Section, u64, &str)| BuildFile {
            name: section.file.to_string_lossy().replace('\\', "/"),
            text: format!("{}{text}\n", "\n".repeat(first_line as usize - 1)),
        };
        self.toolchain.build(
            &copy.sections().map(file).collect::<Vec<BuildFile>>(),
            &routines(&outline),
            job,
        )
    }

    /// Gives the size literals that the build reads at run time, or the compiler's error.
    fn build_job(
        &mut self,
        source: &Source,
        changes: Changes,
        job: &Job,
    ) -> Result<Result<Vec<String>, Raised>> {
        let places: Vec<usize> = job.resized.iter().map(|edit| edit.span.start).collect();
        let read_at_run_time = |(index, edit): (usize, &Edit)| {
            let is_list = source.text()[edit.span.clone()].contains(',');
            let text = if is_list {
                None
            } else {
                self.toolchain.size_literal_at_run_time(index)
            };
            Some(Edit {
                span: edit.span.clone(),
                text: text?,
            })
        };
        let readers: Option<Vec<Edit>> = job
            .resized
            .iter()
            .enumerate()
            .map(read_at_run_time)
            .collect();
        if let Some(readers) = readers
            && !readers.is_empty()
            && !self.constant_literals.contains(&places)
        {
            match self.build(
                &source.edited(&[&job.edits[..], &readers].concat()),
                changes,
                Some(job),
            )? {
                None => {
                    return Ok(Ok(job
                        .resized
                        .iter()
                        .map(|edit| edit.text.clone())
                        .collect()));
                }
                Some(error) if !job.edits.is_empty() => return Ok(Err(error)),
                Some(_) => self.constant_literals.push(places),
            }
        }
        Ok(self
            .build(&job.apply_to(source), changes, Some(job))?
            .map_or(Ok(Vec::new()), Err))
    }

    fn run(&mut self, source: &Source, changes: Changes, job: &Job) -> Result<Execution> {
        let size_literals = match self.build_job(source, changes, job)? {
            Ok(size_literals) => size_literals,
            Err(error) => {
                return Ok(Execution {
                    events: Vec::new(),
                    ending: Ending::Raised(refused_copy(error, job)),
                });
            }
        };
        let answers: String = job
            .answers
            .iter()
            .map(|answer| format!("{answer}\n"))
            .collect();
        self.toolchain.scratch().write(ANSWERS_FILE, &answers)?;
        let files_before = self.toolchain.scratch().listing();
        let mut execution = self.toolchain.run(job, &size_literals)?;
        if let Some(error) = self.missing_file(source, &execution.ending) {
            execution.ending = Ending::Raised(error);
        }
        let written = self
            .toolchain
            .scratch()
            .take_written_files(&files_before, job.budget.bytes);
        let is_the_tools =
            |event: &Event| matches!(event, Event::File(name, _) if name.starts_with("hanoi/"));
        execution
            .events
            .extend(written.into_iter().filter(|event| !is_the_tools(event)));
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
        Some(Raised {
            kind: NEEDS.to_owned(),
            message,
            line: 0,
        })
    }

    /// Whether this is an error that the marks may have caused.
    fn is_in_doubt(&self, error: &Raised, job: &Job) -> bool {
        let is_confirmed = self
            .confirmed_errors
            .contains(&(error.kind.clone(), error.line));
        let is_marked = self.changes == Changes::AdaptedAndInstrumented;
        is_marked && job.edits.is_empty() && error.kind != NEEDS && !is_confirmed
    }
}

/// The source is known to build. Unless a repair is being tried, only the tool's size or call can have broken it.
fn refused_copy(error: Raised, job: &Job) -> Raised {
    if !job.edits.is_empty() || error.kind != COMPILER {
        return error;
    }
    let change = job.call.as_ref().map_or("another size".to_owned(), |call| {
        format!("hanoi's call of {}", call.function)
    });
    let message = format!(
        "it compiles as it is written, but not with {change}: {}",
        error.message
    );
    Raised {
        kind: TOOL_FAULT.to_owned(),
        message,
        line: 0,
    }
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
        return Raised {
            kind: TOOL_FAULT.to_owned(),
            message,
            line: 0,
        };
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
        self.failure(source, &error_to_report(&errors[1], &errors[2]))
            .map(Err)
    }

    fn execute(&mut self, source: &Source, job: &Job) -> Result<Execution> {
        let execution = self.run(source, self.changes, job)?;
        if let Ending::Raised(error) = &execution.ending
            && self.is_in_doubt(error, job)
        {
            let unmarked = self.run(source, Changes::Adapted, job)?;
            if matches!(unmarked.ending, Ending::Finished | Ending::Asked) {
                self.changes = Changes::Adapted;
                return Ok(unmarked);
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
        let at = |line| Raised {
            kind: COMPILER.to_owned(),
            message: String::new(),
            line,
        };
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
