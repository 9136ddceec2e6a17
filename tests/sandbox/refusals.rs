//! A refusal by the sandbox is named as such, is never the student's fault, and can be lifted for a path.

use super::{PART, RIGHT_PYTHON, RIGHT_SHELL, has_sandbox_and};
use crate::common::Folder;
use crate::common::class::IN_C;
use serde_json::json;

const GRADE: &str = "grade class --assignment a.toml --json";

/// The program needs the file at DATA, and is right if it gets that.
fn is_named_and_can_be_allowed(file: &str, program: &str, runner: &str) {
    let folder = Folder::new();
    let data = folder
        .write("course/data", "")
        .write("course/library.py", "")
        .path()
        .join("course/data");
    let fill = |text: &str| text.replace("DATA", data.to_str().unwrap());
    let assignment = fill(&format!("{PART}{runner}"));
    folder
        .write(&format!("class/eve/{file}"), fill(program))
        .write("a.toml", &assignment);
    folder
        .run(GRADE)
        .holds(json!({"status": "review"}))
        .says("the sandbox refused")
        .says("--allow PATH");
    folder
        .run(&format!("{GRADE} --allow course"))
        .holds(json!({"score": 1.0}));
    folder
        .write("a.toml", format!("allow = ['course']\n{assignment}"))
        .run(GRADE)
        .holds(json!({"score": 1.0}));
}

#[test]
fn in_python() {
    if has_sandbox_and(&["python3"]) {
        is_named_and_can_be_allowed("h.py", &format!("open('DATA')\n{RIGHT_PYTHON}"), "");
    }
}

#[test]
fn in_c_and_its_compiler() {
    if has_sandbox_and(&["cc"]) {
        for need in ["fgetc(fopen(\"DATA\", \"r\"));", "#include \"DATA\""] {
            let program = include_str!("../homework/c/literal/hanoi.c")
                .replace("    hanoi(3", &format!("{need}\nhanoi(3"));
            is_named_and_can_be_allowed("h.c", &program, "");
        }
    }
}

#[test]
fn in_java() {
    if has_sandbox_and(&["javac"]) {
        let program = include_str!("../homework/java/package-and-junit/Hanoi-1.java");
        is_named_and_can_be_allowed(
            "H.java",
            &program.replace(
                "hanoi(3",
                "new java.io.FileReader(\"DATA\").close();\nhanoi(3",
            ),
            "",
        );
    }
}

#[test]
fn in_javascript() {
    if has_sandbox_and(&["node"]) {
        let program = include_str!("../homework/javascript/literal/hanoi.js");
        is_named_and_can_be_allowed(
            "h.js",
            &format!("require('fs').readFileSync('DATA');\n{program}"),
            "",
        );
    }
}

#[test]
fn in_a_runner_and_its_build() {
    if has_sandbox_and(&[]) {
        let runner = "[runner.sh]\nrun = 'sh {file} {n}'\n";
        is_named_and_can_be_allowed(
            "h.sh",
            &format!("cat DATA || exit 1\n{RIGHT_SHELL}"),
            runner,
        );
        is_named_and_can_be_allowed("h.sh", RIGHT_SHELL, &format!("{runner}build = 'cat DATA'"));
    }
}

#[test]
fn a_library_that_is_not_found_because_it_is_hidden() {
    if has_sandbox_and(&["python3"]) {
        let imports = format!(
            "import os, sys\nsys.path.append(os.path.dirname('DATA'))\nimport library\n{RIGHT_PYTHON}"
        );
        is_named_and_can_be_allowed("h.py", &imports, "");
        let quietly =
            "[runner.sh]\nrun = 'sh {file} {n}'\nbuild = \"sh -c 'cat DATA 2>/dev/null'\"";
        is_named_and_can_be_allowed("h.sh", RIGHT_SHELL, quietly);
    }
}

#[test]
fn a_runner_gets_the_markers_search_paths() {
    if has_sandbox_and(&["cc"]) {
        let folder = Folder::new();
        let folder = folder
            .write("course/course.h", "")
            .with("CPATH", folder.path().join("course"));
        folder.write("class/eve.c", format!("#include <course.h>\n{IN_C}"));
        folder.write(
            "a.toml",
            format!("{PART}[runner.c]\nbuild = 'cc {{file}}'\nrun = './a.out'"),
        );
        folder
            .run(GRADE)
            .holds(json!({"status": "review"}))
            .says("the sandbox refused");
        folder
            .run(&format!("{GRADE} --allow course"))
            .holds(json!({"score": 1.0}));
    }
}

#[test]
fn the_class_stays_private_inside_an_allowed_folder() {
    if has_sandbox_and(&[]) {
        let folder = Folder::new();
        let peeks = format!(
            "cat {} >/dev/null || exit 1\n{RIGHT_SHELL}",
            folder.path().join("class/eve.sh").display()
        );
        folder.write("class/eve.sh", peeks).write(
            "a.toml",
            format!("{PART}[runner.sh]\nrun = 'sh {{file}} {{n}}'"),
        );
        // So many paths would not fit on a command line.
        (0..4000).for_each(|number| _ = folder.write(&format!("notes of week {number}.txt"), ""));
        folder
            .run(&format!("{GRADE} --allow ."))
            .holds(json!({"status": "review"}))
            .says("the sandbox refused");
        folder
            .run(&format!("{GRADE} --allow class/eve.sh"))
            .exits(2)
            .says("cannot be allowed");
        folder
            .run(&format!("{GRADE} --allow nowhere"))
            .exits(2)
            .says("no such file or folder");
        folder
            .run(&format!("{GRADE} --unconfined"))
            .holds(json!({"score": 1.0}));
        folder
            .run("check --exec 'sh class/eve.sh {n}' --disks 2-3")
            .exits(0);
    }
}

#[test]
fn no_file_can_turn_the_sandbox_off() {
    let folder = Folder::new();
    folder
        .write("class/ada.txt", "A C")
        .write("a.toml", format!("{PART}unconfined = true"))
        .run(GRADE)
        .exits(2);
    folder.write(
        "out/overrides.csv",
        "student,score,options\nada,,--unconfined",
    );
    folder
        .run("grade class --out out")
        .says("for the command line only");
}
