//! An assignment's rules for marking, in sentences.

use super::words::{one_line, percent};
use crate::grade::{Assignment, Attempts, Part};
use crate::puzzle::Sizes;
use crate::ui::view::task_sheet;

const PARTIAL_CREDIT: &str = "A solver earns the share of the sizes that it solves. \
    Each size counts as much as it has disks. A list is right or wrong.";

pub fn sentences(assignment: &Assignment) -> Vec<String> {
    let mut rules: Vec<String> = assignment.parts.iter().map(of_part).collect();
    rules.push(PARTIAL_CREDIT.to_owned());
    rules.push(of_handing_in(assignment));
    rules
}

fn of_handing_in(assignment: &Assignment) -> String {
    let attempts = match assignment.attempts {
        Attempts::Review => "Attempts that differ go to review.",
        Attempts::Last => "The last attempt counts.",
        Attempts::Best => "The best attempt counts.",
    };
    let kept = percent(assignment.deadline.late_share);
    let mut text = format!("{attempts} Late work keeps {kept} of its score.");
    if let Some(due) = assignment.deadline.due {
        text += &format!(" It was due at {}.", due.strftime("%Y-%m-%d %H:%M"));
    }
    text
}

fn of_part(part: &Part) -> String {
    if let Some(lessons) = task_sheet::lessons(part) {
        return one_line(&format!("{}: {} points. {lessons}", part.name, part.points));
    }
    let sizes = part.settings.puzzle.sizes().unwrap_or(Sizes::DEFAULT);
    let mut text = format!(
        "{}: {} points. Solvers are tried with {sizes} disks.",
        part.name, part.points
    );
    if let Some(size) = part.list_size {
        text += &format!(" A list is for {size}.");
    }
    let options = part.settings.arguments().join(" ");
    if !options.is_empty() {
        text += &format!(" Options: {options}.");
    }
    if part.exercise.has_a_model() {
        text += " The output must be that of the model.";
    }
    if part.longer_share != 1.0 {
        text += &format!(" A longer solution earns {}.", percent(part.longer_share));
    }
    if part.fixed_size_share != 1.0 {
        let share = percent(part.fixed_size_share);
        text += &format!(" A program whose size is written in earns {share}.");
    }
    if part.one_slip_share != 0.0 {
        let share = percent(part.one_slip_share);
        text +=
            &format!(" Work that a confirmed repair mends keeps at least {share} for each slip.");
    }
    text += &format!(
        " Work that solves the puzzle, but not as asked, earns {}.",
        percent(part.off_task_share)
    );
    one_line(&text)
}
