//! The replay page: one file that holds every frame, worked out here.

mod timeline;

use super::drawing::Drawing;
use super::game::describe;
use super::walkthrough::Walkthrough;
use super::{inert, report, templates};
use crate::check::Report;
use crate::learn::game::{Deed, ScriptRun};
use crate::moves::list::KeptMoves;
use crate::puzzle::Puzzle;
use crate::puzzle::solve::{Claim, Plan};
use crate::system::words::{clipped, count, number};
use serde::Serialize;
use std::time::Duration;
use timeline::Timeline;

pub const MOST_MOVES: usize = crate::moves::list::MOVES_KEPT;

#[derive(Serialize)]
struct ReplayPage {
    title: String,
    passed: Option<bool>,
    verdict: Vec<String>,
    notes: Vec<String>,
    drawing: Drawing,
    timeline: Timeline,
    listing_title: &'static str,
    listing: Vec<ListingLine>,
    prints: Vec<String>,
}

#[derive(Serialize)]
struct ListingLine {
    number: String,
    text: String,
    /// Where a click on it leads.
    frame: Option<usize>,
    is_blamed: bool,
}

impl ReplayPage {
    /// `total` counts the moves that it does not hold too.
    fn new(title: &str, walkthrough: &Walkthrough, total: u128, delay: Duration) -> Self {
        let drawing = Drawing::new(&walkthrough.story.kept.start, &walkthrough.names);
        Self {
            title: inert(title),
            passed: None,
            verdict: Vec::new(),
            notes: extent(
                &walkthrough.story.kept,
                walkthrough.story.last().moves,
                total,
            )
            .into_iter()
            .collect(),
            timeline: Timeline::new(walkthrough, &drawing, delay),
            drawing,
            listing_title: if walkthrough.source.is_some() {
                "Solver"
            } else {
                "Moves"
            },
            listing: listing(walkthrough),
            prints: Vec::new(),
        }
    }
}

/// The source, or else the moves.
fn listing(walkthrough: &Walkthrough) -> Vec<ListingLine> {
    if let Some(source) = walkthrough.source {
        let line = |(line, text): (u64, &str)| ListingLine {
            number: source.locate(line).line.to_string(),
            text: inert(text),
            frame: None,
            is_blamed: Some(line) == walkthrough.blamed,
        };
        return (1..).zip(source.text().lines()).map(line).collect();
    }
    let moves = walkthrough
        .story
        .moments
        .iter()
        .enumerate()
        .filter_map(|(frame, &moment)| {
            let Deed::Move(step) = moment.deed else {
                return None;
            };
            let (number, text) = (
                number(walkthrough.move_number(moment)),
                inert(&walkthrough.names.step(step)),
            );
            Some(ListingLine {
                number,
                text,
                frame: Some(frame),
                is_blamed: false,
            })
        });
    moves.collect()
}

fn extent(kept: &KeptMoves, held: usize, total: u128) -> Option<String> {
    let (first, last) = (kept.moves_before + 1, kept.moves_before + held as u128);
    let held = match held {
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
    let walkthrough = Walkthrough::of_plan(plan, MOST_MOVES);
    let mut page = ReplayPage::new(
        &format!("Tower of Hanoi: {}", describe(puzzle, &walkthrough.names)),
        &walkthrough,
        plan.len(),
        delay,
    );
    let claim = match plan.claim() {
        Claim::Shortest => ", the fewest possible",
        Claim::BestKnown => ", the fewest known",
        Claim::Legal => "",
    };
    page.verdict
        .push(format!("{}{claim}.", count(plan.len(), "move")));
    templates::render("replay.html", &page)
}

/// `run` is what a solver did in the report's case, as far as `Report::moves_before_problem` and a page beyond.
pub fn of_report(report: &Report, run: Option<&ScriptRun>, delay: Duration) -> String {
    let walkthrough = Walkthrough::of_report(report, run, MOST_MOVES);
    let mut page = ReplayPage::new(
        &report::headline(report),
        &walkthrough,
        report.outcome.moves,
        delay,
    );
    (page.passed, page.verdict) = (Some(report.passed()), report::in_sentences(report));
    page.notes
        .extend(report::notes(report).iter().map(|note| inert(note)));
    let prints = run.map_or(&[][..], |run| &run.recording.prints);
    page.prints = prints
        .iter()
        .map(|print| inert(&clipped(&print.text, 500)))
        .collect();
    page.prints.extend(
        run.filter(|run| run.recording.prints_dropped)
            .map(|_| "... and more, past the first 1 MiB".to_owned()),
    );
    if walkthrough.source.is_none() && walkthrough.story.last().deed == Deed::Fault {
        let excerpt = report
            .list()
            .and_then(|list| list.excerpt.as_ref())
            .filter(|excerpt| Some(excerpt.first_line) == walkthrough.blamed);
        let last = page.timeline.frames.len() - 1;
        page.timeline.frames[last].line = excerpt.map(|_| page.listing.len());
        page.listing.extend(excerpt.map(|excerpt| ListingLine {
            number: "✗".to_owned(),
            text: inert(&format!("line {}: {}", excerpt.first_line, excerpt.text)),
            frame: Some(last),
            is_blamed: true,
        }));
    }
    templates::render("replay.html", &page)
}
