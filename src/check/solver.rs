//! Checking and running rhai solvers.

use super::worker::{self, Answers, Case, Checklist, Job, Request};
use super::{Demands, Excerpt, Extent, Kind, Method, Report, Settings};
use crate::files;
use crate::judge::{Outcome, Problem, ProblemKind};
use crate::process::Cancel;
use crate::puzzle::{Goal, Puzzle, PuzzleOptions, Sizes};
use crate::script::{self, Function, limits};
use crate::trace::Recording;
use anyhow::{Result, bail};
use std::path::Path;

/// The sizes at which a solver is also sent between the other pairs of pegs.
const SIZES_FOR_OTHER_PEGS: [u8; 2] = [3, 4];

const MOST_MOVES_RECORDED: u128 = 1 << 20;

#[derive(Clone)]
pub struct Source {
    pub name: String,
    /// None if it is past the size limit.
    text: Option<String>,
}

impl Source {
    pub fn new(name: &str, text: &str) -> Self {
        Self { name: name.to_owned(), text: (text.len() <= limits::SOURCE_BYTES).then(|| script::tidy(text)) }
    }

    pub fn read(path: &Path) -> Result<Self> {
        let text = files::read_text(path, limits::SOURCE_BYTES)?;
        Ok(Self { name: path.display().to_string(), text: text.as_deref().map(script::tidy) })
    }

    pub fn named(self, name: &str) -> Self {
        Self { name: name.to_owned(), ..self }
    }

    pub fn text(&self) -> &str {
        self.text.as_deref().unwrap_or_default()
    }

    /// Why it cannot be a script at all.
    fn flaw(&self) -> Option<Problem> {
        match &self.text {
            None => Some(limits::source_too_large()),
            Some(text) => text.contains('\0').then(limits::not_text),
        }
    }

    fn ask(&self, job: Job, settings: &Settings, cancel: &Cancel) -> Result<Answers> {
        worker::ask(
            &Request { source: self.text().to_owned(), entry: settings.entry.clone(), job },
            settings.timeout(),
            cancel,
        )
    }

    fn report(&self, answers: Answers, demands: Demands) -> Result<(Report, Recording)> {
        let mut report = Report::new(&self.name, Kind::Solver, answers.cases, demands)?;
        report.excerpt = Some(Excerpt { first_line: 1, text: self.text().to_owned() });
        (report.remarks, report.hit_the_clock, report.recursive) =
            (answers.remarks, answers.hit_the_clock, answers.recursive);
        (report.diagnosis, report.calls) = (answers.explanation.diagnosis, answers.explanation.calls);
        if let Some(problem) = &mut report.outcome.problem {
            problem.place = problem.place.or(answers.explanation.place);
        }
        if answers.used_induction {
            report.method = Method::Induction;
        }
        if report.outcome.verdict.reaches_goal() {
            report.unmet_demand = unmet_demand(demands, answers.recursive)?;
            report.passed &= report.unmet_demand.is_none();
        }
        Ok((report, answers.recording))
    }
}

fn unmet_demand(demands: Demands, recursive: Option<bool>) -> Result<Option<Problem>> {
    let (kind, message) = match recursive {
        None if demands.recursive || demands.iterative => {
            bail!("this solver's calls could not be followed, so there is no telling whether it recurses")
        }
        _ if !demands.forbid(recursive) => return Ok(None),
        Some(false) => (
            ProblemKind::NotRecursive,
            "recursion was asked for, but the calls that make the moves nest no deeper with 7 disks than with 3: let a function call itself for the smaller tower",
        ),
        _ => (
            ProblemKind::NotIterative,
            "a solver without recursion was asked for, but the calls that make the moves nest deeper as disks are added: use a loop",
        ),
    };
    Ok(Some(Problem::new(kind, message)))
}

fn rejected(problem: &Problem, puzzles: impl IntoIterator<Item = Puzzle>) -> Answers {
    Answers {
        cases: puzzles.into_iter().map(|puzzle| Outcome::failed(puzzle, problem.clone())).collect(),
        ..Answers::default()
    }
}

fn cases(options: &PuzzleOptions) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for disks in options.sizes().unwrap_or(Sizes::DEFAULT).range() {
        let puzzle = options.puzzle(disks)?;
        cases.push(Case { puzzle, tests_other_pegs: false });
        let rules = puzzle.rules;
        let pegs_are_free = options.from.is_none() && options.to.is_none() && !options.starts_scattered();
        if pegs_are_free && rules.is_classic() && rules.peg_count() == 3 && SIZES_FOR_OTHER_PEGS.contains(&disks) {
            let others = rules
                .moves()
                .map(|pair| Puzzle::tower(rules, disks, pair.from, Goal::Peg(pair.to)))
                .filter(|other| *other != puzzle);
            cases.extend(others.map(|puzzle| Case { puzzle, tests_other_pegs: true }));
        }
    }
    Ok(cases)
}

pub fn check(source: &Source, settings: &Settings, extent: Extent, cancel: &Cancel) -> Result<Report> {
    let (options, demands) = (&settings.puzzle, settings.demands);
    let cases = cases(options)?;
    let empty = options.puzzle(0).ok().filter(|_| cases[0].puzzle.disks() > 0 && !options.starts_scattered());
    let is_quick_to_measure = |last: &Puzzle| last.rules.peg_count() == 3 && !options.starts_scattered();
    let goes_beyond = settings.looks_beyond && options.disks.is_none() && !settings.replay;
    let beyond = cases.last().map(|case| case.puzzle).filter(|last| goes_beyond && is_quick_to_measure(last));
    let ask = |cases: &[Case]| {
        source.ask(
            Job::Check(Checklist { cases: cases.to_vec(), extent, may_induce: !settings.replay, empty, beyond }),
            settings,
            cancel,
        )
    };
    let mut answers = match source.flaw() {
        Some(problem) => rejected(&problem, cases.iter().map(|case| case.puzzle)),
        None => ask(&cases)?,
    };
    while extent == Extent::EveryCase
        && answers.died
        && let Some(last) = answers.cases.last()
    {
        let untried: Vec<Case> = cases.iter().skip_while(|case| case.puzzle != last.puzzle).skip(1).copied().collect();
        let more = match &last.problem {
            // Waiting out the clock once more for each size would hold up a whole class.
            Some(problem) if answers.hit_the_clock || untried.is_empty() => {
                rejected(problem, untried.iter().map(|case| case.puzzle))
            }
            _ => ask(&untried)?,
        };
        answers.cases.extend(more.cases);
        (answers.died, answers.hit_the_clock) = (more.died, answers.hit_the_clock || more.hit_the_clock);
    }
    Ok(source.report(answers, demands)?.0)
}

pub fn run(source: &Source, puzzle: Puzzle, settings: &Settings, cancel: &Cancel) -> Result<(Report, Recording)> {
    let answers = match source.flaw() {
        Some(problem) => rejected(&problem, [puzzle]),
        None => source.ask(Job::Run(puzzle), settings, cancel)?,
    };
    source.report(answers, Demands::default())
}

/// What a checked solver did in the report's case, as far as `moves_beyond` its problem. It is empty if that is too far.
pub fn record(report: &Report, moves_beyond: usize, settings: &Settings, cancel: &Cancel) -> Result<Recording> {
    let source = Source::new(&report.file, report.excerpt.as_ref().map_or("", |excerpt| &excerpt.text));
    let before = report.moves_before_problem();
    if before > MOST_MOVES_RECORDED || report.hit_the_clock {
        return Ok(Recording::default());
    }
    let job = Job::Record { puzzle: report.outcome.puzzle, moves: before as usize + moves_beyond };
    Ok(source.ask(job, settings, cancel)?.recording)
}

/// Runs code on a game in progress. The text is the value it came to.
pub fn evaluate(
    source: &Source,
    present: Puzzle,
    earlier_moves: u128,
    cancel: &Cancel,
) -> Result<(Report, Recording, Option<String>)> {
    let mut answers = source.ask(Job::Evaluate { present, earlier_moves }, &Settings::default(), cancel)?;
    let value = answers.value.take();
    source.report(answers, Demands::default()).map(|(report, recording)| (report, recording, value))
}

/// The functions that a source defines, or the report of its syntax error.
pub fn functions(source: &Source, puzzle: Puzzle, cancel: &Cancel) -> Result<Result<Vec<Function>, Box<Report>>> {
    if let Some(problem) = source.flaw() {
        bail!(problem.message);
    }
    let answers = source.ask(Job::ListFunctions(puzzle), &Settings::default(), cancel)?;
    Ok(if answers.cases.is_empty() {
        Ok(answers.functions)
    } else {
        Err(Box::new(source.report(answers, Demands::default())?.0))
    })
}
