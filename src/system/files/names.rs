//! What downloads, uploads and editors do to a file's name.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use std::path::Path;

/// A name without what was added on its way: `solver-1.rhai`, `solver (1).rhai`, `solver-<uuid>.rhai`, `solver.rhai.txt`.
pub fn as_first_uploaded(name: &str) -> String {
    const UUID: usize = 36;
    let has_ending = |inner: &&str| {
        inner.rsplit_once('.').is_some_and(|(_, ending)| {
            ending.len() <= 5 && ending.chars().all(|c| c.is_ascii_lowercase())
        })
    };
    let name = name.strip_suffix(".txt").filter(has_ending).unwrap_or(name);
    let Some((stem, ending)) = name.rsplit_once('.') else {
        return name.to_owned();
    };
    let is_uuid = |&(_, end): &(&str, &str)| {
        end.matches('-').count() == 4 && end.chars().all(|c| c == '-' || c.is_ascii_hexdigit())
    };
    let uncounted = match stem
        .split_at_checked(stem.len().saturating_sub(UUID))
        .filter(is_uuid)
    {
        Some((start, _)) => start,
        None => stem
            .trim_end_matches(')')
            .trim_end_matches(|c: char| c.is_ascii_digit()),
    };
    let first = uncounted
        .strip_suffix(['-', '('])
        .map_or(stem, str::trim_end);
    format!("{first}.{ending}")
}

/// The start of a file name that every system allows, and none hides.
pub fn portable_name(name: &str) -> String {
    let is_barred = |c: char| {
        c.is_control() || r#"<>:"/\|?*"#.contains(c) || matches!(c, '\u{fffe}' | '\u{ffff}')
    };
    let name = crate::system::words::clipped(name, 60).replace(is_barred, "_");
    let first = name
        .split('.')
        .next()
        .unwrap_or_default()
        .trim_end()
        .to_lowercase();
    let is_port = ["com", "lpt"].iter().any(|port| {
        first
            .strip_prefix(port)
            .is_some_and(|rest| rest.parse().is_ok_and(char::is_numeric))
    });
    let is_device =
        is_port || ["con", "prn", "aux", "nul", "conin$", "conout$"].contains(&first.as_str());
    if is_device || first.is_empty() || first.starts_with('~') {
        format!("_{name}")
    } else {
        name
    }
}

/// The link to a file or folder, for a page in `folder`, which is a canonical path. None if no link can lead there.
pub fn relative_address(path: &Path, folder: &Path) -> Option<String> {
    const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');
    let relative = pathdiff::diff_paths(Path::new(".").join(path).canonicalize().ok()?, folder)?;
    let steps = relative
        .iter()
        .map(|step| percent_encode(step.as_encoded_bytes(), RESERVED).to_string());
    relative
        .is_relative()
        .then(|| Vec::from_iter(steps).join("/"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_upload_has_the_name_of_the_first() {
        for name in [
            "part2.rhai",
            "part2-1.rhai",
            "part2 (12).rhai",
            "part2(1).rhai",
            "part2.rhai.txt",
            "part2-0f8fad5b-d9cb-469f-a165-70867728950e.rhai",
        ] {
            assert_eq!(as_first_uploaded(name), "part2.rhai");
        }
    }
}
