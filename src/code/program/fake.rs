//! Programs for tests. They are closures that act out a run, so no process is started.

use super::execution::{Ending, Event, Execution, Raised, Value};
use super::runtime::{Argument, Job, Parameter, Routine, Runtime};
use super::{Driver, Program};
use crate::code::solver::{Dialect, Failure, Run, RunMode, RunOptions, Solver, Source};
use crate::puzzle::PuzzleOptions;
use crate::puzzle::judge::Verdict;
use crate::system::process::sandbox::SandboxOptions;
use anyhow::Result;
use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

/// The error is how the run ends early.
pub type Acted<T = ()> = Result<T, Ending>;
type FakeBody = fn(&mut Actor) -> Acted;

/// One run of a fake program.
pub struct Actor<'a> {
    pub job: &'a Job,
    /// With the tool's changes.
    source: String,
    pub events: Vec<Event>,
    answers_read: usize,
}

impl Actor<'_> {
    pub fn print(&mut self, line: &str) {
        self.events.push(Event::Print(format!("{line}\n"), 0));
    }

    pub fn ask(&mut self, prompt: &str) -> Acted<String> {
        self.events.push(Event::Print(prompt.to_owned(), 0));
        let answer = self
            .job
            .answers
            .get(self.answers_read)
            .ok_or(Ending::Asked)?
            .clone();
        self.answers_read += 1;
        self.events.push(Event::Answer(answer.clone()));
        Ok(answer)
    }

    pub fn ask_number(&mut self, prompt: &str) -> Acted<i64> {
        self.ask(prompt)?
            .parse()
            .map_err(|_| error("that is no number"))
    }

    pub fn argument(&self, index: usize) -> Acted<i64> {
        self.job
            .arguments
            .get(index)
            .and_then(|text| text.parse().ok())
            .ok_or(error("there is no such number"))
    }

    /// The n-th number of the source.
    pub fn literal(&self, index: usize) -> i64 {
        self.source
            .split(|c: char| !c.is_ascii_digit())
            .filter_map(|word| word.parse().ok())
            .nth(index)
            .unwrap()
    }

    /// The size and the pegs of the tool's own call.
    pub fn call(&self) -> Option<(i64, [Value; 3])> {
        let value = |argument: &Argument| match argument {
            Argument::Number(number) => Value::Number(*number),
            Argument::Text(text) => Value::Text(text.clone()),
            _ => Value::Nothing,
        };
        let [Argument::Number(disks), a, b, c] = &self.job.call.as_ref()?.arguments[..] else {
            return None;
        };
        Some((*disks, [a, b, c].map(value)))
    }

    /// The textbook recursion, from the first peg by the second to the third.
    pub fn solve(&mut self, disks: i64, pegs: [Value; 3]) -> Acted {
        self.recurse("hanoi", disks, pegs, [0, 2, 1])
    }

    /// The same moves, as a loop or a table would print them.
    pub fn solve_without_calls(&mut self, disks: i64) -> Acted {
        self.solve(disks, letters())?;
        self.events
            .retain(|event| !matches!(event, Event::Call(..) | Event::Return(_)));
        Ok(())
    }

    /// Its first call does not exchange the pegs.
    pub fn solve_wrongly(&mut self, disks: i64, pegs: [Value; 3]) -> Acted {
        self.recurse("shift", disks, pegs, [0, 1, 2])
    }

    fn recurse(
        &mut self,
        function: &str,
        disks: i64,
        pegs: [Value; 3],
        first_order: [usize; 3],
    ) -> Acted {
        if self.events.len() as u64 > self.job.budget.events {
            return Err(Ending::Flooded);
        }
        self.events.push(Event::Call(
            function.to_owned(),
            [&[Value::Number(disks)], &pegs[..]].concat(),
            0,
        ));
        if disks > 0 {
            self.recurse(
                function,
                disks - 1,
                first_order.map(|at| pegs[at].clone()),
                first_order,
            )?;
            self.print(&format!(
                "Move disk {disks} from {} to {}",
                pegs[0], pegs[2]
            ));
            self.recurse(
                function,
                disks - 1,
                [1, 0, 2].map(|at| pegs[at].clone()),
                first_order,
            )?;
        }
        self.events.push(Event::Return(Value::Nothing));
        Ok(())
    }
}

pub fn letters() -> [Value; 3] {
    ["A", "B", "C"].map(|name| Value::Text(name.to_owned()))
}

pub fn error(message: &str) -> Ending {
    Ending::Raised(Raised {
        kind: "Error".to_owned(),
        message: message.to_owned(),
        line: 0,
    })
}

struct Fake(FakeBody);

impl Runtime for Fake {
    /// Every fake has `hanoi(n, a, b, c)`.
    fn outline(&mut self, _: &Source) -> Result<Result<Vec<Routine>, Failure>> {
        Ok(Ok(vec![routine("hanoi", &["n", "a", "b", "c"])]))
    }

    fn execute(&mut self, source: &Source, job: &Job) -> Result<Execution> {
        let mut actor = Actor {
            job,
            source: job.apply_to(source).text().to_owned(),
            events: Vec::new(),
            answers_read: 0,
        };
        let ending = self.0(&mut actor).err().unwrap_or(Ending::Finished);
        Ok(Execution {
            library: Default::default(),
            events: actor.events,
            ending,
        })
    }
}

pub fn program(source: &str, body: FakeBody) -> Program {
    program_with_input(source, None, body)
}

pub fn program_with_input(text: &str, input: Option<&str>, body: FakeBody) -> Program {
    let options = RunOptions {
        input: input.map(str::to_owned),
        ..default_options()
    };
    Program::open(source(text), Rc::new(RefCell::new(Fake(body))), &options).unwrap()
}

pub fn source(text: &str) -> Source {
    Source::new("fake", text, &Dialect::NONE)
}

/// It lies on lines that no fake's source reaches.
pub fn routine(name: &str, parameters: &[&str]) -> Routine {
    let parameter = |name: &&str| Parameter {
        name: (*name).to_owned(),
        is_optional: false,
        declared: String::new(),
        is_copied: false,
    };
    Routine {
        name: name.to_owned(),
        owner: None,
        takes_self: false,
        is_constructor: false,
        is_nested: false,
        parameters: parameters.iter().map(parameter).collect(),
        first_line: 100,
        last_line: 105,
    }
}

pub fn default_options() -> RunOptions {
    let puzzle = PuzzleOptions::default();
    RunOptions {
        first_case: puzzle.puzzle(1).unwrap(),
        puzzle,
        entry: None,
        order: Vec::new(),
        labels: Vec::new(),
        pattern: None,
        input: None,
        stated_run: None,
        calls: Vec::new(),
        provided: Vec::new(),
        keeps_output: false,
        needs_total: false,
        appendix: String::new(),
        timeout: Duration::from_secs(10),
        sandbox: SandboxOptions::unconfined(),
        cancel: Default::default(),
    }
}

pub fn finished(events: Vec<Event>) -> Execution {
    Execution {
        library: Default::default(),
        events,
        ending: Ending::Finished,
    }
}

pub fn call(function: &str, numbers: &[i64]) -> Event {
    Event::Call(
        function.to_owned(),
        numbers.iter().copied().map(Value::Number).collect(),
        0,
    )
}

pub fn list(name: &str, disks: &[i64]) -> Event {
    Event::PegList(
        name.to_owned(),
        disks.iter().copied().map(Value::Number).collect(),
    )
}

pub fn print(text: &str) -> Event {
    Event::Print(text.to_owned(), 0)
}

impl Program {
    pub fn sizing(&self) -> &super::trial::Sizing {
        let Ok(Driver::Homework(homework)) = &self.driver else {
            panic!("a fake program has no syntax errors")
        };
        &homework.sizing
    }

    /// A letter for each size from 1 to 6: Pass, Fail, No verdict, or Turned down.
    pub fn verdicts(&self) -> String {
        let letter = |disks: u8| match self.case(disks) {
            run if run.is_declined => 'T',
            run if run.outcome.verdict.reaches_goal() => 'P',
            run if run.outcome.verdict == Verdict::Unreadable => 'N',
            _ => 'F',
        };
        (1..=6).map(letter).collect()
    }

    pub fn message(&self, disks: u8) -> String {
        self.case(disks).outcome.problem.unwrap().message
    }

    fn case(&self, disks: u8) -> Run {
        self.run(
            PuzzleOptions::default().puzzle(disks).unwrap(),
            RunMode::Trial,
        )
        .unwrap()
    }
}
