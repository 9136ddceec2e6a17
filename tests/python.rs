//! Python programs as they are handed in.

use crate::common::{Folder, HANOI, eventually, homework, tools};
use serde_json::{Value, json};
use std::process::{Command, Stdio};

const RIGHT: &str = include_str!("homework/python/literal/hanoi.py");

fn marks(folder: &Folder, options: &str) -> Vec<Value> {
    let answer = folder.run(&format!(
        "grade class --unconfined=if-needed --json {options}"
    ));
    answer
        .exits(0)
        .out
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn every_sample_gets_what_it_is_due() {
    if tools::has("python3") {
        homework::check_all("python");
    }
}

#[test]
fn a_repair_that_trips_the_helper_costs_no_report() {
    if tools::has("python3") {
        let program = "import subprocess\nprint(subprocess.check_output('true', text=True))";
        Folder::new()
            .write("h.py", program)
            .run("check h.py")
            .says("no move was found");
    }
}

#[test]
fn a_wrong_program_is_explained_as_a_script_is() {
    if tools::has("python3") {
        let folder = Folder::new();
        folder.write("hanoi.py", RIGHT.replace("b, a, c", "a, b, c"));
        insta::assert_snapshot!(
            folder.run("check hanoi.py").exits(1).out.clone()
                + folder.run("run hanoi.py --tree --disks 2").out.as_str()
        );
    }
}

#[test]
fn the_source_is_shown_in_a_page_an_animation_and_at_the_prompt() {
    if tools::has("python3") {
        let folder = Folder::new();
        folder.write(
            "hanoi.py",
            RIGHT.replace("\"A\", \"B\", \"C\"", "\"left\", \"middle\", \"right\""),
        );
        folder
            .run("run hanoi.py --animate --html run.html")
            .exits(0)
            .says("4 │ print(")
            .says("disk 3 from left to right");
        assert!(folder.read("run.html").contains("hanoi(n - 1, b, a, c)"));
        folder
            .pipe("", "run hanoi.py\nstep\nstack\ncheck hanoi.py")
            .exits(0)
            .says("4 │ print(")
            .says("Right for 1 to 8 disks");
    }
}

#[test]
fn the_starter_fails_until_it_is_filled_in() {
    if tools::has("python3") {
        let folder = Folder::new();
        folder.run("init solver.py").exits(0);
        folder
            .run("check solver.py")
            .exits(1)
            .says("A step is missing");
        let steps = [
            "solve(n - 1, source, spare, target)",
            "move_disk(source, target)",
            "solve(n - 1, spare, target, source)",
        ];
        let fill = |text: String, (number, step)| {
            text.replace(&format!("# {number}."), &format!("{step}  #"))
        };
        folder.write(
            "solver.py",
            (1..).zip(steps).fold(folder.read("solver.py"), fill),
        );
        folder.run("check solver.py --recursive").exits(0);
    }
}

#[test]
fn a_class_is_run_only_when_that_is_asked_for() {
    if tools::has("python3") {
        let folder = Folder::new();
        folder.write("class/ada.py", RIGHT).write(
            "class/bob.py",
            RIGHT.replace("hanoi(3,", "hanoi(int(input()),"),
        );
        folder
            .write("class/cy.py", format!("import no_such_library\n{RIGHT}"))
            .write("class/di.py", format!("{RIGHT}print('Moves: ' + 7)"));
        let scores = |options: &str| -> Value {
            marks(&folder, options)
                .iter()
                .map(|mark| mark["score"].clone())
                .collect()
        };
        assert_eq!(scores(""), json!([null, null, null, null]));
        assert_eq!(scores("--programs"), json!([100.0, 100.0, null, null]));
        folder.write(
            "a.toml",
            "[[part]]\nname = 'x'\npoints = 10\nprograms = ['py']\nrecursive = true\nfixed-size = 0.8",
        );
        assert_eq!(
            scores("--assignment a.toml"),
            json!([8.0, 10.0, null, null])
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_program_that_runs_wild_costs_only_its_own_mark() {
    if tools::has("python3") {
        let folder = Folder::new();
        for (name, code) in [
            (
                "eats",
                "kept = []\nwhile True: kept.append(bytearray(1 << 26))",
            ),
            ("floods", "while True: print('thinking ' * 50)"),
            (
                "forks",
                "import os, signal\nfor _ in range(80):\n    if os.fork() == 0:\n        os.setsid()\n        signal.pause()\nsignal.pause()",
            ),
            (
                "loops",
                "while True:\n    try: pass\n    except BaseException: pass",
            ),
            (
                "right",
                &format!("open('right.py', 'w').write('gone')\n{RIGHT}"),
            ),
        ] {
            folder.write(&format!("class/{name}.py"), code);
        }
        let brief = |mark: &Value| {
            json!([
                mark["score"],
                mark["parts"][0]["verdict"]["problem"]["kind"]
            ])
        };
        let found: Value = marks(&folder, "--programs").iter().map(brief).collect();
        assert_eq!(
            found,
            json!([
                [null, "too-big"],
                [null, "too-long"],
                [null, "too-big"],
                [null, "too-long"],
                [100.0, null]
            ])
        );
        assert!(folder.read("class/right.py").ends_with(RIGHT));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn nothing_is_left_when_the_tool_is_killed_outright() {
    if tools::has("python3") {
        let (folder, scratch) = (Folder::new(), Folder::new());
        let escapes = "import os, signal\nif os.fork() == 0:\n    os.setsid()\n    with open('ready', 'w') as f: print(os.getpid(), file=f)\nsignal.pause()";
        folder.write("hanoi.py", escapes);
        let mut command = Command::new(HANOI);
        command
            .args(["check", "hanoi.py", "--timeout", "600"])
            .current_dir(folder.path())
            .env("TMPDIR", scratch.path());
        let mut tool = command.stdout(Stdio::null()).spawn().unwrap();
        let ready = || {
            std::fs::read_to_string(
                scratch
                    .path()
                    .read_dir()
                    .ok()?
                    .next()?
                    .ok()?
                    .path()
                    .join("files/ready"),
            )
            .ok()
        };
        let escaped = eventually(|| ready().filter(|text| text.ends_with('\n')));
        tool.kill().and_then(|()| tool.wait()).unwrap();
        eventually(|| (!std::path::Path::new("/proc").join(escaped.trim()).exists()).then_some(()));
        eventually(|| {
            scratch
                .path()
                .read_dir()
                .unwrap()
                .next()
                .is_none()
                .then_some(())
        });
    }
}

#[test]
#[cfg(unix)]
fn a_missing_python_or_a_placeholder_is_the_machines_fault() {
    let folder = Folder::new();
    folder.write("class/ada.py", RIGHT).write(
        "bin/python3",
        "#!/bin/sh\necho 'Get Python from the shop' >&2; exit 49",
    );
    std::fs::set_permissions(
        folder.path().join("bin/python3"),
        std::os::unix::fs::PermissionsExt::from_mode(0o755),
    )
    .unwrap();
    for path in ["bin", "nowhere"] {
        let folder = folder.with("PATH", folder.path().join(path));
        folder
            .run("check class/ada.py")
            .exits(2)
            .says("Python 3.9 or newer is needed");
        folder
            .run("grade class --programs --unconfined=if-needed --json")
            .holds(json!({"status": "review", "score": null}));
    }
}
