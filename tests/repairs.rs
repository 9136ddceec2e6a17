//! The edit that mends a solver, and how it is shown.

use crate::common::{Folder, SOLVER, check_script, in_project, tools};
use serde_json::json;
use std::process::Command;

fn with_a_slip() -> String {
    SOLVER.replace("via, to, from", "via, from, to")
}

#[test]
fn the_fix_is_shown_only_when_asked_for() {
    check_script(&with_a_slip(), "").holds(json!({"diagnosis": {"confirmed": true, "fix": null}}));
    let folder = Folder::new();
    folder
        .write("s.rhai", with_a_slip())
        .run("check s.rhai --fix")
        .exits(1)
        .says("+    solve(n - 1, via, to, from);");
    assert_eq!(folder.read("s.rhai"), with_a_slip());
}

#[test]
fn patch_applies_the_fix_however_the_file_was_saved() {
    if !tools::has("patch") {
        return;
    }
    let in_windows_1252 = [b"// T\xfcrme\n", with_a_slip().as_bytes()].concat();
    let on_windows = format!("\u{feff}{}", with_a_slip().trim_end().replace('\n', "\r\n"));
    for saved in [
        with_a_slip().into_bytes(),
        on_windows.into_bytes(),
        in_windows_1252,
    ] {
        let folder = Folder::new();
        let report = folder
            .write("my solver.rhai", saved)
            .run("check 'my solver.rhai' --fix --json")
            .json();
        folder.write("fix.diff", report["diagnosis"]["fix"].as_str().unwrap());
        let patched = Command::new("patch")
            .args(["-p0", "-t", "-i", "fix.diff"])
            .current_dir(folder.path())
            .output()
            .unwrap();
        assert!(
            patched.status.success(),
            "{}",
            String::from_utf8_lossy(&patched.stdout)
        );
        folder.run("check 'my solver.rhai'").exits(0);
    }
}

#[test]
fn right_solvers_of_other_shapes_pass() {
    for solver in [
        "fn move(n, a, b, c) { if n > 0 { move(n - 1, a, c, b); move_disk(a, c); move(n - 1, b, a, c); } }",
        "fn solve(n, from, to) { if n > 0 { let via = spare(from, to); solve(n - 1, from, via); move_disk(from, to); solve(n - 1, via, to); } }",
    ] {
        check_script(solver, "").exits(0);
    }
}

#[test]
fn a_loop_that_no_edit_mends_is_shown_with_its_pass_and_its_variables() {
    let folder = Folder::new();
    folder
        .write("s.rhai", "let a = \"A\";\nfor turn in 0..2 ** disks() - 1 {\n  let b = \"C\";\n  move_disk(a, b);\n}");
    folder
        .run("check s.rhai")
        .exits(1)
        .says("in round 2 of the loop that starts in line 2, with turn = 1, b = \"C\" and a");
    if tools::has("python3") {
        folder.write(
            "s.py",
            "n = int(input())\nfor turn in range(2 ** n - 1):\n    to = 'CB'[turn // 2 % 2]\n    print('A ->', to)\n",
        );
        folder
            .run("check s.py")
            .exits(1)
            .says("in round 2 of the loop that starts in line 2, with turn = 1, n = 2 and to");
    }
}

#[test]
fn a_move_that_is_never_reached_names_the_test_that_keeps_it_out() {
    check_script(&SOLVER.replace("n == 0", "n > 0"), "")
        .says("the test in line 2 keeps it from the move_disk in line 4");
}

#[test]
fn a_wrong_trial_call_gets_a_remark_and_a_right_one_none() {
    let folder = Folder::new();
    let with = |call: &str| {
        folder
            .write("s.rhai", format!("{SOLVER}{call}"))
            .run("check s.rhai")
            .exits(0)
            .out
            .replace("\n  ", " ")
    };
    assert!(with("solve(3, \"A\", \"C\");").contains("the call in line 7 does not count"));
    assert!(with("solve(3, A, C, B);").contains("It would not work"));
    assert!(with("solve(\"A\", \"C\", \"B\", 3);").contains("gives \"A\" as the number of disks"));
    assert!(with("solve(3, \"A\", \"C\", \"A\");").contains("the peg \"A\" twice"));
    assert!(!with("solve(20, \"A\", \"C\", \"B\");").contains("line 7"));
}

#[test]
fn a_stop_on_the_way_is_cut_out_and_not_switched_off() {
    let stops = SOLVER.replace(
        "return; }",
        "return; }\n    if n == 1 {\n move_disk(from, via);\n move_disk(via, to);\n return;\n }",
    );
    check_script(&stops, "--optimal").holds(json!({"diagnosis": {"line": 4, "confirmed": true}}));
}

/// The lines that the fix of one of the benchmark's wrong solvers adds.
fn lines_added_to(file: &str) -> Vec<String> {
    let source =
        std::fs::read_to_string(in_project(&format!("benches/jobs/wrong/{file}"))).unwrap();
    lines_added(file, &source)
}

fn lines_added(file: &str, source: &str) -> Vec<String> {
    let report = Folder::new()
        .write(file, source)
        .run(&format!("check {file} --fix --json"))
        .json();
    let fix = report["diagnosis"]["fix"].as_str().unwrap_or_default();
    let added = fix
        .lines()
        .skip(2)
        .filter_map(|line| line.strip_prefix('+'));
    added.map(|line| line.trim().to_owned()).collect()
}

#[test]
fn edits_are_tried_in_batches_in_each_compiled_language() {
    for (tool, file, line) in [
        ("javac", "40.java", "result.add(source + \" -> \" + dest);"),
        ("cc", "56.c", "for (x = 1; x < (1 << n); x++) {"),
        ("c++", "65.cpp", "toh(n - 1, h, s, d);"),
    ] {
        if tools::has(tool) {
            assert_eq!(lines_added_to(file), [line]);
        }
    }
}

#[test]
fn lists_and_their_names_change_places_together_behind_a_missing_header() {
    if tools::has("c++") {
        assert_eq!(
            lines_added_to("69.cpp"),
            ["#include <vector>", "hanoi(n - 1, src, dst, aux, s, d, a);"]
        );
    }
}

#[test]
fn a_repair_keeps_the_start_and_the_goal_that_the_names_give() {
    if !tools::has("python3") {
        return;
    }
    let program = "def go(n, source, target, spare):
    if n > 0:
        go(n - 1, source, spare, target)
        print(source, '->', target)
        go(n - 1, spare, target, source)
go(3, 'A', 'C', 'B')
";
    for (right, wrong) in [
        ("go(3, 'A', 'C', 'B')", "go(3, 'A', 'A', 'B')"),
        ("print(source, '->', target)", "print(spare, '->', target)"),
    ] {
        assert_eq!(lines_added("h.py", &program.replace(right, wrong)), [right]);
    }
}

#[test]
fn a_wrong_test_is_mended_and_not_gone_round_by_a_new_call() {
    let last_call = "solve(n - 1, via, to, from);";
    let guarded = SOLVER.replace(
        last_call,
        &format!("let more = n > 1;\n    if !more {{ {last_call} }}"),
    );
    check_script(&guarded, "")
        .holds(json!({"diagnosis": {"code": "wrong-test", "confirmed": true}}));
}

#[test]
fn a_mistake_behind_a_slip_in_the_language_is_explained_by_its_own_run() {
    let both = with_a_slip().replace("move_disk", "move_disc");
    let message = check_script(&both, "").json()["diagnosis"]["message"].to_string();
    assert!(message.contains("Did you mean move_disk?"), "{message}");
    assert!(
        message.contains("must be brought from B (`via`) to C (`to`)"),
        "{message}"
    );
}

#[test]
fn a_variable_is_not_compared_with_itself() {
    let inverted = "fn solve(disk, goal) {
        if disk == 0 { return; }
        let peg = peg_of(disk);
        if peg == goal { solve(disk - 1, spare(peg, goal)); move_disk(peg, goal); }
        solve(disk - 1, goal);
    }";
    assert_eq!(lines_added("s.rhai", inverted).len(), 1);
    assert!(lines_added("s.rhai", inverted)[0].contains("peg != goal"));
}
