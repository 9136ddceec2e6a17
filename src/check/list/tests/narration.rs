//! Lines that name pegs and are no moves.

use super::{ARROW, SENTENCE, checked, solution, summary};
use crate::puzzle::judge::Verdict;

fn filled(shape: &str, disk: u8, [from, to, via]: [char; 3]) -> String {
    let fields = [
        ("{d}", disk.to_string()),
        ("{f}", from.into()),
        ("{t}", to.into()),
        ("{v}", via.into()),
    ];
    fields
        .iter()
        .fold(shape.to_owned(), |line, (field, value)| {
            line.replace(field, value)
        })
}

/// A loop that names each pair of pegs in alphabetical order, and makes its move on every `nth` turn.
fn by_a_loop(announcement: &str, shape: &str, disks: u8, nth: usize) -> String {
    let mut text = String::new();
    for (turn, step) in solution(disks).into_iter().enumerate() {
        let (from, to) = (step.from.letter(), step.to.letter());
        text += &filled(announcement, 0, [from.min(to), from.max(to), '?']);
        if turn % nth == 0 {
            text += &filled(shape, step.disk.size(), [from, to, '?']);
        }
    }
    text
}

/// A recursion that prints each call for two disks or more.
fn by_calls(call: &str, shape: &str, disks: u8, pegs @ [from, to, via]: [char; 3]) -> String {
    let own_move = filled(shape, disks, pegs);
    if disks == 1 {
        return own_move;
    }
    let [first, second] =
        [[from, via, to], [via, to, from]].map(|pegs| by_calls(call, shape, disks - 1, pegs));
    [filled(call, disks, pegs), first, own_move, second].concat()
}

const ANNOUNCEMENTS: [&str; 6] = [
    "The legal move is between {f} and {t}\n",
    "{f} <-> {t}\n",
    "Vergleiche {f} und {t}\n",
    "检查{f}和{t}\n",
    "Testing {f} -> {t}\n",
    "zorp {f} blim {t}\n",
];

#[test]
fn announcements_are_passed_over() {
    for announcement in ANNOUNCEMENTS {
        for shape in [SENTENCE, ARROW] {
            let text = by_a_loop(announcement, shape, 3, 1);
            assert_eq!(
                summary(&checked(&text, "")),
                (Verdict::Optimal, 7),
                "{text}"
            );
        }
    }
}

#[test]
fn announcements_do_not_stand_in_for_missing_moves() {
    // For two disks, the announcements alone would be a solution.
    let text = by_a_loop(ANNOUNCEMENTS[0], SENTENCE, 2, 3);
    assert_eq!(
        summary(&checked(&text, "--disks 2")),
        (Verdict::Unfinished, 1)
    );
    for announcement in ANNOUNCEMENTS {
        let text = by_a_loop(announcement, SENTENCE, 3, 3);
        assert_eq!(
            summary(&checked(&text, "--disks 3")),
            (Verdict::Illegal, 1),
            "{text}"
        );
    }
}

#[test]
fn a_trace_of_calls_is_passed_over_in_any_words() {
    for call in [
        "g({d}, {f}, {t})\n",
        "Height {d} must go from {f} to {t}\n",
        "把{d}个盘子从{f}经过{v}移到{t}\n",
    ] {
        for shape in [SENTENCE, ARROW] {
            let text = by_calls(call, shape, 4, ['A', 'C', 'B']);
            assert_eq!(
                summary(&checked(&text, "")),
                (Verdict::Optimal, 15),
                "{text}"
            );
        }
    }
}

#[test]
fn a_right_line_does_not_excuse_a_move_that_contradicts_it() {
    let text = by_a_loop("Move {f} to {t}\n", "Disk {d}: {f} -> {t}\n", 3, 1);
    assert_eq!(checked(&text, "").outcome.verdict, Verdict::Unreadable);
}

#[test]
fn moves_that_are_printed_too_early_are_no_trace() {
    let text = "Move 3 from A to C\nMove 2 from A to B\nTop: A -> C\nTop: C -> B\n\
                Move 2 from B to C\nTop: B -> A\nTop: A -> C\n";
    assert!(!checked(text, "").passed());
}

#[test]
fn a_tower_that_is_shown_is_not_solved_by_one_disk_going_to_and_fro() {
    let text = "[4, 3, 2, 1] [] []\nA -> B\nB -> A\nA -> B\n";
    let outcome = checked(text, "").outcome;
    assert_eq!(
        (outcome.verdict, outcome.puzzle.disks()),
        (Verdict::Unfinished, 4)
    );
}
