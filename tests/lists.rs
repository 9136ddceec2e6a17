//! Checking move lists from the command line.

use crate::common::{Answer, Folder, hanoi};
use serde_json::json;

fn check(list: impl Into<Vec<u8>>, options: &str) -> Answer {
    Folder::new().pipe(&format!("check - {options}"), list)
}

#[test]
fn every_format_of_solve_reads_back_as_optimal() {
    let puzzles = [
        "",
        "--rules adjacent",
        "--rules cyclic",
        "--pegs 4",
        "--pegs 8",
        "--pegs 4 --rules cyclic",
        "--forbid A-C",
    ];
    let sized = puzzles.iter().flat_map(|puzzle| {
        [1, 2, 3, 5].map(|disks| (format!("{disks} {puzzle}"), puzzle.to_string()))
    });
    let others = [
        "--start 4,1/3/2",
        "--start 3,2//1",
        "--disks 0",
        "--disks 4 --scramble=7",
    ]
    .map(|puzzle| (puzzle.to_owned(), puzzle.to_owned()));
    for (solving, checking) in sized.chain(others) {
        let moves: u64 = hanoi(&format!("solve {solving} --count"))
            .out
            .trim()
            .parse()
            .unwrap();
        for format in ["text", "pairs", "json", "csv", "states"] {
            let answer = check(
                hanoi(&format!("solve {solving} --format {format}")).out,
                &format!("--json {checking}"),
            )
            .json();
            assert_eq!(
                (&answer["verdict"], &answer["moves"]),
                (&json!("optimal"), &json!(moves)),
                "{solving} as {format}: {answer}"
            );
        }
    }
}

#[test]
fn a_failure_speaks_in_the_students_own_words() {
    let list = "My moves\nring 0: left => right\nring 1: left => right\nring 0: right => middle\n";
    check(list, "")
        .exits(1)
        .says("ring 1: left => right")
        .says("disk 1 cannot go on top of disk 0")
        .says("disk 0 from right to middle");
}

#[test]
fn the_report_says_what_was_assumed() {
    let list = hanoi("solve 2 --from B --to A").out;
    check(list.clone(), "--json")
        .exits(0)
        .holds(json!({"from": "B", "to": "A", "assumed": ["disks", "from", "to"]}));
    check(list, "--json --disks 2 --to C")
        .exits(1)
        .holds(json!({"problem": {"kind": "wrong-goal"}, "assumed": ["from"]}));
}

#[test]
fn labels_without_an_order_ask_for_one_when_it_matters() {
    let list = "S > H\nS > Z\nH > Z\n";
    check(list, "").exits(0);
    check(list, "--to C").exits(1).says("--labels S,H,Z");
    check(list, "--to C --labels S,H,Z").exits(0);
    check(list, "--json --to C --labels S,Z,H").holds(json!({"problem": {"kind": "wrong-goal"}}));
}

#[test]
fn a_pattern_reads_what_nothing_else_would() {
    check(
        "B gets A's\nC gets A's\nC gets B's\n",
        "--json --pattern '{to} gets {from}'",
    )
    .holds(json!({"verdict": "optimal", "disks": 2}));
    check("BA CA CB", "--json --pattern '{to}{from}'")
        .holds(json!({"verdict": "optimal", "disks": 2}));
    check("A C\n", "--pattern 'go {from} {to}'")
        .exits(1)
        .says("no line matches --pattern");
}

#[test]
fn bad_options_are_the_askers_matter() {
    let cases = [
        ("--pattern '{from}'", "needs {to}"),
        ("--pattern '{source} {to}'", "no field {source}"),
        ("--labels x,y", "names 2 pegs, but there are 3"),
        ("--labels x,y,X", "twice"),
        ("--recursive", "only for solvers"),
        ("--scramble=1", "--disks"),
    ];
    for (options, cause) in cases {
        check("A C\n", options).exits(2).says(cause);
    }
}

#[test]
fn a_document_is_not_a_list() {
    for (content, name) in [
        (&b"%PDF-1.7\nA C\n"[..], "a PDF"),
        (b"PK\x03\x04", "zip"),
        (b"A C\n\0\0", "not plain text"),
    ] {
        check(content, "")
            .exits(1)
            .says(name)
            .says("plain text file");
    }
}

#[test]
fn a_saved_game_names_its_puzzle_unless_the_checker_does() {
    let folder = Folder::new();
    folder
        .pipe("", "new 2 --rules cyclic\nsolve\nstep 7\nsave game.txt\n")
        .exits(0);
    folder
        .run("check game.txt --json")
        .holds(json!({"verdict": "optimal", "moves": 7, "assumed": []}));
    folder
        .run("check game.txt --disks 2 --optimal")
        .exits(1)
        .says("set aside");
    folder.write(
        "newer.txt",
        folder.read("game.txt").replace("format 1", "format 2"),
    );
    folder
        .pipe("", "load newer.txt\n")
        .exits(1)
        .says("update hanoi");
    folder.write(
        "damaged.txt",
        folder.read("game.txt").replace("cyclic", "round"),
    );
    folder
        .run("check damaged.txt --json")
        .holds(json!({"verdict": "unreadable", "problem": {"line": 2}}));
    folder
        .write("illegal.txt", "A C\nA C\n")
        .pipe("", "load illegal.txt\n")
        .exits(1)
        .says("line 2");
}
