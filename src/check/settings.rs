//! What a check is asked to do. The command line, the REPL and assignments share these options.

use super::specification::{Model, Specification};
use crate::code::solver::{RunMode, RunOptions};
use crate::code::solver::{TestRun, Upload};
use crate::code::trace::Role;
use crate::moves::list::Task;
use crate::moves::read::ReadOptions;
use crate::puzzle::judge::{Outcome, Verdict};
use crate::puzzle::{Puzzle, PuzzleOptions};
use crate::system::arguments::{grammar, parse};
use crate::system::process::Cancel;
use crate::system::process::sandbox::SandboxOptions;
use anyhow::{Result, anyhow, bail};
use clap::Args;
use serde::{Deserialize, Serialize};
use std::time::Duration;

pub(super) const ONLY_FOR_SCRIPTS: &str = "--any-start is only for rhai scripts, since other work cannot be told where the disks lie: leave it out";
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Clone, Debug, Default, PartialEq, Args)]
pub struct Settings {
    #[command(flatten)]
    pub puzzle: PuzzleOptions,
    #[command(flatten)]
    pub demands: Demands,
    /// The function to call in a solver [default: solve]
    #[arg(long, value_name = "NAME", help_heading = "Solvers")]
    pub entry: Option<String>,
    /// The order in which that function must take its pegs
    #[arg(long, value_name = "from,via,to", help_heading = "Solvers")]
    pub order: Option<PegOrder>,
    /// Make every move, and do not use induction
    #[arg(long, help_heading = "Solvers")]
    pub replay: bool,
    /// The list's names for the pegs A, B, C..., in that order
    #[arg(
        long,
        value_name = "left,middle,right",
        value_delimiter = ',',
        help_heading = "Move lists and programs"
    )]
    pub labels: Vec<String>,
    /// How a move is written, as in 'Move {disk} from {from} to {to}'
    #[arg(
        long,
        value_name = "TEXT",
        allow_hyphen_values = true,
        help_heading = "Move lists and programs"
    )]
    pub pattern: Option<String>,
    // Clap takes {n} for a line break, so a style that does nothing stands inside it.
    #[arg(
        long,
        value_name = "TEXT",
        allow_hyphen_values = true,
        help_heading = "Move lists and programs"
    )]
    #[arg(
        help = "What a program is given on standard input: {\x1b[0mn} is the size, \\n a new line [default: the size]"
    )]
    pub input: Option<String>,
    /// How long a solver or a program may take for one case [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, allow_negative_numbers = true, help_heading = "Demands")]
    pub timeout: Option<Duration>,
    #[command(flatten, next_help_heading = "Move lists and programs")]
    pub sandbox: SandboxOptions,
    /// After a pass at the default sizes, go on to 64 disks for the sake of a remark.
    #[arg(skip)]
    pub looks_beyond: bool,
    /// Only the verdict is wanted.
    #[arg(skip)]
    pub skips_repair: bool,
    /// From an assignment, for the language of the work.
    #[arg(skip)]
    pub specification: Option<Specification>,
}

impl Settings {
    /// The name of each option that an assignment may set, and whether it takes a value.
    pub fn options() -> Vec<(String, bool)> {
        let option = |option: &clap::Arg| {
            Some((
                option.get_long()?.to_owned(),
                option.get_action().takes_values(),
            ))
        };
        grammar(Self::augment_args)
            .get_arguments()
            .filter_map(option)
            .filter(|(name, _)| !["unconfined", "allow"].contains(&name.as_str()))
            .collect()
    }

    pub fn from_arguments(arguments: &[String]) -> Result<Self> {
        parse(arguments).map_err(|reason| anyhow!(reason))
    }

    /// The words that `from_arguments` reads back as these settings.
    pub fn arguments(&self) -> Vec<String> {
        self.given().concat()
    }

    /// These settings, with each option that the others give replaced.
    pub fn overlaid(&self, others: &Self) -> Result<Self> {
        let name = |option: &Vec<String>| option[0].split('=').next().map(str::to_owned);
        let (mut own, others) = (self.given(), others.given());
        own.retain(|option| others.iter().all(|other| name(other) != name(option)));
        Ok(Self {
            sandbox: self.sandbox.clone(),
            ..Self::from_arguments(&[own, others].concat().concat())?
        })
    }

    /// The words of each option that was given.
    fn given(&self) -> Vec<Vec<String>> {
        let Demands {
            optimal,
            recursive,
            iterative,
            total,
            any_start,
        } = self.demands;
        let flags = [
            ("--optimal", optimal),
            ("--recursive", recursive),
            ("--iterative", iterative),
            ("--total", total),
            ("--any-start", any_start),
            ("--replay", self.replay),
        ];
        let order = self.order.as_ref().map(PegOrder::names);
        let labels = Some(self.labels.join(",")).filter(|labels| !labels.is_empty());
        let input = self.input.as_ref().map(|input| input.replace('\n', "\\n"));
        let timeout = self.timeout.map(|limit| limit.as_secs_f64().to_string());
        let values = [
            ("--entry", self.entry.clone()),
            ("--order", order),
            ("--labels", labels),
            ("--pattern", self.pattern.clone()),
            ("--input", input),
            ("--timeout", timeout),
        ];
        let mut given = Vec::new();
        for (name, value) in self.puzzle.given().into_iter().chain(values) {
            given.extend(value.map(|value| vec![name.to_owned(), value]));
        }
        if let Some(seed) = self.puzzle.scramble {
            given.push(vec![format!("--scramble={seed}")]);
        }
        for (name, is_on) in flags {
            if is_on {
                given.push(vec![name.to_owned()]);
            }
        }
        given
    }

    pub fn provided(&self) -> &[Upload] {
        self.specification
            .as_ref()
            .map_or(&[], |stated| &stated.provided)
    }

    pub fn stated_run(&self) -> Option<&TestRun> {
        self.specification.as_ref()?.run.as_ref()
    }

    pub fn run_options(&self, first_case: Puzzle, cancel: &Cancel) -> RunOptions {
        let specification = self.specification.as_ref();
        RunOptions {
            stated_run: self.stated_run().cloned(),
            calls: specification
                .map(|stated| stated.calls(&self.puzzle, &self.labels))
                .unwrap_or_default(),
            provided: self.provided().to_vec(),
            keeps_output: specification.is_some_and(|stated| stated.model != Model::None),
            first_case,
            puzzle: self.puzzle.clone(),
            entry: self.entry.clone(),
            order: self.order.clone().map(|order| order.0).unwrap_or_default(),
            labels: self.labels.clone(),
            pattern: self.pattern.clone(),
            input: self.input.clone(),
            needs_total: self.demands.total,
            appendix: String::new(),
            timeout: self.timeout(),
            sandbox: self.sandbox.clone(),
            cancel: cancel.clone(),
        }
    }

    pub(super) fn run_mode(&self) -> RunMode {
        let may_induce = !self.replay;
        RunMode::Judged { may_induce }
    }

    /// How to read work of which only the moves are seen.
    pub fn reading(&self, task: &Task) -> Result<ReadOptions> {
        if self.demands.concern_recursion() {
            let option = if self.demands.recursive {
                "--recursive"
            } else {
                "--iterative"
            };
            bail!(
                "{option} is only for solvers, since moves do not show how they were found: leave it out"
            );
        }
        if self.demands.any_start {
            bail!("{ONLY_FOR_SCRIPTS}");
        }
        task.reading(&self.labels, self.pattern.as_deref())
    }

    pub fn timeout(&self) -> Duration {
        self.timeout.unwrap_or(DEFAULT_TIMEOUT)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct PegOrder(Vec<Role>);

impl PegOrder {
    fn names(&self) -> String {
        Vec::from_iter(self.0.iter().map(|role| role.name())).join(",")
    }
}

impl std::str::FromStr for PegOrder {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let roles = text.split(',').map(|name| Role::of_name(name.trim()));
        let mut pegs = roles.collect::<Option<Vec<Role>>>().unwrap_or_default();
        pegs.retain(|&role| role != Role::Size);
        let is_once = |role: Role| pegs.iter().filter(|&&other| other == role).count() == 1;
        (is_once(Role::From) && is_once(Role::To))
            .then_some(Self(pegs))
            .ok_or("name from, to and via in their order, as in from,via,to")
    }
}

pub fn parse_seconds(text: &str) -> Result<Duration, String> {
    match text.parse() {
        Ok(seconds @ 0.001..=86_400.0) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("a time limit is a number of seconds from 0.001 to 86400".to_owned()),
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Args, Serialize, Deserialize)]
#[command(next_help_heading = "Demands", about = None, long_about = None)]
pub struct Demands {
    /// Pass only a shortest solution
    #[arg(long)]
    pub optimal: bool,
    /// Pass only a solver that recurses
    #[arg(long, conflicts_with = "iterative")]
    pub recursive: bool,
    /// Pass only a solver that does not recurse
    #[arg(long)]
    pub iterative: bool,
    /// Pass only a list or a program that states its true number of moves
    #[arg(long)]
    pub total: bool,
    /// Pass only a solve(n, to) that also works from scattered starts
    #[arg(long, conflicts_with_all = ["start", "goal"])]
    pub any_start: bool,
}

impl Demands {
    pub(super) fn concern_recursion(&self) -> bool {
        self.recursive || self.iterative
    }

    /// Whether a solver that was seen to recurse, or not to, goes against them.
    pub fn forbid(&self, recursive: Option<bool>) -> bool {
        match recursive {
            Some(true) => self.iterative,
            Some(false) => self.recursive,
            None => false,
        }
    }

    pub fn accept(&self, outcome: &Outcome) -> bool {
        let is_short_enough = match outcome.verdict {
            Verdict::Optimal => true,
            Verdict::Solved => !self.optimal,
            _ => false,
        };
        let lacks_its_total = self.total && !outcome.states_its_total();
        is_short_enough && !lacks_its_total
    }
}

/// How far a check of several cases goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// To the first case that fails.
    FirstFailure,
    /// Through every case, for partial credit.
    EveryCase,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_option_is_written_as_it_is_read() {
        let lines = [
            "--disks 2-5 --pegs 4 --from B --to any --rules cyclic --optimal --recursive --entry f --order from,via,to --replay --timeout 0.5",
            r"--start 3,2//1 --to B --forbid A-C,C-A --iterative --labels x,y,z --pattern {from}{to} --input {n}\nA",
            "--scramble=7 --total --any-start",
            "--goal 3/2/1",
        ];
        for line in lines {
            let settings =
                Settings::from_arguments(&line.split(' ').map(String::from).collect::<Vec<_>>())
                    .unwrap();
            assert_eq!(
                Settings::from_arguments(&settings.arguments()).unwrap(),
                settings
            );
        }
        assert!(
            Settings::options()
                .iter()
                .all(|(name, _)| lines.concat().contains(&format!("--{name}")))
        );
    }
}
