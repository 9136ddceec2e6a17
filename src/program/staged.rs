//! A program that was written for the tool, as in the course: it is called as a rhai script is, and moves with `move_disk`.

use super::calls::Tracer;
use super::channel::Channel;
use super::lab::Lab;
use super::runtime::{Argument, Budget, Ending, Event, Execution, Invocation, Job, Routine, Runtime, Stage, Wanted};
use super::{budget, ending, screening};
use crate::judge::{Fault, Judge, Outcome, Place, Problem, ProblemKind};
use crate::notation::read::Options;
use crate::puzzle::{Move, Names, Peg, Puzzle};
use crate::subject::{
    Brief, Edit, Entry, Failure, Function, Manner, Observation, PegChoice, Profile, Purpose, Run, Screening, Slip,
    Source, Subject,
};
use crate::trace::{Print, Recording, Role};
use anyhow::Result;
use std::{cell::RefCell, rc::Rc};

/// What the tool's own code raises, with words for the learner.
const OBJECTION: &str = "NotYet";
const EVENTS_FOLLOWED: u64 = 40_000;

pub struct Staged {
    lab: Lab,
    brief: Brief,
    routines: Vec<Routine>,
    profile: Profile,
    /// None for a plain script. The error is why it cannot be run at all.
    entry: Result<Option<Entry>, Failure>,
}

impl Staged {
    pub fn open(source: Source, runtime: Rc<RefCell<dyn Runtime>>, brief: &Brief) -> Result<Self> {
        let outline = runtime.borrow_mut().outline(&source)?;
        let routines = outline.as_ref().cloned().unwrap_or_default();
        let functions: Vec<Function> = routines.iter().map(Function::from).collect();
        let entry = outline.and(entry(&functions, brief).map_err(Failure::from));
        let pegs = if matches!(entry, Ok(Some(_))) { PegChoice::Told } else { PegChoice::Asked };
        let lab =
            Lab::new(source, runtime, brief.options.clone(), Options::for_puzzle(&brief.like), brief.cancel.clone());
        Ok(Self {
            lab,
            brief: brief.clone(),
            routines,
            profile: Profile { functions, pegs, ..Profile::default() },
            entry,
        })
    }

    fn job(&self, puzzle: &Puzzle, budget: Budget, is_lenient: bool) -> Job {
        let (from, to) = (puzzle.from.unwrap_or(Peg::A), puzzle.target());
        let argument = |role: &Role| match role {
            Role::Size => Argument::Number(puzzle.disks().into()),
            Role::From => Argument::Text(from.to_string()),
            Role::To => Argument::Text(to.to_string()),
            Role::Via => Argument::Text(from.third(to).to_string()),
        };
        let call = |entry: &Entry| Invocation {
            owner: None,
            construct: None,
            function: entry.function.name.clone(),
            arguments: entry.roles.iter().map(argument).collect(),
        };
        let stage = Stage {
            start: puzzle.start.pegs().map(|peg| puzzle.start.stack(peg).map(|disk| disk.size()).collect()).collect(),
            goal: to,
            moves: puzzle.rules.moves().map(|Move { from, to }| format!("{from}{to}")).collect(),
            is_lenient,
            appendix: self.brief.appendix.clone(),
        };
        Job {
            edits: Vec::new(),
            resized: Vec::new(),
            arguments: Vec::new(),
            answers: Vec::new(),
            input_ends: true,
            call: self.entry.iter().flatten().next().map(call),
            stage: Some(stage),
            wanted: Wanted::default(),
            budget,
        }
    }

    fn failure(&self, log: &Execution) -> Result<Option<Failure>> {
        match &log.ending {
            Ending::Raised(error) if error.kind == OBJECTION => {
                let place = (error.line > 0).then(|| Place::line(error.line));
                Ok(Some(Problem::new(ProblemKind::Runtime, &error.message).at(place).into()))
            }
            ending => ending::failure(&self.lab, ending),
        }
    }

    fn judge(&self, puzzle: Puzzle, log: &Execution) -> Result<Run> {
        let (mut judge, mut recording, mut fault) = (Judge::new(puzzle), Recording::default(), None);
        for event in &log.events {
            match event {
                Event::Print(text, _) => recording.prints.extend(text.lines().map(|line| Print {
                    moves_before: recording.steps.len(),
                    text: line.to_owned(),
                    place: None,
                })),
                Event::Move(from, to, line) if fault.is_none() => {
                    let place = (*line > 0).then(|| Place::line(*line));
                    let peg = |name: &String| name.parse().map_err(|_| Fault::unknown_peg(name.clone(), place));
                    match peg(from).and_then(|from| judge.play(Move { from, to: peg(to)? }, None, place)) {
                        Ok(step) => recording.steps.push(step),
                        Err(illegal) => fault = Some(illegal),
                    }
                }
                _ => {}
            }
        }
        let failure = self.failure(log)?.filter(|_| fault.is_none());
        let fault = fault.or_else(|| Some(Fault::Failed(failure.as_ref()?.problem.clone())));
        let outcome = judge.outcome(puzzle, fault, &Names::default());
        Ok(Run { recording, failure, death: ending::death(&log.ending), ..outcome.into() })
    }
}

/// A name that only the tool's own code defines is called as `solve(n, to)` is.
fn entry(functions: &[Function], brief: &Brief) -> Result<Option<Entry>, Problem> {
    let name = brief.entry.as_deref().unwrap_or("solve");
    let of_the_tool = || {
        let parameters = vec![String::new(); 2];
        let function =
            Function { name: name.to_owned(), parameters, place: Place::line(1), last_line: 0, source: String::new() };
        brief.appendix.contains(&format!(" {name}(")).then_some(function)
    };
    let wanted = if brief.like.from.is_some() { "n, source, target, spare" } else { "n, target" };
    let (roles, function) = match functions.iter().rfind(|function| function.name == name).cloned().or_else(of_the_tool)
    {
        Some(function) if function.parameters.len() == 2 => (vec![Role::Size, Role::To], function),
        Some(function) if function.parameters.len() == 4 && brief.like.from.is_some() => {
            (Role::USUAL_ORDER.to_vec(), function)
        }
        Some(function) => {
            return Err(Problem::new(ProblemKind::Runtime, format!("it is called as {name}({wanted})"))
                .at(Some(function.place)));
        }
        None if brief.entry.is_none() && brief.options.sizes().is_some_and(|sizes| sizes.single().is_some()) => {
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

impl Subject for Staged {
    fn source(&self) -> &Source {
        &self.lab.source
    }

    fn profile(&self) -> &Profile {
        &self.profile
    }

    fn run(&self, puzzle: Puzzle, _: Manner) -> Result<Run> {
        match &self.entry {
            Err(failure) => {
                Ok(Run { failure: Some(failure.clone()), ..Outcome::failed(puzzle, failure.problem.clone()).into() })
            }
            Ok(_) => self.judge(puzzle, &*self.lab.execute(self.job(&puzzle, budget(&puzzle), false))?),
        }
    }

    fn observe(&self, puzzle: Puzzle, purpose: Purpose) -> Option<Observation> {
        let entry = self.entry.clone().ok().filter(|_| !self.lab.has_died.get())?;
        let wanted = Wanted {
            calls: true,
            lines: purpose != Purpose::Nesting,
            variables: purpose == Purpose::Locating,
            ..Wanted::default()
        };
        let job =
            self.job(&puzzle, Budget { events: EVENTS_FOLLOWED, ..budget(&puzzle) }, purpose == Purpose::Explaining);
        let log = self.lab.execute(Job { wanted, ..job }).ok()?;
        let asked = |(index, event): (usize, &Event)| {
            let Event::Move(from, to, _) = event else { return None };
            Some((index, from.parse().ok().zip(to.parse().ok()).map(|(from, to)| Move { from, to })))
        };
        let moves: Vec<(usize, Option<Move>)> = log.events.iter().enumerate().filter_map(asked).collect();
        let tracer = Tracer {
            source: &self.lab.source,
            routines: &self.routines,
            channel: &Channel::Prints,
            names: Names::default(),
        };
        let mut trace = tracer.build(&log, 0..log.events.len(), &moves);
        trace.roles.extend(
            entry.iter().map(|entry| (entry.function.name.clone(), entry.roles.iter().copied().map(Some).collect())),
        );
        Some(Observation { puzzle, trace, failure: self.failure(&log).ok()?, entry, picks_its_pegs: false })
    }

    fn induce(&self, _: Puzzle) -> Option<Run> {
        None
    }

    fn screen(&self, edits: &[Edit], cases: &[Puzzle]) -> Result<Screening> {
        let mut screening = Screening::costing(self.lab.runtime.borrow().cost_of_an_edit());
        if self.entry.is_err() {
            return Ok(screening::of_unreadable(&self.lab, edits, cases));
        }
        for &puzzle in cases {
            let job = Job { edits: edits.to_vec(), ..self.job(&puzzle, screening::BUDGET, false) };
            let log = self.lab.runtime.borrow_mut().execute(&self.lab.source, &job)?;
            screening.cost += screening::cost(&log.ending);
            if !self.judge(puzzle, &log).is_ok_and(|run| screening.note(&run.outcome)) {
                break;
            }
        }
        Ok(screening)
    }

    fn edited(&self, edits: &[Edit]) -> Result<Box<dyn Subject>> {
        Ok(Box::new(Self::open(self.lab.source.edited(edits), Rc::clone(&self.lab.runtime), &self.brief)?))
    }

    fn quiet_slip(&self, _: &Run, _: &Observation) -> Option<Slip> {
        None
    }
}
