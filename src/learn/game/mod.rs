//! The game at the prompt: one line of moves and a cursor on it. Moves behind the cursor were made, and those ahead of
//! it are the plan.
//!
//! Start with `Game` below. `tree` shows the calls behind the moves, and `story` lays a run out for the stepper.

mod story;
mod tree;

pub use story::{Action, Moment, StepCommand, Story};
pub use tree::{Node, Tree};

use crate::code::solver::Source;
use crate::code::trace::Recording;
use crate::puzzle::Names;
use crate::puzzle::solve::{Claim, Minimum, Plan, Planner, TooLarge};
use crate::puzzle::{Board, Move, Puzzle, Step, Violation};

/// A learner's run, as a plan.
pub struct ScriptRun {
    pub source: Option<Source>,
    pub names: Names,
    pub recording: Recording,
    /// Why it goes no further, unless it reached the goal.
    pub fault: Option<String>,
    /// The move at which it broke the rules.
    pub refused: Option<Move>,
}

pub enum Origin {
    Typed(Vec<Step>),
    Planned(Plan),
    Script(Box<ScriptRun>),
}

/// A part of the line whose moves have one origin. It may use only the first of them.
struct Segment {
    moves_before: u128,
    start: Board,
    len: u128,
    origin: Origin,
}

impl Segment {
    fn end(&self) -> u128 {
        self.moves_before + self.len
    }

    fn listed(&self) -> &[Step] {
        match &self.origin {
            Origin::Typed(steps) => steps,
            Origin::Script(run) => &run.recording.steps,
            Origin::Planned(_) => &[],
        }
    }

    fn board_after(&self, moves: u128) -> Board {
        match &self.origin {
            Origin::Planned(plan) => plan.seek(moves).0,
            _ => self.listed()[..moves as usize]
                .iter()
                .fold(self.start, |board, &step| board.after(step)),
        }
    }

    fn steps_after(&self, moves: u128) -> Box<dyn Iterator<Item = Step> + '_> {
        match &self.origin {
            Origin::Planned(plan) => Box::new(
                (moves..self.len)
                    .zip(plan.seek(moves).1)
                    .map(|(_, step)| step),
            ),
            _ => Box::new(
                self.listed()[moves as usize..self.len as usize]
                    .iter()
                    .copied(),
            ),
        }
    }
}

pub struct Game {
    planner: Planner,
    line: Vec<Segment>,
    cursor: u128,
    board: Board,
}

impl Game {
    pub fn new(puzzle: Puzzle) -> Self {
        Self {
            planner: Planner::new(puzzle),
            line: Vec::new(),
            cursor: 0,
            board: puzzle.start,
        }
    }

    pub fn puzzle(&self) -> &Puzzle {
        self.planner.puzzle()
    }

    pub fn planner(&self) -> &Planner {
        &self.planner
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn made(&self) -> u128 {
        self.cursor
    }

    pub fn end(&self) -> u128 {
        self.line.last().map_or(0, Segment::end)
    }

    pub fn ahead(&self) -> u128 {
        self.end() - self.cursor
    }

    pub fn is_solved(&self) -> bool {
        self.puzzle().is_solved(&self.board)
    }

    /// The line from this index on, counted from 0.
    pub fn steps_from(&self, index: u128) -> impl Iterator<Item = Step> {
        let segments = self
            .line
            .iter()
            .filter(move |segment| segment.end() > index);
        segments.flat_map(move |segment| {
            segment.steps_after(index.saturating_sub(segment.moves_before))
        })
    }

    pub fn steps_made(&self) -> impl Iterator<Item = Step> {
        self.steps_from(0).take(self.made() as usize)
    }

    pub fn last_step(&self) -> Option<Step> {
        self.steps_from(self.cursor.checked_sub(1)?).next()
    }

    pub fn next_step(&self) -> Option<Step> {
        self.steps_from(self.cursor).next()
    }

    /// The origin of the next move, or of the last at the end of the line, and how many of its moves were made.
    pub fn origin(&self) -> Option<(&Origin, u128)> {
        let segment = self
            .line
            .iter()
            .find(|segment| segment.end() > self.cursor)
            .or(self.line.last())?;
        Some((&segment.origin, self.cursor - segment.moves_before))
    }

    /// Why the line ends where it does, if it ends in a learner's fault.
    pub fn fault_at_end(&self) -> Option<&str> {
        self.run_at_end()?.fault.as_deref()
    }

    pub fn refused_at_end(&self) -> Option<Move> {
        self.run_at_end()?.refused
    }

    /// The learner's own, while the game follows their run.
    pub fn names(&self) -> Names {
        self.run_at_end()
            .map(|run| run.names.clone())
            .unwrap_or_default()
    }

    fn run_at_end(&self) -> Option<&ScriptRun> {
        match &self.line.last()?.origin {
            Origin::Script(run) => Some(run),
            Origin::Typed(_) | Origin::Planned(_) => None,
        }
    }

    /// The plan being followed and how far along it is, if something is known about its length.
    pub fn trusted_plan(&self) -> Option<(&Plan, u128)> {
        match self.origin()? {
            (Origin::Planned(plan), done)
                if plan.claim() != Claim::Legal && plan.len() - done == self.ahead() =>
            {
                Some((plan, done))
            }
            _ => None,
        }
    }

    pub fn fewest_left(&self) -> Option<Minimum> {
        match self.trusted_plan() {
            Some((plan, _)) => plan.claim().about(self.ahead()),
            None => self.planner.minimum(&self.board),
        }
    }

    pub fn play(&mut self, attempt: Move) -> Result<Step, Violation> {
        let step = self.puzzle().rules.check(&self.board, attempt, None)?;
        if self.next_step() != Some(step) {
            self.drop_plan();
            match self.line.last_mut() {
                Some(Segment {
                    origin: Origin::Typed(steps),
                    len,
                    ..
                }) => {
                    steps.truncate(*len as usize);
                    steps.push(step);
                    *len += 1;
                }
                _ => self.extend(1, Origin::Typed(vec![step])),
            }
        }
        self.cursor += 1;
        self.board.apply(step);
        Ok(step)
    }

    /// Replaces the plan by the best way from the present position.
    pub fn solve(&mut self) -> Result<Claim, TooLarge> {
        if let Some(whole) = self.plan_followed_so_far() {
            self.line = vec![Segment {
                moves_before: 0,
                start: whole.start(),
                len: whole.len(),
                origin: Origin::Planned(whole),
            }];
            return Ok(Claim::Shortest);
        }
        let plan = self.planner.plan(&self.board)?;
        if plan.claim() == Claim::Legal
            && let Some((better, _)) = self.trusted_plan()
        {
            return Ok(better.claim());
        }
        let claim = plan.claim();
        if plan.len() > 0 || self.ahead() > 0 {
            self.drop_plan();
            self.extend(plan.len(), Origin::Planned(plan));
        }
        Ok(claim)
    }

    /// The plan from the start, if the moves made are its first ones. Its calls are those that a learner expects to see.
    fn plan_followed_so_far(&self) -> Option<Plan> {
        let puzzle = self.puzzle();
        // Only here is the shortest way the only one, so that the same position means the same moves.
        let is_unique =
            puzzle.from.is_some() && puzzle.rules.is_classic() && puzzle.rules.peg_count() == 3;
        if !is_unique {
            return None;
        }
        let whole = self.planner.plan(&puzzle.start).ok()?;
        (self.cursor < whole.len() && whole.seek(self.cursor).0 == self.board).then_some(whole)
    }

    /// Carries the line on from its end to the goal, if that makes it at least this long.
    pub fn plan_to_reach(&mut self, moves: u128) -> Result<u128, TooLarge> {
        let plan = self.planner.plan(&self.board_at(self.end()))?;
        let end = self.end() + plan.len();
        if end >= moves && plan.len() > 0 {
            self.extend(plan.len(), Origin::Planned(plan));
        }
        Ok(end)
    }

    /// Starts over, with a learner's run as the plan.
    pub fn follow(&mut self, run: ScriptRun) {
        self.goto(0);
        self.line.clear();
        self.extend(
            run.recording.steps.len() as u128,
            Origin::Script(Box::new(run)),
        );
    }

    /// Moves the cursor, no further than the end of the line.
    pub fn goto(&mut self, moves: u128) {
        self.cursor = moves.min(self.end());
        self.board = self.board_at(self.cursor);
    }

    fn board_at(&self, moves: u128) -> Board {
        let segment = self.line.iter().find(|segment| segment.end() >= moves);
        segment.map_or(self.puzzle().start, |segment| {
            segment.board_after(moves - segment.moves_before)
        })
    }

    fn drop_plan(&mut self) {
        self.line
            .retain(|segment| segment.moves_before < self.cursor);
        if let Some(last) = self.line.last_mut() {
            last.len = self.cursor - last.moves_before;
        }
    }

    fn extend(&mut self, len: u128, origin: Origin) {
        let moves_before = self.end();
        let start = if moves_before == self.cursor {
            self.board
        } else {
            self.board_at(moves_before)
        };
        self.line.push(Segment {
            moves_before,
            start,
            len,
            origin,
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::PuzzleOptions;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]

        #[test]
        fn any_mix_of_commands_equals_a_replay(
            options in prop::sample::select(vec!["", "--rules cyclic", "--pegs 4", "--scramble=5"]),
            commands in prop::collection::vec((0..6usize, 0..20usize), 0..40),
        ) {
            let puzzle = PuzzleOptions::from_arguments(options).unwrap().puzzle(4).unwrap();
            let pairs: Vec<Move> = puzzle.rules.moves().collect();
            let make = |board: Board, step: &Step| board.after(puzzle.rules.check(&board, step.as_move(), None).unwrap());
            let replay = |steps: &[Step]| steps.iter().fold(puzzle.start, make);
            let mut game = Game::new(puzzle);
            let (mut line, mut cursor) = (Vec::new(), 0usize);
            for (command, amount) in commands {
                let board = replay(&line[..cursor]);
                match command {
                    0 | 1 => {
                        let attempt = pairs[amount % pairs.len()];
                        prop_assert_eq!(game.play(attempt), puzzle.rules.check(&board, attempt, None));
                        if let Ok(step) = puzzle.rules.check(&board, attempt, None) {
                            if line.get(cursor) != Some(&step) {
                                line.splice(cursor.., [step]);
                            }
                            cursor += 1;
                        }
                    }
                    2 => {
                        game.solve().unwrap();
                        line.splice(cursor.., game.planner().plan(&board).unwrap().steps());
                    }
                    _ => {
                        let undo_redo_goto = [cursor.saturating_sub(amount % 4), cursor + amount % 4, amount];
                        game.goto(undo_redo_goto[command - 3] as u128);
                        cursor = undo_redo_goto[command - 3].min(line.len());
                    }
                }
                prop_assert_eq!((game.made(), *game.board()), (cursor as u128, replay(&line[..cursor])));
                prop_assert_eq!(&game.steps_from(0).collect::<Vec<_>>(), &line);
                prop_assert_eq!(game.fewest_left(), game.planner().minimum(game.board()));
            }
        }
    }
}
