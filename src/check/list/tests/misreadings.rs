//! Lists that invite a wrong verdict.

use super::{SENTENCE, checked, summary, written};
use crate::check::Remark;
use crate::puzzle::judge::{ProblemKind, Verdict};

fn board_in_rows(noun: &str, labels: &str, board: &str) -> String {
    labels
        .chars()
        .zip(board.split('/'))
        .map(|(label, disks)| format!("{noun} {label}: [{disks}]\n"))
        .collect()
}

#[test]
fn right_lists_pass() {
    let sentences = |disks| written(SENTENCE, "A,B,C", disks);
    let upright = ["1| | /2| | ", " | | /2|1| ", " | | / |1|2", " | |1/ | |2"]
        .map(|rows| rows.replace('/', "\n").replace('|', " | ") + "\n---\n");
    let lists = [
        (
            6,
            written("{\"disk\": {d}, \"from\": {f}, \"to\": {t}}, ", "1,2,3", 6),
        ),
        (6, written("disk {d} from {f} to {t}, ", "0,1,2", 6)),
        (
            3,
            written(
                "Leve o disco {d} da torre {f} para a torre {t}.; ",
                "A,B,C",
                3,
            ) + "\n7 passos ao todo.",
        ),
        (
            4,
            "Total de discos: ".to_owned()
                + written("Pasa el disco de la torre {f} a la torre {t}\n", "1,2,3", 4).as_str(),
        ),
        (
            2,
            "Give the no. of disks ".to_owned()
                + written(
                    "disk {d} is taken from {f} tower to {t} tower\n",
                    "source,intermediate,destination",
                    2,
                )
                .as_str(),
        ),
        (
            4,
            sentences(4).replacen("Move disk 1 from A to B", "First: A -> B", 1),
        ),
        (
            4,
            written("Move {d} from block {f} to block {t}\n", "A,B,C", 4),
        ),
        (
            4,
            written(
                "Carry the top disk from block {f} to block {t}\n",
                "1,2,3",
                4,
            ),
        ),
        (4, written("disk {d}: {f} -> {t}\n", "6,4,3", 4)),
        (4, written("{d} -> {t}\n", "1,2,3", 4)),
        (
            3,
            "[1, 2, 3]\n".to_owned() + written("{f} -> {t}\n", "1,2,3", 3).as_str(),
        ),
        (2, upright.concat()),
        (
            1,
            written(
                "Mueve el disco {d} de la torre {f} a la torre {t}\n",
                "1,2,3",
                1,
            ) + "Total de movimientos: 1",
        ),
        (
            1,
            written(
                "Please enter the height of it: disk {d} from {f} to {t}\n",
                "X,Y,Z",
                1,
            ),
        ),
        (3, written("{d}번 원판: {f} -> {t}\n", "1,2,3", 3)),
        (
            2,
            ["2/1/", "/1/2", "//2, 1"]
                .map(|board| board_in_rows("Tower", "ABC", board) + "\n")
                .concat(),
        ),
        (
            2,
            [
                ("1 from peg 1 to peg 2", "2/1/"),
                ("2 from peg 1 to peg 3", "/1/2"),
                ("1 from peg 2 to peg 3", "//2, 1"),
            ]
            .map(|(step, board)| {
                format!("Move disk {step}\n{}", board_in_rows("Peg", "123", board))
            })
            .concat(),
        ),
    ];
    let is_misread = |(disks, text): &&(u8, String)| {
        summary(&checked(text, "")) != (Verdict::Optimal, (1 << disks) - 1)
    };
    let misread: Vec<_> = lists
        .iter()
        .filter(is_misread)
        .map(|(_, text)| (text, checked(text, "").reading().cloned()))
        .collect();
    assert!(misread.is_empty(), "{misread:#?}");
}

#[test]
fn wrong_lists_do_not() {
    let sentences = written(SENTENCE, "A,B,C", 3);
    let boards = "1 2\n[2] [1] []\n1 2\n[] [1] [2]\n2 3\n[] [] [2, 1]\n";
    for (kind, text) in [
        (
            ProblemKind::WrongDisk,
            written("Move disk {i} from {f} to {t}\n", "A,B,C", 4),
        ),
        (
            ProblemKind::Unclear,
            "Discos: ".to_owned()
                + written("{d}:{f}-->{t}\n", "1,2,3", 3)
                    .replace("1:2-->1", "2:2-->1")
                    .as_str(),
        ),
        (
            ProblemKind::Unclear,
            sentences.replacen("to B", "to B or C", 1),
        ),
        (
            ProblemKind::Unclear,
            written("{f} -> {t} (disk {d})\n", "A,B,C", 3).replace("C (disk 3", "? (disk 3"),
        ),
        (
            ProblemKind::Unclear,
            format!("How many disks? {}", sentences.replacen("to C", "to", 1)),
        ),
        (
            ProblemKind::Unclear,
            "from,to\nA,?\n".to_owned() + written("{f},{t}\n", "A,B,C", 3).as_str(),
        ),
        (
            ProblemKind::Unclear,
            format!(
                "step,disk,from,to\nNaN{}",
                &written("{i},{d},{f},{t}\n", "A,B,C", 3)[1..]
            ),
        ),
        (
            ProblemKind::Unclear,
            format!(
                "step,from,to\nn/a{}",
                &written("{i},{f},{t}\n", "1,2,3", 3)[1..]
            ),
        ),
        (
            ProblemKind::LargerOnSmaller,
            format!("2 disks:\nA -> C\nA -> C\n\n3 disks:\n{sentences}"),
        ),
        (ProblemKind::LargerOnSmaller, boards.to_owned()),
        (
            ProblemKind::Unclear,
            "A -> B\n[2] [1] []\nA -> C\n[] [1] [2]\nB -> C\n[1] [] [2]\n".to_owned(),
        ),
        (
            ProblemKind::WrongDisk,
            sentences.replacen("disk 2", "disk -9223372036854775808", 1),
        ),
    ] {
        assert_eq!(checked(&text, "").outcome.kind(), Some(kind), "{text}");
    }
}

#[test]
fn right_boards_do_not_carry_a_wrong_move_after_a_prompt() {
    assert!(
        !checked(
            "How many disks? B A\n[2] [1] []\nA C\n[] [1] [2]\nB C\n[] [] [2, 1]\n",
            "--disks 2"
        )
        .passed()
    );
}

#[test]
fn a_false_total_is_a_remark_unless_a_true_one_is_demanded() {
    let with =
        |before: &str, after: &str| format!("{before}{}{after}", written("{f} {t}\n", "1,2,3", 3));
    for (text, stated) in [
        (with("", "Total moves: 8"), Some(8)),
        (with("6\n", ""), Some(6)),
        (with("Disks: 3\n", ""), None),
    ] {
        let report = checked(&text, "");
        assert_eq!(
            (report.passed(), report.outcome.stated_total),
            (true, stated),
            "{text}"
        );
        assert_eq!(
            matches!(report.remarks[..], [Remark::FalseTotal(_)]),
            stated.is_some()
        );
        assert_eq!(
            checked(&text, "--total")
                .problem()
                .map(|problem| problem.kind),
            Some(ProblemKind::WrongTotal)
        );
    }
    assert!(checked(&with("", "Done in 7 moves"), "--total").passed());
}

#[test]
fn a_word_in_front_of_a_peg_is_no_peg_though_the_peg_never_changes() {
    let text = "BCC"
        .chars()
        .map(|to| format!("Move a disk from source A to destination {to}\n"))
        .collect::<String>();
    assert_eq!(summary(&checked(&text, "--disks 2")), (Verdict::Illegal, 2));
}

#[test]
fn a_last_move_that_runs_into_a_remark_is_still_a_move() {
    let joined = written("{f}->{t}, ", "A,B,C", 3);
    for remark in [" Total moves: 7", ". Total: 7", " in 7 moves", " (7 moves)"] {
        assert!(
            checked(
                &format!("{}{remark}", joined.trim_end_matches(", ")),
                "--total"
            )
            .passed(),
            "{remark}"
        );
        assert_eq!(
            summary(&checked(&format!("{joined}B->A{remark}"), "--disks 3")),
            (Verdict::Illegal, 7),
            "{remark}"
        );
    }
    let lines = written("{f}->{t}\n", "A,B,C", 3);
    assert!(checked(&format!("{} Total moves: 7", lines.trim_end()), "--total").passed());
    assert!(checked(&format!("A->C in 7 moves:\n{lines}A->C in 7 moves"), "").passed());
}

#[test]
fn brackets_and_numbers_do_not_draw_the_reader_away_from_the_moves() {
    assert!(checked(&written("[{i}] from {f} to {t}; ", "A,B,C", 7), "").passed());
    assert!(
        checked(
            &written("Step {i}: Move {d}: (peg {f}, peg {t})\n", "1,2,3", 3),
            ""
        )
        .passed()
    );
    let wrong_disk = written("disk {d} ({f}, {t}); ", "A,B,C", 3).replace("disk 3", "disk 2");
    assert_eq!(
        checked(&wrong_disk, "--disks 3").outcome.kind(),
        Some(ProblemKind::WrongDisk)
    );
    let with_boards = "zug (1, 2)\n[2] [1] []\nzug (1, 3)\n[] [1] [2]\nzug (2, 3)\n[] [] [2, 1]\n";
    assert!(checked(with_boards, "--disks 2").passed());
    assert!(!checked(&with_boards.replace("(1, 2)", "(2, 1)"), "--disks 2").passed());
}
