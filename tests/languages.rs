//! Java, C, C++ and JavaScript as they are handed in.

use crate::common::{Folder, homework, tools};
use serde_json::json;

const IN_C: &str = include_str!("homework/c/literal/hanoi.c");

#[test]
fn java_samples_get_what_they_are_due() {
    if tools::has("javac") {
        homework::check_all("java");
    }
}

#[test]
fn c_samples_get_what_they_are_due() {
    if tools::has("cc") {
        homework::check_all("c");
    }
}

#[test]
fn cpp_samples_get_what_they_are_due() {
    if tools::has("c++") {
        homework::check_all("cpp");
    }
}

#[test]
fn javascript_samples_get_what_they_are_due() {
    if tools::has("node") {
        homework::check_all("javascript");
    }
}

#[test]
fn a_run_in_node_leaves_nothing_behind_for_the_next() {
    if !tools::has("node") {
        return;
    }
    let solver = "function go(n, a, b, c) { if (n > 0) { go(n - 1, a, c, b); console.log(a, '->', b); go(n - 1, c, b, a); } }";
    for trace in [
        "if (globalThis.hasRun) process.exit(); hasRun = true;",
        "if ([].hasRun) process.exit(); Array.prototype.hasRun = true;",
        "if (process.env.HAS_RUN) process.exit(); process.env.HAS_RUN = 'yes';",
        "process.on('beforeExit', () => console.log('Done.'));",
        "Object.defineProperty(Array.prototype, 'top', { get() { return this.at(-1); } });",
        "const log = console.log; console.log = (...all) => log(...all.reverse().reverse()); console.group();",
    ] {
        let program =
            format!("{solver}\n{trace}\ngo(Number(prompt('How many disks?')), 'A', 'C', 'B');\n");
        Folder::new()
            .write("h.js", program)
            .run("check h.js")
            .exits(0);
    }
}

#[test]
fn a_cache_that_cannot_be_written_only_costs_time() {
    if tools::has("cc") {
        let folder = Folder::new();
        folder
            .write("hanoi.c", IN_C)
            .write("cache", "This is a file.");
        folder
            .with("XDG_CACHE_HOME", folder.path().join("cache"))
            .run("check hanoi.c")
            .exits(0);
    }
}

#[test]
fn the_calls_of_a_compiled_program_are_shown() {
    if tools::has("cc") {
        let folder = Folder::new();
        folder
            .write("hanoi.c", IN_C)
            .run("run hanoi.c --tree --disks 2")
            .exits(0)
            .says("hanoi(1, \"B\", \"C\", \"A\")");
        folder.run("check hanoi.c --iterative").exits(1);
    }
}

#[test]
#[cfg(unix)]
fn a_missing_or_broken_toolchain_is_the_machines_fault() {
    for (file, tool, remedy) in [
        ("Hanoi.java", "java", "install a JDK"),
        ("h.c", "cc", "install gcc"),
        ("h.cpp", "c++", "install g++"),
        ("h.js", "node", "nodejs.org"),
    ] {
        let (folder, placeholder) = (Folder::new(), format!("bin/{tool}"));
        folder
            .write(&format!("class/{file}"), "main() {}")
            .write(&placeholder, "#!/bin/sh\necho 'Not installed' >&2; exit 1");
        let executable = std::os::unix::fs::PermissionsExt::from_mode(0o755);
        std::fs::set_permissions(folder.path().join(placeholder), executable).unwrap();
        for path in ["bin", "nowhere"] {
            let folder = folder.with("PATH", folder.path().join(path));
            folder
                .run(&format!("check class/{file}"))
                .exits(2)
                .says(remedy);
            folder
                .run("grade class --programs --unconfined=if-needed --json")
                .holds(json!({"status": "review", "score": null}));
            folder
                .run("grade class --programs --unconfined=if-needed --input 3 --json")
                .holds(json!({"status": "review"}));
        }
    }
}

#[test]
#[cfg(unix)]
fn a_report_does_not_depend_on_the_scratch_folder() {
    if tools::has("cc") {
        let (folder, scratch) = (Folder::new(), Folder::new());
        std::os::unix::fs::symlink(scratch.path(), folder.path().join("link")).unwrap();
        folder
            .write("class/ada.c", "int main(void) { solve(); }\n")
            .write("class/bob.c", "#error __FILE__\n");
        folder.write("a.toml", "[[part]]\nname = 'x'\npoints = 1\nprograms = ['c']\n[runner.c]\nrun = 'sh -c \"echo $(pwd -P)/x >&2; exit 1\"'");
        for command in [
            "check class/ada.c class/bob.c",
            "check --assignment a.toml class/ada.c",
        ] {
            let behind_a_link = folder
                .with("TMPDIR", folder.path().join("link"))
                .run(command)
                .exits(1)
                .out
                .clone();
            assert_eq!(behind_a_link, folder.run(command).out);
        }
    }
}
