//! A program that was written for a lesson of the course. Nothing is guessed: it is called as a rhai script is, and
//! it moves with `move_disk` on a board that the tool gives it.

use super::calls::Tracer;
use super::ending;
use super::execution::{Ending, Event, Execution, place_of};
use super::launch::{AfterAnswers, Launch};
use super::launcher::Launcher;
use super::problem::RunProblem;
use super::runtime::{Argument, Budget, Invocation, Job, LessonBoard, Wanted};
use crate::code::solver::MoveSource;
use crate::code::solver::{
    Death, Entry, Failure, Function, Observation, Run, RunOptions, TraceMode,
};
use crate::code::trace::{Print, Recording, Role};
use crate::puzzle::judge::{Fault, Judge, Place, Problem, ProblemKind};
use crate::puzzle::{Move, Names, Peg, Puzzle, Sizes};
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
        let board = LessonBoard {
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
            board: Some(board),
            ..Launch::default()
                .then(AfterAnswers::EndOfInput)
                .job(None, wanted, budget)
        }
    }

    pub fn judge(&self, launcher: &Launcher, puzzle: Puzzle, execution: &Execution) -> Result<Run> {
        let mut judge = Judge::new(puzzle);
        let mut recording = Recording::default();
        let mut fault = None;
        for event in &execution.events {
            match event {
                Event::Print(text, _) => recording.prints.extend(text.lines().map(|line| Print {
                    moves_before: recording.steps.len(),
                    moves_shown: recording.steps.len(),
                    text: line.to_owned(),
                    place: None,
                })),
                Event::Move(from, to, line) if fault.is_none() => {
                    let place = place_of(*line);
                    match parse_move(from, to, place).and_then(|one| judge.play(one, None, place)) {
                        Ok(step) => recording.steps.push(step),
                        Err(illegal) => fault = Some(illegal),
                    }
                }
                _ => {}
            }
        }
        let death = ending::death(&execution.ending);
        let mut failure = failure(launcher, execution)?;
        if fault.is_some() {
            // The illegal move came first.
            failure = None;
        } else if let Some(Failure { problem, .. }) = failure.clone() {
            fault = Some(match death {
                Some(Death::ByTheClock) => Fault::Unreadable(problem),
                _ => Fault::Failed(problem),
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
        let job = self.job(&puzzle, wanted, budget, trace_mode == TraceMode::Explaining);
        let execution = launcher.execute(job).ok()?;
        let mut moves = Vec::new();
        for (index, event) in execution.events.iter().enumerate() {
            if let Event::Move(from, to, _) = event {
                moves.push((index, parse_move(from, to, None).ok()));
            }
        }
        let tracer = Tracer {
            source: &launcher.source,
            routines: &launcher.routines,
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

fn parse_move(from: &str, to: &str, place: Option<Place>) -> Result<Move, Fault> {
    let peg = |name: &str| {
        name.parse()
            .map_err(|_| Fault::unknown_peg(name.to_owned(), place))
    };
    Ok(Move {
        from: peg(from)?,
        to: peg(to)?,
    })
}

fn failure(launcher: &Launcher, execution: &Execution) -> Result<Option<Failure>> {
    match &execution.ending {
        Ending::Raised(error) if error.kind == OBJECTION => {
            let problem = Problem::new(ProblemKind::Runtime, &error.message);
            Ok(Some(problem.at(place_of(error.line)).into()))
        }
        ending => ending::failure(launcher, ending),
    }
}

/// None for a plain script, which can be judged only where a single size is asked for.
fn entry(functions: &[Function], options: &RunOptions) -> Result<Option<Entry>, Problem> {
    let name = options.entry.as_deref().unwrap_or("solve");
    let starts_as_a_tower = options.first_case.from.is_some();
    let wanted = if starts_as_a_tower {
        "n, source, target, spare"
    } else {
        "n, target"
    };
    let own = functions.iter().rfind(|function| function.name == name);
    let Some(function) = own.cloned().or_else(|| from_the_appendix(name, options)) else {
        let has_one_size = options.puzzle.sizes().and_then(Sizes::single).is_some();
        if options.entry.is_none() && has_one_size {
            return Ok(None);
        }
        return Err(RunProblem::NoSuchFunction(name, wanted).into());
    };
    let roles = match function.parameters.len() {
        2 => vec![Role::Size, Role::To],
        4 if starts_as_a_tower => Role::USUAL_ORDER.to_vec(),
        _ => {
            let problem = Problem::from(RunProblem::OtherParameters(name, wanted));
            return Err(problem.at(Some(function.place)));
        }
    };
    Ok(Some(Entry { function, roles }))
}

/// A name that only the tool's own code defines is called as `solve(n, to)` is.
fn from_the_appendix(name: &str, options: &RunOptions) -> Option<Function> {
    let is_defined = options.appendix.contains(&format!(" {name}("));
    is_defined.then(|| Function {
        name: name.to_owned(),
        parameters: vec![String::new(); 2],
        place: Place::line(1),
        last_line: 0,
        source: String::new(),
    })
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
