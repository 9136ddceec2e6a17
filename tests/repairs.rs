//! The edit that mends a solver, shown and counted.

mod common;

use common::{Folder, SOLVER, check_script, tools};
use serde_json::{Value, json};
use std::process::Command;

fn with_a_slip() -> String {
    SOLVER.replace("via, to, from", "via, from, to")
}

#[test]
fn the_fix_is_shown_only_when_asked_for() {
    check_script(&with_a_slip(), "").holds(json!({"diagnosis": {"confirmed": true, "fix": null}}));
    let folder = Folder::new();
    folder.write("s.rhai", with_a_slip()).run("check s.rhai --fix").exits(1).says("+    solve(n - 1, via, to, from);");
    assert_eq!(folder.read("s.rhai"), with_a_slip());
}

#[test]
fn patch_applies_the_fix_however_the_file_was_saved() {
    if !tools::has("patch") {
        return;
    }
    let in_windows_1252 = [b"// T\xfcrme\n", with_a_slip().as_bytes()].concat();
    let on_windows = format!("\u{feff}{}", with_a_slip().trim_end().replace('\n', "\r\n"));
    for saved in [with_a_slip().into_bytes(), on_windows.into_bytes(), in_windows_1252] {
        let folder = Folder::new();
        let report = folder.write("my solver.rhai", saved).run("check 'my solver.rhai' --fix --json").json();
        folder.write("fix.diff", report["diagnosis"]["fix"].as_str().unwrap());
        let patched =
            Command::new("patch").args(["-p0", "-t", "-i", "fix.diff"]).current_dir(folder.path()).output().unwrap();
        assert!(patched.status.success(), "{}", String::from_utf8_lossy(&patched.stdout));
        folder.run("check 'my solver.rhai'").exits(0);
    }
}

#[test]
fn one_slip_has_its_share_and_two_do_not() {
    let folder = Folder::new();
    folder.write("a.toml", "[[part]]\nname = 'x'\npoints = 36\none-slip = 0.5");
    folder.write("class/one.rhai", with_a_slip()).write("class/right.rhai", SOLVER);
    folder.write("class/two.rhai", with_a_slip().replace("n == 0", "n == 1"));
    let marks = folder.run("grade class --assignment a.toml --json").out;
    let scores: Value =
        marks.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["score"].clone()).collect();
    assert_eq!(scores, json!([18.0, 36.0, 0.0]));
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
