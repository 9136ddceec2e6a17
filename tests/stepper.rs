use crate::common::terminal::Terminal;
use crate::common::{Folder, SOLVER, tools};

const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";
const IN_PYTHON: &str = "def solve(n, a, c, b):
    if n == 0: return 0
    first = solve(n - 1, a, b, c)
    print(a, '->', c)
    return first + 1 + solve(n - 1, b, c, a)
solve(3, 'A', 'C', 'B')
";

fn steps_through(name: &str, source: &str, first_return: &str) {
    let folder = Folder::new();
    let mut terminal = Terminal::open(
        folder.write(name, source),
        &format!("run {name} --step --color never"),
        80,
        24,
    );
    terminal
        .wait_for("The start.")
        .wait_for("q leave")
        .press(&RIGHT.repeat(2))
        .wait_for("Line 3 calls solve(2, A, B, C).");
    let screen = terminal.text();
    assert!(
        screen.contains("▶  3 │")
            && screen.contains("solve(3, A, C, B)  waits at line 3")
            && screen.contains("███3███"),
        "{screen}"
    );
    terminal
        .press("m")
        .wait_for("Move 1 of 7: disk 1 from A to C")
        .press("o")
        .wait_for(first_return);
    terminal
        .press(RIGHT)
        .wait_for("Move 2 of 7")
        .press("n")
        .wait_for("solve(1, C, B, A) returns");
    terminal
        .press(LEFT)
        .wait_for("solve(0, A, B, C) returns")
        .resize(50, 16);
    terminal.wait_until("the keys in the last row", |screen| {
        screen.rows(0, 50).last().unwrap().contains("q leave")
    });
    assert_eq!(terminal.press("q").finish(), 0);
    assert!(!terminal.screen().alternate_screen() && !terminal.screen().hide_cursor());
}

#[test]
fn in_rhai() {
    steps_through("s.rhai", SOLVER, "solve(1, A, C, B) returns to line 3.");
}

#[test]
fn in_python() {
    if tools::has("python3") {
        steps_through("s.py", IN_PYTHON, "solve(1, A, C, B) returns 1 to line 3.");
    }
}

#[test]
fn it_goes_up_to_the_fault_and_marks_the_line_to_change() {
    let folder = Folder::new();
    for (source, fault, marked) in [
        (
            SOLVER.replace("from, via, to", "from, to, via"),
            "Move 2: disk 2 cannot go on top",
            "✗  3 │",
        ),
        (
            SOLVER.replace("n == 0", "n == 99"),
            "the recursion does not stop",
            "more",
        ),
        (
            "loop { move_disk(1, 2); move_disk(2, 1); }".to_owned(),
            "still running",
            "▶  1 │",
        ),
    ] {
        let mut terminal =
            Terminal::open(folder.write("s.rhai", source), "run s.rhai --step", 80, 24);
        terminal
            .wait_for("f fault")
            .press("f")
            .wait_for(fault)
            .wait_for(marked);
        assert_eq!(terminal.press("\x03").finish(), 130);
        assert!(!terminal.screen().alternate_screen());
    }
}

#[test]
fn without_a_terminal_it_prints_the_steps() {
    let folder = Folder::new();
    let steps = folder
        .write("s.rhai", SOLVER)
        .run("run s.rhai --step --disks 1")
        .exits(0)
        .out
        .clone();
    insta::assert_snapshot!(steps);
    folder
        .pipe("", "new 1\ndebug s.rhai")
        .exits(0)
        .says(&steps[..steps.find('✓').unwrap()]);
}

#[test]
fn the_readme_shows_the_real_screen() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(
        folder.write("solver.rhai", SOLVER),
        "run solver.rhai --step",
        76,
        19,
    );
    terminal
        .wait_for("q leave")
        .press("mo")
        .wait_for("returns to line 3.");
    let screen: String = terminal
        .screen()
        .rows(0, 76)
        .map(|row| format!("{}\n", row.trim_end()))
        .collect();
    assert!(
        std::fs::read_to_string(crate::common::in_project("README.md"))
            .unwrap()
            .contains(&screen),
        "{screen}"
    );
}
