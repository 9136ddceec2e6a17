//! A report, for people. Start at `blocks`, which lays it out; `sentences` has its words.

mod notes;
mod sentences;
mod source_line;
mod stated;

pub use notes::{how_it_was_run, notes};
pub use sentences::{advice_in_sentences, cause, headline, in_sentences, success};
pub use stated::{excerpts, listing, test_run};

use super::board::{MoveMark, Scene};
use super::diagnosis::Advice;
use super::game::{describe_beside_its_start, titled};
use super::{Tone, Viewport, inert, paint};
use crate::check::Report;
use crate::check::diagnose::Diagnosis;
use crate::puzzle::judge::{Problem, ProblemKind, Verdict};
use source_line::source_line;

/// A report's first line, which may be shown before the line to change has been found.
#[derive(Default)]
pub struct Headline(std::sync::OnceLock<String>);

impl Headline {
    pub fn early(&self, report: &Report, viewport: Viewport) -> String {
        self.0.get_or_init(|| first_line(report, viewport)).clone()
    }

    /// What is left to show of the finished report.
    pub fn rest(&self, whole: String) -> String {
        match self.0.get().and_then(|shown| whole.strip_prefix(shown)) {
            Some(rest) => rest.to_owned(),
            None => whole,
        }
    }
}

/// As room runs short, the blocks of a report are left out in this order.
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

/// The pieces of a report, from top to bottom.
#[derive(Default)]
pub struct ReportBlocks(Vec<(Priority, String)>);

impl ReportBlocks {
    pub fn add(&mut self, priority: Priority, text: String) {
        if !text.is_empty() {
            self.0.push((priority, text));
        }
    }

    /// Those of at least this priority, with blank lines between.
    pub fn joined(&self, least: Priority) -> String {
        let kept = self.0.iter().filter(|(priority, _)| *priority >= least);
        let texts: Vec<&str> = kept.map(|(_, text)| text.as_str()).collect();
        texts.join("\n")
    }
}

pub fn draw(report: &Report, viewport: Viewport) -> String {
    blocks(report, viewport).joined(Priority::CommandLine)
}

pub fn blocks(report: &Report, viewport: Viewport) -> ReportBlocks {
    let paragraph = |text: &str| viewport.paragraph("  ", text);
    let mut blocks = ReportBlocks::default();
    blocks.add(Priority::Essential, first_line(report, viewport));
    match report.problem() {
        Some(problem) => add_problem(&mut blocks, report, problem, viewport),
        None => blocks.add(Priority::Essential, paragraph(&success(report))),
    }
    if !report.stderr().is_empty() {
        let mut text = "  What it wrote on standard error:\n".to_owned();
        for line in report.stderr() {
            text += &format!("    {}\n", inert(line));
        }
        blocks.add(Priority::Background, text);
    }
    blocks.add(
        Priority::Aside,
        notes(report).iter().map(|note| paragraph(note)).collect(),
    );
    blocks.add(
        Priority::Aside,
        paragraph_if_any(how_it_was_run(report), viewport),
    );
    let puzzle = &report.outcome.puzzle;
    if puzzle.from.is_none() && report.problem().is_some() {
        let hint = format!("That start is --start {}.", puzzle.start);
        blocks.add(Priority::CommandLine, paragraph(&hint));
    }
    blocks
}

/// The line to look at, with the diagnosis if there is one.
pub fn line_to_look_at(report: &Report, viewport: Viewport) -> String {
    let mut blocks = ReportBlocks::default();
    add_line_to_look_at(&mut blocks, report, viewport);
    blocks.0.into_iter().map(|(_, text)| text).collect()
}

fn paragraph_if_any(text: Option<String>, viewport: Viewport) -> String {
    text.map_or(String::new(), |text| viewport.paragraph("  ", &text))
}

fn first_line(report: &Report, viewport: Viewport) -> String {
    let sign = if report.passed() {
        viewport.tick()
    } else {
        viewport.cross()
    };
    let headline = inert(&headline(report)).replace('\n', " ");
    format!("{sign} {}\n", paint(Tone::Strong, headline))
}

fn add_problem(blocks: &mut ReportBlocks, report: &Report, problem: &Problem, viewport: Viewport) {
    let (verdict, diagnosis) = (report.outcome.verdict, report.diagnosis());
    let has_diagnosed_line = diagnosis.is_some_and(|diagnosis| diagnosis.place.is_some());
    // A parser often notices a slip on a later line than the one that the diagnosis marks.
    let cause = if problem.kind == ProblemKind::Syntax && has_diagnosed_line {
        format!("The error message: {}", problem.message)
    } else {
        cause(report, problem)
    };
    let mismatch = report.stated.mismatch.as_ref();
    let is_wrong_output = problem.kind == ProblemKind::WrongOutput && mismatch.is_some();
    if !is_wrong_output {
        blocks.add(Priority::Essential, viewport.paragraph("  ", &cause));
    }
    if problem.kind != ProblemKind::Syntax && report.unmet_demand.is_none() {
        blocks.add(Priority::Board, stated::run(&report.stated));
    }
    if let Some(mismatch) = mismatch.filter(|_| is_wrong_output) {
        blocks.add(Priority::Essential, stated::mismatch(mismatch, viewport));
        let hint = mismatch
            .hint
            .map(|hint| viewport.paragraph("  ", &format!("{hint}.")));
        blocks.add(Priority::Essential, hint.unwrap_or_default());
    } else if problem.kind == ProblemKind::WrongCall {
        blocks.add(Priority::Essential, stated::functions(report));
    }

    let has_position = problem.kind != ProblemKind::NoMoves
        && !matches!(verdict, Verdict::Error | Verdict::Unreadable);
    if has_position && report.unmet_demand.is_none() {
        add_boards(blocks, report, viewport);
    }

    let calls = report
        .solver()
        .map_or(&[][..], |solver| &solver.explanation.calls);
    if problem.kind == ProblemKind::TooDeep {
        blocks.add(Priority::Board, call_stack(calls, true));
    } else if diagnosis.is_none() && verdict != Verdict::Unfinished {
        blocks.add(Priority::Background, call_stack(calls, false));
    }

    add_line_to_look_at(blocks, report, viewport);
    // Without a diagnosis, the model's line is the best clue to a fault in the moves.
    if let Some(mismatch) = mismatch.filter(|_| !is_wrong_output && diagnosis.is_none()) {
        blocks.add(Priority::Background, stated::mismatch(mismatch, viewport));
    }
    if let Some(pass) = sentences::loop_pass(report) {
        blocks.add(Priority::Background, viewport.paragraph("  ", &pass));
    }
}

/// The position at the problem, between the start and the goal where those are not towers.
fn add_boards(blocks: &mut ReportBlocks, report: &Report, viewport: Viewport) {
    let (outcome, names) = (&report.outcome, &report.names);
    let puzzle = &outcome.puzzle;
    if puzzle.from.is_none() && puzzle.start != outcome.board {
        let start = titled("The start", &puzzle.start, names, viewport);
        blocks.add(Priority::OtherBoard, start);
    }
    let mut caption = format!("The puzzle: {}.", describe_beside_its_start(puzzle, names));
    // A diagnosis asks its own question, which the best move would give away.
    if let (Some(step), None) = (outcome.better, report.diagnosis()) {
        caption += &format!("\nThe best move here: {}.", names.step(step));
    }
    let scene = Scene {
        board: &outcome.board,
        names,
        mark: outcome.refused.map_or(MoveMark::None, MoveMark::Refused),
    };
    let caption = viewport.paragraph("  ", &caption);
    blocks.add(Priority::Board, [scene.draw(viewport), caption].concat());
    if let Some(goal) = puzzle.scattered_goal() {
        let goal = titled("The goal", &goal, names, viewport);
        blocks.add(Priority::OtherBoard, goal);
    }
}

/// The calls under way: the first few of a runaway recursion, else both ends.
fn call_stack(calls: &[String], ran_away: bool) -> String {
    const AT_EACH_END: usize = 4;
    let gap = ["...".to_owned()];
    let shown = match calls.len() {
        0 => return String::new(),
        length if length <= 2 * AT_EACH_END + 1 => calls.to_vec(),
        _ if ran_away => [&calls[..=AT_EACH_END], &gap].concat(),
        length => [&calls[..AT_EACH_END], &gap, &calls[length - AT_EACH_END..]].concat(),
    };
    let title = if ran_away {
        "The first calls"
    } else {
        "The calls that had not finished yet"
    };
    let mut text = format!("  {title}:\n");
    for (depth, call) in shown.iter().enumerate() {
        text += &format!("    {}{}\n", "  ".repeat(depth), inert(call));
    }
    text
}

fn add_line_to_look_at(blocks: &mut ReportBlocks, report: &Report, viewport: Viewport) {
    let line_at = |place: Option<_>| {
        let line = place.and_then(|place| source_line(report, place, viewport));
        line.unwrap_or_default()
    };
    let Some(diagnosis) = report.diagnosis() else {
        let place = report.problem().and_then(|problem| problem.place);
        return blocks.add(Priority::Essential, line_at(place));
    };
    let paragraph = |text: &str| match text {
        "" => String::new(),
        _ => viewport.paragraph("  ", text),
    };
    let advice = Advice::of(diagnosis, report);
    let finding = [line_at(diagnosis.place), paragraph(&advice.finding)].concat();
    blocks.add(Priority::Background, paragraph(&advice.context));
    blocks.add(Priority::Essential, finding);
    blocks.add(Priority::Essential, paragraph(&advice.prompt));
    for further in &advice.further {
        blocks.add(Priority::Board, paragraph(further));
    }
    blocks.add(Priority::Essential, fix(diagnosis));
}

fn fix(diagnosis: &Diagnosis) -> String {
    let Some(diff) = &diagnosis.fix else {
        return String::new();
    };
    let mut text = "  With this edit it passes. Your file was not changed.\n".to_owned();
    for line in diff.lines() {
        text += &format!("    {}\n", inert(&line.replace('\t', "    ")).trim_end());
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_of_low_priority_go_first_and_empty_ones_leave_no_gap() {
        let mut blocks = ReportBlocks::default();
        blocks.add(Priority::Essential, "cause\n".to_owned());
        blocks.add(Priority::Board, String::new());
        blocks.add(Priority::Aside, "note\n".to_owned());
        assert_eq!(blocks.joined(Priority::Aside), "cause\n\nnote\n");
        assert_eq!(blocks.joined(Priority::Board), "cause\n");
    }

    #[test]
    fn a_deep_stack_shows_both_ends_and_a_runaway_its_start() {
        let shown = |depth: u8, ran_away| {
            let calls: Vec<String> = (1..=depth).map(|call| call.to_string()).collect();
            let text = call_stack(&calls, ran_away);
            Vec::from_iter(text.lines().skip(1).map(str::trim)).join(" ")
        };
        assert_eq!(shown(9, false), "1 2 3 4 5 6 7 8 9");
        assert_eq!(shown(10, false), "1 2 3 4 ... 7 8 9 10");
        assert_eq!(shown(10, true), "1 2 3 4 5 ...");
    }
}
