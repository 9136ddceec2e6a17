use crate::common::class::{IN_C, script};
use crate::common::{Folder, SOLVER, hanoi, in_project, tools};
use serde_json::{Value, json};

fn with_example(name: &str) -> Folder {
    let folder = Folder::new();
    folder.write(
        "a.toml",
        std::fs::read(in_project(&format!("docs/assignments/{name}.toml"))).unwrap(),
    );
    folder
}

fn parts(folder: &Folder, field: &str) -> Value {
    let student = folder.run("check --assignment a.toml me --json").json();
    student["parts"]
        .as_array()
        .unwrap()
        .iter()
        .map(|part| part[field].clone())
        .collect()
}

#[test]
fn three_parts_are_matched_to_their_files() {
    let folder = with_example("three-parts");
    folder
        .write("me/Moves.TXT", hanoi("solve 3").out)
        .write("me/classic-1.rhai", SOLVER);
    assert_eq!(
        parts(&folder, "status"),
        json!(["graded", "graded", "missing"])
    );
    folder.write("me/part3.rhai", script("solvers/adjacent"));
    folder
        .run("check --assignment a.toml me")
        .exits(0)
        .says("10 of 10: the sum of the parts below.");
    folder
        .write("me/Moves.TXT", hanoi("solve 3 --rules adjacent").out)
        .write("me/classic-1.rhai", script("solvers/iterative"));
    assert_eq!(parts(&folder, "score"), json!([1.0, 2.5, 3.0]));
    std::fs::remove_file(folder.path().join("me/classic-1.rhai")).unwrap();
    assert_eq!(
        parts(&folder, "status"),
        json!(["graded", "review", "review"])
    );
}

#[test]
fn languages_mix_within_one_part() {
    let python = "import sys\ndef h(n, a, b, c):\n    if n:\n        h(n - 1, a, c, b); print(a, '->', b); h(n - 1, c, b, a)\nh(int(sys.argv[1]), 'A', 'C', 'B')";
    let java = r#"package hw; public class Hanoi {
        static void h(int n, int a, int b) { if (n > 0) { h(n - 1, a, 6 - a - b); System.out.println(a + " -> " + b); h(n - 1, 6 - a - b, b); } }
        public static void main(String[] words) { h(new java.util.Scanner(System.in).nextInt(), 1, 3); } }"#;
    let shell = "h() { [ $1 = 0 ] || { h $(($1 - 1)) $2 $4 $3; echo $2 to $3; h $(($1 - 1)) $4 $3 $2; }; }; h $1 A C B";
    let (recursion, main) = IN_C.split_at(IN_C.find("int main").unwrap());
    let main = format!("#include <stdio.h>\nvoid hanoi(int, char, char, char);\n{main}");
    let answers: [(&str, &[(&str, &str)]); 6] = [
        ("python3", &[("{n}.py", python)]),
        (
            "python3",
            &[
                ("main.py", "import towers"),
                ("towers.py", python),
                ("test_it.py", "import main # __main__"),
            ],
        ),
        ("cc", &[("main.c", &main), ("-towers.c", recursion)]),
        ("c++", &[("h.cc", IN_C)]),
        ("javac", &[("Hanoi-1.java", java)]),
        ("sh", &[("h.sh", shell)]),
    ];
    for (_, files) in answers.into_iter().filter(|(tool, _)| tools::has(tool)) {
        let folder = with_example("mixed-languages");
        files
            .iter()
            .for_each(|(name, text)| _ = folder.write(&format!("me/{name}"), text));
        folder
            .run("check --assignment a.toml me --json")
            .holds(json!({"score": 10.0}));
        assert_eq!(
            std::fs::read_dir(folder.path().join("me")).unwrap().count(),
            files.len()
        );
    }
}

#[test]
fn a_failure_that_may_not_be_the_students_is_up_for_review() {
    let (small, blank) = (hanoi("solve 3").out, String::new());
    let up_to_five = format!(
        "if [ $1 -gt 5 ]; then echo Too many; else {0} solve $1; fi",
        crate::common::HANOI
    );
    let receipt = "HW_me_attempt_2026-10-01-12-00-00.txt";
    for (example, files, reason) in [
        (
            "mixed-languages",
            vec![("sample.txt", &small), ("work.zip", &"PK\0".to_owned())],
            "may be in work.zip",
        ),
        (
            "mixed-languages",
            vec![("few.sh", &up_to_five)],
            "only solve some sizes",
        ),
        (
            "mixed-languages",
            vec![("asks.sh", &"echo EOFError >&2; exit 1".to_owned())],
            "asks for more",
        ),
        (
            "mixed-languages",
            vec![
                ("a.py", &"print(1)".to_owned()),
                ("b.py", &"__main__".to_owned()),
            ],
            "several files",
        ),
        (
            "mixed-languages",
            vec![(receipt, &small)],
            "typed into its form",
        ),
        (
            "three-parts",
            vec![
                ("classic.rhai", &blank),
                ("solver.rhai", &SOLVER.to_owned()),
            ],
            "nothing in classic.rhai",
        ),
    ] {
        let folder = with_example(example);
        files
            .iter()
            .for_each(|(name, text)| _ = folder.write(&format!("me/{name}"), text));
        let names: Vec<_> = files.iter().map(|(name, _)| format!("me/{name}")).collect();
        let answer = folder.run(&format!(
            "check --assignment a.toml --json --allow {} {}",
            crate::common::HANOI,
            names.join(" ")
        ));
        answer.says(reason).holds(json!({"status": "review"}));
    }
}

#[test]
fn gradescope_gets_a_score_and_a_test_for_each_part() {
    let folder = with_example("three-parts");
    folder
        .write("me/moves.txt", "see attached")
        .write("me/classic.rhai", SOLVER)
        .write("me/adjacent.rhai", SOLVER);
    folder
        .run("check --assignment a.toml me --gradescope results.json")
        .exits(1);
    let results: Value = serde_json::from_str(&folder.read("results.json")).unwrap();
    assert_eq!(results["score"], 5.0);
    insta::assert_snapshot!(serde_json::to_string_pretty(&results).unwrap());
    folder
        .run("check --assignment a.toml --gradescope me/classic.rhai")
        .exits(2)
        .says("ends in .json");
}

#[test]
fn an_assignment_as_notepad_saves_it_is_the_same() {
    let folder = with_example("three-parts");
    folder.write("me/classic.rhai", SOLVER);
    let clean = parts(&folder, "score");
    let text = format!("\u{feff}{}", folder.read("a.toml").replace('\n', "\r\n"));
    folder.write(
        "a.toml",
        text.encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<u8>>(),
    );
    assert_eq!(parts(&folder, "score"), clean);
}

#[test]
fn an_unknown_key_or_a_bad_value_is_refused_with_its_line() {
    Folder::new()
        .write("a.toml", "[[part]]\nname = 'x'\npoints = 1\noptimel = true")
        .run("check --assignment a.toml")
        .exits(2)
        .says("a.toml, line 4: ");
}
