//! Finds the answers to a program's questions by trying. Its wording only sets the order of the tries.

use super::lab::{Lab, Probe};
use super::plan::{Afterwards, Plan, SIZE};
use super::runtime::{Ending, Event, Execution};
use crate::subject::{Comments, words};
use crate::trace::Role;
use anyhow::Result;

const MOST_TRIES: usize = 40;
const MOST_ANSWERS: usize = 7;

pub struct Dialogue<'a> {
    lab: &'a Lab,
    disks: u8,
    tries: usize,
    best: Option<Probe>,
}

/// The best try at answering a program that waits for input, which is right if any was.
pub fn converse(lab: &Lab, waiting: &Probe, disks: u8) -> Result<Option<Probe>> {
    let mut dialogue = Dialogue { lab, disks, tries: 0, best: None };
    dialogue.answer(&waiting.plan, &question(&waiting.log), waiting.moves())?;
    Ok(dialogue.best)
}

/// What it printed since it was last answered.
pub fn question(log: &Execution) -> String {
    printed(log.events.rsplit(|event| matches!(event, Event::Answer(_))).next().unwrap_or_default())
}

fn printed(events: &[Event]) -> String {
    events
        .iter()
        .filter_map(|event| if let Event::Print(text, _) = event { Some(text.as_str()) } else { None })
        .collect()
}

pub fn last_line(text: &str) -> &str {
    text.trim_end().lines().next_back().unwrap_or_default().trim()
}

/// Whether the question that was answered with the size speaks of disks.
pub fn asks_for_the_size(probe: &Probe) -> bool {
    let turns = probe.log.events.split(|event| matches!(event, Event::Answer(_)));
    let is_about_disks = |turn: &[Event]| {
        let asked = printed(turn).to_lowercase();
        ["disk", "disc", "ring"].iter().any(|word| last_line(&asked).contains(word))
    };
    turns.zip(&probe.plan.answers).any(|(turn, answer)| answer == SIZE && is_about_disks(turn))
}

impl Dialogue<'_> {
    fn is_over(&self) -> bool {
        let is_won = |best: &Probe| best.is_right() && best.plan.is_answered_the_size();
        self.tries >= MOST_TRIES || self.lab.has_died.get() || self.best.as_ref().is_some_and(is_won)
    }

    fn answer(&mut self, plan: &Plan, asked: &str, moves_before: usize) -> Result<()> {
        for next in replies(plan, asked) {
            if self.is_over() {
                break;
            }
            self.tries += 1;
            let probe = self.lab.probe(next.clone(), Some(self.disks))?;
            let (again, moves, waits) = (question(&probe.log), probe.moves(), probe.log.ending == Ending::Asked);
            let is_solving = moves > moves_before + 2 || (moves > moves_before && probe.log.calls() > 2);
            let was_refused = !last_line(asked).is_empty() && last_line(&again) == last_line(asked) && !is_solving;
            let has_size = next.is_answered_the_size();
            self.keep(probe);
            if waits && next.afterwards == Afterwards::Silence && !self.is_over() {
                if is_solving {
                    let paused =
                        self.lab.probe(Plan { afterwards: Afterwards::Enter, ..next.clone() }, Some(self.disks))?;
                    if paused.moves() > moves {
                        self.keep(paused);
                    }
                }
                if !(was_refused || is_solving && has_size) && next.answers.len() < MOST_ANSWERS {
                    self.answer(&next, &again, moves)?;
                }
            }
        }
        Ok(())
    }

    fn keep(&mut self, probe: Probe) {
        let merit = |probe: &Probe| {
            let has_size = probe.plan.is_answered_the_size();
            let follows = has_size && probe.root_numbers().contains(&self.disks.into());
            let is_whole = probe.log.ending != Ending::Asked
                || probe.plan.afterwards == Afterwards::Enter
                || probe.moves() + 1 >= 1 << self.disks;
            let is_right_as_written = !has_size && probe.heard().is_some_and(|heard| !heard.right_sizes.is_empty());
            (
                probe.is_right() && has_size,
                follows,
                probe.moves() > 0,
                is_whole,
                asks_for_the_size(probe),
                !is_right_as_written,
                probe.log.calls() > 0,
            )
        };
        if self.best.as_ref().is_none_or(|best| merit(&probe) > merit(best)) {
            self.best = Some(probe);
        }
    }
}

fn replies(plan: &Plan, asked: &str) -> Vec<Plan> {
    let prompt = last_line(asked).to_lowercase();
    let prompt_words = words(&prompt, Comments::Hash);
    let mentions = |signs: &[&str]| signs.iter().any(|sign| prompt.contains(sign));
    let is_menu = ["1", "2"].iter().all(|item| {
        asked.lines().rev().take(12).any(|line| {
            line.trim_start_matches([' ', '[', '(', '\t'])
                .strip_prefix(item)
                .is_some_and(|rest| rest.starts_with(['.', ')', ']', ' ', ':', '-']))
        })
    });
    let mut replies: Vec<String> = Vec::new();
    let mut offer = |offered: &[&str]| replies.extend(offered.iter().map(|&reply| reply.to_owned()));
    if mentions(&["y/n", "yes", "y or n"]) {
        offer(&["y", "yes", "n"]);
    } else if mentions(&["press", "hit enter", "continue"]) {
        offer(&[""]);
    } else if is_menu
        && !prompt_words.iter().any(|word| Role::of_name(word) == Some(Role::Size) && !word.starts_with("num"))
    {
        offer(&["1", "2", "3"]);
    } else if mentions(&["your name"]) {
        offer(&["Ada"]);
    }
    let free = |names: [&'static str; 3]| {
        let roles: Vec<Role> = prompt_words
            .iter()
            .filter(|word| !["to", "by", "using"].contains(word))
            .filter_map(|word| Role::of_name(word))
            .collect();
        let named = [(Role::Via, 1), (Role::To, 2), (Role::From, 0)].into_iter().find(|(role, _)| roles.contains(role));
        named
            .map(|(_, at)| names[at])
            .into_iter()
            .chain(names)
            .find(|name| !plan.answers.iter().any(|given| given == name))
            .unwrap_or(names[0])
    };
    let pegs = [free(["A", "B", "C"]), free(["1", "2", "3"]), free(["0", "1", "2"])];
    match plan.is_answered_the_size() {
        true => offer(&[pegs[0], pegs[1], "", "y", "A C B", "3", pegs[2]]),
        false => offer(&[SIZE, "1", pegs[0], "", "y", "2", "{n} A C B"]),
    }
    let mut plans: Vec<Plan> = Vec::new();
    for reply in replies {
        let answers = [plan.answers.clone(), vec![reply]].concat();
        plans.extend(plans.iter().all(|known| known.answers != answers).then(|| Plan { answers, ..plan.clone() }));
    }
    if plan.is_answered_the_size() {
        plans.insert(
            if prompt.is_empty() { 0 } else { plans.len() },
            Plan { afterwards: Afterwards::EndOfInput, ..plan.clone() },
        );
    }
    plans
}
