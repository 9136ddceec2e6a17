//! What hanoi is measured against, and the work that it is given.

use super::timing::Run;
use std::fs;

/// The first argument that makes the benchmark a bare rhai engine.
pub const BARE_RHAI: &str = "--bare-rhai";

pub const PYTHON_CLASS: usize = 20;

const SOLVER: &str = include_str!("../../scripts/solvers/recursive.rhai");

const PRINTER_IN_C: &str = r#"#include <stdio.h>
#include <stdlib.h>
void hanoi(int n, char from, char to, char via) {
    if (n == 0) return;
    hanoi(n - 1, from, via, to);
    printf("Move disk %d from peg %c to peg %c\n", n, from, to);
    hanoi(n - 1, via, to, from);
}
int main(int count, char **words) { hanoi(atoi(words[1]), 'A', 'C', 'B'); return 0; }
"#;

const CHECKER_IN_PYTHON: &str = r#"import sys
def solve(n, source, target, spare):
    if n == 0:
        return
    solve(n - 1, source, spare, target)
    disk = source.pop()
    assert not target or target[-1] > disk
    target.append(disk)
    solve(n - 1, spare, target, source)
disks = int(sys.argv[1])
goal = []
solve(disks, list(range(disks, 0, -1)), goal, [])
assert len(goal) == disks
"#;

const HOMEWORK_IN_PYTHON: &str = r#"def hanoi(n, source, target, spare):
    if n > 0:
        hanoi(n - 1, source, spare, target)
        print("Move disk", n, "from", source, "to", target)
        hanoi(n - 1, spare, target, source)

hanoi(SIZE, "A", "C", "B")
"#;

/// Writes into the current folder.
pub fn prepare() {
    // A solver that looks at the board cannot be verified by induction.
    let watchful = SOLVER.replace("n == 0", "n == 0 && disks() > 0");
    assert_ne!(watchful, SOLVER);
    for (name, text) in [
        ("printer.c", PRINTER_IN_C),
        ("checker.py", CHECKER_IN_PYTHON),
        ("solver.rhai", SOLVER),
        ("watchful.rhai", &watchful),
        ("session.txt", "new 64\ngoto 10^18\nhint\nquit\n"),
    ] {
        fs::write(name, text).unwrap();
    }
    Run::new("gcc", "-O2 printer.c -o printer").write_to("gcc.log");
    fs::create_dir("python-class").unwrap();
    for student in 0..PYTHON_CLASS {
        let size = if student % 2 == 0 { "3" } else { "int(input('How many disks? '))" };
        let source = HOMEWORK_IN_PYTHON.replace("SIZE", size);
        fs::write(format!("python-class/{student}.py"), format!("{source}# Student {student}\n")).unwrap();
    }
    let every_size =
        "for student in python-class/*; do for n in 1 2 3 4 5 6 7 8; do \"$1\" python-class/1.py < $n.txt; done; done";
    fs::write("plainly.sh", every_size).unwrap();
    (1..=8).for_each(|disks| fs::write(format!("{disks}.txt"), format!("{disks}\n")).unwrap());
    [100, 1000].into_iter().for_each(write_class);
}

/// Every third solver is wrong, in each of the example mistakes in turn. No two files are the same.
fn write_class(size: usize) {
    let examples = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/mistakes")).unwrap();
    let mut mistakes: Vec<String> = examples.map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap()).collect();
    mistakes.sort();
    fs::create_dir(format!("class-{size}")).unwrap();
    for student in 0..size {
        let source = if student % 3 == 2 { &mistakes[student / 3 % mistakes.len()] } else { SOLVER };
        fs::write(format!("class-{size}/{student}.rhai"), format!("{source}// Student {student}\n")).unwrap();
    }
}

/// The interpreter itself, since a version manager's wrapper would flatter hanoi.
pub fn python() -> String {
    fs::write("where.py", "import sys; print(sys.executable)").unwrap();
    Run::new("python3", "where.py").output().trim().to_owned()
}

pub fn run_bare_rhai(disks: i64) {
    let mut engine = rhai::Engine::new();
    engine.set_max_call_levels(256);
    engine.register_fn("move_disk", |_: rhai::Dynamic, _: rhai::Dynamic| ());
    engine.register_fn("disks", move || disks);
    let script = engine.compile_file("watchful.rhai".into()).unwrap();
    engine.call_fn::<()>(&mut rhai::Scope::new(), &script, "solve", (disks, "A", "C", "B")).unwrap();
}
