//! A command that somebody typed, as words.

/// Splits as a shell would. None if a quote is not closed.
pub fn split_words(text: &str) -> Option<Vec<String>> {
    // On Windows a backslash is part of a path.
    if std::path::MAIN_SEPARATOR == '\\' {
        shlex::split(&text.replace('\\', "\\\\"))
    } else {
        shlex::split(text)
    }
}
