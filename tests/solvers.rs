//! Rhai solvers through the binary: verdicts, exit statuses, and the worker process.

use crate::common::{Folder, SOLVER, check_script, files_in, in_project, options_of};
use serde_json::json;

#[test]
fn every_example_solver_is_optimal() {
    for path in files_in("scripts/solvers") {
        let source = std::fs::read_to_string(&path).unwrap();
        check_script(&source, options_of(&source))
            .holds(json!({"verdict": "optimal", "passed": true, "disks": 8}))
            .exits(0);
    }
}

#[test]
fn the_starter_runs_and_is_never_written_over_a_file() {
    let folder = Folder::new();
    folder.run("init").exits(0);
    folder
        .run("check solver.rhai --json")
        .exits(1)
        .holds(json!({"verdict": "unfinished", "disks": 1}));
    folder
        .write("solver.rhai", "mine")
        .run("init")
        .exits(2)
        .says("already exists");
    assert_eq!(folder.read("solver.rhai"), "mine");
}

#[test]
fn every_way_of_writing_a_solver_passes() {
    for source in [
        SOLVER.replace("move_disk(from", "move(from"),
        SOLVER.replace("move_disk(from", "move_disk(n, from"),
        SOLVER.replace("move_disk(from, to)", "move_disk(from[0], pegs().index_of(to) + 1)"),
        SOLVER.replace("move_disk(from, to)", "print(`${from} -> ${to}`)"),
        SOLVER.replace("solve", "hanoi"),
        format!("{SOLVER}solve(2, \"A\", \"B\", \"C\");"),
        format!("const LAST = 0;\n{}", SOLVER.replace("== 0", "== global::LAST")),
        format!("\u{feff}#!/usr/bin/env hanoi\n{SOLVER}").replace('\n', "\r\n"),
        "fn solve(n, src, aux, dest) { if n > 0 { solve(n - 1, src, dest, aux); move(src, dest); solve(n - 1, aux, src, dest); } }".to_owned(),
    ] {
        check_script(&source, "").holds(json!({"verdict": "optimal", "moves": 255}));
    }
}

#[test]
fn an_unusual_entry_is_named_in_the_report() {
    let folder = Folder::new();
    folder
        .write("s.rhai", SOLVER.replace("solve", "towers"))
        .run("check s.rhai --json")
        .says("towers(n, from, to, via) was taken as the solver");
    let two = format!(
        "{}fn other(a, b, c, d) {{}}",
        SOLVER.replace("solve", "towers")
    );
    check_script(&two, "").exits(1).says("--entry");
    check_script(&two, "--entry towers").exits(0);
}

#[test]
fn each_broken_rule_is_named_with_its_move_and_line() {
    for (statement, options, kind) in [
        ("move_disk(to, from)", "", "empty-peg"),
        ("move_disk(from, from)", "", "same-peg"),
        ("move_disk(from, \"Z\")", "", "unknown-peg"),
        ("move_disk(from, 4)", "", "unknown-peg"),
        ("move_disk(2, from, to)", "", "wrong-disk"),
        ("move_disk(from, to)", "--rules adjacent", "forbidden-move"),
        (
            "try { move_disk(to, from) } catch {} move_disk(from, to)",
            "",
            "empty-peg",
        ),
        (
            "[1].for_each(|| move_disk(to, from)); move_disk(from, to)",
            "",
            "empty-peg",
        ),
    ] {
        let answer = check_script(&SOLVER.replace("move_disk(from, to)", statement), options);
        answer.exits(1).holds(
            json!({"verdict": "illegal", "disks": 1, "moves": 0, "problem": {"kind": kind, "move": 1, "line": 4}}),
        );
    }
}

#[test]
fn the_final_board_is_judged_however_the_script_ends() {
    check_script("fn solve(n, from, to, via) { exit(); }", "")
        .holds(json!({"passed": false, "problem": {"kind": "no-moves"}}));
    check_script(&format!("{SOLVER}fn move_disk(a, b) {{}}"), "").holds(json!({"passed": false}));
    check_script("move_disk(\"A\", \"B\")", "")
        .holds(json!({"verdict": "unfinished", "problem": {"kind": "wrong-goal"}}));
    check_script("move_disk(\"A\", \"B\")", "--to any --disks 1")
        .holds(json!({"verdict": "optimal", "to": "B"}));
}

#[test]
fn other_pegs_are_tried_unless_the_pegs_are_given() {
    let fixed = format!(
        "{}fn solve(n, from, to, via) {{ tower(n, \"A\", \"C\", \"B\") }}",
        SOLVER.replace("solve", "tower")
    );
    check_script(&fixed, "").holds(json!({"passed": false, "disks": 3, "from": "A", "to": "B"}));
    check_script(&fixed, "--to C").exits(0);
}

#[test]
fn a_roundabout_solver_fits_the_limit_and_fails_only_the_demand() {
    let source = "fn solve(n, a, b, c) { if n > 0 { solve(n - 1, a, b, c); move(a, c); solve(n - 1, b, a, c); move(c, b); solve(n - 1, a, b, c); } }";
    check_script(source, "")
        .exits(0)
        .holds(json!({"verdict": "solved", "disks": 1, "problem": {"kind": "detour", "move": 1}}));
    check_script(source, "--optimal")
        .exits(1)
        .holds(json!({"verdict": "solved", "passed": false}));
}

#[test]
fn failing_on_no_disks_counts_only_when_asked_for() {
    let source = SOLVER.replace(
        "n == 0 { return; }",
        "n == 1 { move_disk(from, to); return; }",
    );
    check_script(&source, "").exits(0).says("With 0 disks");
    check_script(&source, "--disks 0-3")
        .exits(1)
        .holds(json!({"disks": 0}));
}

#[test]
fn runaways_get_a_verdict_that_names_the_limit() {
    for (body, kind) in [
        ("loop {}", "too-long"),
        ("loop { move(from, to); move(to, from); }", "too-long"),
        ("loop { [1, 2].for_each(|| { loop {} }); }", "too-long"),
        ("loop { print(\"more\"); }", "too-long"),
        ("solve(n, from, to, via)", "too-deep"),
        ("let text = \"ab\"; loop { text += text; }", "too-big"),
        ("import \"s\" as other;", "runtime"),
        ("sleep(9)", "runtime"),
        ("timestamp()", "runtime"),
        ("eval(\"2\")", "syntax"),
    ] {
        check_script(&format!("fn solve(n, from, to, via) {{ {body} }}"), "")
            .exits(1)
            .holds(json!({"verdict": "error", "problem": {"kind": kind}}));
    }
    check_script("let text = \"a\"; text.pad(5, \"\");", "")
        .holds(json!({"problem": {"kind": "too-long"}}));
    check_script(
        "let row = []; row.pad(1000000, 1); loop { row.reverse(); }",
        "--timeout 0.2",
    )
    .holds(json!({"verdict": "unreadable"}))
    .says("--timeout");
    check_script(&" ".repeat((1 << 20) + 1), "").holds(json!({"problem": {"kind": "too-big"}}));
}

#[test]
fn a_size_too_large_to_replay_is_refused_and_not_failed() {
    let source = std::fs::read_to_string(in_project("scripts/solvers/iterative.rhai")).unwrap();
    check_script(&source, "--disks 40")
        .exits(2)
        .says("use fewer disks");
}

#[test]
fn a_failure_shows_the_case_the_board_the_rule_and_the_line() {
    let folder = Folder::new();
    let answer = folder
        .write(
            "s.rhai",
            SOLVER.replace(
                "move_disk(from, to)",
                "move_disk(from, to); move_disk(from, to)",
            ),
        )
        .run("check s.rhai --ascii");
    answer
        .exits(1)
        .says("breaks the rules with 1 disk")
        .says("peg A is empty")
        .says("=1=")
        .says("4 |")
        .says("^^^^^^^^^^^^^^^^^^^");
    assert!(answer.out.is_ascii());
}

#[test]
fn run_shows_moves_and_prints_in_order_and_prints_stay_text() {
    let source = SOLVER.replace(
        "move_disk(from, to)",
        "print(`\u{1b}[2Jdisk ${n} next`); move_disk(from, to)",
    );
    let answer = Folder::new()
        .write("s.rhai", source)
        .run("run s.rhai --disks 2 --color always");
    answer
        .exits(0)
        .says("disk 1 from A to B\n?[2Jdisk 2 next\n");
}

#[test]
fn files_that_are_not_work_get_a_sentence() {
    let folder = Folder::new();
    folder
        .write("sub/x", "")
        .write("hanoi.rb", "puts 'A C'")
        .write("binary.rhai", [0, 159, 146, 150]);
    folder
        .run("check gone.rhai")
        .exits(2)
        .says("there is no file gone.rhai");
    folder.run("check sub").exits(2).says("is a folder");
    folder
        .run("check hanoi.rb")
        .exits(2)
        .says("--exec 'ruby hanoi.rb'");
    folder
        .run("check binary.rhai")
        .exits(1)
        .says("not a text file");
}

#[cfg(target_os = "linux")]
#[test]
fn a_worker_does_not_outlive_a_parent_that_is_killed() {
    let folder = Folder::new();
    folder.write(
        "s.rhai",
        "let row = []; row.pad(1000000, 1); loop { row.reverse(); }",
    );
    let mut parent = std::process::Command::new(crate::common::HANOI)
        .args(["check", "s.rhai", "--timeout", "600"])
        .current_dir(folder.path())
        .spawn()
        .unwrap();
    // In /proc/PID/stat, the third field is the state and the fourth is the parent.
    let stat_field = |pid: &str, index: usize| {
        let stat = std::fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
        stat.split(' ').nth(index).map(str::to_owned)
    };
    let worker = crate::common::eventually(|| {
        let entries = std::fs::read_dir("/proc").unwrap().flatten();
        let mut pids = entries.map(|entry| entry.file_name().into_string().unwrap());
        pids.find(|pid| stat_field(pid, 3) == Some(parent.id().to_string()))
    });
    parent.kill().unwrap();
    parent.wait().unwrap();
    let is_dead = || stat_field(&worker, 2).is_none_or(|state| state == "Z");
    crate::common::eventually(|| is_dead().then_some(()));
}

#[test]
fn a_solver_is_known_under_another_name_and_may_return_text() {
    Folder::new()
        .write("solver.txt", SOLVER)
        .run("check solver.txt")
        .exits(0)
        .says("Right for 1 to 8 disks");
    let text = r#"fn solve(n, a, b, c) { if n == 0 { "" } else { solve(n - 1, a, c, b) + `${a} -> ${b}` + "\n" + solve(n - 1, c, b, a) } }"#;
    check_script(text, "").exits(0);
    check_script("fn tower(n) { move_disk(1, 3); }", "")
        .exits(1)
        .says("nothing calls tower");
}
