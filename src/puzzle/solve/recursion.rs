//! The recursive methods: the largest misplaced disk on three pegs, Frame-Stewart on more.

use crate::puzzle::{Board, DiskRange, MAX_PEGS, Move, Peg, Rules, Step};
use std::rc::Rc;

/// One call of the recursion: bring these disks to one peg.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PlanCall {
    pub disks: DiskRange,
    /// Where they stand as a tower; none while they lie scattered as at the start.
    pub from: Option<Peg>,
    pub to: Peg,
    /// A bit for each peg that smaller, parked disks have closed.
    closed: u8,
}

impl PlanCall {
    pub(super) fn tower(disks: u8, from: Peg, to: Peg) -> Self {
        Self {
            disks: DiskRange::smallest(disks),
            from: Some(from),
            to,
            closed: 0,
        }
    }

    pub fn spares(self, peg_count: u8) -> impl Iterator<Item = Peg> {
        Peg::all(peg_count).filter(move |&peg| {
            Some(peg) != self.from && peg != self.to && self.closed & (1 << peg.index()) == 0
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Subtask {
    Call(PlanCall),
    Move(Step),
}

/// The cost of moving whole towers, which does not depend on the position.
pub struct Costs {
    rules: Rules,
    /// On three pegs, by size, start and goal.
    three_pegs: Vec<[[u128; 3]; 3]>,
    /// On more, by open pegs and size: the cost, and how many disks to park.
    frame_stewart: Vec<Vec<(u128, u8)>>,
}

impl Costs {
    pub fn new(rules: Rules, disks: u8) -> Self {
        let mut costs = Self {
            rules,
            three_pegs: vec![[[0; 3]; 3]],
            frame_stewart: Vec::new(),
        };
        if rules.peg_count() > 3 {
            costs.frame_stewart = frame_stewart(rules.peg_count(), disks);
            return costs;
        }
        for smaller in 0..disks {
            let mut row = [[0; 3]; 3];
            for (from, to) in rules
                .pegs()
                .flat_map(|from| rules.pegs().map(move |to| (from, to)))
                .filter(|(from, to)| from != to)
            {
                let clear = |peg: Peg| costs.on_three_pegs(smaller, from, peg);
                row[from.index()][to.index()] = costs.route(smaller, Move { from, to }, clear).0;
            }
            costs.three_pegs.push(row);
        }
        costs
    }

    fn on_three_pegs(&self, disks: u8, from: Peg, to: Peg) -> u128 {
        self.three_pegs[usize::from(disks)][from.index()][to.index()]
    }

    /// The cheapest way to bring a disk and the `smaller` ones to one peg, given the cost of clearing those onto each peg.
    fn route(&self, smaller: u8, journey: Move, clear: impl Fn(Peg) -> u128) -> (u128, Route) {
        let Move { from, to } = journey;
        let cheapest = if self.rules.peg_count() > 3 {
            let tower =
                self.frame_stewart[usize::from(self.rules.peg_count())][usize::from(smaller)].0;
            let spares = self.rules.pegs().filter(|&peg| peg != from && peg != to);
            spares
                .map(|spare| (clear(spare) + 1 + tower, Route::Direct { spare }))
                .min()
        } else {
            let via = from.third(to);
            let tower = |from: Peg, to: Peg| self.on_three_pegs(smaller, from, to);
            let direct = self.rules.allows(journey).then(|| {
                (
                    clear(via) + 1 + tower(via, to),
                    Route::Direct { spare: via },
                )
            });
            let open = self.rules.allows(Move { from, to: via })
                && self.rules.allows(Move { from: via, to });
            let over = open.then(|| {
                (
                    clear(to) + 1 + tower(to, from) + 1 + tower(from, to),
                    Route::Over { via },
                )
            });
            direct.into_iter().chain(over).min()
        };
        cheapest.expect("rules let every peg reach every other")
    }
}

fn frame_stewart(peg_count: u8, disks: u8) -> Vec<Vec<(u128, u8)>> {
    let mut table = vec![Vec::new(); usize::from(MAX_PEGS) + 1];
    table[3] = (0..=disks)
        .map(|size| ((1 << size) - 1, size.saturating_sub(1)))
        .collect();
    for pegs in 4..=usize::from(peg_count) {
        table[pegs].push((0, 0));
        for size in 1..=disks {
            let cost = |parked: u8| {
                2 * table[pegs][usize::from(parked)].0
                    + table[pegs - 1][usize::from(size - parked)].0
            };
            let best = (0..size)
                .rev()
                .map(|parked| (cost(parked), parked))
                .min_by_key(|&(cost, _)| cost);
            table[pegs].extend(best);
        }
    }
    table
}

/// How the largest disk of a task travels.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Route {
    Direct { spare: Peg },
    Over { via: Peg },
}

/// The recursion from one position.
pub struct Recursion {
    costs: Rc<Costs>,
    start: Board,
    /// The cost of gathering the smallest disks from the start, by their number and the peg.
    gathering: Vec<[u128; MAX_PEGS as usize]>,
}

impl Recursion {
    pub fn new(costs: Rc<Costs>, start: Board) -> Self {
        let mut recursion = Self {
            costs,
            start,
            gathering: vec![[0; MAX_PEGS as usize]],
        };
        if start.tower_peg().is_some() {
            return recursion;
        }
        for disks in 1..=start.disk_count() {
            let mut row = [0; MAX_PEGS as usize];
            for to in start.pegs() {
                let task = recursion.gather(disks, to);
                let is_new = task.from.is_none() && task.disks.count() == disks;
                row[to.index()] = if is_new {
                    recursion.route(task).0
                } else {
                    recursion.len(task)
                };
            }
            recursion.gathering.push(row);
        }
        recursion
    }

    pub fn start(&self) -> Board {
        self.start
    }

    /// The task of bringing the smallest disks from the start to one peg. Those already in place are left out.
    pub fn gather(&self, disks: u8, to: Peg) -> PlanCall {
        let misplaced = DiskRange::smallest(disks)
            .iter()
            .rfind(|&disk| self.start.peg_of(disk) != Some(to));
        let disks = DiskRange::smallest(misplaced.map_or(0, |disk| disk.size()));
        PlanCall {
            disks,
            from: self.start.peg_holding(disks),
            to,
            closed: 0,
        }
    }

    pub fn len(&self, task: PlanCall) -> u128 {
        let size = task.disks.count();
        match task.from {
            None => self.gathering[usize::from(size)][task.to.index()],
            Some(from) if self.start.peg_count() == 3 => {
                self.costs.on_three_pegs(size, from, task.to)
            }
            Some(_) => self.split(task).0,
        }
    }

    pub fn part_len(&self, part: Subtask) -> u128 {
        match part {
            Subtask::Call(task) => self.len(task),
            Subtask::Move(_) => 1,
        }
    }

    /// What a task does, in order. Calls for no disks are included, as the textbook solver makes them.
    pub fn parts(&self, task: PlanCall) -> Vec<Subtask> {
        let Some(disk) = task.disks.largest() else {
            return Vec::new();
        };
        let (from, to) = (self.source(task), task.to);
        let tower = |disks: DiskRange, from: Peg, to: Peg| {
            Subtask::Call(PlanCall {
                disks,
                from: Some(from),
                to,
                ..task
            })
        };
        let carry = |from: Peg, to: Peg| Subtask::Move(Step { disk, from, to });
        if self.start.peg_count() > 3 && task.from.is_some() {
            let spare = task
                .spares(self.start.peg_count())
                .next()
                .expect("a task has three open pegs");
            let (parked, rest) = task.disks.split(self.split(task).1);
            let closed = task.closed | 1 << spare.index();
            let middle = if rest.count() == 1 {
                carry(from, to)
            } else {
                Subtask::Call(PlanCall {
                    disks: rest,
                    closed,
                    ..task
                })
            };
            return vec![tower(parked, from, spare), middle, tower(parked, spare, to)];
        }
        let (smaller, _) = task.disks.split(task.disks.count() - 1);
        let clear = |peg: Peg| Subtask::Call(self.clearing(task, peg));
        match self.route(task).1 {
            Route::Direct { spare } => {
                vec![clear(spare), carry(from, to), tower(smaller, spare, to)]
            }
            Route::Over { via } => {
                vec![
                    clear(to),
                    carry(from, via),
                    tower(smaller, to, from),
                    carry(via, to),
                    tower(smaller, from, to),
                ]
            }
        }
    }

    /// Where the largest disk of a task stands when the task begins.
    fn source(&self, task: PlanCall) -> Peg {
        task.from
            .or_else(|| self.start.peg_of(task.disks.largest()?))
            .unwrap_or(task.to)
    }

    /// The task of bringing all but the largest disk to one peg.
    fn clearing(&self, task: PlanCall, to: Peg) -> PlanCall {
        let smaller = task.disks.count() - 1;
        match task.from {
            Some(_) => PlanCall {
                disks: DiskRange::smallest(smaller),
                to,
                ..task
            },
            None => self.gather(smaller, to),
        }
    }

    fn route(&self, task: PlanCall) -> (u128, Route) {
        let journey = Move {
            from: self.source(task),
            to: task.to,
        };
        self.costs.route(task.disks.count() - 1, journey, |peg| {
            self.len(self.clearing(task, peg))
        })
    }

    fn split(&self, task: PlanCall) -> (u128, u8) {
        let open = usize::from(self.start.peg_count()) - task.closed.count_ones() as usize;
        self.costs.frame_stewart[open][usize::from(task.disks.count())]
    }
}
