//! Runs a program by some plan, and finds its moves.

use super::channel::Channel;
use super::hearing::{Court, Heard, recursive_functions, roots};
use super::piles;
use super::plan::Plan;
use super::runtime::{Budget, Ending, Event, Execution, Job, Runtime, Value, Wanted};
use crate::notation::read::Options;
use crate::process::Cancel;
use crate::puzzle::{Puzzle, PuzzleOptions};
use crate::subject::Source;
use anyhow::Result;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// Enough for demonstrations of 10 disks, and soon spent by 20.
const PROBING: Budget = Budget { steps: 400_000, bytes: 1 << 18, events: 8_000 };
/// Text that was not meant as moves may still read as one or two.
const MOST_CHANCE_MOVES: usize = 2;

pub struct Lab {
    pub source: Source,
    pub runtime: Rc<RefCell<dyn Runtime>>,
    pub options: PuzzleOptions,
    pub reading: Options,
    pub cancel: Cancel,
    /// The last few executions, since judging and explaining often ask for the same.
    recent: RefCell<Vec<(Job, Rc<Execution>)>>,
    /// Once it has hit the clock or its bounds, the search for a plan is over.
    pub has_died: Cell<bool>,
}

/// One try of a plan, with every event that could show moves.
pub struct Probe {
    pub plan: Plan,
    /// None for the program as it is written.
    pub disks: Option<u8>,
    pub log: Rc<Execution>,
    pub found: Option<(Channel, Heard)>,
}

impl Probe {
    pub fn heard(&self) -> Option<&Heard> {
        self.found.as_ref().map(|(_, heard)| heard)
    }

    pub fn is_right(&self) -> bool {
        self.heard().is_some_and(Heard::is_right) && !self.log.is_cut_off()
    }

    pub fn moves(&self) -> usize {
        self.heard().map_or(0, Heard::moves)
    }

    pub fn has_failed(&self) -> bool {
        !matches!(self.log.ending, Ending::Finished | Ending::Asked)
    }

    /// The numbers that its solver was first called with.
    pub fn root_numbers(&self) -> Vec<i64> {
        let recursive = recursive_functions(&self.log);
        let roots = roots(&self.log, |name| recursive.is_empty() || recursive.contains(name));
        let arguments = roots.iter().take(12).flat_map(|root| root.arguments);
        arguments
            .filter_map(|argument| if let Value::Number(number) = argument { Some(*number) } else { None })
            .collect()
    }
}

impl Lab {
    pub fn new(
        source: Source,
        runtime: Rc<RefCell<dyn Runtime>>,
        options: PuzzleOptions,
        reading: Options,
        cancel: Cancel,
    ) -> Self {
        Self { source, runtime, options, reading, cancel, recent: RefCell::default(), has_died: Cell::new(false) }
    }

    pub fn execute(&self, job: Job) -> Result<Rc<Execution>> {
        let mut recent = self.recent.borrow_mut();
        if let Some((_, log)) = recent.iter().find(|(known, _)| *known == job) {
            return Ok(Rc::clone(log));
        }
        let log = Rc::new(self.runtime.borrow_mut().execute(&self.source, &job)?);
        self.has_died
            .set(self.has_died.get() || matches!(log.ending, Ending::TimedOut | Ending::Outgrew | Ending::Crashed));
        recent.truncate(8);
        recent.insert(0, (job, Rc::clone(&log)));
        Ok(log)
    }

    pub fn court<'a>(&'a self, channel: &'a Channel, pegs: Option<Puzzle>) -> Court<'a> {
        Court {
            options: &self.options,
            reading: &self.reading,
            cancel: &self.cancel,
            channel,
            layout: None,
            pegs,
            moves_kept: 0,
        }
    }

    pub fn probe(&self, plan: Plan, disks: Option<u8>) -> Result<Probe> {
        let wanted = Wanted { calls: true, lines: false, variables: false, piles: true, results: true };
        let log = self.execute(plan.job(disks.unwrap_or(0), wanted, PROBING))?;
        let pegs = plan.shape.as_ref().filter(|shape| shape.is_told_pegs()).map(|shape| shape.puzzle);
        let found = self.find_moves(&log, disks, pegs)?;
        Ok(Probe { plan, disks, log, found })
    }

    /// Its moves are those that it prints, else those between its lists, else those that it returns or draws as boards.
    pub fn find_moves(
        &self,
        log: &Execution,
        disks: Option<u8>,
        pegs: Option<Puzzle>,
    ) -> Result<Option<(Channel, Heard)>> {
        let hear =
            |channel: Channel| anyhow::Ok(self.court(&channel, pegs).hear(log, disks)?.map(|heard| (channel, heard)));
        let printed = hear(Channel::Prints)?;
        let is_written_out = |(_, heard): &(Channel, Heard)| {
            !heard.layout.shows_only_boards()
                && ((heard.is_right() && disks.is_some()) || heard.moves() > MOST_CHANCE_MOVES)
        };
        if printed.as_ref().is_some_and(is_written_out) {
            return Ok(printed);
        }
        let mut results: Vec<&String> = Vec::new();
        for event in log.events.iter().rev() {
            if let Event::Result(name, _) = event
                && !results.contains(&name)
            {
                results.push(name);
            }
        }
        // What is returned comes before the lists that were left lying about, whose names have a dot.
        results.sort_by_key(|name| name.contains('.'));
        let is_returned = |name: &&&String| !name.contains('.');
        let (returned, left): (Vec<&String>, Vec<&String>) = results.iter().take(8).partition(is_returned);
        let of_results =
            |names: Vec<&String>| names.into_iter().cloned().map(Channel::Results).collect::<Vec<Channel>>();
        let piles = piles::pegs(&log.events, self.options.rules()?.peg_count()).map(Channel::Piles);
        let mut found: Vec<(Channel, Heard)> = Vec::new();
        for channel in piles.into_iter().chain(of_results(returned)) {
            found.extend(hear(channel)?.filter(|(channel, heard)| {
                matches!(channel, Channel::Piles(_)) || heard.is_right() || heard.moves() > MOST_CHANCE_MOVES
            }));
        }
        found.extend(printed);
        for channel in of_results(left) {
            found.extend(
                hear(channel)?.filter(|(_, heard)| {
                    heard.is_right() || (disks.is_some() && heard.moves() > 2 * MOST_CHANCE_MOVES)
                }),
            );
        }
        // Boards that read rightly show that the lists were misunderstood. Otherwise the first channel decides.
        let boards = found.iter().position(|(channel, heard)| {
            *channel == Channel::Prints && heard.is_right() && heard.layout.shows_only_boards()
        });
        let chosen = boards.filter(|_| !found[0].1.is_right()).unwrap_or(0);
        Ok((!found.is_empty()).then(|| found.swap_remove(chosen)))
    }
}
