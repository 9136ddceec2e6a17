//! The tool's own part of a build: the helper, stand-ins for headers, and the prelude that goes before the source.

use super::installed::InstalledCompiler;
use super::standards::Standard;
use crate::code::language::instrument::{BuildFile, Prebuilt};
use crate::code::program::Scratch;
use anyhow::{Result, bail};

/// The helper, and stand-ins for headers that only some compilers have.
const OWN_FILES: [(&str, &str); 12] = [
    ("marks.h", MARKS),
    ("marks.c", include_str!("helper/marks.c")),
    ("clock.h", include_str!("helper/clock.h")),
    ("serve.h", include_str!("helper/serve.h")),
    ("conio.h", ""),
    ("dos.h", ""),
    ("windows.h", include_str!("helper/windows.h")),
    ("Windows.h", include_str!("helper/windows.h")),
    ("stdafx.h", "#include <stdio.h>\n"),
    ("pch.h", ""),
    ("iostream.h", "#include <iostream>\nusing namespace std;\n"),
    ("bits/stdc++.h", include_str!("helper/everything.hpp")),
];
const MARKS: &str = include_str!("helper/marks.h");
/// To read these is most of a C++ build. Each set of them that is met takes room in the cache, so they are few.
const SLOW_HEADERS: [&str; 5] = ["bits/stdc++.h", "iostream", "vector", "stack", "cmath"];
const OPTIONAL_CPP_FLAGS: [&str; 3] = [
    // For GCC and for Clang: a function may end without its `return`, as older compilers let it.
    "-fno-unreachable-traps",
    "-fno-strict-return",
    // It links in a third of the time.
    "-fuse-ld=gold",
];
/// Goes in front of a source whose `main` gives way to one of the tool's.
pub const RENAMED_MAIN: &str = "#define main __hanoi_own_main\n#line 1\n";
pub const HELPER: &str = "marks.o";
pub const PRELUDE: &str = "prelude.h";

pub fn write_own_files(scratch: &Scratch) -> Result<()> {
    OWN_FILES
        .iter()
        .try_for_each(|(name, text)| scratch.write(&format!("hanoi/{name}"), text))
}

/// It holds `HELPER`.
pub fn helper(compiler: &InstalledCompiler, user: &mut Scratch) -> Result<Prebuilt> {
    let recipe = (compiler.description, OWN_FILES);
    Prebuilt::find_or_build(user, "c-helper", recipe, |scratch| {
        let output = format!("{}/{HELPER}", Prebuilt::OUTPUT);
        let arguments = ["-x", "c", "-O1", "-c", "hanoi/marks.c", "-o", &output];
        write_own_files(scratch)?;
        match compiler.compile(scratch, &arguments)? {
            Some(complaint) => bail!(compiler.unusable(scratch, &complaint)),
            None => Ok(()),
        }
    })
}

/// Those of `OPTIONAL_CPP_FLAGS` with which this compiler builds a program.
pub fn optional_flags(
    compiler: &InstalledCompiler,
    user: &mut Scratch,
) -> Result<Vec<&'static str>> {
    if !compiler.is_cpp {
        return Ok(Vec::new());
    }
    let recipe = (
        compiler.description,
        OPTIONAL_CPP_FLAGS,
        which::which("ld.gold").ok(),
    );
    // It holds an empty file named after each flag that is taken.
    let taken = Prebuilt::find_or_build(user, "c-flags", recipe, |scratch| {
        scratch.write("empty.cpp", "int main() {}\n")?;
        for flag in OPTIONAL_CPP_FLAGS {
            if compiler.compile(scratch, &[flag, "empty.cpp"])?.is_none() {
                scratch.write(&format!("{}/{flag}", Prebuilt::OUTPUT), "")?;
            }
        }
        Ok(())
    })?;
    let is_taken = |flag: &&str| taken.folder.join(flag).exists();
    Ok(OPTIONAL_CPP_FLAGS.into_iter().filter(is_taken).collect())
}

/// The text that goes before each unit.
pub fn prelude_text(standard: &Standard, units: &[&BuildFile]) -> String {
    let is_always_included = |header: &&str| {
        let includes_it = |unit: &&BuildFile| first_headers(&unit.text).contains(header);
        units.iter().all(includes_it)
    };
    let slow_headers = SLOW_HEADERS.into_iter().filter(is_always_included);
    let includes = slow_headers.map(|header| format!("#include <{header}>\n"));
    [MARKS, standard.implied, &String::from_iter(includes)].concat()
}

/// The library's headers that a text starts with. Nothing of its own can have changed what they mean.
fn first_headers(text: &str) -> Vec<&str> {
    let is_comment =
        |line: &str| line.starts_with("//") || line.starts_with("/*") || line.starts_with('*');
    let lines = text.trim_start_matches(RENAMED_MAIN).lines().map(str::trim);
    let code = lines.filter(|line| !line.is_empty() && !is_comment(line));
    code.map_while(|line| {
        let header = line
            .strip_prefix("#include")?
            .trim_start()
            .strip_prefix('<')?;
        Some(header.split_once('>')?.0)
    })
    .collect()
}

/// It holds `PRELUDE`, and beside it that header precompiled for these flags.
/// Only GCC can use one that has been moved, and C is quick enough without.
pub fn prelude(
    compiler: &InstalledCompiler,
    user: &mut Scratch,
    text: &str,
    flags: &[&str],
) -> Result<Prebuilt> {
    let recipe = (compiler.description, OWN_FILES, text, flags);
    Prebuilt::find_or_build(user, "c-prelude", recipe, |scratch| {
        let header = format!("{}/{PRELUDE}", Prebuilt::OUTPUT);
        scratch.write(&header, text)?;
        if compiler.is_cpp && compiler.is_gcc() {
            // If it cannot be precompiled, its text is read in each build, which then says what is wrong.
            write_own_files(scratch)?;
            compiler.compile(scratch, &[flags, &["-x", "c++-header", &header]].concat())?;
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_header_after_a_definition_is_not_among_the_first() {
        let text = "// Ada\n#include<stack>\n\n#include <iostream> // cout\n#define int long\n#include <vector>";
        assert_eq!(first_headers(text), ["stack", "iostream"]);
    }
}
