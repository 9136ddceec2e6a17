//! What is and is not taken for a move.

use super::{ARROW, SENTENCE, checked, solution, summary};
use crate::moves::list::read_text;
use crate::puzzle::judge::{ProblemKind, Verdict};
use crate::puzzle::{Peg, PuzzleOptions, Step};

fn written(shape: &str, labels: &str, steps: &[Step]) -> String {
    let label = |peg: Peg| &labels[peg.index()..=peg.index()];
    let line = |step: &Step| {
        shape
            .replace("{d}", &step.disk.to_string())
            .replace("{f}", label(step.from))
            .replace("{t}", label(step.to))
    };
    steps.iter().map(line).collect()
}

fn arrows(disks: u8) -> String {
    written(ARROW, "ABC", &solution(disks))
}

#[track_caller]
fn assert_problem(text: &str, options: &str, kind: ProblemKind, line: u64) {
    let problem = checked(text, options)
        .outcome
        .problem
        .unwrap_or_else(|| panic!("no problem in:\n{text}"));
    assert_eq!(
        (problem.kind, problem.place.map(|place| place.line)),
        (kind, Some(line)),
        "{text}"
    );
}

#[test]
fn one_move_is_enough() {
    let moves = [
        "A -> C",
        "A C",
        "ac",
        "1 3",
        "1 1 3",
        "Disk 1 to C",
        "[(\"A\",\"C\")]",
        "{\"from\":\"A\",\"to\":\"C\"}",
        "left -> right",
        "Mover un disco de A a C",
        "Scheibe 1 von Quelle nach Ziel",
        "[1] [] []\n[] [] [1]",
        "How many disks? Move disk 1 from A to C",
    ];
    for text in moves {
        let outcome = checked(text, "").outcome;
        assert_eq!(
            (
                outcome.verdict,
                outcome.moves,
                outcome.puzzle.target().letter()
            ),
            (Verdict::Optimal, 1, 'C'),
            "{text}"
        );
    }
}

#[test]
fn other_text_holds_no_moves() {
    let texts = [
        "Name: A. B. Student",
        "ok",
        "7",
        "Version 1.2",
        "I need 2 to 3 more days.",
        "Move 3 disks from A to C",
        "The answer is 7 moves, from A to C",
        "def hanoi(n, a, b, c):\n  print(a, c)",
        "solve(2, A, B, C)\nsolve(1, A, C, B)\nsolve(1, C, B, A)",
        "Dear teacher,\nI am a bit late, so I ask for a day.\nA. Student",
        "1 1\n2 3\n3 7\n4 15\n5 31",
    ];
    for text in texts {
        assert_eq!(
            checked(text, "").outcome.kind(),
            Some(ProblemKind::NoMoves),
            "{text}"
        );
    }
}

#[test]
fn people_may_word_every_move_differently() {
    let texts = [
        "First move A to C.\nThen A to B.\nNext, C to B.\nNow the big one goes from A to C!\nB to A\nthen I moved B to C\nand finally A to C.",
        "Move A to C, then A to B, then C to B. Move A to C. Then B to A, B to C and A to C.",
        "First move the small disk from A to C.\nThen the medium one from A to B.\nPut the small one from C on B.\nNow the big disk can go from A to C.\nSmall from B back to A.\nMedium from B to C.\nFinally I move a small disk from A to C.",
        "ac\nab\nc b\nA C\nb-a\nbc\nac",
        "1 to 3\n1-2\n3 -> 2\n1 3\n2 to 1\n2>3\n1 to 3",
        "1) 1 to 3\n2) 1-2\n3) 3 -> 2\n4) 1 3\n5) 2 to 1\n6) 2>3\n7) 1 to 3",
        "A->C A->B C->B\nA->C B->A B->C\nA->C",
        "A->C\nA->B, C->B\nA->C\nB->A\nB->C\nA->C",
        "A C\nA B\nC B\n\nA C\n\nB A\nB C\nA C",
        "1 left\n2 right\n1 left\n3 left\n1 left\n2 right\n1 left",
    ];
    for text in texts {
        assert_eq!(
            checked(text, "").kept_moves().cloned().unwrap().steps,
            solution(3),
            "{text}"
        );
    }
}

#[test]
fn a_torn_move_is_unclear() {
    let cases = [
        (ARROW, "ABC", "B ->"),
        (ARROW, "ABC", "B"),
        (ARROW, "ABC", "B -> A -> C"),
        ("{f} {t}\n", "123", "2"),
        ("{f} {t}\n", "123", "2 1 3"),
        ("{f} {t}\n", "123", "2 x"),
        ("{d} {f} {t}\n", "123", "1 2"),
        (SENTENCE, "ABC", "Move disk 1 from to A"),
        (SENTENCE, "ABC", "Move disk"),
    ];
    let steps = solution(3);
    for (shape, labels, torn) in cases {
        let text = format!(
            "{}{torn}\n{}",
            written(shape, labels, &steps[..4]),
            written(shape, labels, &steps[4..])
        );
        assert_problem(&text, "", ProblemKind::Unclear, 5);
    }
}

#[test]
fn a_stray_label_is_an_unknown_peg() {
    let cases = [
        (ARROW, "ABC", "B -> X"),
        (SENTENCE, "ABC", "Move disk 1 from B to None"),
        ("{f} {t}\n", "123", "2 0"),
        (ARROW, "SHD", "H -> X"),
    ];
    let steps = solution(3);
    for (shape, labels, stray) in cases {
        let text = format!(
            "{}{stray}\n{}",
            written(shape, labels, &steps[..4]),
            written(shape, labels, &steps[5..])
        );
        assert_problem(&text, "", ProblemKind::UnknownPeg, 5);
    }
}

#[test]
fn a_title_like_a_move_is_passed_over_with_a_remark() {
    let report = checked(
        &format!("From A to C:\n{}", written(SENTENCE, "ABC", &solution(3))),
        "",
    );
    assert_eq!(summary(&report), (Verdict::Optimal, 7));
    assert!(
        report.remarks[0]
            .to_string()
            .starts_with("Line 1 (\"From A to C:\") was passed over")
    );
    assert_eq!(
        report
            .list()
            .unwrap()
            .reading
            .clone()
            .unwrap()
            .lines_passed_over,
        1
    );
}

#[test]
fn runs_need_a_gap_and_disks_picks_among_them() {
    let runs = format!(
        "{}\n{}n = 4\n{}",
        arrows(1),
        arrows(2),
        arrows(4).replacen("A -> C", "A -> B", 1)
    );
    assert_problem(&runs, "", ProblemKind::LargerOnSmaller, 8);
    assert_problem(&runs, "--disks 4", ProblemKind::LargerOnSmaller, 8);
    assert_eq!(summary(&checked(&runs, "--disks 2")), (Verdict::Optimal, 3));
    assert_eq!(
        summary(&checked(&arrows(3).repeat(2), "")),
        (Verdict::Illegal, 7)
    );
}

#[test]
fn a_list_for_more_disks_than_asked_runs_out_of_them() {
    assert_problem(&arrows(4), "--disks 3", ProblemKind::EmptyPeg, 8);
}

#[test]
fn a_position_that_skips_a_move_is_unclear() {
    assert_problem(
        "[2, 1] [] []\n[2] [1] []\n[] [] [2, 1]\n",
        "",
        ProblemKind::Unclear,
        3,
    );
}

#[test]
fn the_moves_kept_end_at_the_problem() {
    let steps = solution(15);
    let report = checked(
        &(written(ARROW, "ABC", &steps[..27_000]) + "A -> A\n"),
        "--disks 15",
    );
    let kept = report.kept_moves().unwrap().clone();
    assert_eq!(
        (kept.moves_before, &kept.steps[..]),
        (17_000, &steps[17_000..27_000])
    );
    assert_eq!(
        kept.steps
            .iter()
            .fold(kept.start, |board, &step| board.after(step)),
        report.outcome.board
    );
}

#[test]
fn a_list_on_one_line_may_be_longer_than_a_line_of_text() {
    let list = written(
        "disk {d} goes from {f} → {t}, and then after a little rest, ",
        "ABC",
        &solution(15),
    )
    .replace(", and", " and");
    assert!(list.len() > 1 << 20);
    assert_eq!(summary(&checked(&list, "")), (Verdict::Optimal, 32_767));
    assert_problem(
        &format!("{}{}\n", arrows(3), "x".repeat(2 << 20)),
        "",
        ProblemKind::TooBig,
        8,
    );
}

#[test]
fn a_script_may_print_a_trace_between_its_moves() {
    let puzzle = PuzzleOptions::default().puzzle(1).unwrap();
    for text in [
        "solve(1, A, C, B)\nsolve(0, A, B, C)\nA -> C\nsolve(0, B, C, A)",
        "enter n=1\nenter n=0\nMove disk 1 from A to C\nleave n=1",
    ] {
        let moves = read_text(text, &puzzle).unwrap();
        let attempt = moves[0].what.clone().unwrap();
        assert_eq!(
            (moves.len(), moves[0].line, attempt.from, attempt.to),
            (1, 3, Ok(Peg::A), Ok(Peg::last(3)))
        );
    }
    assert!(read_text("solve(1, A, C, B)", &puzzle).is_none());
}

#[test]
fn moves_without_line_breaks_are_told_apart() {
    for shape in ["Move disk {d} from {f} to {t}", "{f} -> {t}"] {
        assert_eq!(
            checked(&written(shape, "ABC", &solution(4)), "")
                .kept_moves()
                .cloned()
                .unwrap()
                .steps,
            solution(4),
            "{shape}"
        );
    }
}

#[test]
fn a_second_run_in_another_wording_is_judged_or_pointed_out() {
    let first = written(SENTENCE, "ABC", &solution(3));
    let both = |labels, steps| {
        format!(
            "Recursive:\n{first}\nIterative:\n{}",
            written(ARROW, labels, steps)
        )
    };
    let steps = solution(3);
    assert_eq!(
        checked(&both("ABC", &steps), "").outcome.verdict,
        Verdict::Optimal
    );
    assert_eq!(
        checked(&both("ABC", &steps[1..]), "").outcome.verdict,
        Verdict::Illegal
    );
    assert!(
        checked(&both("123", &steps), "")
            .remarks
            .iter()
            .map(ToString::to_string)
            .collect::<String>()
            .contains("After line 8 there seem to be more moves")
    );
}

#[test]
fn source_code_is_not_a_list_under_any_name() {
    let report = checked(
        "def hanoi(n, a, b, c):\n    print('from', a, 'to', c)\nhanoi(3, 'A', 'B', 'C')",
        "",
    );
    assert!(report.problem().unwrap().message.contains("source code"));
}

#[test]
fn a_run_with_other_labels_is_not_called_illegal() {
    let [first, second] = ["ABC", "SAD"].map(|labels| written(SENTENCE, labels, &solution(3)));
    assert_eq!(
        checked(&format!("{first}Iterative:\n{second}"), "")
            .outcome
            .verdict,
        Verdict::Unreadable
    );
}

#[test]
fn a_negative_disk_keeps_its_sign_and_a_cut_off_move_is_not_passed_over() {
    let with = |line: &str| {
        format!(
            "Move disk 1 from A to B\nMove disk 2 from A to C\n{line}\nMove disk 3 from A to B\n"
        )
    };
    assert_eq!(
        summary(&checked(&with("Move disk -1 from B to C"), "")),
        (Verdict::Illegal, 2)
    );
    assert_eq!(
        summary(&checked(&with("Move disk 1"), "")),
        (Verdict::Unreadable, 2)
    );
}

#[test]
fn positions_are_read_from_columns_from_one_line_and_from_pictures_without_poles() {
    let rows = [
        " #\n###",
        "\n###   #",
        "\n      #   ###",
        "           #\n          ###",
    ];
    for text in [
        "step,A,B,C\n0,2 1,,\n1,2,1,\n2,,1,2\n3,,,2 1\n".to_owned(),
        "[[[2, 1], [], []], [[2], [1], []], [[], [1], [2]], [[], [], [2, 1]]]".to_owned(),
        rows.map(|rows| format!("{rows}\n-------------\n A    B    C\n"))
            .concat(),
    ] {
        assert_eq!(
            summary(&checked(&text, "--to C")),
            (Verdict::Optimal, 3),
            "{text}"
        );
    }
}
