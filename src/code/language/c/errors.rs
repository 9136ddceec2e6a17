//! What a compiler's complaint is about: the program, or something that this machine lacks.

use crate::code::language::instrument::{BuildFile, COMPILER, NEEDS, raised};
use crate::code::language::patterns::{contains_any, matches};
use crate::code::program::Raised;
use regex::Regex;

/// Headers whose functions are not all stood in for.
const WINDOWS_HEADER: &str = r"(?i)(windows|conio|dos)\.h";
/// What those headers may declare. `N` and `Hanoi` are the learner's own.
const WINDOWS_HEADER_NAME: &str = r"^(_\w+|[A-Z][A-Z_0-9]{2,}|[A-Z][a-z]+[A-Z]\w+|kbhit|putch|cprintf|cputs|clreol|where[xy]|text\w+|(no)?sound|window|boolean|byte|min|max)$";
/// What Microsoft's compilers and libraries have under the standard headers.
const MICROSOFT_NAME: &str = r"^((str|wcs|mem|f|get|s|local)[a-z]*_s|_?itoa|_?str(rev|upr|lwr|icmp|cmpi)|__int\d+|_tmain|_TCHAR|errno_t|_countof)$";
const LINKER_SIGNS: [&str; 2] = ["undefined reference", "multiple definition"];
const UNKNOWN_NAME_SIGNS: [&str; 6] = [
    "undefined reference",
    "unknown type",
    "not declared",
    "not been declared",
    "undeclared",
    "does not name a type",
];

/// The first of a compiler's errors, with the line of the learner's that it is about.
pub fn first_error(complaint: &str, files: &[BuildFile]) -> Raised {
    let lines: Vec<&str> = complaint.lines().collect();
    let is_error = |line: &&str| line.contains("error: ") || contains_any(line, &LINKER_SIGNS);
    let at = lines.iter().position(is_error).unwrap_or(0);
    let error = lines.get(at).copied().unwrap_or_default();
    let message = &message_of(error);
    // An error inside a library's header comes after the lines that led there.
    let mut up_to_it = lines.iter().take(at + 1).rev();
    let line = up_to_it
        .find_map(|said| line_in_own_file(said, files))
        .unwrap_or(0);
    match need(message, files) {
        Some(need) => raised(NEEDS, need, line),
        None => raised(COMPILER, message, line),
    }
}

/// Without its place. A linker's message reads the same whichever linker gave it.
fn message_of(error: &str) -> String {
    let Some(at) = LINKER_SIGNS.iter().find_map(|sign| error.find(sign)) else {
        return error
            .split_once("error: ")
            .map_or(error, |(_, message)| message)
            .to_owned();
    };
    let up_to_the_other_place = error[at..].split(';').next().unwrap_or_default();
    up_to_the_other_place.replace('`', "'")
}

/// The lines of the learner's that have an error, or that led to one inside a template.
pub fn lines_of_errors(complaint: &str, files: &[BuildFile]) -> Vec<u64> {
    let errors = complaint
        .lines()
        .filter(|said| contains_any(said, &["error: ", "required from here", "requested here"]));
    errors
        .filter_map(|said| line_in_own_file(said, files))
        .collect()
}

/// The 3 in `./hanoi.c:3:1: error`.
fn line_in_own_file(said: &str, files: &[BuildFile]) -> Option<u64> {
    files.iter().find_map(|file| {
        let rest = said.trim_start_matches("./").strip_prefix(&file.name)?;
        rest.split(':').nth(1)?.parse().ok()
    })
}

/// The linker sees a program only once all of it has compiled.
pub fn is_from_the_linker(error: &Raised) -> bool {
    error.line == 0 && contains_any(&error.message, &LINKER_SIGNS)
}

/// What this machine lacks, if that is what the message is about.
fn need(message: &str, files: &[BuildFile]) -> Option<String> {
    if let Some((header, _)) = message
        .split_once(": No such file")
        .or_else(|| message.split_once(" file not found"))
    {
        return Some(format!(
            "{header}, which is neither installed nor handed in with it"
        ));
    }
    let name = unknown_name(message)?;
    let has_windows_header = files.iter().any(|file| matches(WINDOWS_HEADER, &file.text));
    if matches(MICROSOFT_NAME, name) || (has_windows_header && matches(WINDOWS_HEADER_NAME, name)) {
        return Some(format!("what only Windows has, it seems: {message}"));
    }
    if !message.contains("undefined reference") {
        return None;
    }
    // A header that came without its library, or without its source file.
    let is_supplied = |header: &BuildFile| {
        let stem = format!("{}.c", header.name.rsplit_once('.').unwrap_or_default().0);
        files.iter().any(|file| file.name.starts_with(&stem))
    };
    let mut headers = files
        .iter()
        .filter(|file| matches(r"(?i)\.h(pp)?$", &file.name) && !is_supplied(file));
    let header = headers.find(|header| matches(&format!(r"\b{name}\s*\("), &header.text))?;
    Some(format!(
        "the code behind {}, which was not handed in with it: {message}",
        header.name
    ))
}

fn unknown_name(message: &str) -> Option<&str> {
    if !contains_any(message, &UNKNOWN_NAME_SIGNS) {
        return None;
    }
    let quoted = Regex::new(r"'(?:\w+::)*(\w+)").expect("the pattern is a constant");
    Some(quoted.captures(message)?.get(1)?.as_str())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kind(complaint: &str, files: &[(&str, &str)]) -> String {
        let file = |&(name, text): &(&str, &str)| BuildFile {
            name: name.to_owned(),
            text: text.to_owned(),
        };
        first_error(
            complaint,
            &files.iter().map(file).collect::<Vec<BuildFile>>(),
        )
        .kind
    }

    #[test]
    fn a_header_of_windows_excuses_only_its_own_names() {
        let files = [("a.c", "#include <windows.h>")];
        assert_eq!(
            kind("a.c:3:1: error: unknown type name 'COORD'", &files),
            NEEDS
        );
        assert_eq!(kind("a.c:3:1: error: 'disks' undeclared", &files), COMPILER);
    }

    #[test]
    fn linkers_are_quoted_alike() {
        for error in [
            "a.cpp:(.text+0x0): multiple definition of `go()'; b.o:b.cpp:(.text+0x0): first defined here",
            "ld.gold: error: b.o: multiple definition of 'go()'",
        ] {
            assert_eq!(message_of(error), "multiple definition of 'go()'");
        }
    }

    #[test]
    fn a_library_that_is_not_there_differs_from_a_misspelled_call() {
        let files = [("a.c", ""), ("course.h", "int ask(void);")];
        assert_eq!(
            kind("a.c:(.text+0x1): undefined reference to `ask'", &files),
            NEEDS
        );
        assert_eq!(
            kind("a.c:(.text+0x1): undefined reference to `aks'", &files),
            COMPILER
        );
    }
}
