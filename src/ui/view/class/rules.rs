//! An assignment's rules for marking, in sentences.

use super::feedback::percent;
use super::one_line;
use crate::grade::{Assignment, Attempts, Part};
use crate::puzzle::Sizes;

pub fn sentences(assignment: &Assignment) -> Vec<String> {
    let attempts = match assignment.attempts {
        Attempts::Review => "Attempts that differ go to review.",
        Attempts::Last => "The last attempt counts.",
        Attempts::Best => "The best attempt counts.",
    };
    let deadline = assignment.deadline;
    let due = deadline
        .due
        .map(|due| format!(" It was due at {}.", due.strftime("%Y-%m-%d %H:%M")))
        .unwrap_or_default();
    let general = [
        "A solver earns the share of the sizes that it solves. Each size counts as much as it has disks. A list is right or wrong.".to_owned(),
        format!("{attempts} Late work keeps {} of its score.{due}", percent(deadline.late_share)),
    ];
    assignment
        .parts
        .iter()
        .map(of_part)
        .chain(general)
        .collect()
}

fn of_part(part: &Part) -> String {
    let sizes = part.settings.puzzle.sizes().unwrap_or(Sizes::DEFAULT);
    let share = |share: f64, usual: f64, work: &str| {
        (share != usual).then(|| format!(" {work} {}.", percent(share)))
    };
    let options = part.settings.arguments().join(" ");
    let pieces = [
        Some(format!(
            "{}: {} points. Solvers are tried with {sizes} disks.",
            part.name, part.points
        )),
        part.list_size.map(|size| format!(" A list is for {size}.")),
        (!options.is_empty()).then(|| format!(" Options: {options}.")),
        share(part.longer_share, 1.0, "A longer solution earns"),
        share(
            part.fixed_size_share,
            1.0,
            "A program whose size is written in earns",
        ),
        share(
            part.one_slip_share,
            0.0,
            "Work that one edit mends earns at least",
        ),
    ];
    one_line(&pieces.into_iter().flatten().collect::<String>())
}
