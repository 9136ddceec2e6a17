use crate::common::terminal::Terminal;
use crate::common::{Answer, Folder, SOLVER};

fn session(script: &str, lines: &str) -> Answer {
    Folder::new().write("s.rhai", script).pipe("--ascii", lines)
}

fn rows(answer: &Answer) -> Vec<String> {
    let table = answer
        .out
        .rsplit("depth")
        .next()
        .unwrap()
        .lines()
        .skip(1)
        .take_while(|line| !line.contains("Next move"));
    table
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect()
}

#[test]
fn the_stack_follows_the_cursor_both_ways() {
    assert_eq!(
        rows(&session("", "stack")),
        ["1 3 A C B", "2 2 A B C", "3 1 A C B"]
    );
    assert_eq!(rows(&session("", "step 3\nstack")), ["1 3 A C B"]);
    assert_eq!(
        rows(&session("", "step 7\nundo 2\nstack")),
        ["1 3 A C B", "2 2 B C A"]
    );
}

#[test]
fn a_learners_stack_has_the_lines_and_the_roles_of_its_parameters() {
    let spare_first = "fn solve(n, src, aux, dst) {\nif n == 0 { return; }\nsolve(n - 1, src, dst, aux);\nmove(src, dst);\nsolve(n - 1, aux, src, dst);\n}";
    let answer = session(spare_first, "run s.rhai\ngoto 5\nstack");
    assert_eq!(
        rows(answer.says("4 | move(src, dst);")),
        ["1 3 A C B 5", "2 2 B C A 4"]
    );
}

#[test]
fn next_and_out_step_over_whole_calls_at_any_size() {
    session("", "new 64\nnext")
        .says("Over solve(63, A, B, C)")
        .says("Move 9,223,372,036,854,775,807:");
    session("", "next\nnext\nnext")
        .says("Move 3:")
        .says("Move 4: disk 3")
        .says("Solved in 7");
    session("", "step 7\nnext back")
        .says("Over solve(2, B, C, A)")
        .says("Move 4:");
    session(SOLVER, "run s.rhai\nstep\nout\nout back")
        .exits(0)
        .says("Out of solve(2, \"A\", \"B\", \"C\"): 2 moves")
        .says("Move 2:");
    assert!(
        session("", "new 64\ngoto 10^18\ntree")
            .says("<- next")
            .out
            .lines()
            .count()
            < 300
    );
}

#[test]
fn trees_mark_the_next_move_and_the_failing_call() {
    let folder = Folder::new();
    folder.write("s.rhai", SOLVER.replace("via, to, from", "from, to, via"));
    let printed = folder.run("run s.rhai --disks 2 --tree").out;
    insta::assert_snapshot!(
        [
            session("", "step 2\ntree")
                .out
                .split("Goal: C\n")
                .last()
                .unwrap(),
            printed.split("\n\n").next().unwrap()
        ]
        .join("\n")
    );
    assert!(
        folder
            .write("s.rhai", SOLVER)
            .run("run s.rhai --disks 12 --tree")
            .says("... 127 moves")
            .out
            .lines()
            .count()
            < 140
    );
}

#[test]
fn moves_without_calls_say_so() {
    session("", "ac\nundo\nstack").exits(1).says("made by hand");
    session("", "new 4 --pegs 4 --rules cyclic\ntree")
        .exits(1)
        .says("found by search");
}

#[test]
fn watch_checks_again_when_an_editor_replaces_the_file() {
    let folder = Folder::new();
    folder.write("s.rhai", SOLVER.replace("move_disk(from, to);", ""));
    let mut terminal = Terminal::open(&folder, "check --watch s.rhai", 100, 40);
    terminal.wait_for("A step is missing").wait_for("Watching");
    folder.write("s.tmp", SOLVER);
    std::fs::rename(folder.path().join("s.tmp"), folder.path().join("s.rhai")).unwrap();
    assert!(
        !terminal
            .wait_for("in the fewest moves")
            .text()
            .contains("missing")
    );
}

#[test]
fn the_tree_counts_the_moves_made_by_hand() {
    Folder::new()
        .pipe("", "ac\ntree")
        .exits(0)
        .says("solve(3, A, C, B)")
        .says("2. disk 2 from A to B  ← next");
    Folder::new()
        .pipe("", "ab\ntree")
        .exits(0)
        .says("2. disk 1 from B to C  ← next");
}
