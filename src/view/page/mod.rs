//! The replay page: one file that holds every frame, worked out here.

mod calls;
mod film;

pub use film::MOST_MOVES;

use super::drawing::Drawing;
use super::game::describe;
use super::{inert, report, templates};
use crate::check::Report;
use crate::game::{ScriptRun, Tree};
use crate::judge::{Place, ProblemKind};
use crate::list::KeptMoves;
use crate::puzzle::{Names, Puzzle};
use crate::solve::{Claim, Plan};
use crate::words::{clipped, count, number};
use film::Film;
use serde::Serialize;
use std::time::Duration;

const MOST_PRINTS: usize = 2_000;

#[derive(Serialize)]
struct Page {
    title: String,
    passed: Option<bool>,
    verdict: Vec<String>,
    notes: Vec<String>,
    drawing: Drawing,
    film: Film,
    listing_title: &'static str,
    listing: Vec<Line>,
    calls: Vec<calls::Row>,
    prints: Vec<String>,
}

#[derive(Serialize)]
struct Line {
    number: String,
    text: String,
    /// Where a click on it leads.
    frame: Option<usize>,
    is_blamed: bool,
}

impl Page {
    /// A page that lists the moves. `total` counts those that it does not hold too.
    fn new(title: String, kept: &KeptMoves, total: u128, names: &Names, delay: Duration) -> Self {
        let drawing = Drawing::new(&kept.start, names);
        let line = |(index, step): (usize, _)| Line {
            number: number(kept.moves_before + index as u128 + 1),
            text: inert(&names.step(step)),
            frame: Some(index + 1),
            is_blamed: false,
        };
        Self {
            title: inert(&title),
            passed: None,
            verdict: Vec::new(),
            notes: extent(kept, total).into_iter().collect(),
            film: Film::new(kept, total, &drawing, names, delay),
            drawing,
            listing_title: "Moves",
            listing: kept.steps.iter().copied().enumerate().map(line).collect(),
            calls: Vec::new(),
            prints: Vec::new(),
        }
    }

    fn show_source(&mut self, run: &ScriptRun, report: &Report) {
        let blamed = report.diagnosis().and_then(|diagnosis| diagnosis.place).map(|place| place.line);
        let line = |(number, text): (u64, &str)| Line {
            number: report.locate(Place::line(number)).line.to_string(),
            text: inert(text),
            frame: None,
            is_blamed: Some(number) == blamed,
        };
        (self.listing_title, self.listing) =
            ("Solver", (1..).zip(run.source.iter().flat_map(|source| source.text().lines())).map(line).collect());
        let prints = &run.recording.prints;
        self.prints = prints.iter().take(MOST_PRINTS).map(|print| inert(&clipped(&print.text, 500))).collect();
        self.prints.extend((prints.len() > MOST_PRINTS).then(|| "... and more".to_owned()));
    }
}

fn extent(kept: &KeptMoves, total: u128) -> Option<String> {
    let (first, last) = (kept.moves_before + 1, kept.moves_before + kept.steps.len() as u128);
    let held = match kept.steps.len() {
        held if held as u128 == total => return None,
        0 => format!("only the position after move {}", number(last)),
        _ => format!("moves {} to {}", number(first), number(last)),
    };
    Some(format!(
        "A page holds at most {} moves. Of the {}, this one has {held}.",
        number(MOST_MOVES as u64),
        number(total)
    ))
}

pub fn of_plan(puzzle: &Puzzle, plan: &Plan, delay: Duration) -> String {
    let names = Names::default();
    let kept = KeptMoves { moves_before: 0, start: plan.start(), steps: plan.steps().take(MOST_MOVES).collect() };
    let mut page = Page::new(format!("Tower of Hanoi: {}", describe(puzzle, &names)), &kept, plan.len(), &names, delay);
    let claim = match plan.claim() {
        Claim::Shortest => ", the fewest possible",
        Claim::BestKnown => ", the fewest known",
        Claim::Legal => "",
    };
    page.verdict.push(format!("{}{claim}.", count(plan.len(), "move")));
    page.calls = calls::rows(&Tree::Planned(plan), 0, &mut page.film);
    templates::render("replay.html", &page)
}

/// `run` is what a solver did in the report's case, as far as `Report::moves_before_problem` and a page beyond.
pub fn of_report(report: &Report, run: Option<&ScriptRun>, delay: Duration) -> String {
    let (outcome, names) = (&report.outcome, &report.names);
    let kept = run.map(|run| around_the_problem(report, run)).or_else(|| report.kept_moves().cloned());
    let kept = kept.unwrap_or(KeptMoves { moves_before: outcome.moves, start: outcome.board, steps: Vec::new() });
    let mut page = Page::new(report::headline(report), &kept, outcome.moves, names, delay);
    page.passed = Some(report.passed());
    page.verdict = report::in_sentences(report);
    page.notes.extend(report::notes(report).iter().map(|note| inert(note)));
    let reaches_the_end = kept.moves_before + kept.steps.len() as u128 == outcome.moves;
    let fault = report.problem().filter(|_| !outcome.verdict.reaches_goal() && reaches_the_end);
    if let Some(problem) = fault {
        page.film.end_in_fault(report, problem, &page.drawing);
    } else if let Some(wasted) = outcome.problem.as_ref().filter(|problem| problem.kind == ProblemKind::Detour) {
        page.film.open_at(wasted.move_number.and_then(|number| number.checked_sub(kept.moves_before)));
    }
    let fault_line = fault.and_then(|problem| problem.place).map(|place| place.line);
    match run {
        Some(run) => {
            page.show_source(run, report);
            page.film.frames.iter_mut().for_each(|frame| frame.line = None);
            let tree = Tree::of_run(run).filter(|_| kept.moves_before <= run.recording.steps.len() as u128);
            page.calls = tree.map(|tree| calls::rows(&tree, kept.moves_before, &mut page.film)).unwrap_or_default();
            page.film.light_at_fault(fault_line.and_then(|line| usize::try_from(line - 1).ok()));
        }
        None => {
            if let Some(excerpt) = report
                .list()
                .and_then(|list| list.excerpt.as_ref())
                .filter(|excerpt| Some(excerpt.first_line) == fault_line)
            {
                page.film.light_at_fault(Some(page.listing.len()));
                page.listing.push(Line {
                    number: "✗".to_owned(),
                    text: inert(&format!("line {}: {}", excerpt.first_line, excerpt.text)),
                    frame: Some(page.film.frames.len() - 1),
                    is_blamed: true,
                });
            }
        }
    }
    templates::render("replay.html", &page)
}

fn around_the_problem(report: &Report, run: &ScriptRun) -> KeptMoves {
    let (outcome, steps) = (&report.outcome, &run.recording.steps);
    let before_problem = report.moves_before_problem();
    let Some(pivot) = usize::try_from(before_problem).ok().filter(|&pivot| pivot <= steps.len()) else {
        return KeptMoves { moves_before: before_problem, start: outcome.board, steps: Vec::new() };
    };
    let end = (pivot + MOST_MOVES / 2).max(MOST_MOVES).min(steps.len());
    let first = end.saturating_sub(MOST_MOVES);
    let start = steps[..first].iter().fold(outcome.puzzle.start, |board, &step| board.after(step));
    KeptMoves { moves_before: first as u128, start, steps: steps[first..end].to_vec() }
}
