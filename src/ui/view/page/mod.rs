//! The replay page: one file that holds every frame. Start at `of_report`.

mod timeline;

use super::DEFAULT_DELAY;
use super::drawing::Drawing;
use super::game::describe;
use super::run::script_run;
use super::walkthrough::Walkthrough;
use super::{inert, report, templates};
use crate::check::Report;
use crate::code::solver::Source;
use crate::code::trace::{Print, Recording};
use crate::learn::game::{Action, ScriptRun};
use crate::moves::list::KeptMoves;
use crate::puzzle::Puzzle;
use crate::puzzle::solve::{Claim, Plan};
use crate::system::words::{clipped, count, number};
use serde::Serialize;
use std::time::Duration;
use timeline::Timeline;

pub const MOST_MOVES: usize = crate::moves::list::MOVES_KEPT;
const LONGEST_PRINT: usize = 500;

#[derive(Serialize)]
struct ReplayPage {
    title: String,
    /// None where nothing was judged.
    passed: Option<bool>,
    verdict: Vec<String>,
    notes: Vec<String>,
    drawing: Drawing,
    timeline: Timeline,
    listing_title: &'static str,
    listing: Vec<ListingLine>,
    prints: Vec<PrintedLine>,
    /// The editor then shows the source, and a stack of calls takes the listing's place.
    is_beside_an_editor: bool,
}

#[derive(Serialize)]
struct PrintedLine {
    text: String,
    /// How many of the page's moves have been made when it appears.
    after: usize,
}

#[derive(Serialize)]
struct ListingLine {
    number: String,
    text: String,
    note: Option<String>,
    /// Where a click on it leads.
    frame: Option<usize>,
    is_blamed: bool,
}

pub fn of_plan(puzzle: &Puzzle, plan: &Plan, delay: Duration) -> String {
    let walkthrough = Walkthrough::of_plan(plan, MOST_MOVES);
    let title = format!("Tower of Hanoi: {}", describe(puzzle, &walkthrough.names));
    let mut page = ReplayPage::new(&title, &walkthrough, plan.len(), delay);
    let claim = match plan.claim() {
        Claim::Shortest => ", the fewest possible",
        Claim::BestKnown => ", the fewest known",
        Claim::Legal => "",
    };
    page.verdict = vec![format!("{}{claim}.", count(plan.len(), "move"))];
    templates::render("replay.html", &page)
}

/// `run` is what a solver did in the report's case, as far as `Report::moves_before_problem` and a page beyond.
pub fn of_report(report: &Report, run: Option<&ScriptRun>, delay: Duration) -> String {
    templates::render("replay.html", &ReplayPage::of_report(report, run, delay))
}

/// The board, the controls and the calls of a replay page, for the site to put beside its editor.
#[derive(Serialize)]
pub struct Stepper {
    html: String,
    timeline: Timeline,
}

impl Stepper {
    pub fn of_report(report: &Report, run: Option<&ScriptRun>) -> Self {
        let mut page = ReplayPage::of_report(report, run, DEFAULT_DELAY);
        page.is_beside_an_editor = run.is_some();
        Self {
            html: templates::render("stepper.html", &page),
            timeline: page.timeline,
        }
    }

    pub fn of_recording(report: &Report, recording: Recording) -> Self {
        Self::of_report(report, Some(&script_run(report, recording)))
    }

    pub fn opening_at(mut self, frame: usize) -> Self {
        self.timeline.opens_at = frame;
        self
    }
}

impl ReplayPage {
    fn of_report(report: &Report, run: Option<&ScriptRun>, delay: Duration) -> Self {
        let walkthrough = Walkthrough::of_report(report, run, MOST_MOVES);
        let title = report::headline(report);
        let mut page = Self::new(&title, &walkthrough, report.outcome.moves, delay);
        page.passed = Some(report.passed());
        page.verdict = report::in_sentences(report);
        for note in report::notes(report)
            .into_iter()
            .chain(report::how_it_was_run(report))
        {
            page.notes.push(inert(&note));
        }
        if let Some(run) = run {
            page.prints = prints(&run.recording, &walkthrough.story.kept);
        }
        if walkthrough.source.is_none() && walkthrough.story.last().action == Action::Fault {
            page.list_the_fault(report, walkthrough.blamed);
        } else if walkthrough.source.is_none() {
            page.mark_the_wasted_move(report, walkthrough.problem());
        }
        page
    }

    /// `total` counts the moves that it does not hold too.
    fn new(title: &str, walkthrough: &Walkthrough, total: u128, delay: Duration) -> Self {
        let story = &walkthrough.story;
        let drawing = Drawing::new(&story.kept.start, &walkthrough.names);
        let (listing_title, listing) = match walkthrough.source {
            Some(source) => ("Solver", source_listing(source, walkthrough)),
            None => ("Moves", move_listing(walkthrough)),
        };
        let held = story.last().moves as u128;
        Self {
            title: inert(title),
            passed: None,
            verdict: Vec::new(),
            notes: Vec::from_iter(note_on_moves_held(story.kept.moves_before, held, total)),
            timeline: Timeline::new(walkthrough, &drawing, delay),
            drawing,
            listing_title,
            listing,
            prints: Vec::new(),
            is_beside_an_editor: false,
        }
    }

    fn mark_the_wasted_move(&mut self, report: &Report, frame: Option<usize>) {
        let line = self.listing.iter_mut().find(|line| line.frame == frame);
        if let Some((line, excerpt)) =
            line.zip(report.list().and_then(|list| list.excerpt.as_ref()))
        {
            line.note = Some(inert(&format!(
                "line {}: {}",
                excerpt.first_line, excerpt.text
            )));
            line.is_blamed = true;
        }
    }

    /// A listing of moves has only those that were made. The line at fault follows, as it was written.
    fn list_the_fault(&mut self, report: &Report, blamed: Option<u64>) {
        let last = self.timeline.frames.len() - 1;
        self.timeline.frames[last].line = None;
        let excerpt = report.list().and_then(|list| list.excerpt.as_ref());
        if let Some(excerpt) = excerpt
            && Some(excerpt.first_line) == blamed
        {
            self.timeline.frames[last].line = Some(self.listing.len());
            self.listing.push(ListingLine {
                number: "✗".to_owned(),
                text: inert(&format!("line {}: {}", excerpt.first_line, excerpt.text)),
                note: None,
                frame: Some(last),
                is_blamed: true,
            });
        }
    }
}

fn source_listing(source: &Source, walkthrough: &Walkthrough) -> Vec<ListingLine> {
    let line = |(line, text): (u64, &str)| ListingLine {
        number: source.locate(line).line.to_string(),
        text: inert(text),
        note: walkthrough.note_on_line(line),
        frame: None,
        is_blamed: Some(line) == walkthrough.blamed,
    };
    (1..).zip(source.text().lines()).map(line).collect()
}

fn move_listing(walkthrough: &Walkthrough) -> Vec<ListingLine> {
    let mut lines = Vec::new();
    for (frame, &moment) in walkthrough.story.moments.iter().enumerate() {
        if let Action::Move(step) = moment.action {
            lines.push(ListingLine {
                number: number(walkthrough.move_number(moment)),
                text: inert(&walkthrough.names.step(step)),
                note: None,
                frame: Some(frame),
                is_blamed: false,
            });
        }
    }
    lines
}

fn prints(recording: &Recording, kept: &KeptMoves) -> Vec<PrintedLine> {
    let held = kept.steps.len();
    let line = |print: &Print| PrintedLine {
        text: inert(&clipped(&print.text, LONGEST_PRINT)),
        after: (print.moves_shown as u128)
            .saturating_sub(kept.moves_before)
            .min(held as u128 + 1) as usize,
    };
    let mut lines = Vec::from_iter(recording.prints.iter().map(line));
    if recording.prints_dropped {
        lines.push(PrintedLine {
            text: "... and more, past the first 1 MiB".to_owned(),
            after: held,
        });
    }
    lines
}

fn note_on_moves_held(moves_before: u128, held: u128, total: u128) -> Option<String> {
    let (first, last) = (number(moves_before + 1), number(moves_before + held));
    let held = match held {
        _ if held == total => return None,
        0 => format!("only the position after move {last}"),
        _ => format!("moves {first} to {last}"),
    };
    Some(format!(
        "A page holds at most {} moves. Of the {}, this one has {held}.",
        number(MOST_MOVES as u64),
        number(total)
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::solve::Planner;
    use crate::puzzle::{Goal, Peg, RuleSet, Rules};

    fn page_of_tower(pegs: u8, disks: u8) -> String {
        let rules = Rules::new(pegs, RuleSet::default());
        let puzzle = Puzzle::tower(rules, disks, Peg::A, Goal::Peg(Peg::last(pegs)));
        let plan = Planner::new(puzzle).plan(&puzzle.start).unwrap();
        of_plan(&puzzle, &plan, Duration::ZERO)
    }

    #[test]
    fn a_page_holds_every_frame_and_needs_no_network() {
        let page = page_of_tower(3, 4);
        // The start, and for each of 15 moves a call, the move and a return.
        assert_eq!(page.matches(r#""caption":"#).count(), 46);
        assert!(page.contains("solve(3, A, B, C)"));
        assert!(!page.contains("://") && !page.contains("src="));
    }

    #[test]
    fn calls_on_four_pegs_name_their_disks() {
        let page = page_of_tower(4, 5);
        assert!(page.contains("solve(5, A, D, [B, C])"));
        assert!(page.contains("solve(disks 4-5, A, D, C)"));
    }
}
