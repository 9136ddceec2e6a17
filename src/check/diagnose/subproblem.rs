//! Whether a call keeps its promise, supposing that the calls it makes keep theirs.

use super::arguments::{ArgumentLayouts, Promise};
use crate::code::solver::Observation;
use crate::code::trace::{Call, Event, Statement, StatementKind};
use crate::puzzle::judge::Place;
use crate::puzzle::{Board, MAX_DISKS, Move, Rules};

/// One thing that a call does: a move, or a call that makes a promise. Other calls are looked through.
#[derive(Clone)]
pub struct ActualStep<'a> {
    pub journey: Option<Move>,
    /// None for a move.
    pub call: Option<(&'a Call, Promise)>,
    pub site: Option<Place>,
    /// The calls that were looked through, outermost first.
    pub helpers: Vec<&'a Call>,
}

impl ActualStep<'_> {
    pub fn disks(&self) -> i64 {
        self.call.map_or(1, |(_, promise)| promise.disks)
    }

    pub fn fulfils(&self, need: &Need) -> bool {
        self.journey == Some(need.journey) && self.disks() == need.disks
    }
}

/// One step of the textbook way to keep a promise.
#[derive(Clone, Copy, Debug)]
pub struct Need {
    pub journey: Move,
    pub disks: i64,
    pub is_move: bool,
}

/// A call with a sensible promise, and what it did about it.
pub struct Subproblem<'a> {
    pub call: &'a Call,
    /// An error ended the run inside it.
    pub was_cut_short: bool,
    pub rules: Rules,
    pub disks: i64,
    pub journey: Move,
    pub deeds: Vec<ActualStep<'a>>,
    /// Its own statements and those of the calls that were looked through.
    pub statements: Vec<Statement>,
    /// The first deed that hands a call the wrong spare peg, where that matters.
    pub bad_spare: Option<usize>,
}

/// Every subproblem in a run, the outermost first. Calls that were given nonsense are not to blame, and are left out.
pub fn subproblems<'a>(seen: &'a Observation, meanings: &ArgumentLayouts) -> Vec<Subproblem<'a>> {
    let calls = &seen.trace.calls;
    let outermost = if seen.entry.is_some() && calls.len() > 1 {
        &calls[1]
    } else {
        &calls[0]
    };
    let Some(from) = seen.puzzle.from else {
        return Vec::new();
    };
    let tower = seen.puzzle.disks();
    let asked = (
        i64::from(tower),
        Move {
            from,
            to: seen.puzzle.target(),
        },
    );
    let own = meanings
        .get(&outermost.function)
        .and_then(|slots| slots.promise(outermost, tower))
        .and_then(|promise| Some((promise.disks, promise.journey?)));
    let first_promise = || {
        calls
            .iter()
            .find_map(|call| meanings.get(&call.function)?.promise(call, tower)?.journey)
    };
    let picked =
        first_promise().filter(|journey| seen.picks_its_pegs && journey.from != journey.to);
    let asked = (asked.0, picked.unwrap_or(asked.1));
    let mut found = Vec::new();
    visit(seen, meanings, outermost, own.unwrap_or(asked), &mut found);
    found
}

fn visit<'a>(
    seen: &'a Observation,
    meanings: &ArgumentLayouts,
    call: &'a Call,
    (disks, journey): (i64, Move),
    found: &mut Vec<Subproblem<'a>>,
) {
    let mut subproblem = Subproblem {
        call,
        was_cut_short: seen.failure.is_some() && !call.returned,
        rules: seen.puzzle.rules,
        disks,
        journey,
        deeds: Vec::new(),
        statements: Vec::new(),
        bad_spare: None,
    };
    subproblem.gather(seen, meanings, call, &mut Vec::new());
    let mut inner = Vec::new();
    for (index, deed) in subproblem.deeds.iter().enumerate() {
        let Some((callee, promise)) = deed.call else {
            continue;
        };
        let Some(journey) = promise.journey.filter(|journey| journey.from != journey.to) else {
            continue;
        };
        if promise.disks <= 0 && promise.disks != disks - 1 && !subproblem.delegates() {
            continue;
        }
        let before = inner.len();
        visit(seen, meanings, callee, (promise.disks, journey), &mut inner);
        if !promise.has_spare
            && inner
                .drain(before..)
                .any(|subproblem| !subproblem.is_kept())
            && promise.disks > 1
        {
            subproblem.bad_spare = subproblem.bad_spare.or(Some(index));
        }
    }
    found.push(subproblem);
    found.append(&mut inner);
}

impl<'a> Subproblem<'a> {
    fn gather(
        &mut self,
        seen: &'a Observation,
        meanings: &ArgumentLayouts,
        call: &'a Call,
        helpers: &mut Vec<&'a Call>,
    ) {
        self.statements.extend(&call.statements);
        for event in &call.events {
            match *event {
                Event::Move(journey, site) => self.deeds.push(ActualStep {
                    journey,
                    call: None,
                    site,
                    helpers: helpers.clone(),
                }),
                Event::Call(id) => {
                    let callee = &seen.trace.calls[id];
                    let slots = meanings.get(&callee.function);
                    if let Some(promise) =
                        slots.and_then(|slots| slots.promise(callee, seen.puzzle.disks()))
                    {
                        self.deeds.push(ActualStep {
                            journey: promise.journey,
                            call: Some((callee, promise)),
                            site: callee.site,
                            helpers: helpers.clone(),
                        });
                    } else {
                        helpers.push(callee);
                        self.gather(seen, meanings, callee, helpers);
                        helpers.pop();
                    }
                }
            }
        }
    }

    /// The deeds that are meant to move something.
    fn effective(&self) -> Vec<&ActualStep<'a>> {
        self.deeds.iter().filter(|deed| deed.disks() > 0).collect()
    }

    /// The deeds to hold against the textbook's. A call for too few disks is still the step that it was meant to be.
    pub fn steps(&self) -> Vec<&ActualStep<'a>> {
        if self.disks > 1 || self.delegates() {
            self.deeds.iter().collect()
        } else {
            self.effective()
        }
    }

    pub fn is_kept(&self) -> bool {
        let Ok(disks @ 1..=MAX_DISKS) = u8::try_from(self.disks) else {
            return self.effective().is_empty();
        };
        let start = Board::tower(3, disks, self.journey.from);
        let end = self
            .effective()
            .into_iter()
            .try_fold(start, |board, deed| self.carry_out(board, deed));
        self.bad_spare.is_none()
            && end.is_some_and(|board| {
                self.was_cut_short || board.tower_peg() == Some(self.journey.to)
            })
    }

    fn carry_out(&self, mut board: Board, deed: &ActualStep) -> Option<Board> {
        let journey = deed.journey?;
        if deed.disks() == 1 {
            // A call for one disk finds its own way where the rules forbid the straight one.
            let rules = if deed.call.is_some() {
                Rules::new(3, Default::default())
            } else {
                self.rules
            };
            return Some(board.after(rules.check(&board, journey, None).ok()?));
        }
        let tower = crate::puzzle::DiskRange::smallest(
            u8::try_from(deed.disks())
                .ok()
                .filter(|&disks| disks <= board.disk_count())?,
        );
        (board.peg_holding(tower)? == journey.from && journey.from != journey.to).then(|| {
            board.gather(tower, journey.to);
            board
        })
    }

    /// Whether it hands its whole task to another function.
    pub fn delegates(&self) -> bool {
        matches!(&self.deeds[..], [ActualStep { call: Some((callee, _)), .. }] if callee.function != self.call.function)
    }

    pub fn needs(&self) -> Vec<Need> {
        let Move { from, to } = self.journey;
        let via = from.third(to);
        let smaller = |from, to| Need {
            journey: Move { from, to },
            disks: self.disks - 1,
            is_move: false,
        };
        let largest = |from, to| Need {
            journey: Move { from, to },
            disks: 1,
            is_move: true,
        };
        let needs = if self.delegates() {
            vec![Need {
                journey: self.journey,
                disks: self.disks,
                is_move: false,
            }]
        } else if self.rules.allows(self.journey) && self.deeds.len() < 5 {
            vec![smaller(from, via), largest(from, to), smaller(via, to)]
        } else {
            vec![
                smaller(from, to),
                largest(from, via),
                smaller(to, from),
                largest(via, to),
                smaller(from, to),
            ]
        };
        needs
            .into_iter()
            .filter(|need| need.disks > 0 && self.disks > 0)
            .collect()
    }

    /// Whether its steps are right for journeys of one length, and it was sent on one of the other.
    pub fn is_misused(&self, all: &[Subproblem]) -> bool {
        self.call.site.is_some()
            && !self.is_kept()
            && all.iter().any(|other| {
                self.rules.allows(other.journey) != self.rules.allows(self.journey)
                    && other.call.function == self.call.function
                    && other.disks > 0
                    && other.sites() == self.sites()
                    && other.is_kept()
            })
    }

    pub fn sites(&self) -> Vec<Option<Place>> {
        self.deeds.iter().map(|deed| deed.site).collect()
    }

    pub fn has_loop(&self) -> bool {
        self.statements
            .iter()
            .any(|statement| statement.kind == StatementKind::Loop)
    }

    /// The last test before it gave up or went on, which for a small tower is the base case.
    pub fn deciding_test(&self) -> Option<Place> {
        let mut tests = self.statements.iter().filter(|statement| {
            matches!(
                statement.kind,
                StatementKind::Test | StatementKind::EmptyTest
            )
        });
        // Where each call has a guard of its own, a call for no disks was let through by its guard.
        let guards_the_call = |test: &&Statement| {
            self.disks <= 0
                && self.call.site.is_some_and(|site| {
                    (test.place.line..=test.place.line + 1).contains(&site.line)
                })
        };
        if let Some(guard) = tests.clone().find(guards_the_call) {
            return Some(guard.place);
        }
        if self.deeds.iter().any(|deed| deed.call.is_some()) {
            tests.next()
        } else {
            tests.next_back()
        }
        .map(|statement| statement.place)
    }
}
