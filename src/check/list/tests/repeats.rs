//! Repeated lines are skipped for speed. Lines that end in a lone `\r` never are, so they give the plain path's answer.

use super::{checked, solution};
use crate::puzzle::Step;
use crate::puzzle::judge::Verdict;

fn same_both_ways(lines: &[String], options: &str) -> Verdict {
    let [plain, fast, windows] = ["\r", "\n", "\r\n"].map(|ending| {
        let report = checked(&lines.join(ending), options);
        let kept = report
            .kept_moves()
            .cloned()
            .map(|kept| (kept.moves_before, kept.start, kept.steps));
        let passed_over = report
            .list()
            .unwrap()
            .reading
            .clone()
            .map(|reading| reading.lines_passed_over);
        (
            report.outcome.verdict,
            format!("{:?} {passed_over:?} {:?}", report.cases, report.remarks),
            kept,
        )
    });
    assert_eq!((&fast.1, &windows.1), (&plain.1, &plain.1));
    assert!(fast == plain && windows == plain);
    plain.0
}

#[test]
fn skipped_lists_get_the_verdicts_of_lists_read_line_by_line() {
    let spellings: [fn(&Step) -> String; 3] = [
        |step| format!("Move disk {} from {} to {}", step.disk, step.from, step.to),
        |step| format!("{} {}", step.from, step.to),
        |step| format!("disk {} to {}", step.disk, step.to),
    ];
    let steps = solution(13);
    for (spell, options) in spellings.into_iter().zip(["", "--disks 13", "--disks 12"]) {
        let lines: Vec<String> = steps.iter().map(spell).collect();
        let is_optimal = same_both_ways(&lines, options) == Verdict::Optimal;
        assert_eq!(is_optimal, options != "--disks 12");
        // At both ends of a repeat, at a large disk's move, and inside a repeat.
        for at in [5_120, 5_374, 5_375, 7_001] {
            let back = spell(&Step {
                from: steps[at].to,
                to: steps[at].from,
                ..steps[at]
            });
            let own = &lines[at];
            for slip in [
                vec![],
                vec![own, own],
                vec![own, &back, own],
                vec![&"Half way".to_owned(), own],
            ] {
                let lines: Vec<String> = lines[..at]
                    .iter()
                    .chain(slip)
                    .chain(&lines[at + 1..])
                    .cloned()
                    .collect();
                same_both_ways(&lines, options);
            }
        }
    }
}

#[test]
fn the_same_text_in_another_position_is_judged_afresh() {
    let steps = solution(12);
    let lines: Vec<String> = steps
        .iter()
        .map(|step| format!("{} {}", step.from, step.to))
        .collect();
    let shifted = [&lines[..2_816], &lines[3_072..]].concat();
    assert_eq!(same_both_ways(&shifted, "--disks 12"), Verdict::Illegal);
}

#[test]
fn step_numbers_are_skipped_over_and_hide_no_fault() {
    let spell = |(number, step): (u32, &Step)| {
        format!(
            "{number}. Move disk {} from {} to {}",
            step.disk, step.from, step.to
        )
    };
    let lines: Vec<String> = (1..).zip(&solution(12)).map(spell).collect();
    assert_eq!(same_both_ways(&lines, ""), Verdict::Optimal);
    for (right, wrong) in [
        ("disk 1", "disk 2"),
        ("disk 1", "disk 111"),
        ("3001", "3O01"),
        ("3001", "0001"),
        (" to ", " or "),
    ] {
        let mut lines = lines.clone();
        lines[3_000] = lines[3_000].replace(right, wrong);
        same_both_ways(&lines, "");
    }
}
