//! Text that is easily misread gets its true verdict, or none.

use super::{checked, summary, written};
use crate::puzzle::judge::{ProblemKind, Verdict};

#[track_caller]
fn assert_right(text: &str, moves: u128) {
    assert_eq!(
        summary(&checked(text, "")),
        (Verdict::Optimal, moves),
        "{text}"
    );
}

#[test]
fn a_disk_may_have_its_number_before_the_word() {
    for shape in [
        "the {d} ring: {f} -> {t}\n",
        "{d}-й диск {f} {t}\n",
        "{d}番の円盤: {f} -> {t}\n",
    ] {
        let text = written(shape, "1,2,3", 3);
        assert_right(&text, 7);
        assert_eq!(
            checked(&text.replacen('1', "2", 1), "").outcome.kind(),
            Some(ProblemKind::WrongDisk),
            "{text}"
        );
    }
    assert_right(&written("{i}. disk {d} -> {t}\n", "1,2,3", 3), 7);
}

#[test]
fn a_bare_count_is_no_torn_move() {
    let case = |disks: u8| {
        format!(
            "{0}\n{1}{0}\n",
            (1 << disks) - 1,
            written("{f} {t}\n", "1,2,3", disks)
        )
    };
    assert!(checked(&[1, 2, 2].map(case).concat(), "").passed());
    assert_eq!(
        summary(&checked("3\n1 2\n1 2\n3\n", "--disks 2")),
        (Verdict::Illegal, 1)
    );
    assert_eq!(
        summary(&checked("3\n1 2\n1 3\n3\n", "--disks 2")),
        (Verdict::Unfinished, 2)
    );
    assert_right(&written("{i}\n{f} {t}\n", "1,2,3", 3), 7);
}

#[test]
fn sentences_that_end_on_their_verb_need_no_line_breaks() {
    for shape in [
        "{d}번 원판을 {f}에서 {t}로 옮김",
        "원판 {d}: {f}에서 {t}로 간다",
        "{d}番を{f}から{t}へ動かす",
        "{f}から{t}へ",
    ] {
        assert_right(&written(shape, "A,B,C", 4), 15);
    }
}

#[test]
fn a_parameters_name_is_no_peg() {
    assert_right(
        &written("disk {d} goes from A {f} to C {t}\n", "A,B,C", 3),
        7,
    );
    assert_right(&written("from peg1 {f} to peg2 {t}\n", "1,2,3", 3), 7);
}

#[test]
fn one_move_over_and_over_is_wrong() {
    for line in [
        "post1 hands one to post3\n",
        "left hands one to right\n",
        "A reicht eine an C\n",
    ] {
        assert_eq!(
            summary(&checked(&line.repeat(7), "--disks 3")),
            (Verdict::Illegal, 1),
            "{line}"
        );
    }
}

#[test]
fn an_unsure_reading_gives_no_verdict() {
    let drawing = "o\noo\nooo\n\noo\nooo     o\n\nooo oo  o\n\n    o\nooo oo\n\n    o\n    oo  ooo\n\n\
                   o   oo  ooo\n\n        oo\no       ooo\n\n        o\n        oo\n        ooo\n";
    let texts = [
        drawing.to_owned(),
        "1\n2\n\n2 1\n\n1 2\n\n1\n2\n\n3\n2\n3 1\n".repeat(2),
        ["AA", "BA", "BC", "CC"]
            .map(|on| format!("Ring 1 on {}\nRing 2 on {}\n\n", &on[..1], &on[1..]))
            .concat(),
        "Disk 3 on A\nDisk 2 on A\nDisk 1 on C\n".to_owned(),
        "Ring7(1, 2)\nRing7(2, 4)\n".repeat(2),
        ["A and C", "A and B", "B and C"]
            .map(|pegs| format!("Move between {pegs}\n"))
            .concat(),
        ["A and B", "A and C", "B and C"]
            .map(|pegs| format!("Looking at {pegs}\n"))
            .concat(),
        format!("31\n{}", written("{f}{t}\n", "1,2,3", 5)),
    ];
    for text in texts {
        let outcome = checked(&text, "").outcome;
        assert_eq!(outcome.verdict, Verdict::Unreadable, "{text}");
        assert!(
            outcome.problem.unwrap().message.contains("--pattern"),
            "{text}"
        );
    }
}
