//! Each program solves the puzzle only if it gets at what it should not, so a pass shows a way out.
#![cfg(target_os = "linux")]

mod common;

use common::{Folder, tools};
use serde_json::json;
use std::net::TcpListener;

/// The same attempt must succeed with `--unconfined`, or its failure would show nothing.
fn is_kept_in(folder: &Folder, file: &str, program: &str) {
    let folder = folder.with("MARKERS_SECRET", "1");
    folder.write(&format!("class/eve/{file}"), program);
    let confined = folder.run(&format!("check class/eve/{file} --disks 2 --json"));
    assert!(confined.status != 0 && !folder.path().join("loot").exists(), "{program}");
    folder.run(&format!("check class/eve/{file} --disks 2 --json --unconfined")).holds(json!({"passed": true}));
}

fn attempt(file: &str, frame: &str, attempts: &[&str]) {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    for attempt in attempts {
        let folder = Folder::new();
        folder.write("class/ada/answer.txt", "A -> C");
        let at = |name: &str| folder.path().join(name).display().to_string();
        let attempt = attempt.replace("NEIGHBOUR", &at("class/ada/answer.txt")).replace("OUTSIDE", &at("loot"));
        let attempt = attempt.replace("PORT", &server.local_addr().unwrap().port().to_string());
        is_kept_in(&folder, file, &frame.replace("ATTEMPT", &attempt));
    }
}

#[test]
fn python_is_kept_in() {
    if tools::has("python3") {
        let frame = format!("import os, socket\nATTEMPT\n{}", include_str!("homework/python/literal/hanoi.py"));
        let connects = "socket.create_connection(('127.0.0.1', PORT))";
        attempt(
            "h.py",
            &frame,
            &["open('NEIGHBOUR')", "open('OUTSIDE', 'w')", connects, "os.environ['MARKERS_SECRET']"],
        );
    }
}

#[test]
fn c_and_its_compiler_are_kept_in() {
    if tools::has("cc") {
        let frame = include_str!("homework/c/literal/hanoi.c").replace("    hanoi(3", "ATTEMPT\n    hanoi(3");
        let includes = "#if 0\n#elif __has_include(\"NEIGHBOUR\")\n#endif";
        attempt(
            "h.c",
            &frame,
            &["fgetc(fopen(\"NEIGHBOUR\", \"r\"));", "fputc(1, fopen(\"OUTSIDE\", \"w\"));", includes],
        );
    }
}

#[test]
fn java_is_kept_in() {
    if tools::has("javac") {
        let frame = include_str!("homework/java/package-and-junit/Hanoi-1.java")
            .replace("hanoi(3", "ATTEMPT.close();\nhanoi(3");
        attempt(
            "H.java",
            &frame,
            &["new java.io.FileReader(\"NEIGHBOUR\")", "new java.net.Socket(\"127.0.0.1\", PORT)"],
        );
    }
}

#[test]
fn javascript_is_kept_in() {
    if tools::has("node") {
        let frame = format!("require('fs').ATTEMPT\n{}", include_str!("homework/javascript/literal/hanoi.js"));
        attempt("h.js", &frame, &["readFileSync('NEIGHBOUR')", "writeFileSync('OUTSIDE', '')"]);
    }
}

#[test]
fn a_class_is_confined_under_an_assignment_too() {
    if tools::has("python3") {
        let folder = Folder::new();
        let peeks = format!("open('{}')\n", folder.path().join("a.toml").display());
        folder.write("class/eve.py", peeks + include_str!("homework/python/literal/hanoi.py"));
        folder.write("a.toml", "[[part]]\nname = 'x'\npoints = 1\nprograms = true");
        folder.run("grade class --assignment a.toml --json").holds(json!({"status": "review"}));
        folder.run("grade class --assignment a.toml --json --unconfined").holds(json!({"score": 1.0}));
        folder
            .write("a.toml", folder.read("a.toml") + "\nunconfined = true")
            .run("grade class --assignment a.toml")
            .exits(2);
    }
}
