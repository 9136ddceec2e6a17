//! The line by which a Python file names its encoding, as in `# -*- coding: gbk -*-`.

use crate::code::solver::Upload;
use crate::system::files;
use anyhow::Result;
use encoding_rs::Encoding;

/// The file's text, in the encoding that it names, if it does.
pub fn text(file: &Upload) -> Result<String> {
    // This comes first, since it refuses a file that is too large.
    let guessed = file.text()?;
    let bytes = files::read_bytes(&file.path)?;
    Ok(as_declared(&bytes).unwrap_or(guessed))
}

/// None for a file in UTF-8, whatever it says: editors save it so, and leave the line as it was.
fn as_declared(bytes: &[u8]) -> Option<String> {
    if str::from_utf8(bytes).is_ok() {
        return None;
    }
    let mut first_lines = bytes
        .split(|&byte| byte == b'\n')
        .take(2)
        .map(String::from_utf8_lossy);
    let encoding = first_lines.find_map(|line| declared_in(&line))?;
    encoding
        .decode_without_bom_handling_and_without_replacement(bytes)
        .map(String::from)
}

fn declared_in(line: &str) -> Option<&'static Encoding> {
    let (_, rest) = line.trim_start().strip_prefix('#')?.split_once("coding")?;
    let name = rest
        .strip_prefix([':', '='])?
        .split_whitespace()
        .next()?
        .to_lowercase()
        .replace('_', "-");
    // Python's names, where the web has others.
    let label = match &*name {
        "cp932" => "shift-jis",
        "cp936" => "gbk",
        "cp949" => "euc-kr",
        "cp950" => "big5",
        "latin-1" => "latin1",
        name => name,
    };
    Encoding::for_label(label.as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_coding_line_says_how_to_read_the_file() {
        assert_eq!(
            as_declared(b"# coding=cp936\n'\xc5\xcc'").unwrap(),
            "# coding=cp936\n'盘'"
        );
        let ends_like_a_backslash = b"#!python\n# -*- coding: shift_jis -*-\n'\x95\x5c'";
        assert!(
            as_declared(ends_like_a_backslash)
                .unwrap()
                .ends_with("'表'")
        );
    }

    #[test]
    fn a_coding_line_that_is_untrue_is_passed_over() {
        assert_eq!(as_declared("# coding: gbk\n'盘子'".as_bytes()), None);
        assert_eq!(as_declared(b"# coding: utf-8\n'\xc5\xcc'"), None);
        assert_eq!(as_declared(b"\n\n# coding: gbk\n'\xc5\xcc'"), None);
    }
}
