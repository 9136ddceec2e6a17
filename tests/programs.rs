//! Checking programs with `--exec`.

use crate::common::{Answer, Folder, eventually};
use serde_json::json;
use std::process::Command;

const HANOI_IN_SHELL: &str = r#"hanoi() {
    if [ "$1" -gt 0 ]; then
        hanoi $(($1 - 1)) "$2" "$4" "$3"
        echo "$2 to $3"
        hanoi $(($1 - 1)) "$4" "$3" "$2"
    fi
}
"#;

const HANOI_IN_C: &str = r#"#include <stdio.h>
static void hanoi(int n, int from, int to, int via) {
    if (n == 1) { printf("Smallest: rod %d => rod %d\n", from, to); return; }
    hanoi(n - 1, from, via, to);
    printf("Move disk %d from rod %d to rod %d\n", n, from, to);
    hanoi(n - 1, via, to, from);
}
int main(void) {
    int n;
    printf("Towers of Hanoi\nNumber of disks: ");
    if (scanf("%d", &n) != 1) return 1;
    hanoi(n, 1, 3, 2);
    printf("%d moves\n", (1 << n) - 1);
    return 0;
}
"#;

fn script(body: &str) -> Folder {
    let folder = Folder::new();
    folder.write("h.sh", format!("{HANOI_IN_SHELL}{body}\n"));
    folder
}

fn check(body: &str, options: &str) -> Answer {
    script(body).run(&format!("check --exec 'sh h.sh' {options}"))
}

#[test]
fn a_c_program_passes_at_every_size() {
    if !crate::common::tools::has("cc") {
        return;
    }
    let folder = Folder::new();
    folder.write("hanoi.c", HANOI_IN_C);
    assert!(
        Command::new("cc")
            .args(["hanoi.c", "-o", "towers"])
            .current_dir(folder.path())
            .status()
            .unwrap()
            .success()
    );
    folder
        .run("check --exec ./towers --json")
        .exits(0)
        .holds(json!({"verdict": "optimal", "disks": 8, "moves": 255}));
}

#[test]
fn the_size_comes_as_input_or_as_an_argument() {
    check("read n; hanoi $n A C B", "--disks 0-3").exits(0);
    check(
        "read a; read b; read n; hanoi $n $a $b y",
        r"--disks 1-3 --input 'x\nz\n{n}'",
    )
    .exits(0);
    script("hanoi $1 A C B")
        .run("check --exec 'sh h.sh {n}' --disks 1-3")
        .exits(0);
    script("hanoi $1 A C B")
        .run("check --exec 'true && sh h.sh {n} | cat' --disks 1-3")
        .exits(0);
}

#[test]
fn a_program_that_ignores_the_size_is_told_so() {
    let unreadable = json!({"verdict": "unreadable", "disks": 1});
    check("hanoi 3 A C B", "--json")
        .exits(1)
        .holds(unreadable)
        .says("seems to ignore the size");
    check("hanoi 3 A C B", "--disks 3").exits(0);
    check("hanoi 3 A C B", "--json --input {n}")
        .exits(1)
        .holds(json!({"verdict": "illegal", "disks": 1}));
}

#[test]
fn the_goal_must_not_change_with_the_size() {
    let answer = check(
        "read n; case $n in 1|3) hanoi $n A B C;; *) hanoi $n A C B;; esac",
        "--json",
    );
    answer
        .exits(1)
        .holds(json!({"disks": 2, "problem": {"kind": "wrong-goal"}}))
        .says("same peg for every size");
}

#[test]
fn a_crash_shows_the_end_of_standard_error() {
    let body = "read n; hanoi $n A C B | head -n 9; [ $n -le 3 ] && exit; echo 'stack overflow' >&2; kill -SEGV $$";
    check(body, "--json")
        .holds(json!({"verdict": "error", "disks": 4, "problem": {"kind": "runtime"}}));
    check(body, "")
        .exits(1)
        .says("crashed")
        .says("stack overflow");
}

#[test]
fn a_bad_exit_status_after_the_solution_is_a_remark() {
    check("read n; hanoi $n A C B; exit 9", "--disks 1-2")
        .exits(0)
        .says("exit status 9");
}

#[test]
fn a_program_that_hangs_is_ended_with_its_children() {
    let folder = script("sleep 600 & echo $! > child; wait");
    folder
        .run("check --exec 'sh h.sh' --timeout 1 --json")
        .exits(1)
        .holds(json!({"verdict": "unreadable"}))
        .says("still running after 1 second");
    let child = folder.read("child");
    eventually(|| {
        let state = Command::new("ps")
            .args(["-o", "stat=", "-p", child.trim()])
            .output()
            .unwrap()
            .stdout;
        matches!(state.trim_ascii(), [] | [b'Z', ..]).then_some(())
    });
}

#[test]
fn a_flood_gets_a_verdict() {
    check("yes 'A to C'", "--json").holds(json!({"verdict": "illegal", "problem": {"move": 2}}));
    check("yes thinking", "--json").holds(json!({"verdict": "error"}));
    check(
        "while :; do echo 'A to B'; echo 'B to A'; done",
        "--json --timeout 60",
    )
    .holds(json!({"problem": {"kind": "too-long"}}));
}

#[test]
fn a_program_that_asks_on_at_the_end_of_its_input_is_not_blamed() {
    let asks =
        "until read answer; do echo 'Please type yes or no, and then press the Enter key'; done";
    check(
        &format!("read n; hanoi $n A C B; {asks}"),
        "--disks 3 --timeout 60",
    )
    .exits(0);
}

#[test]
fn a_silent_program_is_told_where_the_size_is() {
    check("true", "")
        .exits(1)
        .says("printed nothing")
        .says("standard input");
}

#[test]
fn a_program_that_cannot_start_is_the_askers_matter() {
    let folder = script("");
    folder
        .run("check --exec no-such-program")
        .exits(2)
        .says("no such program");
    folder
        .run("check --exec 'true && no-such-program'")
        .exits(2)
        .says("cannot run");
    folder
        .run("check --exec ./h.sh")
        .exits(2)
        .says("not executable");
    folder
        .run("check --exec ''")
        .exits(2)
        .says("needs the command");
}

#[test]
fn a_program_that_forgets_one_disk_is_told_so() {
    check("read n; echo Hanoi; [ $n = 1 ] || hanoi $n A C B", "")
        .exits(1)
        .says("makes no move for 1 disk");
}

#[test]
fn a_long_stack_trace_keeps_its_first_line() {
    check("{ echo StackOverflowError; seq 5000; } >&2; exit 1", "")
        .exits(1)
        .says("StackOverflowError")
        .says("5000");
}
