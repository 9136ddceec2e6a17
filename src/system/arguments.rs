//! Reads options as the command line does, wherever they come from: the prompt, a saved game or an assignment.

use clap::{Args, Command};
use std::ffi::OsString;

pub fn grammar(augment: fn(Command) -> Command) -> Command {
    augment(
        Command::new("")
            .no_binary_name(true)
            .disable_help_flag(true),
    )
}

pub fn parse<T: Args>(
    words: impl IntoIterator<Item = impl Into<OsString> + Clone>,
) -> Result<T, String> {
    let parsed = grammar(T::augment_args)
        .try_get_matches_from(words)
        .and_then(|matches| T::from_arg_matches(&matches));
    parsed.map_err(|error| usage_error(&error))
}

/// The cause and the tip from one of clap's errors, without its usage lines.
pub fn usage_error(error: &clap::Error) -> String {
    let text = error.to_string();
    let lines = text
        .lines()
        .map(str::trim)
        .take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
    let lines: Vec<&str> = lines
        .filter(|line| !line.is_empty() && !line.starts_with("tip: to pass"))
        .collect();
    lines
        .join(" ")
        .trim_start_matches("error: ")
        .replace(" tip: ", "; ")
}

/// Splits a typed command as a shell would. None if a quote is not closed.
pub fn split_words(text: &str) -> Option<Vec<String>> {
    // On Windows a backslash is part of a path.
    if std::path::MAIN_SEPARATOR == '\\' {
        shlex::split(&text.replace('\\', "\\\\"))
    } else {
        shlex::split(text)
    }
}
