//! A program that was written for a lesson of the course. Nothing is guessed: it is called as a rhai script is, and
//! it moves with `move_disk` on a board that the tool gives it.

use super::calls::Tracer;
use super::ending;
use super::execution::{Ending, Event, Execution};
use super::launch::{AfterAnswers, Launch};
use super::launcher::Launcher;
use super::output::MoveSource;
use super::runtime::{Argument, Budget, Invocation, Job, LessonBoard, Wanted};
use crate::code::solver::{
    Death, Entry, Failure, Function, Observation, Run, RunOptions, TraceMode,
};
use crate::code::trace::{Print, Recording, Role};
use crate::puzzle::judge::{Fault, Judge, Place, Problem, ProblemKind};
use crate::puzzle::{Move, Names, Peg, Puzzle};
use anyhow::Result;

/// What the lesson's own code raises, with words for the learner.
const OBJECTION: &str = "NotYet";

pub struct LessonDriver {
    /// None for a plain script.
    pub entry: Option<Entry>,
    appendix: String,
}

impl LessonDriver {
    pub fn new(functions: &[Function], options: &RunOptions) -> Result<Self, Problem> {
        Ok(Self {
            entry: entry(functions, options)?,
            appendix: options.appendix.clone(),
        })
    }

    /// A lenient board goes on past an illegal move.
    pub fn job(&self, puzzle: &Puzzle, wanted: Wanted, budget: Budget, is_lenient: bool) -> Job {
        let (from, to) = (puzzle.from.unwrap_or(Peg::A), puzzle.target());
        let argument = |role: &Role| match role {
            Role::Size => Argument::Number(puzzle.disks().into()),
            Role::From => Argument::Text(from.to_string()),
            Role::To => Argument::Text(to.to_string()),
            Role::Via => Argument::Text(from.third(to).to_string()),
        };
        let call = self.entry.as_ref().map(|entry| Invocation {
            owner: None,
            construct: None,
            function: entry.function.name.clone(),
            arguments: entry.roles.iter().map(argument).collect(),
        });
        let stage = LessonBoard {
            start: puzzle
                .start
                .pegs()
                .map(|peg| puzzle.start.stack(peg).map(|disk| disk.size()).collect())
                .collect(),
            goal: to,
            moves: puzzle
                .rules
                .moves()
                .map(|Move { from, to }| format!("{from}{to}"))
                .collect(),
            is_lenient,
            appendix: self.appendix.clone(),
        };
        Job {
            call,
            stage: Some(stage),
            ..Launch::default()
                .then(AfterAnswers::EndOfInput)
                .job(None, wanted, budget)
        }
    }

    pub fn judge(&self, launcher: &Launcher, puzzle: Puzzle, execution: &Execution) -> Result<Run> {
        let (mut judge, mut recording, mut fault) =
            (Judge::new(puzzle), Recording::default(), None);
        for event in &execution.events {
            match event {
                Event::Print(text, _) => recording.prints.extend(text.lines().map(|line| Print {
                    moves_before: recording.steps.len(),
                    text: line.to_owned(),
                    place: None,
                })),
                Event::Move(from, to, line) if fault.is_none() => {
                    let place = (*line > 0).then(|| Place::line(*line));
                    let peg = |name: &String| {
                        name.parse()
                            .map_err(|_| Fault::unknown_peg(name.clone(), place))
                    };
                    match peg(from)
                        .and_then(|from| judge.play(Move { from, to: peg(to)? }, None, place))
                    {
                        Ok(step) => recording.steps.push(step),
                        Err(illegal) => fault = Some(illegal),
                    }
                }
                _ => {}
            }
        }
        let (failure, death) = (
            failure(launcher, execution)?.filter(|_| fault.is_none()),
            ending::death(&execution.ending),
        );
        if let Some(Failure { problem, .. }) = failure.clone() {
            fault = Some(if death == Some(Death::ByTheClock) {
                Fault::Unreadable(problem)
            } else {
                Fault::Failed(problem)
            });
        }
        Ok(Run {
            recording,
            failure,
            death,
            ..judge.outcome(puzzle, fault, &Names::default()).into()
        })
    }

    pub fn observe(
        &self,
        launcher: &Launcher,
        puzzle: Puzzle,
        trace_mode: TraceMode,
        wanted: Wanted,
        budget: Budget,
    ) -> Option<Observation> {
        let execution = launcher
            .execute(self.job(&puzzle, wanted, budget, trace_mode == TraceMode::Explaining))
            .ok()?;
        let asked = |(index, event): (usize, &Event)| {
            let Event::Move(from, to, _) = event else {
                return None;
            };
            Some((
                index,
                from.parse()
                    .ok()
                    .zip(to.parse().ok())
                    .map(|(from, to)| Move { from, to }),
            ))
        };
        let moves: Vec<(usize, Option<Move>)> = execution
            .events
            .iter()
            .enumerate()
            .filter_map(asked)
            .collect();
        let Launcher {
            source, routines, ..
        } = launcher;
        let tracer = Tracer {
            source,
            routines,
            move_source: &MoveSource::Prints,
            names: Names::default(),
        };
        let mut trace = tracer.build(&execution, 0..execution.events.len(), &moves);
        if let Some(entry) = &self.entry {
            trace.roles.insert(
                entry.function.name.clone(),
                entry.roles.iter().copied().map(Some).collect(),
            );
        }
        let failure = failure(launcher, &execution).ok()?;
        Some(Observation {
            puzzle,
            trace,
            failure,
            entry: self.entry.clone(),
            picks_its_pegs: false,
        })
    }
}

fn failure(launcher: &Launcher, execution: &Execution) -> Result<Option<Failure>> {
    match &execution.ending {
        Ending::Raised(error) if error.kind == OBJECTION => {
            let place = (error.line > 0).then(|| Place::line(error.line));
            Ok(Some(
                Problem::new(ProblemKind::Runtime, &error.message)
                    .at(place)
                    .into(),
            ))
        }
        ending => ending::failure(launcher, ending),
    }
}

/// A name that only the tool's own code defines is called as `solve(n, to)` is.
fn entry(functions: &[Function], options: &RunOptions) -> Result<Option<Entry>, Problem> {
    let name = options.entry.as_deref().unwrap_or("solve");
    let of_the_tool = || {
        let parameters = vec![String::new(); 2];
        let function = Function {
            name: name.to_owned(),
            parameters,
            place: Place::line(1),
            last_line: 0,
            source: String::new(),
        };
        options
            .appendix
            .contains(&format!(" {name}("))
            .then_some(function)
    };
    let wanted = if options.first_case.from.is_some() {
        "n, source, target, spare"
    } else {
        "n, target"
    };
    let (roles, function) = match functions
        .iter()
        .rfind(|function| function.name == name)
        .cloned()
        .or_else(of_the_tool)
    {
        Some(function) if function.parameters.len() == 2 => (vec![Role::Size, Role::To], function),
        Some(function) if function.parameters.len() == 4 && options.first_case.from.is_some() => {
            (Role::USUAL_ORDER.to_vec(), function)
        }
        Some(function) => {
            return Err(Problem::new(
                ProblemKind::Runtime,
                format!("it is called as {name}({wanted})"),
            )
            .at(Some(function.place)));
        }
        None if options.entry.is_none()
            && options
                .puzzle
                .sizes()
                .is_some_and(|sizes| sizes.single().is_some()) =>
        {
            return Ok(None);
        }
        None => {
            return Err(Problem::new(
                ProblemKind::Runtime,
                format!("there is no function called {name}: it needs {name}({wanted})"),
            ));
        }
    };
    Ok(Some(Entry { function, roles }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::program::fake::{default_options, routine};

    fn roles(name: &str, parameters: &[&str]) -> Result<Vec<Role>, String> {
        let functions = [Function::from(&routine(name, parameters))];
        entry(&functions, &default_options())
            .map(|entry| entry.unwrap().roles)
            .map_err(|problem| problem.message)
    }

    #[test]
    fn solve_takes_two_parameters_or_four() {
        assert_eq!(
            roles("solve", &["n", "to"]).unwrap(),
            [Role::Size, Role::To]
        );
        assert_eq!(
            roles("solve", &["n", "a", "b", "c"]).unwrap(),
            Role::USUAL_ORDER
        );
        assert_eq!(
            roles("solve", &["n"]).unwrap_err(),
            "it is called as solve(n, source, target, spare)"
        );
        assert!(
            roles("hanoi", &["n", "to"])
                .unwrap_err()
                .starts_with("there is no function called solve")
        );
    }
}
