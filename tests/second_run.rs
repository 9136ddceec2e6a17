//! A second run of `grade` checks only what has changed.

use crate::common::class::class;
use crate::common::{Folder, SOLVER, tools};
use serde_json::Value;
use std::collections::BTreeMap;
use std::os::unix::fs::PermissionsExt;

const RESULTS: &str = "out/.hanoi-results.json";
const GRADE: &str = "grade class --assignment a.toml --unconfined=if-needed --out out --json";

fn reports(folder: &Folder) -> BTreeMap<String, Vec<u8>> {
    let entries = walkdir::WalkDir::new(folder.path().join("out"))
        .into_iter()
        .flatten();
    let files = entries.filter(|entry| entry.file_type().is_file());
    files
        .map(|file| {
            (
                file.path().display().to_string(),
                std::fs::read(file.path()).unwrap(),
            )
        })
        .collect()
}

#[test]
fn its_reports_are_the_bytes_of_a_full_run() {
    if !tools::has("cc") {
        return;
    }
    let folder = class();
    let (first, after_the_first) = (folder.run(GRADE).out, reports(&folder));
    let stored: Value = serde_json::from_str(&folder.read(RESULTS)).unwrap();
    let is_kept = |name| stored["students"].get(name).is_some();
    assert_eq!(
        ["c-wrong", "typed-wrong", "essay", "exotic"].map(is_kept),
        [true, true, true, false]
    );
    assert_eq!(folder.run(GRADE).out, first);
    assert!(reports(&folder) == after_the_first);
}

/// A class of two under a runner that the teacher wrote, after a first run.
fn graded_once() -> Folder {
    let folder = Folder::new();
    let runner = folder.path().join("tools/run");
    let assignment = format!(
        "allow = ['tools']\n[[part]]\nname = 'T'\npoints = 10\ndisks = 1\nprograms = true\nprovided = ['notes.md']\n\
         [runner.pl]\nrun = '{} {{file}}'",
        runner.display()
    );
    folder
        .write("a.toml", assignment)
        .write("notes.md", "Read me")
        .write("tools/run", "#!/bin/sh\necho 'A -> C'\n")
        .write("class/ada.rhai", SOLVER)
        .write("class/ben.pl", "print 1;");
    std::fs::set_permissions(runner, PermissionsExt::from_mode(0o755)).unwrap();
    folder.run(GRADE).exits(0);
    folder
}

/// Those who are checked again after a change. The stored scores are falsified, so that each one that is used shows.
fn checked_again(folder: &Folder, change: impl FnOnce()) -> Vec<String> {
    folder.write(
        RESULTS,
        folder
            .read(RESULTS)
            .replace("\"score\":10.0", "\"score\":9.0"),
    );
    change();
    let lines = folder.run(GRADE).exits(0).out.clone();
    let students = lines
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap());
    let checked = students.filter(|student| student["score"] == 10.0);
    checked
        .map(|student| student["student"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn each_change_is_followed_by_a_check_of_those_whom_it_concerns() {
    let folder = graded_once();
    let after_adding = |file: &str, text: &str| {
        checked_again(&folder, || _ = folder.write(file, folder.read(file) + text))
    };
    assert!(after_adding("out/overrides.csv", "ada,,,Well done\n").is_empty());
    assert_eq!(after_adding("class/ada.rhai", "// Ada"), ["ada"]);
    assert_eq!(
        after_adding("out/overrides.csv", "ben,,,,--optimal\n"),
        ["ben"]
    );
    for file in ["a.toml", "notes.md", "tools/run"] {
        assert_eq!(after_adding(file, "\n"), ["ada", "ben"], "{file}");
    }
    assert_eq!(after_adding(RESULTS, "damaged"), ["ada", "ben"]);
}

#[test]
fn a_changed_model_is_run_again() {
    let folder = Folder::new();
    let solver = |word: &str| format!("fn double(n) {{ {word} * n }}");
    let assignment = "[[part]]\nname = 'T'\npoints = 10\nmoves = false\nmodel = 'm.rhai'\ncall = 'print(double({n}))'";
    folder
        .write("a.toml", assignment)
        .write("class/ada.rhai", solver("2"));
    let has_full_marks = |factor| {
        folder
            .write("m.rhai", solver(factor))
            .run(GRADE)
            .exits(0)
            .json()["score"]
            == 10.0
    };
    assert_eq!(["2", "2", "3"].map(has_full_marks), [true, true, false]);
}

#[test]
fn another_compiler_or_another_hanoi_checks_again() {
    let Some(compiler) = tools::has("cc").then(|| which::which("cc").unwrap()) else {
        return;
    };
    let plain = Folder::new();
    let path = format!(
        "{}/bin:{}",
        plain.path().display(),
        std::env::var("PATH").unwrap()
    );
    let folder = plain.with("PATH", path);
    folder
        .write(
            "a.toml",
            "[[part]]\nname = 'T'\npoints = 10\ndisks = 2\nprograms = true",
        )
        .write("class/ada.rhai", SOLVER)
        .write("class/ben.c", crate::common::class::IN_C);
    folder.run(GRADE).exits(0);
    let install_a_compiler = || {
        folder.write(
            "bin/cc",
            format!("#!/bin/sh\nexec {} \"$@\"\n", compiler.display()),
        );
        std::fs::set_permissions(
            folder.path().join("bin/cc"),
            PermissionsExt::from_mode(0o755),
        )
        .unwrap();
    };
    assert_eq!(checked_again(&folder, install_a_compiler), ["ben"]);

    folder.write(
        RESULTS,
        folder
            .read(RESULTS)
            .replace("\"score\":10.0", "\"score\":9.0"),
    );
    let own = folder.command(GRADE);
    // A link, since a copy that has just been written may still be open in a test's child.
    let other_release = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    std::fs::hard_link(own.get_program(), other_release.path().join("hanoi")).unwrap();
    let mut other = std::process::Command::new(other_release.path().join("hanoi"));
    other.args(own.get_args()).current_dir(folder.path());
    other.envs(
        own.get_envs()
            .filter_map(|(name, value)| Some((name, value?))),
    );
    other.output().unwrap();
    assert_eq!(
        folder.read("out/marks.csv").matches("graded,10,10").count(),
        2
    );
}
