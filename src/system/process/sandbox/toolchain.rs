//! Which files belong to a compiler or an interpreter.
//!
//! The folder that it is installed in may hold much else, and may even be the home folder. So only the usual parts of
//! an installation count.

use std::path::{Path, PathBuf};

const PARTS: &str = "bin lib lib64 libexec include conf pyvenv.cfg";
/// In the home folder and in `~/.local`, folders with these names hold personal data.
const FURTHER_PARTS: &str = "share etc ssl x86_64-conda-linux-gnu aarch64-conda-linux-gnu";
/// A folder with one of these in it is a toolchain and nothing else: that of a version manager such as pyenv, or Go's.
const SIGNS_OF_A_WHOLE_TOOLCHAIN: [&str; 2] = ["shims", "pkg/tool"];
/// A script that only starts another program is shorter than this.
const MOST_WRAPPER_BYTES: u64 = 16 << 10;

/// Some of the paths may not exist.
pub fn paths_of(program: &Path) -> Vec<PathBuf> {
    let mut programs = vec![program.to_owned()];
    programs.extend(wrapped_programs(program));
    let behind_links: Vec<PathBuf> = programs
        .iter()
        .filter_map(|path| path.canonicalize().ok())
        .collect();
    programs.extend(behind_links);
    let home = std::env::home_dir().unwrap_or_default();
    programs
        .iter()
        .flat_map(|program| installed_with(program, &home))
        .collect()
}

/// The installed programs that a command line may start, as `sh -c 'ruby x.rb | cat'` starts three.
pub fn programs_named_in(command: &str) -> Vec<PathBuf> {
    // A relative path would name a file of the student's, or one that happens to lie in the current folder.
    let is_installed = |word: &&str| word.starts_with('/') || !word.contains('/');
    let programs = words(command)
        .filter(is_installed)
        .filter_map(|word| which::which(word).ok());
    programs.filter(|path| path.is_absolute()).collect()
}

/// The whole paths in a command line or in a list of folders, as in `-I/course/include` and `lib.jar:/course/lib`.
pub fn paths_named_in(text: &str) -> Vec<PathBuf> {
    let path = |piece: &str| {
        let (before, path) = piece.split_at(piece.find('/')?);
        (before.is_empty() || before.starts_with('-'))
            .then(|| PathBuf::from(path.trim_end_matches('*')))
    };
    words(text)
        .flat_map(|word| word.split([':', ',']))
        .filter_map(path)
        .collect()
}

/// The programs that a script names by their whole path, its own interpreter among them.
fn wrapped_programs(program: &Path) -> Vec<PathBuf> {
    let text = crate::system::files::read_start(program, MOST_WRAPPER_BYTES).unwrap_or_default();
    let script = text.strip_prefix("#!").unwrap_or_default();
    words(script)
        .filter(|word| word.starts_with('/'))
        .filter_map(|word| which::which(word).ok())
        .collect()
}

fn words(shell_code: &str) -> impl Iterator<Item = &str> {
    shell_code
        .split(|c: char| c.is_whitespace() || "'\"`;&|()<>=".contains(c))
        .filter(|word| !word.is_empty())
}

fn installed_with(program: &Path, home: &Path) -> Vec<PathBuf> {
    let mut paths = vec![program.to_owned()];
    let folder = program.parent().unwrap_or(program);
    let is_for_programs = ["bin", "shims", "libexec"]
        .iter()
        .any(|name| folder.ends_with(name));
    // What lies at the top, such as `/share`, is no part of `/bin/sh`.
    let Some(prefix) = folder
        .parent()
        .filter(|&prefix| is_for_programs && prefix != "/")
    else {
        paths.push(folder.join("lib"));
        return paths;
    };
    paths.extend(PARTS.split(' ').map(|part| prefix.join(part)));
    if prefix != home && prefix != home.join(".local") {
        paths.extend(FURTHER_PARTS.split(' ').map(|part| prefix.join(part)));
        if SIGNS_OF_A_WHOLE_TOOLCHAIN
            .iter()
            .any(|sign| prefix.join(sign).is_dir())
        {
            paths.push(prefix.to_owned());
        }
    }
    // Rust's commands only pass the work on to a toolchain of rustup's.
    if folder.join("rustup").exists() {
        paths.push(std::env::var_os("RUSTUP_HOME").map_or(home.join(".rustup"), PathBuf::from));
    }
    paths
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn covers(program: &str, path: &str) -> bool {
        let paths = installed_with(Path::new(program), Path::new("/home/t"));
        paths
            .iter()
            .any(|allowed| Path::new(path).starts_with(allowed))
    }

    #[test]
    fn a_toolchain_is_its_usual_parts_and_no_personal_data() {
        assert!(covers(
            "/home/t/conda/bin/node",
            "/home/t/conda/ssl/openssl.cnf"
        ));
        assert!(covers("/home/t/.local/bin/ruby", "/home/t/.local/lib/ruby"));
        assert!(covers("/home/t/zig/zig", "/home/t/zig/lib/std"));
        assert!(!covers(
            "/home/t/.local/bin/ruby",
            "/home/t/.local/share/keyrings"
        ));
        assert!(!covers(
            "/home/t/course/bin/python",
            "/home/t/course/solution.py"
        ));
        assert!(!covers("/bin/sh", "/share/marks.csv"));
        assert!(!covers(
            "/home/t/course/run.sh",
            "/home/t/course/solution.py"
        ));
    }

    #[test]
    fn a_command_line_names_its_installed_programs() {
        let found = programs_named_in("sh -c 'cat /etc/passwd|./sh {file}'");
        assert_eq!(found, ["sh", "cat"].map(|name| which::which(name).unwrap()));
    }
}
