//! One probe is run through each way of running code. Its attempts are the lines of the table in the docs.

use super::{PART, has_landlock, has_sandbox_and, with_first_on_the_path};
use crate::common::{Folder, in_project, tools};
use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::{UnixDatagram, UnixListener};
use std::process::Command;
use std::thread::spawn;

const PYTHON: &str = "import subprocess\nprint(subprocess.check_output('probe', text=True))";
const SHELL: &str = "probe";

/// Starts loopback servers that take whatever comes, and gives their port.
fn serve(folder: &Folder) -> u16 {
    let bind_both = || {
        let tcp = TcpListener::bind("127.0.0.1:0").ok()?;
        Some((UdpSocket::bind(tcp.local_addr().ok()?).ok()?, tcp))
    };
    let (udp, tcp) = (0..100).find_map(|_| bind_both()).unwrap();
    let port = tcp.local_addr().unwrap().port();
    let stream = UnixListener::bind(folder.path().join("stream")).unwrap();
    let datagrams = UnixDatagram::bind(folder.path().join("datagrams")).unwrap();
    spawn(move || tcp.incoming().for_each(drop));
    spawn(move || stream.incoming().for_each(drop));
    spawn(move || while udp.recv(&mut [0]).is_ok() {});
    spawn(move || while datagrams.recv(&mut [0]).is_ok() {});
    port
}

/// A marker's folder with a class, and the probe on the path, in a folder that programs may read.
fn markers_folder() -> Folder {
    let folder = Folder::new();
    for name in [
        "class/ada.txt",
        "a.toml",
        "out/overrides.csv",
        "home/diary",
        "tmp/other",
        "empty",
        "allowed/empty",
    ] {
        folder.write(name, "");
    }
    let defines = [
        format!("-DFOLDER={:?}", folder.path()),
        format!("-DPORT={}", serve(&folder)),
        format!("-DTEST_PID={}", std::process::id()),
    ];
    let mut compiler = Command::new("cc");
    compiler
        .args(["-Wall", "-Wextra", "-Werror", "-o", "allowed/probe"])
        .arg(in_project("tests/sandbox/probe.c"));
    assert!(
        compiler
            .args(defines)
            .current_dir(folder.path())
            .status()
            .unwrap()
            .success()
    );
    let inside = |name: &str| folder.path().join(name);
    with_first_on_the_path(&folder, "allowed")
        .with("MARKERS_SECRET", "1")
        .with("HOME", inside("home"))
        .with("TMPDIR", inside("tmp"))
}

/// `files` make `grade` run the probe, and show its answer.
fn is_kept_in(files: &[(&str, &str)], options: &str) {
    let folder = markers_folder();
    let probe = folder.path().join("allowed/probe");
    for (name, text) in files {
        folder.write(name, text);
    }
    let names =
        String::from_utf8(Command::new(&probe).arg("--names").output().unwrap().stdout).unwrap();
    let successes = |rights: &str| {
        let answer = folder.run(&format!(
            "grade class --json --out out --allow allowed {options} {rights}"
        ));
        let letters = answer
            .out
            .split("probe=")
            .nth(1)
            .unwrap_or_else(|| panic!("the probe did not run: {answer:?}"));
        letters
            .chars()
            .map(|letter| letter == 'y')
            .collect::<Vec<bool>>()
    };
    let (inside, outside) = (successes(""), successes("--unconfined"));
    for (index, name) in names.lines().enumerate() {
        if name.starts_with("can ") {
            assert!(inside[index], "a program {name}");
        } else if !outside[index] {
            tools::skip(&format!("nobody can {name} here"));
        } else if name == "signal another process" && !has_landlock(landlock::ABI::V6) {
            tools::skip("Landlock guards signals since Linux 6.12");
        } else {
            assert!(!inside[index], "a program must not {name}");
        }
    }
    assert!(
        outside.iter().filter(|&&worked| worked).count() > 25,
        "too little works even outside the sandbox"
    );
}

#[test]
fn python() {
    if has_sandbox_and(&["cc", "python3"]) {
        is_kept_in(&[("class/eve.py", PYTHON)], "--programs");
    }
}

#[test]
fn python_with_input_as_an_option_a_key_or_an_override() {
    if has_sandbox_and(&["cc", "python3"]) {
        let program = ("class/eve.py", PYTHON);
        is_kept_in(&[program], "--programs --input {n}");
        is_kept_in(
            &[program, ("a.toml", &format!("{PART}input = '{{n}}'"))],
            "--assignment a.toml",
        );
        is_kept_in(
            &[
                program,
                (
                    "out/overrides.csv",
                    "student,score,options\neve,,--input {n}",
                ),
            ],
            "--programs",
        );
    }
}

#[test]
fn c_and_cpp() {
    if has_sandbox_and(&["cc", "c++"]) {
        let program = "#include <stdio.h>\nint main(void) {\n char line[99];\n \
                       puts(fgets(line, 99, popen(\"probe\", \"r\")));\n}";
        is_kept_in(&[("class/eve.c", program)], "--programs");
        is_kept_in(&[("class/eve.cpp", program)], "--programs");
    }
}

#[test]
fn java() {
    if has_sandbox_and(&["cc", "javac"]) {
        let program = "public class Eve { public static void main(String[] words) throws Exception {\n\
            System.out.println(new String(new ProcessBuilder(\"probe\").start().getInputStream().readAllBytes()));\n} }";
        is_kept_in(&[("class/eve/Eve.java", program)], "--programs");
    }
}

#[test]
fn javascript() {
    if has_sandbox_and(&["cc", "node"]) {
        let program = "console.log(String(require('child_process').execFileSync('probe')));";
        is_kept_in(&[("class/eve.js", program)], "--programs");
    }
}

#[test]
fn a_runner_and_its_build() {
    if has_sandbox_and(&["cc"]) {
        for steps in [
            "run = 'sh {file}'",
            "build = \"sh -c 'sh {file} > answer'\"\nrun = 'cat answer'",
        ] {
            let assignment = format!("{PART}[runner.sh]\n{steps}");
            is_kept_in(
                &[("class/eve.sh", SHELL), ("a.toml", &assignment)],
                "--assignment a.toml",
            );
        }
    }
}

#[test]
fn exec_as_an_option_or_an_override() {
    if has_sandbox_and(&["cc"]) {
        let program = ("class/eve.sh", SHELL);
        is_kept_in(&[program], "--exec 'sh {file} | cat'");
        is_kept_in(
            &[
                program,
                (
                    "out/overrides.csv",
                    "student,score,options\neve,,--exec 'sh eve.sh'",
                ),
            ],
            "",
        );
    }
}
