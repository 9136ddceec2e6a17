//! A teacher's provided files are no part of the student's work. What happens in them is put down to the student's line
//! that called them, as if they were built in.

use super::execution::{Ending, Event, Execution, Value};
use super::runtime::Routine;
use std::ops::Range;

/// A call that is under way.
struct OpenCall {
    is_provided: bool,
    /// The student's line that it came from, or 0.
    origin: u64,
}

pub fn hide_library(execution: &mut Execution, provided: &[Range<u64>], routines: &[Routine]) {
    let is_provided = |line: u64| provided.iter().any(|lines| lines.contains(&line));
    let is_provided_function = |name: &str| {
        let mut namesakes = routines
            .iter()
            .filter(|routine| routine.name == name)
            .peekable();
        namesakes.peek().is_some() && namesakes.all(|routine| is_provided(routine.first_line))
    };
    let own_line = |line: u64, open: &[OpenCall]| match open.last() {
        _ if !is_provided(line) => line,
        call => call.map_or(0, |call| call.origin),
    };
    let mut open: Vec<OpenCall> = Vec::new();
    let library = &mut execution.library;
    execution.events.retain_mut(|event| match event {
        Event::Call(name, arguments, line) => {
            *line = own_line(*line, &open);
            let is_provided = is_provided_function(name);
            if is_provided && open.last().is_some_and(|caller| !caller.is_provided) {
                library.count += 1;
                library.given.extend(
                    arguments
                        .iter()
                        .filter_map(Value::peg_list)
                        .map(str::to_owned),
                );
            }
            open.push(OpenCall {
                is_provided,
                origin: *line,
            });
            !is_provided
        }
        Event::Return(_) => !open.pop().is_some_and(|call| call.is_provided),
        Event::Line(line) => !is_provided(*line),
        Event::Variables(_) => !open.last().is_some_and(|call| call.is_provided),
        Event::Print(_, line) => {
            // Its function has the name of one of the student's, and so was not counted.
            let is_of_a_namesake =
                is_provided(*line) && open.last().is_some_and(|call| !call.is_provided);
            library.count += usize::from(is_of_a_namesake);
            *line = own_line(*line, &open);
            true
        }
        _ => true,
    });
    if let Ending::Raised(error) = &mut execution.ending
        && !open.is_empty()
    {
        error.line = own_line(error.line, &open);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::program::fake::{finished, routine};

    #[test]
    fn a_print_in_the_library_comes_from_the_students_call() {
        let mut execution = finished(vec![
            Event::Call("note".to_owned(), Vec::new(), 4),
            Event::Line(101),
            Event::Print("A -> C\n".to_owned(), 101),
            Event::Return(Value::Nothing),
        ]);
        hide_library(
            &mut execution,
            &[100..106, 200..201],
            &[routine("note", &[])],
        );
        assert!(matches!(execution.events[..], [Event::Print(_, 4)]));
    }
}
