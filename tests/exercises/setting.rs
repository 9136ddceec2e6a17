//! The teacher's side: the examples, mistakes in an assignment, and the students' copy.

use super::{CALL, MODEL, assignment, check, folder, scores};
use crate::common::tools::has;
use crate::common::{Folder, files_in, hanoi};

fn gives_full_marks_only_to_ada(name: &str) {
    let folder = Folder::new();
    folder
        .run(&format!("assign --example {name} --out own"))
        .exits(0);
    folder
        .run("assign own/homework.toml --out copy")
        .exits(0)
        .says("full marks");
    // So that an answer without a repair has a score too.
    let assignment = folder.read("copy/homework.toml");
    folder.write(
        "copy/homework.toml",
        assignment.replace("[[part]]\n", "[[part]]\nunmended = 'score'\n"),
    );
    let scores = scores(&folder.run("grade own/class --assignment copy/homework.toml --json"));
    let (ada, others) = (scores[0], &scores[1..]);
    let is_less = |score: &Option<f64>| score.is_some_and(|score| score < 10.0);
    assert_eq!(ada, Some(10.0), "{name}");
    assert!(
        !others.is_empty() && others.iter().all(is_less),
        "{name}: {scores:?}"
    );
}

/// The tools that each group needs.
const EXAMPLES: [(&[&str], &[&str]); 5] = [
    (
        &["python3"],
        &["huge-count", "one-at-a-time", "returns-list", "signature"],
    ),
    (&["cc"], &["move-k", "returns-count"]),
    (&["javac"], &["course-library", "in-place"]),
    (&["node"], &["returns-boards"]),
    (&["c++", "python3"], &["judge-output"]),
];

#[test]
fn each_example_gives_full_marks_to_its_model_and_to_the_right_answer_only() {
    let listed = hanoi("assign --example");
    for folder in files_in("scripts/assignments") {
        let name = folder.file_name().unwrap().to_str().unwrap();
        listed.says(name);
        let (tools, _) = EXAMPLES
            .iter()
            .find(|(_, names)| names.contains(&name))
            .unwrap();
        if tools.iter().all(|tool| has(tool)) {
            gives_full_marks_only_to_ada(name);
        }
    }
}

#[test]
fn a_teachers_mistake_stops_everything_and_names_its_line() {
    if !has("python3") {
        return;
    }
    for (keys, line, words) in [
        (format!("model = 'absent.py'\n{CALL}"), 6, "absent.py"),
        (
            format!("model = 'model.py'\nprovided = ['lib.py']\n{CALL}"),
            7,
            "lib.py",
        ),
        (
            "model = 'model.py'\ninput = '{disks}'".to_owned(),
            7,
            "{disks} is no placeholder",
        ),
        (
            "model = 'model.py'\ncall = 'hanoi({n})'".to_owned(),
            7,
            "'hanoi' is not defined",
        ),
        (
            "model = 'model.py'\ncall = 'solve(3, 1, 2, 3)'".to_owned(),
            7,
            "write {n}",
        ),
        (
            format!("model = 'model.py'\n{}", CALL.replace("{via}", "{to}")),
            6,
            "must earn full marks",
        ),
        (
            format!("model = 'model.py'\n{CALL}\n[[part.case]]\ninput = '4'"),
            8,
            "in place of {n}",
        ),
        (
            format!("model = 'model.py'\n{CALL}\n[[part.case]]\ncall = '1 / 0'"),
            8,
            "ZeroDivisionError",
        ),
        (
            format!("model = 'model.py'\n{}", CALL.replace("{via}", "{spare}")),
            7,
            "{spare} is no placeholder",
        ),
        (
            format!("{CALL}\nmoves = false"),
            7,
            "nothing to compare with",
        ),
        (
            format!("model = 'model.py'\nprovided = 'model.py'\n{CALL}"),
            6,
            "students would get the model",
        ),
    ] {
        let folder = folder(&keys);
        folder.write("class/ada.py", MODEL);
        let answer = folder.run("grade class --assignment a.toml --out reports");
        answer
            .exits(2)
            .says(&format!("a.toml, line {line}:"))
            .says(words);
        assert!(
            answer.out.is_empty() && !folder.path().join("reports/marks.csv").exists(),
            "{keys}"
        );
    }
}

#[test]
fn no_student_reads_the_model_and_the_copy_holds_none_of_it() {
    if !has("python3") {
        return;
    }
    let folder = folder(&format!("# A private note.\nmodel = 'model.py'\n{CALL}"));
    let thief = format!("exec(open({:?}).read())\n", folder.path().join("model.py"));
    let answer = check(&folder, "a.py", &thief, "--allow .");
    answer.exits(1).says("No mark yet");
    folder.write("b.py", "from model import solve\n");
    folder
        .run("run b.py --assignment a.toml")
        .exits(2)
        .says("needs the module model");
    folder
        .run("check --assignment a.toml b.py model.py")
        .exits(1)
        .says("needs the module model");
    folder
        .run("assign a.toml --out .")
        .exits(2)
        .says("a folder of its own");
    for _ in 0..2 {
        folder.run("assign a.toml --out copy").exits(0);
    }
    let copy = folder.read("copy/a.toml");
    assert!(
        copy.contains("A -> C") && !copy.contains("secret") && !copy.contains("private"),
        "{copy}"
    );
    folder
        .write("other/a.toml", "mine")
        .run("assign a.toml --out other")
        .exits(2);
    assert_eq!(folder.read("other/a.toml"), "mine");
}

#[test]
fn a_model_that_nobody_could_match_is_refused() {
    if has("python3") {
        let folder = Folder::new();
        folder.write(
            "model.py",
            "def noise():\n    import os\n    return os.urandom(8).hex()\n",
        );
        folder.write(
            "a.toml",
            assignment("model = 'model.py'\nmoves = false\ncall = 'print({n}, noise())'"),
        );
        folder
            .run("assign a.toml")
            .exits(2)
            .says("something else each time");
        folder.write(
            "a.toml",
            assignment("model = 'model.py'\ncall = 'print(\"Done with\", {n})'"),
        );
        folder.run("assign a.toml").exits(2).says("moves = false");
        folder.write(
            "a.toml",
            assignment("model = 'model.py'\nmoves = false\ncall = 'str({n})'"),
        );
        folder.run("assign a.toml").exits(2).says("prints nothing");
    }
}

#[test]
fn a_call_without_a_model_costs_marks_only_if_it_works_for_somebody() {
    if has("python3") {
        let folder = folder(CALL);
        let grade = || scores(&folder.run("grade class --assignment a.toml --json"));
        folder.write("class/ada.py", MODEL.replace("solve", "hanoi"));
        assert_eq!(grade(), [None]);
        folder.write("class/ben.py", MODEL);
        assert_eq!(grade(), [Some(5.0), Some(10.0)]);
    }
}
