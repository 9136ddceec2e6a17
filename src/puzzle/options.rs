//! The puzzle options, which the command line, `new` and saved games share.

use super::{Board, Goal, MAX_PEGS, Move, Names, Peg, Puzzle, RuleSet, Rules, Sizes, default_goal};
use clap::Args;

#[derive(Clone, Debug, Default, PartialEq, Args)]
#[command(next_help_heading = "Puzzle", about = None, long_about = None)]
pub struct PuzzleOptions {
    /// The number of disks, 0 to 64; check and grade also take a range such as 1-12
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub disks: Option<Sizes>,
    /// The number of pegs, 3 to 8 [default: 3]
    #[arg(long, value_name = "P", value_parser = parse_peg_count, allow_negative_numbers = true)]
    pub pegs: Option<u8>,
    /// The peg the tower starts on [default: A]
    #[arg(long, value_name = "PEG")]
    pub from: Option<Peg>,
    /// The goal; "any" is any peg but the start [default: the last peg]
    #[arg(long, value_name = "PEG|any", value_parser = parse_goal)]
    pub to: Option<Goal>,
    /// Which pegs a disk may move between [default: classic]
    #[arg(long, ignore_case = true)]
    pub rules: Option<RuleSet>,
    /// Take these moves away
    #[arg(long, value_name = "A-C,...", value_delimiter = ',')]
    pub forbid: Vec<Move>,
    /// Start from a position: pegs split by /, each bottom first
    #[arg(long, value_name = "3,2//1", conflicts_with_all = ["from", "scramble"])]
    pub start: Option<Board>,
    /// Start from a random position; the same seed gives the same one
    #[arg(long, value_name = "SEED", num_args = 0..=1, require_equals = true, default_missing_value = "random", value_parser = parse_seed, conflicts_with = "from")]
    pub scramble: Option<u64>,
    /// End in a position, written as for --start
    #[arg(long, value_name = "3/2/1", conflicts_with = "to")]
    pub goal: Option<Board>,
}

/// The same for commands that also take the size alone, as in `solve 4`.
#[derive(Clone, Debug, Args)]
#[command(about = None, long_about = None)]
pub struct SizedOptions {
    /// The number of disks, 0 to 64
    #[arg(value_name = "N", value_parser = parse_size, conflicts_with = "disks", allow_negative_numbers = true, help_heading = None)]
    size: Option<u8>,
    #[command(flatten)]
    options: PuzzleOptions,
}

impl SizedOptions {
    pub fn options(&self) -> PuzzleOptions {
        self.options.clone().with_size(self.size)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadOptions(String);

fn parse_size(text: &str) -> Result<u8, String> {
    let advice = if text.ends_with(".rhai") {
        "; a solver is watched with run FILE --animate"
    } else {
        ""
    };
    super::parse_disk_count(text).map_err(|reason| format!("{reason}{advice}"))
}

fn parse_peg_count(text: &str) -> Result<u8, String> {
    let count = text
        .parse()
        .ok()
        .filter(|count| (3..=MAX_PEGS).contains(count));
    count.ok_or_else(|| format!("the number of pegs is a whole number from 3 to {MAX_PEGS}"))
}

fn parse_goal(text: &str) -> Result<Goal, String> {
    if text.eq_ignore_ascii_case("any") {
        return Ok(Goal::Any);
    }
    text.parse()
        .map(Goal::Peg)
        .map_err(|error| format!("{error}, or say \"any\""))
}

fn parse_seed(text: &str) -> Result<u64, String> {
    if text == "random" {
        return getrandom::u64().map_err(|error| {
            format!("no random seed could be had ({error}): give one, as in --scramble=7")
        });
    }
    text.parse()
        .map_err(|_| "a seed is a whole number, as in --scramble=7".to_owned())
}

impl PuzzleOptions {
    /// Reads options as `Puzzle::arguments` writes them.
    pub fn from_arguments(text: &str) -> Result<Self, BadOptions> {
        crate::system::arguments::parse(text.split_whitespace()).map_err(BadOptions)
    }

    /// The options that take a value as a word of its own, each with the value it was given.
    pub fn given(&self) -> [(&'static str, Option<String>); 8] {
        let forbidden: Vec<String> = self
            .forbid
            .iter()
            .map(|Move { from, to }| format!("{from}-{to}"))
            .collect();
        [
            ("--disks", self.disks.map(|sizes| sizes.to_string())),
            ("--pegs", self.pegs.map(|pegs| pegs.to_string())),
            ("--from", self.from.map(|peg| peg.to_string())),
            ("--to", self.to.map(|goal| goal.to_string())),
            ("--rules", self.rules.map(|rules| rules.name().to_owned())),
            (
                "--forbid",
                (!forbidden.is_empty()).then(|| forbidden.join(",")),
            ),
            ("--start", self.start.map(|board| board.to_string())),
            ("--goal", self.goal.map(|board| board.to_string())),
        ]
    }

    /// The sizes that `--disks` or a position asks for.
    pub fn sizes(&self) -> Option<Sizes> {
        self.disks
            .or(self.position().map(|board| Sizes::only(board.disk_count())))
    }

    /// The size asked for, where only one will do.
    pub fn size(&self) -> Result<Option<u8>, BadOptions> {
        let single = |sizes: Sizes| {
            sizes.single().ok_or_else(|| {
                BadOptions(format!(
                    "this takes one size, not a range: try --disks {}",
                    sizes.largest
                ))
            })
        };
        self.sizes().map(single).transpose()
    }

    /// Takes in a size that was given without `--disks`.
    pub fn with_size(mut self, disks: Option<u8>) -> Self {
        self.disks = disks.map(Sizes::only).or(self.disks);
        self
    }

    pub fn starts_scattered(&self) -> bool {
        self.start.is_some() || self.scramble.is_some()
    }

    pub fn position(&self) -> Option<Board> {
        self.start.or(self.goal)
    }

    /// Whether the disks' places are given, so that they are not for the work to choose.
    pub fn places_the_disks(&self) -> bool {
        self.starts_scattered() || self.goal.is_some()
    }

    pub fn rules(&self) -> Result<Rules, BadOptions> {
        let peg_count = self
            .pegs
            .or(self.position().map(|board| board.peg_count()))
            .unwrap_or(3);
        let rules = Rules::new(peg_count, self.rules.unwrap_or_default());
        let goal = match self.to {
            Some(Goal::Peg(peg)) => Some(peg),
            _ => None,
        };
        let mut named = self
            .forbid
            .iter()
            .flat_map(|pair| [pair.from, pair.to])
            .chain(self.from)
            .chain(goal);
        if let Some(stranger) = named.find(|&peg| !rules.has(peg)) {
            let pegs = Names::default().list(rules.pegs(), "or");
            return Err(BadOptions(format!(
                "there is no peg {stranger} with {peg_count} pegs: choose {pegs}, or add --pegs {}",
                stranger.index() + 1
            )));
        }
        if self.forbid.is_empty() {
            return Ok(rules);
        }
        rules.without(&self.forbid).map_err(|Move { from, to }| {
            BadOptions(format!(
                "with those moves forbidden no disk could get from {from} to {to}: forbid fewer"
            ))
        })
    }

    /// Refuses the position of `option` if it has other pegs or disks than the puzzle.
    fn check_position(
        &self,
        option: &str,
        board: &Board,
        peg_count: u8,
        disks: u8,
    ) -> Result<(), BadOptions> {
        let (its_pegs, its_disks) = (board.peg_count(), board.disk_count());
        if its_pegs != peg_count {
            let other = if self.pegs.is_some() {
                "--pegs says"
            } else {
                "--start shows"
            };
            return Err(BadOptions(format!(
                "{option} shows {its_pegs} pegs but {other} {peg_count}: make them agree"
            )));
        }
        if its_disks != disks {
            let is_start_right = self.start.is_some_and(|start| start.disk_count() == disks);
            let advice = if is_start_right {
                "it needs the disks of --start"
            } else {
                "leave the number of disks out"
            };
            return Err(BadOptions(format!(
                "{option} holds {its_disks} disks, not {disks}: {advice}"
            )));
        }
        Ok(())
    }

    pub fn puzzle(&self, disks: u8) -> Result<Puzzle, BadOptions> {
        let rules = self.rules()?;
        let peg_count = rules.peg_count();
        for (option, board) in [("--start", self.start), ("--goal", self.goal)] {
            if let Some(board) = board {
                self.check_position(option, &board, peg_count, disks)?;
            }
        }
        let (start, from) = match (self.start, self.scramble) {
            (Some(start), _) => (start, start.tower_peg()),
            (None, Some(seed)) => {
                let start = scrambled(peg_count, disks, seed, self.to);
                (start, start.tower_peg())
            }
            (None, None) => {
                let from = self.from.unwrap_or(Peg::A);
                (Board::tower(peg_count, disks, from), Some(from))
            }
        };
        let goal = self
            .goal
            .map(Goal::Position)
            .or(self.to)
            .unwrap_or(Goal::Peg(default_goal(peg_count, from)));
        if let Some(from) = from
            && goal == Goal::Peg(from)
        {
            return Err(BadOptions(format!(
                "the tower already starts on {from}: choose another peg for --to or for the start"
            )));
        }
        Ok(Puzzle {
            rules,
            start,
            from,
            goal,
        })
    }
}

/// A position that is not yet solved, and not a tower unless it is a single disk.
/// The generator (SplitMix64) is spelt out because a seed must give the same position in every release.
fn scrambled(peg_count: u8, disks: u8, mut state: u64, goal: Option<Goal>) -> Board {
    let mut random_peg = || {
        state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (state ^ (state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        Peg::at(((mixed ^ (mixed >> 31)) % u64::from(peg_count)) as usize).unwrap_or(Peg::A)
    };
    let goal = goal.unwrap_or(Goal::Peg(Peg::last(peg_count)));
    loop {
        let places: Vec<Peg> = (0..disks).map(|_| random_peg()).collect();
        let board = Board::from_places(peg_count, &places);
        if board
            .tower_peg()
            .is_none_or(|peg| disks == 1 && goal != Goal::Peg(peg))
        {
            return board;
        }
    }
}
