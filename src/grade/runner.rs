//! How the programs of one language are built and run.

use crate::process::platform;
use anyhow::{Result, bail};

/// The endings and other names of a language, its build step, its run step, and a program that does nothing.
const PRESETS: &[(&[&str], Option<&str>, &str, &str)] = &[
    (&["py", "python"], None, platform::RUN_PYTHON, ""),
    (
        &["c"],
        Some("cc -O2 {files} -o program -lm"),
        "./program {n}",
        "#include <stdio.h>\nint main(void) { return 0; }",
    ),
    (
        &["cpp", "cc", "cxx", "c++"],
        Some("c++ -O2 {files} -o program"),
        "./program {n}",
        "#include <iostream>\nint main() {}",
    ),
    (
        &["java"],
        Some("javac -encoding UTF-8 -d . {files}"),
        "java -cp . {class} {n}",
        "class Tiny { public static void main(String[] words) {} }",
    ),
    (&["js", "mjs", "cjs", "javascript"], None, "node {file} {n}", ""),
];

/// Commands are split into words before anything is put into them, and no shell sees them.
#[derive(Clone)]
pub struct Runner {
    endings: Vec<String>,
    pub build: Option<Vec<String>>,
    pub run: Vec<String>,
    /// Only a preset has one. If it fails too, the fault is the machine's.
    pub tiny_program: Option<&'static str>,
}

impl Runner {
    pub fn new(ending: &str, build: Option<&str>, run: &str) -> Result<Self> {
        Ok(Self {
            endings: vec![bare(ending)],
            build: build.map(words).transpose()?,
            run: words(run)?,
            tiny_program: None,
        })
    }

    pub fn presets() -> Result<Vec<Self>> {
        let preset = |&(endings, build, run, tiny): &(&[&str], Option<&str>, &str, &'static str)| {
            Ok(Self {
                endings: endings.iter().copied().map(bare).collect(),
                tiny_program: Some(tiny),
                ..Self::new("", build, run)?
            })
        };
        PRESETS.iter().map(preset).collect()
    }

    /// It is not the teacher's own, so it serves only where a part says how the size arrives.
    pub fn is_preset(&self) -> bool {
        self.tiny_program.is_some()
    }

    pub fn answers_to(&self, ending: &str) -> bool {
        self.endings.contains(&bare(ending))
    }
}

fn bare(ending: &str) -> String {
    ending.trim_start_matches('.').to_lowercase()
}

fn words(command: &str) -> Result<Vec<String>> {
    let Some(words) = shlex::split(command).filter(|words| !words.is_empty()) else {
        bail!("the command \"{command}\" is empty, or has a quote that is not closed");
    };
    if let Some(operator) = words.iter().find(|word| ["&&", "||", "|", ";", "<", ">"].contains(&word.as_str())) {
        bail!("a runner's command is not given to a shell, so it cannot hold {operator}: write sh -c '...'");
    }
    Ok(words)
}
