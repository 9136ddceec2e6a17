use crate::common::class::class;
use crate::common::terminal::Terminal;
use crate::common::{Answer, Folder, SOLVER, hanoi};
use serde_json::{Value, json};
use std::sync::LazyLock;

const REPORTS: [&str; 3] = ["marks.csv", "index.html", "junit.xml"];

/// The class, graded into `out` for people and into `alone` for programs.
static GRADED: LazyLock<Graded> = LazyLock::new(|| {
    let folder = class();
    let table = folder
        .run("grade class --assignment a.toml --unconfined=if-needed --out out")
        .exits(0)
        .out
        .clone();
    let lines = folder
        .run("grade class --assignment a.toml --unconfined=if-needed --out alone --jobs 1 --json")
        .exits(0)
        .out
        .clone();
    let reports = |out: &str| {
        let feedback = std::fs::read_dir(folder.path().join(out).join("feedback")).unwrap();
        let mut names: Vec<String> = feedback
            .map(|entry| format!("feedback/{}", entry.unwrap().file_name().display()))
            .collect();
        names.sort();
        let names = REPORTS.map(String::from).into_iter().chain(names);
        names
            .map(|name| (name.clone(), folder.read(&format!("{out}/{name}"))))
            .collect::<Vec<_>>()
    };
    let repeat = |line: &str| {
        let part = serde_json::from_str::<Value>(line).unwrap()["parts"][0].clone();
        let command = part["command"]
            .as_str()?
            .strip_prefix("hanoi ")
            .filter(|command| !command.contains("flood"))?;
        Some((
            part.clone(),
            folder.run(&format!("{command} --json")).json(),
        ))
    };
    let repeats = lines.lines().filter_map(repeat).collect();
    Graded {
        table,
        reports: reports("out"),
        reports_alone: reports("alone"),
        repeats,
        lines,
    }
});

struct Graded {
    table: String,
    lines: String,
    reports: Vec<(String, String)>,
    reports_alone: Vec<(String, String)>,
    /// Each part, and what its command answers.
    repeats: Vec<(Value, Value)>,
}

fn report(name: &str) -> &'static str {
    &GRADED
        .reports
        .iter()
        .find(|(found, _)| found == name)
        .unwrap()
        .1
}

/// A compiler's complaints depend on its version.
fn without_compiler(text: &str) -> String {
    let mut is_quoting = false;
    let is_kept = |line: &&str| {
        is_quoting = line.contains("on standard error:")
            || (is_quoting && line.starts_with("    ") && !line.trim_start().starts_with('<'));
        !is_quoting
    };
    text.lines().filter(is_kept).collect::<Vec<_>>().join("\n")
}

#[test]
fn every_report_of_a_class_of_40() {
    assert_eq!(GRADED.lines.lines().count(), 40);
    insta::assert_snapshot!("table", GRADED.table);
    insta::assert_snapshot!("json", GRADED.lines);
    let [csv, page, junit] = REPORTS.map(report);
    insta::assert_snapshot!("csv", csv);
    insta::assert_snapshot!(
        "page",
        without_compiler(
            page.split_once("<body>")
                .unwrap()
                .1
                .split_once("<script>")
                .unwrap()
                .0
        )
    );
    insta::assert_snapshot!("junit", without_compiler(junit));
    let feedback = GRADED.reports[REPORTS.len()..]
        .iter()
        .map(|(name, text)| format!("==> {name}\n{text}\n"));
    insta::assert_snapshot!("feedback", without_compiler(&feedback.collect::<String>()));
}

#[test]
fn reports_are_the_same_bytes_with_any_number_of_jobs() {
    assert_eq!(GRADED.reports, GRADED.reports_alone);
}

#[test]
fn each_command_repeats_its_verdict() {
    assert!(GRADED.repeats.len() > 25);
    for (part, again) in &GRADED.repeats {
        let again = if again["parts"].is_array() {
            &again["parts"][0]["verdict"]
        } else {
            again
        };
        for field in ["file", "verdict", "disks", "moves", "problem", "diagnosis"] {
            assert_eq!(part["verdict"][field], again[field], "{}", part["command"]);
        }
    }
}

#[test]
fn real_parsers_read_the_reports_back_and_names_stay_text() {
    let rows: Vec<_> = csv::Reader::from_reader(report("marks.csv").as_bytes())
        .records()
        .map(Result::unwrap)
        .collect();
    assert_eq!(rows.len(), 40);
    assert!(
        ["'=1+1", "<b>x", "a;b $(c)", "Zoë Ñúñez"]
            .iter()
            .all(|name| rows.iter().any(|row| row[0] == **name))
    );
    assert!(
        rows.iter()
            .flatten()
            .flat_map(|cell| cell.split(';'))
            .all(|cell| !cell.starts_with(['=', '+', '-', '@']))
    );

    let junit = roxmltree::Document::parse(report("junit.xml")).unwrap();
    let cases = junit
        .descendants()
        .filter(|node| node.has_tag_name("testcase"));
    let names: std::collections::HashSet<&str> =
        cases.map(|case| case.attribute("name").unwrap()).collect();
    assert_eq!(names.len(), 40);
    assert!(names.contains("<b>x: Solver") && names.contains("a;b $(c): Solver"));
    assert!(!junit.descendants().any(|node| node.has_tag_name("b")));

    assert!(
        !report("index.html").contains("<b>") && report("index.html").contains("&lt;b&gt;x&lt;")
    );
    assert!(
        GRADED
            .reports
            .iter()
            .all(|(_, text)| !text.contains('\u{1b}'))
            && !GRADED.table.contains('\u{1b}')
    );
}

fn scores(answer: &Answer) -> Value {
    let students = answer
        .exits(0)
        .out
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap());
    students
        .map(|student| {
            (
                student["student"].as_str().unwrap().to_owned(),
                student["score"].clone(),
            )
        })
        .collect()
}

#[test]
fn without_an_assignment_the_size_is_for_the_lists() {
    let folder = Folder::new();
    folder
        .write("c/list.txt", hanoi("solve 3").out)
        .write("c/solver.rhai", SOLVER);
    folder.write("c/small.rhai", SOLVER.replace("n == 0", "n == 0 || n > 2"));
    folder.write("c/fixed.rhai", SOLVER.replace("n == 0", "n == 0 || n > 3"));
    assert_eq!(
        scores(&folder.run("grade c --json --disks 3")),
        json!({"list": 100.0, "solver": 100.0, "small": 75.0, "fixed": 75.0})
    );
    assert_eq!(scores(&folder.run("grade c --json --disks 4"))["list"], 0.0);
    assert_eq!(
        scores(folder.run("grade c --json").says("nobody stated its size"))["list"],
        Value::Null
    );
    assert_eq!(
        scores(&folder.run("grade c --json --recursive"))["small"],
        75.0
    );
    assert_eq!(
        scores(&folder.run("grade c --json --iterative"))["solver"],
        50.0
    );
    folder.write(
        "c/looping.rhai",
        crate::common::class::script("solvers/iterative").replacen(
            "{\n",
            "{ if n == 8 { return; }\n",
            1,
        ),
    );
    // Half of the 28 in 36 that its sizes weigh, since it is a loop.
    folder
        .run("grade c --json --recursive")
        .says("\"suggested\":38.89");
}

#[test]
fn reports_inside_the_class_are_not_a_student() {
    let folder = Folder::new();
    folder
        .write("c/ada.rhai", SOLVER)
        .write("c/ADA/s.rhai", SOLVER)
        .write("c/a.toml", "[[part]]\nname = 'x'\npoints = 1");
    for _ in 0..2 {
        folder
            .run("grade c --assignment c/a.toml --out c/out")
            .exits(0)
            .says("2 students");
    }
    assert!(
        folder
            .read("c/out/feedback/ada (2).txt")
            .starts_with("1 of 1")
    );
    folder
        .run("grade c --out c")
        .exits(2)
        .says("a folder of its own");
}

#[test]
fn a_part_that_hit_the_clock_is_tried_once_more() {
    let folder = Folder::new();
    let mark = folder.path().join("tried");
    let slow_at_first = format!(
        "[ $1 = 1 ] && [ ! -e {0} ] && touch {0} && sleep 600; echo 'A -> C'",
        mark.display()
    );
    folder.write("c/ada.sh", slow_at_first);
    folder.write(
        "a.toml",
        "[[part]]\nname = 'x'\npoints = 1\ndisks = 1\ntimeout = 2\nprograms = 'sh'\n[runner.sh]\nrun = 'sh {file} {n}'",
    );
    assert_eq!(
        scores(&folder.run("grade c --assignment a.toml --json --unconfined")),
        json!({"ada": 1.0})
    );
    assert!(mark.exists());
}

#[test]
fn a_terminal_gets_a_progress_bar() {
    let folder = Folder::new();
    folder.write("c/ada.rhai", SOLVER).write(
        "c/bob.rhai",
        "let row = []; row.pad(1000000, 1); loop { row.reverse(); }",
    );
    Terminal::open(&folder, "grade c --timeout 600", 80, 24)
        .wait_for("Grading █")
        .wait_for("50%");
}

#[test]
fn wrong_usage_is_refused_before_anybody_is_marked() {
    let folder = Folder::new();
    folder
        .write("c/ada.rhai", SOLVER)
        .write("empty/.keep", "")
        .write("wrapped/all/a.txt", "A C");
    folder
        .run("grade nowhere")
        .exits(2)
        .says("cannot read the folder");
    folder.run("grade c/ada.rhai").exits(2).says("is a file");
    folder.run("grade empty").exits(2).says("no submissions");
    folder.run("grade c --labels a,b").exits(2).says("--labels");
    folder
        .run("grade c --assignment a.toml --disks 3")
        .exits(2)
        .says("leave out --disks");
    folder
        .run("grade wrapped")
        .exits(0)
        .says("grade that folder instead");
}
