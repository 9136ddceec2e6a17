//! What hanoi is measured against, and the work that it is given.

use super::timing::Run;
use std::fs;
use std::path::{Path, PathBuf};

/// The first argument that makes the benchmark a bare rhai engine.
pub const BARE_RHAI: &str = "--bare-rhai";

pub const PYTHON_CLASS: usize = 60;

const SOLVER: &str = include_str!("../../scripts/solvers/recursive.rhai");

const PRINTER_IN_C: &str = r#"#include <stdio.h>
#include <stdlib.h>
long step;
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
        ("checker.py", CHECKER_IN_PYTHON),
        ("solver.rhai", SOLVER),
        ("watchful.rhai", &watchful),
        (
            "plain.cpp",
            "#include <iostream>\nint main() { std::cout << \"Hello\\n\"; }\n",
        ),
        (
            "Plain.java",
            "class Plain { public static void main(String[] args) { System.out.println(\"Hello\"); } }\n",
        ),
        ("session.txt", "new 64\ngoto 10^18\nhint\nquit\n"),
    ] {
        fs::write(name, text).unwrap();
    }
    let plain = r#""Move disk %d from peg %c to peg %c\n", n"#;
    for (name, arguments) in [
        ("printer", plain),
        (
            "numbered",
            r#""%ld. Move disk %d from peg %c to peg %c\n", ++step, n"#,
        ),
        ("csv", r#""%ld,%d,%c,%c\n", ++step, n"#),
        (
            "json",
            r#"",\n  {\"step\": %ld, \"disk\": %d, \"from\": \"%c\", \"to\": \"%c\"}", ++step, n"#,
        ),
    ] {
        fs::write("printer.c", PRINTER_IN_C.replace(plain, arguments)).unwrap();
        Run::new("gcc", &format!("-O2 printer.c -o {name}")).write_to("gcc.log");
    }
    fs::create_dir("python-class").unwrap();
    for student in 0..PYTHON_CLASS {
        let size = if student % 2 == 0 {
            "3"
        } else {
            "int(input('How many disks? '))"
        };
        let source = HOMEWORK_IN_PYTHON.replace("SIZE", size);
        fs::write(
            format!("python-class/{student}.py"),
            format!("{source}# Student {student}\n"),
        )
        .unwrap();
    }
    let part = "[[part]]\nname = 'Tower'\npoints = 100\nfrom = 'A'\nto = 'C'\n";
    let stated = "model = 'model.py'\ncall = 'hanoi({n}, \"{from}\", \"{to}\", \"{via}\")'\n";
    fs::write("model.py", HOMEWORK_IN_PYTHON.replace("SIZE", "3")).unwrap();
    fs::write("stated.toml", format!("{part}{stated}")).unwrap();
    fs::write("unstated.toml", format!("{part}programs = true\n")).unwrap();
    let every_size = "for student in python-class/*; do for n in 1 2 3 4 5 6 7 8; do \"$1\" python-class/1.py < $n.txt; done; done";
    fs::write("plainly.sh", every_size).unwrap();
    (1..=8).for_each(|disks| fs::write(format!("{disks}.txt"), format!("{disks}\n")).unwrap());
    write_class("class", 300, |_| None);
    for size in [300, 3000] {
        write_class(&format!("mixed-{size}"), size, |student| {
            match student % 10 {
                0 => Some(("py", HOMEWORK_IN_PYTHON.replace("SIZE", "3"))),
                1 | 4 => Some(("txt", "A -> B\nA -> C\nB -> C\n".to_owned())),
                7 => Some(("pdf", "%PDF-1.7".to_owned())),
                _ => None,
            }
        });
    }
}

fn examples(folder: &str) -> Vec<PathBuf> {
    let found = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let mut paths: Vec<PathBuf> = found.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

/// Every third solver is wrong, in each of the example mistakes in turn. No two files are the same.
fn write_class(
    folder: &str,
    size: usize,
    other_work: impl Fn(usize) -> Option<(&'static str, String)>,
) {
    let mistakes: Vec<String> = examples("scripts/mistakes")
        .iter()
        .map(|path| fs::read_to_string(path).unwrap())
        .collect();
    fs::create_dir(folder).unwrap();
    for student in 0..size {
        let source = if student % 3 == 2 {
            &mistakes[student / 3 % mistakes.len()]
        } else {
            SOLVER
        };
        let (ending, text) =
            other_work(student).unwrap_or(("rhai", format!("{source}// Student {student}\n")));
        fs::write(
            format!(
                "{folder}/student{student}_{}_{}_hanoi.{ending}",
                10_000 + student,
                50_000 + student
            ),
            text,
        )
        .unwrap();
    }
}

/// Those of the wrong solvers with this ending, the longest last. No edit mends the longest.
pub fn wrong_solvers(ending: &str) -> Vec<String> {
    let mut paths = examples("benches/jobs/wrong");
    paths.retain(|path| path.extension().is_some_and(|own| own == ending));
    paths.sort_by_cached_key(|path| fs::read_to_string(path).unwrap().lines().count());
    let copied = |path: &PathBuf| {
        let name = path.file_name().unwrap().to_str().unwrap();
        fs::copy(path, name).unwrap();
        name.to_owned()
    };
    paths.iter().map(copied).collect()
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
    engine
        .call_fn::<()>(
            &mut rhai::Scope::new(),
            &script,
            "solve",
            (disks, "A", "C", "B"),
        )
        .unwrap();
}
