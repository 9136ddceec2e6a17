//! The worked assignments of `hanoi assign --example`. Each has a small class, in which only Ada is right.

use crate::system::files;
use crate::system::words::{closest, series};
use crate::ui::term::Console;
use anyhow::{Result, bail};
use std::path::Path;

struct Example {
    name: &'static str,
    summary: &'static str,
    /// The path and the text of each.
    files: &'static [(&'static str, &'static str)],
}

macro_rules! example {
    ($name:literal, $summary:literal, [$($file:literal),*]) => {
        Example {
            name: $name,
            summary: $summary,
            files: &[$(($file, include_str!(concat!("../../../../scripts/assignments/", $name, "/", $file)))),*],
        }
    };
}

const EXAMPLES: &[Example] = &[
    example!(
        "signature",
        "Python: a function with given parameters, which prints each move in given words",
        [
            "homework.toml",
            "model.py",
            "class/ada/tower.py",
            "class/ben/tower.py",
            "class/dana/tower.py"
        ]
    ),
    example!(
        "returns-list",
        "Python: a function that returns its moves as a list",
        [
            "homework.toml",
            "model.py",
            "class/ada/moves.py",
            "class/ben/moves.py"
        ]
    ),
    example!(
        "returns-count",
        "C: a function that prints its moves, and returns how many it made",
        [
            "homework.toml",
            "model.c",
            "class/ada/count.c",
            "class/ben/count.c"
        ]
    ),
    example!(
        "returns-boards",
        "JavaScript: a function that returns the position after each move",
        [
            "homework.toml",
            "model.js",
            "class/ada/positions.js",
            "class/ben/positions.js"
        ]
    ),
    example!(
        "one-at-a-time",
        "Python: a generator, which must give its first moves at once",
        [
            "homework.toml",
            "model.py",
            "class/ada/lazy.py",
            "class/ben/lazy.py"
        ]
    ),
    example!(
        "in-place",
        "Java: a method that moves the disks between the stacks it is given",
        [
            "homework.toml",
            "Mover.java",
            "class/ada/Mover.java",
            "class/ben/Mover.java"
        ]
    ),
    example!(
        "judge-output",
        "C++ or Python: a whole program with exact input and output, as on an online judge",
        [
            "homework.toml",
            "model.cpp",
            "model.py",
            "class/ada/towers.py",
            "class/ben/towers.py"
        ]
    ),
    example!(
        "huge-count",
        "Python: the moves for a small tower, and only their exact number for a large one",
        [
            "homework.toml",
            "model.py",
            "class/ada/large.py",
            "class/ben/large.py"
        ]
    ),
    example!(
        "move-k",
        "C: no solver, but a program that finds one move of a huge solution",
        [
            "homework.toml",
            "model.c",
            "class/ada/move.c",
            "class/ben/move.c"
        ]
    ),
    example!(
        "course-library",
        "Java: four pegs, with a library of the teacher's own",
        [
            "homework.toml",
            "Robot.java",
            "FourPegs.java",
            "class/ada/FourPegs.java",
            "class/ben/FourPegs.java"
        ]
    ),
];

pub fn list() -> String {
    let width = EXAMPLES
        .iter()
        .map(|example| example.name.len())
        .max()
        .unwrap_or(0);
    let line = |example: &Example| format!("  {:width$}  {}\n", example.name, example.summary);
    let lines: String = EXAMPLES.iter().map(line).collect();
    format!("{lines}\nTo start from one: hanoi assign --example signature --out homework\n")
}

pub fn write(name: &str, out: &Path, console: &Console) -> Result<()> {
    let names = || EXAMPLES.iter().map(|example| example.name);
    let Some(example) = EXAMPLES.iter().find(|example| example.name == name) else {
        match closest(name, names()) {
            Some(meant) => bail!("there is no example \"{name}\": did you mean {meant}?"),
            None => bail!(
                "there is no example \"{name}\": choose {}",
                series(names().map(str::to_owned), "or")
            ),
        }
    };
    if let Some((file, _)) = example
        .files
        .iter()
        .find(|(file, _)| out.join(file).exists())
    {
        bail!(
            "{} already exists, so nothing was written: give --out another folder",
            out.join(file).display()
        );
    }
    for (file, text) in example.files {
        let path = out.join(file);
        files::make_folder(path.parent().unwrap_or(out))?;
        files::create(&path, text)?;
    }
    let folder = out.to_string_lossy();
    let (place, change_folder) = match &*folder {
        "." => ("this folder", String::new()),
        other => (other, format!("  cd {}\n", shlex::try_quote(other)?)),
    };
    console.say(&format!(
        "Wrote an assignment, its model and a small class in {place}. To try them:\n{change_folder}  \
         hanoi assign homework.toml\n  hanoi grade class --assignment homework.toml"
    ))?;
    Ok(())
}
