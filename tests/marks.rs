//! Partial credit with the default rules, and the keys that change them.

use crate::common::{Folder, SOLVER, tools};
use serde_json::{Value, json};

const IN_PYTHON: &str = "def solve(n, a, b, c):
    if n > 0:
        solve(n - 1, a, c, b)
        print(a, \"->\", b)
        solve(n - 1, c, b, a)
solve(int(input()), 'A', 'C', 'B')
";
const WITH_A_LOOP: &str = "fn solve(n, from, to, via) {
    let pegs = if n % 2 == 0 { [from, to, via] } else { [from, via, to] };
    for step in 1..2 ** n {
        move_disk(pegs[(step & (step - 1)) % 3], pegs[((step | (step - 1)) + 1) % 3]);
    }
}";
const BEYOND_REPAIR: &str =
    "fn solve(n, from, to, via) { for disk in 0..n { move_disk(from, to); } }";

fn with_a_slip() -> String {
    SOLVER.replace("via, to, from", "via, from, to")
}

/// A folder with an assignment of 10 points, and one hand-in.
fn handed_in(keys: &str, name: &str, text: &str) -> Folder {
    let folder = Folder::new();
    let assignment = format!("[[part]]\nname = 'Tower'\npoints = 10\nprograms = true\n{keys}");
    folder
        .write("a.toml", assignment)
        .write(&format!("class/ada/{name}"), text);
    folder
}

fn grade(folder: &Folder) -> Value {
    let command = "grade class --assignment a.toml --unconfined=if-needed --out out --json";
    folder.run(command).exits(0).json()["parts"][0].clone()
}

/// Its score, the slips that were charged, and the suggested score.
fn mark(keys: &str, name: &str, text: &str) -> Value {
    let part = grade(&handed_in(keys, name, text));
    json!([part["score"], part["slips"], part["suggested"]])
}

#[test]
fn each_slip_keeps_its_share() {
    let two_slips = with_a_slip().replace("n == 0", "n == 1");
    assert_eq!(mark("", "a.rhai", &with_a_slip()), json!([7.5, 1, null]));
    assert_eq!(mark("", "a.rhai", &two_slips), json!([5.63, 2, null]));
    assert_eq!(
        mark("one-slip = 0.5", "a.rhai", &two_slips),
        json!([2.5, 2, null])
    );
}

#[test]
fn a_call_that_is_beyond_a_small_edit_earns_as_much_as_none() {
    for junk in ["", "solve(via, to);", "Solve(n, from, to, via);"] {
        let solver = SOLVER.replace("solve(n - 1, via, to, from);", junk);
        assert_eq!(
            mark("", "a.rhai", &solver),
            json!([5.63, 2, null]),
            "{junk}"
        );
    }
}

#[test]
fn deleting_the_wrong_line_does_not_raise_the_mark() {
    let deleted = SOLVER.replace("solve(n - 1, via, to, from);", "");
    assert_eq!(mark("", "a.rhai", &deleted), json!([5.63, 2, null]));
}

#[test]
fn a_slip_in_the_language_is_mended_and_then_the_logic_behind_it() {
    if tools::has("python3") {
        let curly = IN_PYTHON.replace("\"->\"", "“->”");
        assert_eq!(mark("", "a.py", &curly), json!([7.5, 1, null]));
        let both = IN_PYTHON
            .replace("n > 0:", "n > 0")
            .replace("c, b, a", "b, c, a");
        assert_eq!(mark("", "a.py", &both), json!([5.63, 2, null]));
    }
}

#[test]
fn a_right_loop_earns_half_where_recursion_was_asked_for() {
    assert_eq!(mark("", "a.rhai", WITH_A_LOOP)[0], 10.0);
    assert_eq!(mark("recursive = true", "a.rhai", WITH_A_LOOP)[0], 5.0);
}

#[test]
fn an_attempt_without_a_repair_is_left_to_a_person_and_an_empty_function_is_not() {
    assert_eq!(mark("", "a.rhai", BEYOND_REPAIR), json!([null, null, 0.28]));
    let empty = "fn solve(n, from, to, via) { }";
    assert_eq!(mark("", "a.rhai", empty), json!([0.0, null, null]));
}

#[test]
fn three_keys_bring_back_marks_by_sizes_alone() {
    let keys = "one-slip = 0\noff-task = 0\nunmended = 'score'\n";
    assert_eq!(mark(keys, "a.rhai", &with_a_slip())[0], 0.28);
    assert_eq!(mark(keys, "a.rhai", BEYOND_REPAIR)[0], 0.28);
    assert_eq!(
        mark(&format!("{keys}recursive = true"), "a.rhai", WITH_A_LOOP)[0],
        0.0
    );
}

#[test]
fn feedback_begins_with_the_mark_and_never_contradicts_the_teacher() {
    let folder = handed_in("", "a.rhai", &with_a_slip());
    grade(&folder);
    let feedback = folder.read("out/feedback/ada.txt");
    assert!(
        feedback.starts_with("7.5 of 10: your program is right but for one slip, in line 5."),
        "{feedback}"
    );
    folder.write(
        "out/overrides.csv",
        "student,part,score,comment,options,reason\nada,Tower,10,,,\n",
    );
    grade(&folder);
    let feedback = folder.read("out/feedback/ada.txt");
    assert!(
        feedback.starts_with("10 of 10: your teacher set this mark."),
        "{feedback}"
    );
    assert!(!feedback.contains("breaks the rules"), "{feedback}");
}
