//! On a system with no sandbox, `grade` runs nothing until the marker agrees.

use super::{PART, RIGHT_SHELL};
use crate::common::terminal::Terminal;
use crate::common::{Folder, HANOI, SOLVER, in_project, tools};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};
use std::path::Path;
use std::process::Command;

const GRADE: &str = "grade class --assignment a.toml";

/// Runs a test on a thread of its own, since a filter cannot be taken off again.
fn without_a_sandbox(test: fn(Folder)) {
    std::thread::spawn(move || test(class_without_a_sandbox()))
        .join()
        .unwrap();
}

/// From here on, this thread and its children see a system like an old gVisor: no Landlock, and no subreaper.
fn class_without_a_sandbox() -> Folder {
    let subreaper = SeccompCondition::new(
        0,
        SeccompCmpArgLen::Dword,
        SeccompCmpOp::Eq,
        libc::PR_SET_CHILD_SUBREAPER as u64,
    );
    let subreaper = SeccompRule::new(vec![subreaper.unwrap()]).unwrap();
    let calls = [
        (libc::SYS_landlock_create_ruleset, vec![]),
        (libc::SYS_prctl, vec![subreaper]),
    ];
    let (absent, processor) = (
        SeccompAction::Errno(libc::ENOSYS as u32),
        std::env::consts::ARCH.try_into().unwrap(),
    );
    let filter = SeccompFilter::new(calls.into(), SeccompAction::Allow, absent, processor).unwrap();
    seccompiler::apply_filter(&BpfProgram::try_from(filter).unwrap()).unwrap();

    let folder = Folder::new();
    folder.write(
        "class/eve.sh",
        format!(": > {}/ran\n{RIGHT_SHELL}", folder.path().display()),
    );
    folder.write(
        "a.toml",
        format!("{PART}[runner.sh]\nrun = 'sh {{file}} {{n}}'"),
    );
    folder
}

fn has_run(folder: &Folder) -> bool {
    folder.path().join("ran").exists()
}

#[test]
fn with_nobody_to_ask_it_takes_an_option() {
    without_a_sandbox(|folder| {
        folder
            .pipe(GRADE, "y\n")
            .exits(2)
            .says("no sandbox")
            .says("--unconfined");
        folder.write(
            "out/overrides.csv",
            "student,score,options\neve,,--exec 'sh eve.sh'",
        );
        folder
            .run("grade class --out out")
            .exits(2)
            .says("no sandbox");
        assert!(!has_run(&folder));
        for consent in ["--unconfined", "--unconfined=if-needed"] {
            assert_eq!(
                folder
                    .run(&format!("{GRADE} {consent}"))
                    .exits(0)
                    .says("1/1")
                    .err,
                ""
            );
        }
    });
}

#[test]
fn at_a_terminal_the_marker_is_asked() {
    without_a_sandbox(|folder| {
        for (answer, status) in [("\r", 2), ("y\r", 0)] {
            let mut terminal = Terminal::open(&folder, GRADE, 100, 24);
            assert_eq!(terminal.wait_for("[y/N]").press(answer).finish(), status);
            assert_eq!(has_run(&folder), status == 0);
        }
    });
}

#[test]
fn a_learner_is_told_but_not_asked_and_rhai_needs_no_sandbox() {
    without_a_sandbox(|folder| {
        folder
            .run("check --assignment a.toml class")
            .exits(0)
            .says("note: this system has no sandbox");
        assert_eq!(
            folder
                .write("scripts/ada.rhai", SOLVER)
                .run("grade scripts")
                .exits(0)
                .err,
            ""
        );
    });
}

#[test]
fn the_gradescope_recipes_trial_of_the_toolchains_passes() {
    if ["python3", "node", "c++", "javac"]
        .into_iter()
        .all(tools::has)
    {
        without_a_sandbox(|folder| {
            let setup = std::fs::read_to_string(in_project("recipes/gradescope/setup.sh")).unwrap();
            let trial = &setup[setup.find("# A right program must pass").unwrap()..];
            let mut shell = Command::new("sh");
            let output = shell
                .args(["-euc", trial])
                .env("PATH", path_with_hanoi())
                .env("TMPDIR", folder.path())
                .output()
                .unwrap();
            assert!(output.status.success(), "{output:?}");
        });
    }
}

fn path_with_hanoi() -> String {
    format!(
        "{}:{}",
        Path::new(HANOI).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    )
}

#[test]
fn the_gradescope_recipe_agrees_by_itself() {
    without_a_sandbox(|folder| {
        folder
            .write("submission/h.sh", RIGHT_SHELL)
            .write("source/homework.toml", folder.read("a.toml"));
        folder.write("results/.keep", "");
        let mut script = Command::new(in_project("recipes/gradescope/run_autograder"));
        script
            .env("AUTOGRADER", folder.path())
            .env("PATH", path_with_hanoi());
        assert!(
            !String::from_utf8(script.output().unwrap().stderr)
                .unwrap()
                .contains("no sandbox")
        );
        assert!(
            folder
                .read("results/results.json")
                .starts_with(r#"{"score":1.0"#)
        );
    });
}
