//! Starts and goals that are positions, not towers.

use crate::common::class::script;
use crate::common::{Folder, SOLVER, check_script, hanoi};
use serde_json::json;

const TWICE: &str = "--start 3/2,1/ --goal 2,1/3/";
const GATHERS: &str = "fn gather(n, to) { if n == 0 { return; }
    let from = peg_of(n); if from != to { gather(n - 1, spare(from, to)); move_disk(from, to); } gather(n - 1, to); }";

#[test]
fn the_shortest_way_to_a_position() {
    for (options, moves) in [
        (TWICE, 5),
        ("--start 6,3/5,2/4,1 --goal 2,1/6,4/5,3", 47),
        ("--start 4,1/2/3 --goal 3/4/2,1 --rules cyclic", 17),
        ("--goal /5,2/3/4,1", 8),
        ("--goal 2,1//", 0),
    ] {
        assert_eq!(
            hanoi(&format!("solve --count {options}")).out,
            format!("{moves}\n")
        );
    }
    let smaller: Vec<String> = (1..64).rev().map(|disk| disk.to_string()).collect();
    let goal = format!("--goal {}//64", smaller.join(","));
    hanoi(&format!("solve --count {goal}")).says(&u64::MAX.to_string());
    Folder::new()
        .pipe("", format!("new {goal}\nhint\ngoto 10^19\nstack"))
        .exits(0)
        .says("disk 64 must move to C");
    hanoi(&format!("solve {goal} --rules cyclic"))
        .exits(2)
        .says("at most 13 disks");
    hanoi("solve --start 2,1// --goal 3/2/1")
        .exits(2)
        .says("needs the disks of --start");
}

#[test]
fn lists_saved_games_and_assignments_have_goals() {
    let folder = Folder::new();
    folder.write("m.txt", hanoi(&format!("solve {TWICE}")).out);
    folder
        .run(&format!("check m.txt --json {TWICE}"))
        .holds(json!({"verdict": "optimal", "to": null, "assumed": []}));
    folder
        .write("t.txt", hanoi("solve 3").out)
        .run("check t.txt --goal 3/2/1")
        .exits(1)
        .says("the goal is the position 3/2/1");
    folder
        .pipe(
            "",
            format!("new {TWICE}\nstep 2\nsave g.txt\nnew 2\nload g.txt\nstep 3"),
        )
        .exits(0)
        .says("the fewest possible");
    folder.write(
        "a.toml",
        "[[part]]\nname = 'x'\npoints = 1\nstart = '3/2,1/'\ngoal = '2,1/3/'",
    );
    folder.run("check --assignment a.toml m.txt").exits(0);
    folder
        .run(&format!("animate {TWICE}"))
        .exits(0)
        .says("Move 5 of 5");
}

#[test]
fn a_script_asks_for_each_disks_goal() {
    let body = "for disk in range(n, 0, -1) { gather(disk, goal_of(disk)); }";
    for source in [
        format!("{GATHERS} fn solve(n) {{ {body} }}"),
        format!("{GATHERS} let n = disks(); {body}"),
    ] {
        check_script(&source, TWICE).holds(json!({"verdict": "solved", "passed": true}));
        check_script(&source, "").holds(json!({"verdict": "optimal"}));
    }
    check_script(SOLVER, TWICE).exits(1).says("goal_of(disk)");
}

#[test]
fn scattered_starts_are_a_remark_unless_demanded() {
    let towers_only = format!(
        "{} fn solve(n, to) {{ h(n, peg_of(n), to, spare(peg_of(n), to)); }}",
        SOLVER.replace("solve", "h")
    );
    check_script(&towers_only, "")
        .exits(0)
        .says("does not work from every start");
    check_script(&towers_only, "--any-start")
        .exits(1)
        .holds(json!({"from": null}));
    check_script(&script("solvers/any-position"), "--any-start --optimal")
        .exits(0)
        .holds(json!({"remarks": []}));
    Folder::new()
        .write("m.txt", "A C")
        .run("check m.txt --any-start")
        .exits(2)
        .says("only for rhai");
}

#[test]
fn a_number_before_to_is_a_disk_or_a_peg_and_doubt_is_said() {
    let typed = |lines: &str| Folder::new().pipe("", format!("A C\n{lines}\nhistory"));
    typed("move disk 2 to B")
        .exits(0)
        .says("2. disk 2 from A to B");
    typed("move 2 to B")
        .exits(0)
        .says("taken for the disk")
        .says("2. disk 2 from A to B");
    typed("move 2 to A")
        .exits(1)
        .says("2 could be a disk or a peg");
    typed("move 1 to B")
        .exits(0)
        .says("taken for the peg")
        .says("2. disk 2 from A to B");
    typed("move disk 3 to B")
        .exits(1)
        .says("disk 3 is not on top");
    typed("def solve(n):").exits(1).says("edit solver.py");
}
