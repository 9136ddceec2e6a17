//! Whether a run is right. Its moves may stand in what it prints, writes, returns or does to its lists.
//!
//! Start at `OutputJudge::judge_output`, which weighs these sources against each other. `move_source` puts each into
//! text, `reader` replays that text, and `runs` cuts it up where it holds several solutions.

mod judged;
mod move_source;
mod peg_lists;
mod printed_lists;
mod reader;
mod runs;
mod total;

pub use judged::{JudgedMoves, JudgedOutput, MOST_CHANCE_MOVES};
pub use reader::Expected;
pub use total::{printed_total, returned_total};

use super::execution::Execution;
use super::runtime::Routine;
use crate::code::solver::MoveSource;
use crate::code::solver::RunOptions;
use crate::puzzle::judge::ProblemKind;
use anyhow::Result;
use printed_lists::PrintedLists;
use reader::{MoveReader, OutputReader};

/// With fewer disks, lists and boards are too short to be read surely, so only the main source counts.
const SMALLEST_COMPARED: u8 = 3;
/// As many calls as a recursion makes for four disks.
const CALLS_OF_A_WHOLE_RECURSION: usize = 15;

pub struct OutputJudge {
    reader: OutputReader,
}

impl OutputJudge {
    pub fn new(options: &RunOptions, routines: &[Routine]) -> Result<Self> {
        Ok(Self {
            reader: OutputReader::new(options, routines)?,
        })
    }

    /// `known` is the output of a run that was large enough to show where the moves are, and how they are written.
    pub fn judge_output(
        &self,
        execution: &Execution,
        expected: Expected,
        known: Option<&JudgedOutput>,
    ) -> Result<JudgedOutput> {
        let Some(JudgedOutput {
            main: Some(main),
            others,
        }) = known
        else {
            return self.find_sources(execution, expected);
        };
        let peg_count = usize::from(self.reader.options.rules()?.peg_count());
        if let MoveSource::PegLists(lists) = &main.source
            && lists.len() < peg_count
        {
            // A run that ended early may not have used all its lists.
            return self.find_sources(execution, expected);
        }
        let main = judge_like(&self.reader, main, execution, expected)?;
        let others = match expected.disks {
            Some(..SMALLEST_COMPARED) => Vec::new(),
            _ => self.judge_others(others.iter(), execution, expected)?,
        };
        Ok(JudgedOutput { main, others })
    }

    /// Each source has its own names for the pegs, so only the main one is held to a start and a goal.
    fn judge_others<'a>(
        &self,
        others: impl Iterator<Item = &'a JudgedMoves>,
        execution: &Execution,
        expected: Expected,
    ) -> Result<Vec<JudgedMoves>> {
        let mut reader = self.reader.clone();
        if !reader.options.places_the_disks() {
            reader.options.from = None;
            reader.options.to = None;
        }
        let expected = Expected {
            pegs: None,
            ..expected
        };
        let mut judged = Vec::new();
        for other in others {
            let moves = judge_like(&reader, other, execution, expected)?;
            judged.extend(moves.filter(|moves| !is_misread(moves)));
        }
        Ok(judged)
    }

    fn find_sources(&self, execution: &Execution, expected: Expected) -> Result<JudgedOutput> {
        let mut found: Vec<JudgedMoves> = Vec::new();
        for source in MoveSource::all(execution, self.reader.options.rules()?.peg_count()) {
            let moves = MoveReader {
                reader: &self.reader,
                execution,
                source: &source,
                layout: None,
                expected,
            };
            found.extend(moves.judge()?);
        }
        found.retain(|moves| !is_chance(moves, execution));
        if prints_only_its_lists(&found, execution) {
            found.retain(|moves| moves.source != MoveSource::Prints);
        }
        let is_whole =
            |moves: &JudgedMoves| moves.count() > MOST_CHANCE_MOVES && !is_misread(moves);
        found.sort_by_key(|moves| (directness(moves), !is_whole(moves)));
        if found.is_empty() {
            return Ok(JudgedOutput::default());
        }
        let main = found.remove(0);
        // A first and a last board, or the last few moves, show a part of the run and contradict nothing.
        let shows_the_run =
            |other: &JudgedMoves| 2 * other.count() >= main.count() || other.is_right();
        let others = found
            .iter()
            .filter(|other| is_whole(other) && shows_the_run(other))
            .filter(|other| other.source.can_contradict(execution));
        Ok(JudgedOutput {
            others: self.judge_others(others, execution, expected)?,
            main: Some(main),
        })
    }
}

/// By the source and the layout that an earlier run showed.
fn judge_like(
    reader: &OutputReader,
    like: &JudgedMoves,
    execution: &Execution,
    expected: Expected,
) -> Result<Option<JudgedMoves>> {
    let moves = MoveReader {
        reader,
        execution,
        source: &like.source,
        layout: Some(&like.layout),
        expected,
    };
    moves.judge()
}

/// Such prints are compared with the lists themselves, which is surer than to read them as boards.
fn prints_only_its_lists(found: &[JudgedMoves], execution: &Execution) -> bool {
    let is_in_words = |moves: &JudgedMoves| {
        moves.source == MoveSource::Prints
            && moves.layout.is_plainly_worded()
            && !moves.layout.shows_only_boards()
    };
    let are_printed = |moves: &JudgedMoves| match &moves.source {
        MoveSource::PegLists(lists) if moves.outcome().verdict.reaches_goal() => !matches!(
            PrintedLists::of(&execution.events, lists),
            PrintedLists::Unknown
        ),
        _ => false,
    };
    !found.iter().any(is_in_words) && found.iter().any(are_printed)
}

/// How directly a source shows the moves, the most direct first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Directness {
    Printed,
    Written,
    BetweenLists,
    Returned,
    Boards,
    /// Lists that change in other ways too, or a line or two that read as moves.
    Faint,
    LeftInAList,
}

fn directness(moves: &JudgedMoves) -> Directness {
    let is_few = moves.count() <= MOST_CHANCE_MOVES;
    match moves.source {
        MoveSource::PegLists(_) if is_misread(moves) => Directness::Faint,
        MoveSource::PegLists(_) => Directness::BetweenLists,
        MoveSource::LeftInList(_) if !moves.is_right() || is_few => Directness::LeftInAList,
        _ if is_few => Directness::Faint,
        MoveSource::Returned(_) | MoveSource::LeftInList(_) => Directness::Returned,
        _ if moves.layout.shows_only_boards() => Directness::Boards,
        MoveSource::Prints => Directness::Printed,
        MoveSource::File(_) => Directness::Written,
    }
}

/// Whether lists change in a way that is no move at all, as when they are set up again for a second run.
fn is_misread(moves: &JudgedMoves) -> bool {
    moves
        .transcript
        .fault
        .as_ref()
        .is_some_and(|fault| fault.kind == ProblemKind::Unclear)
}

/// Whether text only happens to read as moves, as a heading or a list of disks may.
fn is_chance(moves: &JudgedMoves, execution: &Execution) -> bool {
    let is_few = moves.count() <= MOST_CHANCE_MOVES;
    match moves.source {
        MoveSource::PegLists(_) => false,
        MoveSource::Prints => {
            let calls = execution.outermost_recursive_calls();
            let is_in_a_call = |event: &usize| calls.iter().any(|call| call.events.contains(event));
            let has_recursed = !calls.is_empty() && execution.calls() >= CALLS_OF_A_WHOLE_RECURSION;
            let is_from_the_solver = || {
                moves
                    .events_of_all_moves(execution)
                    .iter()
                    .any(is_in_a_call)
            };
            is_few && has_recursed && !is_from_the_solver()
        }
        MoveSource::File(_) | MoveSource::Returned(_) => is_few && !moves.is_right(),
        // Any list of pairs reads as moves, so only a long one is taken for a wrong solution.
        MoveSource::LeftInList(_) => moves.count() <= 2 * MOST_CHANCE_MOVES && !moves.is_right(),
    }
}
