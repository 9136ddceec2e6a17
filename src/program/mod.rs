//! Makes a subject of a program that was written with no checker in mind, whatever its language.
//!
//! A `survey` tries the program until it has a `plan` for giving it a size and knows the `channel` of its moves. After
//! that each case is one execution by the language's `runtime`, and a `hearing` of what came out.

mod calls;
mod channel;
mod dial;
mod dialogue;
mod ending;
mod gathered;
mod hearing;
mod lab;
mod piles;
mod plan;
mod remarks;
mod runtime;
mod scratch;
mod screening;
mod shape;
mod staged;
mod survey;
mod verdict;

pub use ending::too_much_memory;
pub use runtime::{
    Argument, Ending, Event, Execution, Invocation, Job, Parameter, Raised, Routine, Runtime, Unit, Value,
};
pub use scratch::Scratch;
pub use staged::Staged;

use crate::judge::Outcome;
use crate::list::Task;
use crate::puzzle::Puzzle;
use crate::solve::Solver;
use crate::subject::{
    Brief, Edit, Failure, Function, Manner, Observation, PegChoice, Profile, Purpose, Run, Screening, Slip, Source,
    Subject,
};
use crate::words::{count, number};
use anyhow::{Result, anyhow, bail};
use channel::Channel;
use hearing::{Court, Heard};
use lab::{Lab, Probe};
use runtime::{Budget, Wanted};
use std::cell::RefCell;
use std::rc::Rc;
use survey::Survey;

/// A program's output is held in memory.
const MOST_MOVES: u128 = 1 << 22;
/// Past this many moves, running out of time says more about the size than about the program.
const FAIR_MOVES: u128 = 1 << 14;
const MOST_EVENTS_FOLLOWED: u64 = 600_000;

pub struct Program {
    lab: Lab,
    brief: Brief,
    routines: Vec<Routine>,
    profile: Profile,
    /// The error is why it cannot be run at all.
    survey: Result<Survey, Failure>,
    /// The first case that it solved, whose start and goal it must keep to.
    precedent: RefCell<Option<Outcome>>,
}

impl Program {
    pub fn open(source: Source, runtime: Rc<RefCell<dyn Runtime>>, brief: &Brief) -> Result<Self> {
        let mut reading =
            Task::for_size(&brief.options, brief.like.disks())?.reading(&brief.labels, brief.pattern.as_deref())?;
        let outline = runtime.borrow_mut().outline(&source)?;
        // Where no function is handed three pegs, the third is worked out, and a stray number is a wrong sum.
        reading.counts_its_pegs = outline.iter().flatten().all(|routine| routine.parameters.len() < 4);
        let lab = Lab::new(source, runtime, brief.options.clone(), reading, brief.cancel.clone());
        let (routines, survey) = match outline {
            Ok(routines) => survey::survey(&lab, &routines, brief).map(|survey| (routines, Ok(survey)))?,
            Err(failure) => (Vec::new(), Err(failure)),
        };
        let profile = Profile {
            functions: routines.iter().map(Function::from).collect(),
            pegs: PegChoice::Own,
            ..Profile::default()
        };
        let mut program = Self { lab, brief: brief.clone(), routines, profile, survey, precedent: RefCell::default() };
        if let Ok(probe) = program.probe() {
            let mut remarks = remarks::on_plan(&probe.plan, &program.lab.source);
            remarks.extend(remarks::on_idle_main(&probe.plan, &program.routines, &program.survey()?.as_written.log));
            remarks.extend(brief.options.places_the_disks().then(|| {
                "A program cannot be told where the disks lie or must end, so it was run just as it is written."
                    .to_owned()
            }));
            remarks.extend(remarks::on_channel(program.channel()));
            let unvaried =
                program.survey()?.varied.is_none().then(|| probe.heard().filter(|_| probe.is_right())).flatten();
            let fixed_size = probe
                .plan
                .dial
                .as_ref()
                .map(|dial| dial.size() as u64)
                .or(unvaried.map(|heard| heard.outcome().puzzle.disks().into()));
            // Among demonstrations, a small case could be taken for the one that follows the size.
            let precedent =
                probe.heard().filter(|heard| heard.has_several_runs && probe.is_right() && probe.disks.is_some());
            program.precedent = RefCell::new(precedent.map(|heard| heard.outcome().clone()));
            (program.profile.remarks, program.profile.fixed_size) = (remarks, fixed_size);
        }
        Ok(program)
    }

    fn survey(&self) -> Result<&Survey> {
        self.survey.as_ref().map_err(|failure| anyhow!(failure.problem.message.clone()))
    }

    /// The try whose plan is followed.
    fn probe(&self) -> Result<&Probe> {
        self.survey().map(|survey| survey.varied.as_ref().unwrap_or(&survey.as_written))
    }

    fn channel(&self) -> &Channel {
        self.probe().ok().and_then(|probe| probe.found.as_ref()).map_or(&Channel::Prints, |(channel, _)| channel)
    }

    /// The start and the goal that the tool itself passed to a function whose order is known.
    fn told_pegs(&self) -> Option<Puzzle> {
        let probe = self.probe().ok()?;
        probe
            .plan
            .shape
            .as_ref()
            .filter(|shape| shape.is_told_pegs() && (shape.is_settled || probe.is_right()))
            .map(|shape| shape.puzzle)
    }

    fn court(&self, pegs: Option<Puzzle>, moves_kept: usize) -> Result<Court<'_>> {
        Ok(Court {
            layout: self.probe()?.heard().map(|heard| &heard.layout),
            moves_kept,
            ..self.lab.court(self.channel(), pegs)
        })
    }

    fn attempt(
        &self,
        puzzle: &Puzzle,
        wanted: Wanted,
        budget: Budget,
        moves_kept: usize,
    ) -> Result<(Rc<Execution>, Option<Heard>)> {
        let (survey, own) = (self.survey()?, self.channel().wanted());
        let wanted = Wanted { calls: wanted.calls || own.calls, piles: own.piles, results: own.results, ..wanted };
        let disks = (survey.varied.is_some() || self.lab.options.places_the_disks()).then_some(puzzle.disks());
        let log = match self.probe()? {
            // Waiting for the clock once is enough.
            probe if ending::death(&probe.log.ending).is_some() && disks.is_none() => Rc::clone(&probe.log),
            probe => self.lab.execute(probe.plan.job(disks.unwrap_or(0), wanted, budget))?,
        };
        let pegs = self.told_pegs().or(self.precedent.borrow().as_ref().map(|precedent| precedent.puzzle));
        let heard = self.court(pegs, moves_kept)?.hear(&log, disks)?;
        Ok((log, heard))
    }
}

fn expected_moves(puzzle: &Puzzle) -> u128 {
    Solver::new(*puzzle).plan(&puzzle.start).map_or_else(|_| 3u128.pow(puzzle.disks().into()), |plan| plan.len())
}

/// Room for demonstrations, a search of every position, and a drawing of the board after each move.
fn budget(puzzle: &Puzzle) -> Budget {
    let moves = expected_moves(puzzle).min(MOST_MOVES) as u64;
    let positions = 3u64.pow(puzzle.disks().min(10).into());
    Budget {
        steps: 1_000_000 + 1_000 * moves + 300 * positions,
        bytes: (1 << 20) + (8_000 * moves).min(1 << 28),
        events: 100_000 + 40 * moves,
    }
}

impl Subject for Program {
    fn source(&self) -> &Source {
        &self.lab.source
    }

    fn profile(&self) -> &Profile {
        &self.profile
    }

    fn run(&self, puzzle: Puzzle, manner: Manner) -> Result<Run> {
        if let Err(failure) = &self.survey {
            return Ok(Run {
                failure: Some(failure.clone()),
                ..Outcome::failed(puzzle, failure.problem.clone()).into()
            });
        }
        let (moves, size) = (expected_moves(&puzzle), count(puzzle.disks(), "disk"));
        if moves > MOST_MOVES {
            bail!(
                "{size} take {} moves, and a program is followed for at most {}: use fewer disks",
                number(moves),
                number(MOST_MOVES)
            );
        }
        let moves_kept = match manner {
            Manner::Recorded | Manner::Opening { .. } => MOST_MOVES as usize,
            Manner::Judged { .. } | Manner::Trial => 0,
        };
        let has_several_runs = self.probe()?.heard().is_some_and(|heard| heard.has_several_runs);
        let first = Wanted { calls: has_several_runs && moves <= FAIR_MOVES, ..Wanted::default() };
        let (mut log, mut heard) = self.attempt(&puzzle, first, budget(&puzzle), moves_kept)?;
        // Its calls tell a banner or a demonstration from a wrong move.
        if !heard.as_ref().is_some_and(Heard::is_right)
            && moves <= FAIR_MOVES
            && !log.is_cut_off()
            && ending::death(&log.ending).is_none()
        {
            (log, heard) = self.attempt(&puzzle, Wanted { calls: true, ..first }, budget(&puzzle), moves_kept)?;
        }
        if log.ending == Ending::TimedOut && moves > FAIR_MOVES {
            bail!("{size} could not be run in the time allowed: use fewer disks, or raise --timeout");
        }
        let mut run = self.verdict(&log, heard.as_ref(), puzzle.disks())?;
        run.is_declined = !run.outcome.verdict.reaches_goal() && self.declines(&log, heard.as_ref(), puzzle.disks())?;
        if run.outcome.verdict.reaches_goal() && run.outcome.moves > 0 && !self.lab.options.places_the_disks() {
            self.precedent.borrow_mut().get_or_insert_with(|| run.outcome.clone());
        }
        if moves_kept > 0 {
            run.recording = self.recording(&log, heard.as_ref());
        }
        Ok(run)
    }

    fn observe(&self, puzzle: Puzzle, purpose: Purpose) -> Option<Observation> {
        // Where it prints much and none of that can be read, every call would seem to leave out its move.
        let prints = |probe: &Probe| probe.log.events.iter().filter(|event| matches!(event, Event::Print(..))).count();
        let is_garbled = self.probe().is_ok_and(|probe| probe.found.is_none() && prints(probe) >= 15);
        let is_blind = (is_garbled && purpose == Purpose::Locating)
            || self.lab.has_died.get()
            || !self.lab.runtime.borrow().follows_calls();
        if is_blind || (purpose == Purpose::Nesting && self.survey().ok()?.varied.is_none()) {
            return None;
        }
        let events =
            if matches!(purpose, Purpose::Showing { .. } | Purpose::Nesting) { MOST_EVENTS_FOLLOWED } else { 40_000 };
        let wanted = Wanted {
            calls: true,
            lines: purpose != Purpose::Nesting,
            variables: purpose == Purpose::Locating,
            ..Wanted::default()
        };
        let (log, heard) = self.attempt(&puzzle, wanted, Budget { events, ..budget(&puzzle) }, 0).ok()?;
        let names =
            heard.as_ref().or(self.probe().ok()?.heard()).map(|heard| heard.ruling.names.clone()).unwrap_or_default();
        let tracer =
            calls::Tracer { source: &self.lab.source, routines: &self.routines, channel: self.channel(), names };
        let trace = tracer.trace(&log, heard.as_ref(), purpose == Purpose::Locating);
        let picks_its_pegs = self.told_pegs().is_none() && self.lab.options.to.is_none();
        let puzzle = heard.map_or(puzzle, |heard| heard.ruling.outcome.puzzle);
        Some(Observation {
            puzzle,
            trace,
            failure: ending::failure(&self.lab, &log.ending).ok()?,
            entry: None,
            picks_its_pegs,
        })
    }

    fn induce(&self, _: Puzzle) -> Option<Run> {
        None
    }

    fn screen(&self, edits: &[Edit], cases: &[Puzzle]) -> Result<Screening> {
        self.screening(edits, cases)
    }

    fn edited(&self, edits: &[Edit]) -> Result<Box<dyn Subject>> {
        let edited = Self::open(self.lab.source.edited(edits), Rc::clone(&self.lab.runtime), &self.brief)?;
        // An edit that only makes the tool look elsewhere for the moves, or call another function, mends nothing.
        if let (Ok(own), Ok(other)) = (self.probe(), edited.probe()) {
            let has_turned = own.moves() > 2
                && (*self.channel() == Channel::Prints) != (*edited.channel() == Channel::Prints)
                && own.heard().is_some_and(|heard| !heard.layout.shows_only_boards());
            if has_turned || (own.plan.shape.is_none() && other.plan.shape.is_some()) {
                bail!("the edit changes what is judged");
            }
        }
        Ok(Box::new(edited))
    }

    fn quiet_slip(&self, run: &Run, _: &Observation) -> Option<Slip> {
        self.lab.runtime.borrow().quiet_slip(&self.lab.source, run)
    }
}
