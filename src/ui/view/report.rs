//! A report, for people.

use super::board::{MoveMark, Scene};
use super::diagnosis::Advice;
use super::game::{describe, describe_beside_its_start, titled};
use super::{Tone, Viewport, inert, paint, snippet};
use crate::check::diagnose::Diagnosis;
use crate::check::{Method, Report, Work};
use crate::code::solver::Code;
use crate::moves::list::Assumed;
use crate::puzzle::judge::{Outcome, Place, Problem, ProblemKind, Verdict};
use crate::system::words::{capitalised, count, series};

/// A report's first line, which may be shown before the line to change has been found.
#[derive(Default)]
pub struct Headline(std::sync::OnceLock<String>);

impl Headline {
    pub fn early(&self, report: &Report, viewport: Viewport) -> String {
        self.0.get_or_init(|| first_line(report, viewport)).clone()
    }

    /// What is left to show of the finished report.
    pub fn rest(&self, whole: String) -> String {
        self.0
            .get()
            .and_then(|shown| whole.strip_prefix(shown))
            .map(str::to_owned)
            .unwrap_or(whole)
    }
}

fn first_line(report: &Report, viewport: Viewport) -> String {
    let sign = if report.passed() {
        viewport.tick()
    } else {
        viewport.cross()
    };
    format!(
        "{sign} {}\n",
        paint(Tone::Strong, inert(&headline(report)).replace('\n', " "))
    )
}

/// How long a block of a report stays as room runs short.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    /// It speaks of the command line.
    CommandLine,
    Aside,
    Background,
    OtherBoard,
    Board,
    Essential,
}

pub fn draw(report: &Report, viewport: Viewport) -> String {
    joined(&blocks(report, viewport), Priority::CommandLine)
}

/// The blocks that are worth at least so much.
pub fn joined(blocks: &[(Priority, String)], least: Priority) -> String {
    let kept = blocks
        .iter()
        .filter(|(worth, text)| *worth >= least && !text.is_empty());
    kept.map(|(_, text)| text.as_str())
        .collect::<Vec<&str>>()
        .join("\n")
}

pub fn blocks(report: &Report, viewport: Viewport) -> Vec<(Priority, String)> {
    let mut blocks = vec![(Priority::Essential, first_line(report, viewport))];
    match report.problem() {
        Some(problem) => blocks.extend(trouble(report, problem, viewport)),
        None => blocks.push((
            Priority::Essential,
            viewport.paragraph("  ", &success(report)),
        )),
    }
    if !report.stderr().is_empty() {
        let lines: String = report
            .stderr()
            .iter()
            .map(|line| format!("    {}\n", inert(line)))
            .collect();
        blocks.push((
            Priority::Background,
            format!("  What it wrote on standard error:\n{lines}"),
        ));
    }
    blocks.push((
        Priority::Aside,
        notes(report)
            .iter()
            .map(|note| viewport.paragraph("  ", note))
            .collect(),
    ));
    let puzzle = &report.outcome.puzzle;
    if puzzle.from.is_none() && report.problem().is_some() {
        blocks.push((
            Priority::CommandLine,
            viewport.paragraph("  ", &format!("That start is --start {}.", puzzle.start)),
        ));
    }
    blocks
}

pub fn headline(report: &Report) -> String {
    format!("{} {}", report.file, finding(report))
}

/// The headline without its subject.
pub fn finding(report: &Report) -> String {
    let size = count(report.outcome.puzzle.disks(), "disk");
    let kind = report.problem().map(|problem| problem.kind);
    match (report.outcome.verdict, kind) {
        (_, Some(ProblemKind::NotRecursive)) => {
            "solves the puzzle, but not by recursion".to_owned()
        }
        (_, Some(ProblemKind::NotIterative)) => "solves the puzzle, but by recursion".to_owned(),
        (_, Some(ProblemKind::WrongTotal)) => {
            "solves the puzzle, but does not state its true total".to_owned()
        }
        (Verdict::Optimal, _)
            if report
                .outcome
                .minimum
                .is_some_and(|minimum| !minimum.proven) =>
        {
            "solves the puzzle in the fewest moves known".to_owned()
        }
        (Verdict::Optimal, _) => "solves the puzzle in the fewest moves".to_owned(),
        (Verdict::Solved, None) => "solves the puzzle".to_owned(),
        (Verdict::Solved, _) => format!("solves the puzzle, but wastes moves with {size}"),
        (Verdict::Unfinished, _) => format!("does not finish with {size}"),
        (Verdict::Illegal, _) => format!("breaks the rules with {size}"),
        (Verdict::Error, Some(ProblemKind::Syntax)) => "has a syntax error".to_owned(),
        (Verdict::Error, _) => format!("fails with {size}"),
        (Verdict::Unreadable, _) if !matches!(report.work, Work::List(_)) => {
            "could not be judged".to_owned()
        }
        (Verdict::Unreadable, _) => "could not be read as moves".to_owned(),
    }
}

/// What the headline rests on, for a place that has no use for a board of characters.
pub fn in_sentences(report: &Report) -> Vec<String> {
    let Some(problem) = report.problem() else {
        return success(report).lines().map(inert).collect();
    };
    let puzzle = describe(&report.outcome.puzzle, &report.names);
    let diagnosis = report.diagnosis().map(|diagnosis| {
        let advice = Advice::of(diagnosis, report);
        let line = diagnosis
            .place
            .map(|place| format!("{}:", capitalised(&report.locate(place).to_string())))
            .unwrap_or_default();
        format!(
            "{} {line} {} {}",
            advice.context, advice.finding, advice.prompt
        )
        .trim()
        .to_owned()
    });
    let cause = format!(
        "{}. The puzzle: {puzzle}.",
        capitalised(&cause(report, problem))
    );
    std::iter::once(cause)
        .chain(diagnosis)
        .chain(pass(report))
        .map(|sentence| inert(&sentence))
        .collect()
}

/// The problem in one line.
pub fn cause(report: &Report, problem: &Problem) -> String {
    match (problem.move_number, problem.place) {
        (Some(number), _) => format!(
            "move {}: {}",
            crate::system::words::number(number),
            problem.message
        ),
        (None, Some(place)) => format!("{}: {}", report.locate(place), problem.message),
        (None, None) => problem.message.clone(),
    }
}

pub fn success(report: &Report) -> String {
    let Outcome {
        puzzle,
        moves,
        minimum,
        ..
    } = &report.outcome;
    let mut text = format!(
        "{}: {}.",
        describe(puzzle, &report.names),
        count(*moves, "move")
    );
    let mut sizes: Vec<u8> = report
        .cases
        .iter()
        .map(|case| case.puzzle.disks())
        .collect();
    sizes.sort_unstable();
    sizes.dedup();
    if let [smallest, .., largest] = sizes[..] {
        let is_range = usize::from(largest - smallest) + 1 == sizes.len() && sizes.len() > 2;
        let tried = if is_range {
            format!("{smallest} to {largest}")
        } else {
            series(sizes.iter().map(u8::to_string), "and")
        };
        let other_pegs = report.solver().is_some()
            && report
                .cases
                .iter()
                .filter(|case| case.puzzle.from.is_some())
                .count()
                > sizes.len();
        let starts = if report.demands.any_start {
            ", also from scattered starts"
        } else {
            ""
        };
        text = format!(
            "Right for {tried} disks{starts}{}.\n{text}",
            if other_pegs {
                ", and between every pair of pegs"
            } else {
                ""
            }
        );
    }
    if minimum.is_none() {
        text += "\nThe shortest way for this puzzle is not known, so the length was not judged.";
    }
    if report.method() == Method::Induction {
        text += "\nVerified by induction: a call already seen to work was not run again.";
    }
    text
}

fn trouble(report: &Report, problem: &Problem, viewport: Viewport) -> Vec<(Priority, String)> {
    let outcome = &report.outcome;
    let shows_board = report.unmet_demand.is_none()
        && problem.kind != ProblemKind::NoMoves
        && !matches!(outcome.verdict, Verdict::Error | Verdict::Unreadable);
    // A parser often notices a slip on a later line than the one that the diagnosis marks.
    let is_placed = problem.kind == ProblemKind::Syntax
        && report
            .diagnosis()
            .is_some_and(|diagnosis| diagnosis.place.is_some());
    let mut blocks = vec![(
        Priority::Essential,
        viewport.paragraph(
            "  ",
            &if is_placed {
                problem.message.clone()
            } else {
                cause(report, problem)
            },
        ),
    )];
    if shows_board {
        let mark = outcome.refused.map_or(MoveMark::None, MoveMark::Refused);
        // A diagnosis asks its own question, which the best move would give away.
        let better = outcome
            .better
            .filter(|_| report.diagnosis().is_none())
            .map(|step| format!("\nThe best move here: {}.", report.names.step(step)))
            .unwrap_or_default();
        let (puzzle, names) = (&outcome.puzzle, &report.names);
        let caption = format!(
            "The puzzle: {}.{better}",
            describe_beside_its_start(puzzle, names)
        );
        if puzzle.from.is_none() && puzzle.start != outcome.board {
            blocks.push((
                Priority::OtherBoard,
                titled("The start", &puzzle.start, names, viewport),
            ));
        }
        blocks.push((
            Priority::Board,
            [
                Scene {
                    board: &outcome.board,
                    names,
                    mark,
                }
                .draw(viewport),
                viewport.paragraph("  ", &caption),
            ]
            .concat(),
        ));
        blocks.extend(puzzle.scattered_goal().map(|goal| {
            (
                Priority::OtherBoard,
                titled("The goal", &goal, names, viewport),
            )
        }));
    }
    let ran_away = problem.kind == ProblemKind::TooDeep;
    if ran_away || (report.diagnosis().is_none() && outcome.verdict != Verdict::Unfinished) {
        let under_way = report
            .solver()
            .map_or(&[][..], |solver| &solver.explanation.calls);
        blocks.push((
            if ran_away {
                Priority::Board
            } else {
                Priority::Background
            },
            calls(under_way, ran_away),
        ));
    }
    blocks.extend(pointer(report, viewport));
    blocks.extend(pass(report).map(|text| (Priority::Background, viewport.paragraph("  ", &text))));
    blocks
}

/// What is known of a loop that no repair mends.
fn pass(report: &Report) -> Option<String> {
    let is_mended = report
        .diagnosis()
        .is_some_and(|diagnosis| diagnosis.repair.is_some());
    let pass = report
        .solver()?
        .explanation
        .pass
        .as_ref()
        .filter(|_| !is_mended)?;
    let values = series(
        pass.variables
            .iter()
            .map(|(name, value)| format!("{name} = {value}")),
        "and",
    );
    let values = if values.is_empty() {
        values
    } else {
        format!(", with {values}")
    };
    Some(format!(
        "The move is made in pass {} of the loop in {}{values}.",
        pass.number,
        report.locate(Place::line(pass.line))
    ))
}

/// The calls under way: the first few of a runaway recursion, else both ends.
fn calls(calls: &[String], ran_away: bool) -> String {
    const END: usize = 4;
    let line =
        |(depth, call): (usize, &String)| format!("    {}{}\n", "  ".repeat(depth), inert(call));
    let gap = ["...".to_owned()];
    let shown: Vec<&String> = match calls.len() {
        0 => return String::new(),
        length if length <= 2 * END + 1 => calls.iter().collect(),
        _ if ran_away => calls[..=END].iter().chain(&gap).collect(),
        length => calls[..END]
            .iter()
            .chain(&gap)
            .chain(&calls[length - END..])
            .collect(),
    };
    let title = if ran_away {
        "The first calls"
    } else {
        "The calls under way"
    };
    format!(
        "  {title}:\n{}",
        shown.into_iter().enumerate().map(line).collect::<String>()
    )
}

/// The line to look at, with the diagnosis if there is one.
pub fn line_to_look_at(report: &Report, viewport: Viewport) -> String {
    pointer(report, viewport)
        .into_iter()
        .map(|(_, text)| text)
        .collect()
}

fn pointer(report: &Report, viewport: Viewport) -> Vec<(Priority, String)> {
    match report.diagnosis() {
        Some(diagnosis) => explanation(report, diagnosis, viewport),
        None => line_at(
            report,
            report.problem().and_then(|problem| problem.place),
            viewport,
        )
        .map(|line| (Priority::Essential, line))
        .into_iter()
        .collect(),
    }
}

fn line_at(report: &Report, place: Option<Place>, viewport: Viewport) -> Option<String> {
    let is_gap = report.diagnosis().is_some_and(|diagnosis| {
        matches!(
            diagnosis.code(),
            Code::MissingCall | Code::MissingMove | Code::MissingStatement
        )
    });
    let (place, around) = (place?, usize::from(is_gap));
    let Some(solver) = report.solver() else {
        let excerpt = report.list()?.excerpt.as_ref()?;
        return snippet::underlined(&excerpt.text, excerpt.first_line, place, around, viewport);
    };
    let whereabouts = report.locate(place);
    let (_, _, text) = solver
        .source
        .sections()
        .filter(|&(_, first_line, _)| first_line <= place.line)
        .last()?;
    let title = (whereabouts.file.is_some() || whereabouts.cell.is_some())
        .then(|| viewport.paragraph("  ", &format!("In {whereabouts}:")));
    Some(
        [
            title.unwrap_or_default(),
            snippet::underlined(
                text,
                1,
                Place {
                    line: whereabouts.line,
                    ..place
                },
                around,
                viewport,
            )?,
        ]
        .concat(),
    )
}

fn explanation(
    report: &Report,
    diagnosis: &Diagnosis,
    viewport: Viewport,
) -> Vec<(Priority, String)> {
    let paragraph = |text: &str| {
        if text.is_empty() {
            String::new()
        } else {
            viewport.paragraph("  ", text)
        }
    };
    let line = line_at(report, diagnosis.place, viewport).unwrap_or_default();
    let advice = Advice::of(diagnosis, report);
    let fix = diagnosis.fix.as_ref().map(|diff| {
        let lines: String = diff
            .lines()
            .map(|line| format!("    {}\n", inert(&line.replace('\t', "    ")).trim_end()))
            .collect();
        format!("  With this edit it passes. Your file was not changed.\n{lines}")
    });
    vec![
        (Priority::Background, paragraph(&advice.context)),
        (
            Priority::Essential,
            [line, paragraph(&advice.finding)].concat(),
        ),
        (Priority::Essential, paragraph(&advice.prompt)),
        (Priority::Essential, fix.unwrap_or_default()),
    ]
}

/// What does not bear on the verdict.
pub fn notes(report: &Report) -> Vec<String> {
    let mut notes = Vec::new();
    let (reading, assumed) = (
        report.reading(),
        report.list().map_or(&[][..], |list| &list.assumed),
    );
    if let Some(reading) = reading {
        let passed_over = match reading.lines_passed_over {
            0 => String::new(),
            1 => " 1 line was passed over.".to_owned(),
            lines => format!(" {} were passed over.", count(lines, "line")),
        };
        notes.push(format!(
            "The first move, \"{}\", was read as: {}.{passed_over}",
            reading.first_move_as_written, reading.first_move_as_understood
        ));
    }
    if !assumed.is_empty() && reading.is_some() && report.outcome.verdict != Verdict::Unreadable {
        let puzzle = &report.outcome.puzzle;
        let assumption = |part: &Assumed| match part {
            Assumed::Disks => (count(puzzle.disks(), "disk"), "--disks".to_owned()),
            Assumed::From => (
                format!(
                    "the start {}",
                    report.names.list(puzzle.from.into_iter(), "or")
                ),
                "--from".to_owned(),
            ),
            Assumed::To => (
                format!("the goal {}", report.names.list(puzzle.goal_pegs(), "or")),
                "--to".to_owned(),
            ),
        };
        let (parts, options): (Vec<String>, Vec<String>) = assumed.iter().map(assumption).unzip();
        notes.push(format!(
            "Assumed from the moves: {}. To insist, give {}.",
            series(parts, "and"),
            series(options, "or")
        ));
    }
    notes.extend(report.remarks.iter().cloned());
    notes
}
