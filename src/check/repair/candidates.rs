//! Every change that is worth a try, in the order of trying.

use super::change::{COMMON, ChangeKind, SourceChange};
use super::scope::Scopes;
use super::{expressions, statements};
use crate::code::solver::{Edit, Source};
use crate::code::syntax::Outline;
use std::collections::HashSet;
use std::ops::Range;

/// A longer source is no exercise in recursion, and would use up the budget on its first lines.
const MOST_TOKENS: usize = 4_000;

/// What the failed run points at.
#[derive(Default)]
pub struct Leads {
    /// The line that the diagnosis names.
    pub named: Option<u64>,
    /// The line at which the fault showed, and those that the calls under way had reached.
    pub near: Vec<u64>,
    /// The line that raised an error, which it would be no repair to take out.
    pub raised: Option<u64>,
    /// It is a slip in the language, so the first change must be at the line named.
    pub is_slip: bool,
    pub lacks_a_step: bool,
    pub never_stops: bool,
    /// The language's own mend.
    pub mend: Vec<Edit>,
    /// The lines of the teacher's files, which no repair may touch.
    pub provided: Vec<Range<u64>>,
}

impl Leads {
    pub(super) fn name_a_line_of(&self, change: &SourceChange) -> bool {
        self.named.is_some_and(|line| change.touches(line))
    }

    /// From 0 for a change that they point at, to 4 for one that has nothing to do with them.
    fn distance(&self, change: &SourceChange) -> u8 {
        use ChangeKind::{Addition, EarlyReturn, Nesting, Result};
        let adds_a_return = change.edits.iter().any(|edit| edit.text.contains("return"));
        let is_near = self.near.iter().any(|&line| change.touches(line));
        match change.kind {
            _ if self.name_a_line_of(change) => 0,
            // A step that seems to be missing may be there, and only lost on its way.
            Result | EarlyReturn | Nesting if self.lacks_a_step => 0,
            Nesting if is_near => 0,
            Addition if self.never_stops && adds_a_return => 1,
            _ if is_near => 3,
            _ => 4,
        }
    }
}

/// Those that the leads point at come first, and then the commonest slips.
pub fn candidates(source: &Source, leads: &Leads) -> Vec<SourceChange> {
    if source.tokens().len() > MOST_TOKENS {
        return Vec::new();
    }
    let outline = Outline::of(source);
    let scopes = Scopes::of(&outline);
    let mut changes = expressions::changes(&outline, &scopes);
    changes.extend(statements::changes(&outline, &scopes));
    changes
        .retain(|change| change.kind != ChangeKind::Removal || leads.raised != Some(change.line));
    let is_provided = |line: u64| leads.provided.iter().any(|lines| lines.contains(&line));
    changes.retain(|change| !is_provided(change.line) && !change.also.is_some_and(is_provided));
    changes.sort_by_cached_key(|change| (leads.distance(change) + 2 * change.rarity, change.kind));
    if let Some(line) = leads.named.filter(|&line| !is_provided(line)) {
        let mut mend = SourceChange::new(ChangeKind::Spelling, line, COMMON, []);
        mend.edits = leads.mend.clone();
        changes.insert(0, mend);
    }
    let has_effect = |edit: &Edit| source.text()[edit.span.clone()] != edit.text;
    let mut seen = HashSet::new();
    changes
        .retain(|change| change.edits.iter().any(has_effect) && seen.insert(change.edits.clone()));
    changes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::testing::{python, source};
    use ChangeKind::*;

    const PYTHON: &str = "def go(n, a, b, c):
    if n == 0:
        return
    go(n - 1, a, c, b)
    print(a, \"->\", b)
    go(n - 1, c, b, a)
";
    const RHAI: &str = "fn go(n, a, b, c) {
    if n > 0 {
        go(n - 1, a, c, b);
        move_disk(a, b);
        go(n - 1, c, b, a);
    }
}";

    /// The kind and the line of the change that takes a slip out again.
    fn undoing(language: &str, right: &str, old: &str, slip: &str) -> Option<(ChangeKind, u64)> {
        let wrong = source(language, &right.replacen(old, slip, 1));
        let mut changes = candidates(&wrong, &Leads::default()).into_iter();
        let change = changes.find(|change| wrong.edited(&change.edits).text() == right)?;
        Some((change.kind, change.line))
    }

    #[test]
    fn slips_in_indented_code_are_undone() {
        let (first, a_move) = ("    go(n - 1, a, c, b)\n", "    print(a, \"->\", b)\n");
        for (old, slip, kind, line) in [
            ("==", ">", Test, 2),
            ("0", "1", Test, 2),
            ("n - 1", "n", Number, 4),
            ("n - 1", "n + 1", Operator, 4),
            ("a, c, b", "c, a, b", Exchange, 4),
            ("a, c, b", "c, b, a", Exchange, 4),
            ("a, c, b", "a, c, c", Name, 4),
            ("a, c, b", "a, b", Name, 4),
            ("a, c, b", "'a', 'c', 'b'", Quotes, 4),
            ("go(n - 1", "return go(n - 1", EarlyReturn, 4),
            ("    if n == 0:\n        return\n", "", Addition, 2),
            (a_move, "", Addition, 5),
            (a_move, &format!("{a_move}    n = 0\n"), Removal, 6),
            (
                &[first, a_move].concat(),
                &[a_move, first].concat(),
                Order,
                4,
            ),
            (first, &format!("    {first}"), Nesting, 4),
        ] {
            assert_eq!(
                undoing("python", PYTHON, old, slip),
                Some((kind, line)),
                "{slip}"
            );
        }
    }

    #[test]
    fn slips_in_code_with_braces_are_undone() {
        let last = "\n        go(n - 1, c, b, a);";
        for (old, slip, kind, line) in [
            ("\n        move_disk(a, b);", "", Addition, 4),
            ("move_disk", "move_disc", Name, 4),
            ("(a, b);", "(a, c);\n        move_disk(c, b);", Shortcut, 4),
            (
                &format!("{last}\n    }}"),
                &format!("\n    }}{last}"),
                Nesting,
                6,
            ),
        ] {
            assert_eq!(
                undoing("rhai", RHAI, old, slip),
                Some((kind, line)),
                "{slip}"
            );
        }
    }

    #[test]
    fn a_body_without_braces_gets_them_with_its_second_statement() {
        let right = "void go(int n) {\n if (n) {\n  go(n - 1);\n puts(\"x\");\n }\n}";
        let wrong = "void go(int n) {\n if (n)\n  go(n - 1);\n puts(\"x\");\n}";
        assert_eq!(undoing("c", right, right, wrong), Some((Nesting, 2)));
    }

    #[test]
    fn the_languages_own_mend_comes_first_and_then_the_line_named() {
        let (span, text) = (0..3, "fn".to_owned());
        let leads = Leads {
            named: Some(6),
            mend: vec![Edit { span, text }],
            ..Leads::default()
        };
        let changes = candidates(&python(PYTHON), &leads);
        assert_eq!(changes[0].edits, leads.mend);
        assert!(changes[1].touches(6));
    }

    #[test]
    fn the_line_that_raised_an_error_is_not_taken_out() {
        let removes_it = |raised| {
            let leads = Leads {
                raised,
                ..Leads::default()
            };
            let changes = candidates(&python(PYTHON), &leads);
            changes
                .iter()
                .any(|found| found.kind == Removal && found.line == 5)
        };
        assert!(removes_it(None) && !removes_it(Some(5)));
    }
}
