//! A class of 40 with every kind of submission.

use super::{Folder, SOLVER, hanoi, in_project};

pub const IN_C: &str = r#"#include <stdio.h>
void hanoi(int n, char from, char to, char via) {
    if (n == 0) return;
    hanoi(n - 1, from, via, to);
    printf("Move disk %d from %c to %c\n", n, from, to);
    hanoi(n - 1, via, to, from);
}
int main(void) { int n; if (scanf("%d", &n) == 1) hanoi(n, 'A', 'C', 'B'); return 0; }
"#;

pub const ASSIGNMENT: &str = r#"title = "Homework <3>"

[[part]]
name = "Solver"
points = 10
to = "C"
disks = "1-5"
list-disks = 3
longer = 0.5
programs = ["c", "nope"]
timeout = 4

[runner.nope]
build = "no-such-compiler {file}"
run = "./program"
"#;

pub fn script(name: &str) -> String {
    std::fs::read_to_string(in_project(&format!("scripts/{name}.rhai"))).unwrap()
}

/// The class lies in `class`, and its assignment in `a.toml`.
pub fn class() -> Folder {
    let moves = hanoi("solve 3").out;
    let only_small = SOLVER.replace("n == 0", "n == 0 || n > 2");
    let texts = [
        ("ada.rhai", SOLVER),
        ("ada.pdf", "%PDF-1.7"),
        (
            "Zoë Ñúñez.RHAI",
            &format!("\u{feff}{}", SOLVER.replace('\n', "\r\n")),
        ),
        ("=1+1.rhai", &script("mistakes/wrong-pegs-in-call")),
        ("<b>x.rhai", "throw `<b>x</b> \u{1b}[31m;=1+1`;"),
        ("a;b $(c)/a;b $(c).c", IN_C),
        ("-dash.rhai", SOLVER),
        ("notepad.rhai.txt", SOLVER),
        ("nested/hw3/src/my solver (1).rhai", SOLVER),
        ("nested/hw3/notes.txt", "This took me two hours."),
        ("nested/__MACOSX/._solver.rhai", "\0\u{5}"),
        ("nested/.DS_Store", "\0"),
        ("__MACOSX/._ada.rhai", "\0"),
        (".DS_Store", "\0"),
        ("hoppergrace_LATE_1234_56789_solver-1.rhai", SOLVER),
        ("hoppergrace_LATE_1234_56790_report.pdf", "%PDF-1.7"),
        ("Alan Turing_77_assignsubmission_file_/moves.txt", &moves),
        (
            "HW3_knuth_attempt_2026-10-01-12-00-00.txt",
            "Name: Don\nFiles: 1 to 2",
        ),
        (
            "HW3_knuth_attempt_2026-10-01-12-00-00_hanoi.rhai",
            &script("solvers/iterative"),
        ),
        ("twice/solver.rhai", SOLVER),
        ("twice/solver copy.rhai", SOLVER),
        ("undecided/one.rhai", SOLVER),
        ("undecided/two.rhai", &script("solvers/iterative")),
        ("long-way.rhai", &script("solvers/adjacent")),
        ("only-small.rhai", &only_small),
        ("no-base.rhai", &script("mistakes/no-base-case")),
        ("no-base-either.rhai", &script("mistakes/no-base-case")),
        ("python-habits.rhai", &script("mistakes/other-language")),
        ("missing-move.rhai", &script("mistakes/missing-move")),
        ("endless.rhai", "loop {}"),
        (
            "solves-then-loops.rhai",
            &format!(
                "{} fn solve(n, a, b, c) {{ h(n, a, b, c); loop {{}} }}",
                SOLVER.replace("solve", "h")
            ),
        ),
        ("memory.rhai", "let s = \"x\"; loop { s += s; }"),
        ("blank.rhai", " \n"),
        ("binary.rhai", "PK\u{3}\u{4}\0\0"),
        ("essay.pdf", "%PDF-1.7"),
        (
            "typed.txt",
            "My moves\r\n1) a to c\r\n2) a-b\r\n3) c -> b\r\n4) A C\r\n5) b to a\r\n6) b to c\r\n7) a to c\r\n",
        ),
        ("typed-wrong.txt", "A C\nA C\nC B\n"),
        ("typed-short.txt", "A B\nA C\nB C\n"),
        ("typed-long.txt", &hanoi("solve 3 --rules adjacent").out),
        (
            "torn.txt",
            &moves.replace("3 from peg A to peg C", "3 from peg A to"),
        ),
        ("c-wrong.c", &IN_C.replace("from, via, to", "from, to, via")),
        ("c-broken.c", &IN_C.replace("n == 0", "n ==")),
        (
            "c-crash.c",
            &IN_C.replace(
                "if (n == 0) return;",
                "if (n == 0) return; if (n == 4) __builtin_abort();",
            ),
        ),
        (
            "c-flood.c",
            "#include <stdio.h>\nint main(void) { for (;;) puts(\"A -> B\\nB -> A\"); }",
        ),
        ("unasked.py", "open('ran', 'w')"),
        ("exotic.nope", "hanoi(3)"),
        ("renamed.txt", SOLVER),
        ("zipped.zip", "PK\u{3}\u{4}\0"),
    ];
    let folder = Folder::new();
    for (name, text) in texts {
        folder.write(&format!("class/{name}"), text);
    }
    std::fs::create_dir(folder.path().join("class/absent")).unwrap();
    folder
        .write("a.toml", ASSIGNMENT)
        .write("outside.rhai", SOLVER);
    std::os::unix::fs::symlink("../outside.rhai", folder.path().join("class/linked.rhai")).unwrap();
    folder
}
