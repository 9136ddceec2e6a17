//! What a teacher's own assignment adds to a report: how the work was run, and where its output differs.

use crate::check::comparison::{Difference, Mismatch};
use crate::check::{Report, StatedWork};
use crate::code::solver::TestRun;
use crate::system::words::clipped;
use crate::ui::view::{Tone, Viewport, inert, paint};

/// Of a long line, this many characters are shown, from a few before its first difference.
const LONGEST_EXCERPT: usize = 60;
const SHOWN_BEFORE_A_DIFFERENCE: usize = 20;
const MOST_LINES_OF_A_RUN: usize = 10;
const LONGEST_LINE_OF_A_RUN: usize = 120;

/// The expected line and the student's, each cut to the stretch where they begin to differ.
pub fn excerpts(Difference { expected, got, .. }: &Difference) -> [Option<String>; 2] {
    let lines = [expected, got].map(|line| line.as_deref().unwrap_or_default());
    let same = std::iter::zip(lines[0].chars(), lines[1].chars())
        .take_while(|(a, b)| a == b)
        .count();
    let is_long = lines
        .iter()
        .any(|line| line.chars().count() > LONGEST_EXCERPT);
    let start = if is_long {
        same.saturating_sub(SHOWN_BEFORE_A_DIFFERENCE)
    } else {
        0
    };
    let excerpt = |line: &String| {
        let rest = clipped(
            &String::from_iter(line.chars().skip(start)),
            LONGEST_EXCERPT,
        );
        if start > 0 {
            format!("...{rest}")
        } else {
            rest
        }
    };
    [expected, got].map(|line| line.as_ref().map(excerpt))
}

/// The call, the input and the command line, each under its heading.
pub fn test_run(run: &TestRun) -> String {
    let arguments = shlex::try_join(run.arguments.iter().map(String::as_str)).unwrap_or_default();
    let call = run.call.as_deref().unwrap_or_default();
    [
        ("The call", call),
        ("The command line", &arguments),
        ("The input", &run.input),
    ]
    .map(|(heading, text)| listing(heading, text, MOST_LINES_OF_A_RUN))
    .concat()
}

/// The first lines of a text under a heading. Empty for an empty text.
pub fn listing(heading: &str, text: &str, most_lines: usize) -> String {
    if text.is_empty() {
        return String::new();
    }
    let mut shown = format!("  {heading}:\n");
    for line in text.lines().take(most_lines) {
        shown += format!("    {}", inert(&clipped(line, LONGEST_LINE_OF_A_RUN))).trim_end();
        shown.push('\n');
    }
    if text.lines().count() > most_lines {
        shown += "    ...\n";
    }
    shown
}

pub fn run(StatedWork { run, .. }: &StatedWork) -> String {
    run.as_ref().map(test_run).unwrap_or_default()
}

/// The two lines one under the other, with their spaces made visible.
pub fn mismatch(mismatch: &Mismatch, viewport: Viewport) -> String {
    let (space, tab) = viewport.pick(("·", "→"), ("_", "\\t"));
    let [expected, got] = excerpts(&mismatch.difference).map(|line| match line.as_deref() {
        None => paint(Tone::Faint, "(the output ends)"),
        Some("") => paint(Tone::Faint, "(an empty line)"),
        Some(line) => inert(line)
            .replace(' ', &paint(Tone::Faint, space))
            .replace('\t', &paint(Tone::Faint, tab)),
    });
    let has_spaces = excerpts(&mismatch.difference)
        .iter()
        .flatten()
        .any(|line| line.contains(' '));
    let legend = if has_spaces {
        format!(" ({space} is a space)")
    } else {
        String::new()
    };
    format!(
        "  The output first differs in its line {}{legend}:\n    expected  {expected}\n    yours     {got}\n",
        mismatch.difference.line
    )
}

/// What the student's file has, to set beside a call that does not fit it.
pub fn functions(report: &Report) -> String {
    let Some(solver) = report.solver() else {
        return String::new();
    };
    let own = solver
        .functions
        .iter()
        .filter(|function| function.name != "main");
    let lines: Vec<String> = own
        .map(|function| {
            format!(
                "{}, in {}",
                function.signature(),
                report.locate(function.place)
            )
        })
        .collect();
    if lines.is_empty() {
        return "  Your file defines no function that could be called.\n".to_owned();
    }
    listing("Your file defines", &lines.join("\n"), MOST_LINES_OF_A_RUN)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_is_shown_from_just_before_its_difference() {
        let line = |end: &str| Some(format!("{}{end}", "ab".repeat(100)));
        let difference = Difference {
            line: 1,
            expected: line("c"),
            got: line("d"),
        };
        let expected = ["c", "d"].map(|end| Some(format!("...{}{end}", "ab".repeat(10))));
        assert_eq!(excerpts(&difference), expected);
    }
}
