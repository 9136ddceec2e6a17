//! The line and the cause that a wrong solver is told.

use crate::common::{Folder, SOLVER, check_script, faults, files_in, in_project, options_of};
use serde_json::{Value, json};

fn read(path: &str) -> String {
    std::fs::read_to_string(in_project(path)).unwrap()
}

/// `cargo test --test cli one_line -- --nocapture` prints the tally and each miss.
#[test]
fn one_line_faults_in_many_styles_are_traced_to_their_line() {
    let (mut right, mut silent, mut wrong) = (0, 0, 0);
    for path in files_in("tests/styles") {
        let source = std::fs::read_to_string(&path).unwrap();
        check_script(&source, "").exits(0);
        let (variants, folder) = (faults::variants(&source), Folder::new());
        let names: Vec<String> = (0..variants.len())
            .map(|index| format!("{index}.rhai"))
            .collect();
        for (name, variant) in names.iter().zip(&variants) {
            folder.write(name, &variant.source);
        }
        let answer = folder.run(&format!("check --json {}", names.join(" ")));
        assert_eq!(answer.out.lines().count(), variants.len(), "{}", answer.err);
        for (variant, json) in variants.iter().zip(answer.out.lines()) {
            let report: Value = serde_json::from_str(json).unwrap();
            match report["diagnosis"]["line"].as_u64() {
                _ if report["passed"] == true => continue,
                Some(line) if variant.lines.contains(&line) => {
                    right += 1;
                    continue;
                }
                Some(_) => wrong += 1,
                None => silent += 1,
            }
            let line = variant
                .source
                .lines()
                .nth(variant.lines[0] as usize - 1)
                .unwrap()
                .trim();
            println!(
                "{:?} {:?} `{line}`: {} {}",
                path.file_stem().unwrap(),
                variant.lines,
                report["diagnosis"]["line"],
                report["diagnosis"]["code"]
            );
        }
    }
    let all = right + silent + wrong;
    println!("{all} faults: {right} right, {silent} without a line, {wrong} wrong");
    assert!(all > 500 && right * 100 >= all * 97 && wrong * 50 <= all);
}

#[test]
fn each_example_mistake_gets_its_code_and_its_whole_message() {
    let manual = read("docs/reference/feedback.md");
    for path in files_in("scripts/mistakes") {
        let code = path.file_stem().unwrap().to_str().unwrap();
        let source = std::fs::read_to_string(&path).unwrap();
        check_script(&source, "")
            .exits(1)
            .holds(json!({"diagnosis": {"code": code}}));
        insta::assert_snapshot!(
            code,
            Folder::new()
                .write("solver.rhai", source)
                .run("check solver.rhai")
                .out,
            "check"
        );
        assert!(
            manual.contains(&format!("`{code}`")),
            "docs/reference/feedback.md lacks {code}"
        );
    }
}

#[test]
fn habits_of_other_languages_are_named_on_their_line() {
    for (right, habit, line, language) in [
        (
            "fn solve(n, from, to, via) {",
            "def solve(n, from, to, via):",
            1,
            "Python",
        ),
        ("fn solve", "function solve", 1, "JavaScript"),
        ("fn solve(n,", "public static void solve(int n,", 1, "Java"),
        ("(n, from", "(n: i32, from", 1, "Rust"),
        ("n == 0 { return; }", "n == 0: return", 2, "Python"),
        ("n == 0", "n === 0", 2, "JavaScript"),
        ("n == 0", "n == 0 or n < 0", 2, "Python"),
        ("n - 1, from", "n--, from", 3, "Java"),
        (
            "move_disk(from, to);",
            "console.log(from, to);",
            4,
            "another language",
        ),
        ("move_disk(from, to);", "# move it", 4, "Python"),
        ("move_disk(from, to);", "k = 1;", 4, "Python"),
    ] {
        check_script(&SOLVER.replacen(right, habit, 1), "")
            .holds(json!({"diagnosis": {"code": "other-language", "line": line}}))
            .says(language);
    }
}

#[test]
fn the_line_to_change_may_be_far_from_the_step_that_goes_wrong() {
    let body = |lines: &str| {
        format!(
            "fn solve(n, a, c, b) {{\n{}\n}}\nfn hop(x, y) {{\nlet z = x;\n}}",
            lines.replace(" | ", "\n")
        )
    };
    let (stop, first, second) = (
        "if n == 0 { return []; }",
        "solve(n - 1, a, b, c)",
        "solve(n - 1, b, c, a)",
    );
    for (line, lines) in [
        (
            3,
            format!("{stop} | {first}; | let all = [[a, c]]; | all += {second}; | all"),
        ),
        (
            5,
            format!("{stop} | let all = {first}; | all.push([a, c]); | all = {second}; | all"),
        ),
        (
            6,
            format!(
                "{stop} | let x = {first}; | let y = [[a, c]]; | let z = {second}; | x + z + y"
            ),
        ),
        (
            3,
            format!("{stop} | n -= 2; | solve(n, a, b, c); | move(a, c); | solve(n, b, c, a);"),
        ),
        (
            3,
            format!(
                "{stop} | let p = c; | let q = c; | solve(n - 1, a, p, q); | move(a, q); | solve(n - 1, p, q, a);"
            ),
        ),
        (
            4,
            format!(
                "if n == 2 {{ | move(a, b); | move(a, b); | move(b, c); | }} else if n > 0 {{ {first}; move(a, c); {second}; }}"
            ),
        ),
        (
            2,
            format!("if n < 0 {{ | {first}; | move(a, c); | {second}; | }}"),
        ),
        (
            2,
            format!("if n > 0 {{ {first}; }} | move(a, c); | if n > 1 {{ {second}; }}"),
        ),
        (
            4,
            format!("if n > 1 {{ {first}; }} | move(a, c); | if n > 0 {{ {second}; }}"),
        ),
        (
            6,
            format!("{stop} | {first}; |  | // The largest. |  | {second};"),
        ),
        (
            2,
            format!("if n > 0 {{ | move(a, c); | }} else {{ {first}; move(a, c); {second}; }}"),
        ),
        (
            2,
            format!(
                "if n == 0 {{ return; }} | let x = {first}; | let z = {second}; | x + [[a, c]] + z"
            ),
        ),
        (5, format!("{stop} | solve(n - 1, | a, b, c); | {second};")),
        (
            8,
            format!("if n == 0 {{ return; }} | {first}; | hop(a, c); | {second};"),
        ),
    ] {
        assert_eq!(
            check_script(&body(&lines), "").json()["diagnosis"]["line"],
            line,
            "{lines}"
        );
    }
}

#[test]
fn a_fault_in_a_loop_is_placed_by_its_repair() {
    let source = read("scripts/solvers/explicit-stack.rhai");
    let line = 1 + source
        .lines()
        .position(|line| line.contains("if n > 0"))
        .unwrap();
    check_script(&source.replace("if n > 0", "if n > 1"), "")
        .exits(1)
        .holds(json!({"diagnosis": {"line": line, "confirmed": true}}));
}

#[test]
fn faults_it_cannot_place_get_the_calls_and_no_guess() {
    let wandering = "fn solve(n, from, to, via) {\n for peg in pegs() {\n move_disk(peg, spare(peg, to));\n }\n}";
    check_script(wandering, "")
        .exits(1)
        .holds(json!({"diagnosis": null}));
    let answer = Folder::new().write("s.rhai", wandering).run("check s.rhai");
    answer.says("The calls that had not finished yet:\n    solve(1, \"A\", \"C\", \"B\")");
}

#[test]
fn a_fault_at_a_large_size_is_explained_at_the_smallest() {
    check_script(
        &SOLVER.replace("via, to, from", "from, to, via"),
        "--disks 30",
    )
    .holds(json!({"disks": 30, "diagnosis": {"line": 5}}))
    .says("solve(2,");
}

#[test]
fn recursion_is_seen_from_the_run_and_not_from_the_text() {
    for path in files_in("scripts/solvers")
        .into_iter()
        .chain(files_in("tests/styles"))
    {
        let source = std::fs::read_to_string(&path).unwrap();
        let loops = source.contains("while ") || source.contains("for k in");
        let (met, unmet, kind) = if loops {
            ("--iterative", "--recursive", "not-recursive")
        } else {
            ("--recursive", "--iterative", "not-iterative")
        };
        let options = options_of(&source);
        check_script(&source, &format!("{options} --disks 3 {met}"))
            .holds(json!({"passed": true, "recursive": !loops}));
        check_script(&source, &format!("{options} --disks 3 {unmet}"))
            .exits(1)
            .holds(json!({"verdict": "optimal", "problem": {"kind": kind}}));
    }
    let iterative = read("scripts/solvers/iterative.rhai");
    let with_decoy = format!(
        "fn idle(n) {{ if n > 0 {{ idle(n - 1); }} }}\n{}",
        iterative.replace("let first", "idle(n); let first")
    );
    check_script(&with_decoy, "--recursive")
        .exits(1)
        .holds(json!({"recursive": false}));
}

#[test]
fn slips_that_look_like_something_else_are_named_for_what_they_are() {
    for (right, slip, line, message) in [
        ("move_disk", "return move_disk", 4, "`return` ends the call"),
        ("return;", "exit();", 2, "ends the whole script"),
        ("return;", "retrun;", 2, "Did you mean return"),
        (
            "move_disk(from, to)",
            "print(\"${from} to ${to}\")",
            4,
            "backticks",
        ),
        ("move_disk(from, to)", "move_disk", 4, "with brackets"),
        ("move_disk(from, to)", "count += 1", 4, "let count"),
        (
            "move_disk(from, to)",
            "to.push(from.pop())",
            4,
            "not a list",
        ),
        (
            "move_disk(from, to)",
            "move_disk(from, to",
            4,
            "opens more brackets than it closes",
        ),
        (
            "move_disk(from, to)",
            "move_disk(\"from\", \"to\")",
            4,
            "Take the quotes off",
        ),
        ("return; }", "return;", 2, "never closed"),
        ("\n}", "", 1, "never closed"),
        ("fn solve", "solve", 1, "starts with fn"),
    ] {
        check_script(&SOLVER.replace(right, slip), "")
            .holds(json!({"diagnosis": {"line": line}}))
            .says(message);
    }
}
