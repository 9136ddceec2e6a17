//! A student's source, and the edit that mends it, in numbered lines.

use crate::check::Report;
use crate::grade::Exhibit;
use crate::ui::view::class::words::one_line;
use crate::ui::view::inert;
use serde::Serialize;
use similar::{ChangeTag, TextDiff};

const LINES_OF_CONTEXT: usize = 2;

#[derive(Serialize)]
pub struct SourceListing {
    name: String,
    groups: Vec<LineGroup>,
}

/// Lines that follow one another, and look the same.
#[derive(Serialize)]
struct LineGroup {
    tag: Option<LineTag>,
    text: String,
}

/// Each is the name of an HTML element.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum LineTag {
    Mark,
    Del,
    Ins,
}

impl SourceListing {
    pub fn of(exhibit: &Exhibit, is_marked: impl Fn(u64) -> bool) -> Self {
        let name = one_line(&exhibit.name) + if exhibit.is_whole { "" } else { " (in part)" };
        let mut listing = Self {
            name,
            groups: Vec::new(),
        };
        for (number, line) in (exhibit.first_line..).zip(&exhibit.lines) {
            listing.add(
                is_marked(number).then_some(LineTag::Mark),
                &format!("{number:>3}  {line}"),
            );
        }
        listing
    }

    /// One for each file or cell that the repair changes. The numbers are those of the work as it was handed in.
    pub fn of_repair(report: &Report, exhibits: &[Exhibit]) -> Vec<Self> {
        let (Some(work), Some(repair)) = (report.solver(), report.repair()) else {
            return Vec::new();
        };
        let repaired = repair.apply_to(&work.source);
        let versions = work
            .source
            .sections()
            .zip(repaired.sections())
            .zip(exhibits);
        versions
            .filter(|(((.., old), (.., new)), _)| old != new)
            .map(|(((.., old), (.., new)), exhibit)| Self::of_difference(&exhibit.name, old, new))
            .collect()
    }

    fn of_difference(name: &str, old: &str, new: &str) -> Self {
        let mut listing = Self {
            name: one_line(name),
            groups: Vec::new(),
        };
        let diff = TextDiff::from_lines(old, new);
        for (index, hunk) in diff.grouped_ops(LINES_OF_CONTEXT).iter().enumerate() {
            if index > 0 {
                listing.add(None, "  ⋮");
            }
            for change in hunk.iter().flat_map(|stretch| diff.iter_changes(stretch)) {
                let tag = match change.tag() {
                    ChangeTag::Equal => None,
                    ChangeTag::Delete => Some(LineTag::Del),
                    ChangeTag::Insert => Some(LineTag::Ins),
                };
                let number = change
                    .old_index()
                    .map_or(String::new(), |index| (index + 1).to_string());
                listing.add(
                    tag,
                    &format!("{number:>3} {} {}", change.tag(), change.value().trim_end()),
                );
            }
        }
        listing
    }

    fn add(&mut self, tag: Option<LineTag>, line: &str) {
        let text = inert(line) + "\n";
        match self.groups.last_mut() {
            Some(group) if group.tag == tag => group.text += &text,
            _ => self.groups.push(LineGroup { tag, text }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_that_moves_is_seen_in_both_places() {
        let listing =
            SourceListing::of_difference("", "a\nb\nc\nd\ne\nf\ng\n", "a\nb\nc\ne\nf\nd\ng\n");
        let text = String::from_iter(listing.groups.into_iter().map(|group| group.text));
        assert_eq!(
            text,
            "  2   b\n  3   c\n  4 - d\n  5   e\n  6   f\n    + d\n  7   g\n"
        );
    }
}
