use crate::common::{Folder, HANOI, hanoi};
use serde_json::json;
use std::io::Read;
use std::process::{Command, Stdio};

#[test]
fn each_format_writes_the_same_moves() {
    let text = "Move disk 1 from peg A to peg B\nMove disk 2 from peg A to peg C\nMove disk 1 from peg B to peg C\n";
    assert_eq!(hanoi("solve 2").exits(0).out, text);
    assert_eq!(hanoi("solve 2 --format pairs").out, "A B\nA C\nB C\n");
    assert_eq!(
        hanoi("solve 2 --format csv").out,
        "step,disk,from,to\n1,1,A,B\n2,2,A,C\n3,1,B,C\n"
    );
    assert_eq!(
        hanoi("solve 2 --format states").out,
        "[2, 1] [] []\n[2] [1] []\n[] [1] [2]\n[] [] [2, 1]\n"
    );
    assert_eq!(
        hanoi("solve 2 --format json").json()[2],
        json!({"step": 3, "disk": 1, "from": "B", "to": "C"})
    );
    assert_eq!(hanoi("solve 0 --format json").json(), json!([]));
}

#[test]
fn counts_match_the_closed_forms_at_64_disks() {
    assert_eq!(hanoi("solve 64 --count").out.trim(), u64::MAX.to_string());
    assert_eq!(
        hanoi("solve 64 --rules adjacent --count").out.trim(),
        (3u128.pow(64) - 1).to_string()
    );
    assert_eq!(
        hanoi("solve 64 --move 2^63 --format csv").out,
        format!("step,disk,from,to\n{},64,A,C\n", 1u64 << 63)
    );
}

#[test]
fn the_table_counts_the_calls_of_the_textbook_solver() {
    assert_eq!(
        hanoi("solve 3 --table")
            .out
            .lines()
            .last()
            .unwrap()
            .split_whitespace()
            .collect::<Vec<_>>(),
        ["3", "7", "15", "4"]
    );
    Folder::new()
        .write("s.rhai", crate::common::SOLVER)
        .run("run s.rhai")
        .says("15 calls made, deepest nesting 4");
}

#[test]
fn a_missing_size_is_asked_for_on_standard_error() {
    let answer = Folder::new().pipe("solve --count", "4\n");
    assert_eq!(
        (answer.out.as_str(), answer.err.as_str()),
        ("15\n", "How many disks? ")
    );
    hanoi("solve").exits(2).says("no number of disks");
}

#[test]
fn a_seed_always_gives_the_same_scramble() {
    hanoi("solve 6 --scramble=7 --count").says("--start 6,4,3,2,1/5/");
}

#[test]
fn shortest_is_claimed_only_where_it_is_known() {
    assert_eq!(hanoi("solve 9 --pegs 4").err, "");
    hanoi("solve 9 --pegs 5").exits(0).says("best way known");
    hanoi("solve 20 --pegs 4 --scramble=1")
        .exits(0)
        .says("too large to search");
    hanoi("solve 20 --pegs 4 --rules cyclic")
        .exits(2)
        .says("at most 11 disks");
}

#[test]
fn bad_options_are_refused_in_one_line() {
    for (arguments, cause) in [
        ("65", "from 0 to 64"),
        ("-1", "from 0 to 64"),
        ("3 --pegs 9", "from 3 to 8"),
        ("3 --to D", "no peg D"),
        ("3 --from B --to B", "already starts on B"),
        ("3 --forbid A-B,A-C", "forbid fewer"),
        ("--start 1,2//", "cannot lie on"),
        ("--start 3/1/", "disk 2 is missing"),
        ("3 --move 8", "has 7 moves"),
        ("--disks 1-3", "one size"),
    ] {
        let answer = hanoi(&format!("solve {arguments}"));
        answer.exits(2).says(cause);
        assert_eq!(
            (answer.out.len(), answer.err.lines().count()),
            (0, 1),
            "{answer:?}"
        );
    }
}

#[test]
fn a_closed_pipe_ends_the_stream_quietly() {
    let mut child = Command::new(HANOI)
        .args(["solve", "64"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdout
        .take()
        .unwrap()
        .read_exact(&mut [0; 100])
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{output:?}"
    );
}
