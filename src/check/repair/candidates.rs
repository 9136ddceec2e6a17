//! Every change that is worth a try, in the order of trying.

use super::change::{COMMON, ChangeKind, FAR_FETCHED, SourceChange};
use super::leads::Leads;
use super::scope::Scopes;
use super::visibility::Visibility;
use super::{declarations, expressions, guards, repeats, statements, texts, values};
use crate::code::solver::{Edit, Source};
use crate::code::syntax::Outline;
use std::collections::HashSet;
use std::ops::Range;

/// A longer source is no exercise in recursion, and would use up the budget on its first lines.
const MOST_TOKENS: usize = 4_000;

/// Those that the leads point at come first, and then the commonest slips.
pub fn candidates(source: &Source, leads: &Leads) -> Vec<SourceChange> {
    if source.tokens().len() > MOST_TOKENS {
        return Vec::new();
    }
    let outline = Outline::of(source);
    let scopes = Scopes::of(&outline);
    let mut changes = expressions::changes(&outline, &scopes);
    changes.extend(values::changes(&outline, &scopes));
    let declarations = declarations::spans(&outline);
    let is_in_a_declaration = |edit: &Edit| {
        let holds_it =
            |span: &Range<usize>| span.start <= edit.span.start && edit.span.end <= span.end;
        !edit.span.is_empty() && declarations.iter().any(holds_it)
    };
    changes.retain(|change| match change.kind {
        // Otherwise it is the call that a teacher would change.
        ChangeKind::Parameters => leads.is_call_fixed,
        // To convert some variable is worth a try only after an error.
        ChangeKind::Spelling if change.rarity == FAR_FETCHED && leads.raised.is_none() => false,
        _ => !change.edits.iter().any(is_in_a_declaration),
    });
    changes.extend(guards::changes(&outline, &scopes));
    changes.extend(texts::changes(&outline, &scopes));
    changes.extend(declarations::changes(&outline, &scopes));
    changes.extend(statements::changes(&outline, &scopes));
    let visibility = Visibility::of(&outline);
    changes.retain(|change| visibility.allows(change));
    changes.extend(repeats::changes(&outline, &scopes, &changes));
    changes
        .retain(|change| change.kind != ChangeKind::Removal || leads.raised != Some(change.line));
    let is_provided = |line: u64| leads.provided.iter().any(|lines| lines.contains(&line));
    changes.retain(|change| !is_provided(change.line) && !change.also.is_some_and(is_provided));
    changes.sort_by_cached_key(|change| (leads.rank(change), change.kind));
    if let Some(line) = leads.named.filter(|&line| !is_provided(line)) {
        let mut mend = SourceChange::new(ChangeKind::Spelling, line, COMMON, []);
        mend.edits = leads.mend.clone();
        changes.insert(0, mend);
    }
    if let Some(gap) = leads.gap {
        changes.retain(|change| change.adds_a_step() && change.line.abs_diff(gap) <= 1);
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
    use crate::check::repair::{Complaint, language_mends};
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
            ("n - 1", "n + 1", Number, 4),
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
    fn pegs_that_are_passed_twice_change_places_alike() {
        let call =
            |arguments: &str| format!("def go(n, a, b, c, x, y, z):\n    go(n - 1, {arguments})\n");
        let right = call("a, c, b, x, z, y");
        for slip in ["a, b, c, x, y, z", "a, b, c, x, z, y", "b, x, a, c, z, y"] {
            assert_eq!(
                undoing("python", &right, "a, c, b, x, z, y", slip),
                Some((Exchange, 2)),
                "{slip}"
            );
        }
    }

    #[test]
    fn quotes_change_only_to_suit_the_parameter() {
        let right = "void go(char from) {}\nint main() { go('A'); }";
        assert_eq!(undoing("c", right, "'A'", "\"A\""), Some((Spelling, 2)));
        assert_eq!(
            undoing("c", &right.replace('\'', "\""), "\"A\"", "'A'"),
            None
        );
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
    fn slips_in_values_texts_and_declarations_are_undone() {
        for (language, right, old, slip, kind) in [
            ("python", "def f(n): m = n - 1", "n - 1", "n // 2", Number),
            (
                "python",
                "def f(n, a, b): print(f'{n} {a}')",
                "{n}",
                "{n - 1}",
                Number,
            ),
            (
                "python",
                "def f(n, a, b): print(f'disk {n} to {a}')",
                "{n}",
                "1",
                Number,
            ),
            (
                "python",
                "def f(n, a, b): print(f'{a} to {b}')",
                "{a} to {b}",
                "A to C",
                Name,
            ),
            (
                "python",
                "print('{0} {1}'.format(a, b))",
                "{0} {1}",
                "{1} {0}",
                Exchange,
            ),
            (
                "python",
                "a, b = b, a",
                "a, b = b, a",
                "a = b\nb = a",
                Operator,
            ),
            (
                "python",
                "if len(b) == 0 or a[-1] < b[-1]: go()",
                "len(b) == 0 or ",
                "",
                Test,
            ),
            ("python", "def f(n): return g() + 1", " + 1", "", Number),
            (
                "rhai",
                "fn f(a, b) { if a != b { go(a, b); } }",
                "if a != b { go(a, b); }",
                "go(a, b);",
                Nesting,
            ),
            (
                "rhai",
                "fn f(t) { g(#{ a: t.a, b: t.b }); }",
                "t.a, b: t.b",
                "t.b, b: t.a",
                Exchange,
            ),
            ("python", "place[1] = 2", "=", "==", Operator),
            (
                "python",
                "for i in range(1, m + 1): go()",
                "1, m + 1",
                "m",
                Number,
            ),
            (
                "python",
                "def f(n, a=1, b=2): f(n, a=b, b=a)",
                ", b=a",
                "",
                Name,
            ),
            (
                "rhai",
                "fn f(n) { let a = if n > 1 { g(n) } else { 0 }; }",
                "g(n)",
                "g(n - 1)",
                Number,
            ),
            (
                "rhai",
                "fn f(n, a, b) { move_disk(a, b); }",
                "b);",
                "goal());",
                Name,
            ),
            (
                "rhai",
                "fn f(n) { let a = 1; if n > 1 { a = 2; } }",
                "a = 2",
                "let a = 2",
                Declaration,
            ),
            (
                "javascript",
                "function f(n) { let via = 1; }",
                "let ",
                "",
                Declaration,
            ),
            (
                "javascript",
                "function f(all) { all = all.concat(b); }",
                "all = ",
                "",
                Result,
            ),
            (
                "java",
                "void f(int n) { say(\"disk \" + n + \" up\"); }",
                "\" + n + \"",
                "1",
                Number,
            ),
            (
                "java",
                "void f() { switch (n) { case 1: a(); break; case 2: b(); } }",
                " break;",
                "",
                Exit,
            ),
            ("c", "void f(char a) { f('A'); }", "'A'", "\"A\"", Spelling),
            (
                "c",
                "void f(int a) { int b = 3 - a - c; }",
                "3",
                "6",
                Number,
            ),
            (
                "cpp",
                "void f(vector<int> &all) { g(); }",
                "&",
                "",
                Declaration,
            ),
        ] {
            let found = undoing(language, right, old, slip);
            assert_eq!(found.map(|(kind, _)| kind), Some(kind), "{right}");
        }
    }

    #[test]
    fn one_change_keeps_both_lost_results() {
        let right =
            "def f(n):\n    all = []\n    all += f(n - 1)\n    all += f(n - 1)\n    return all";
        assert_eq!(
            undoing("python", right, right, &right.replace("all += ", "")),
            Some((Result, 3))
        );
    }

    #[test]
    fn what_no_teacher_would_try_is_left_out() {
        let text = "#include <stack>\nvoid f(int n, int a, int b) {\n  stack<int> pile;\n  count += 1;\n  f(n - 1, a, b);\n  int late = a;\n}";
        let wrong = source("cpp", text);
        let all = candidates(&wrong, &Leads::default());
        assert!(all.len() > 20);
        for change in all {
            let edited = wrong.edited(&change.edits);
            let new = edited.text();
            assert!(
                new.starts_with("#include <stack>\nvoid f(int n, int a, int b)"),
                "{new}"
            );
            assert!(
                new.contains("stack<int> pile;") && !new.contains("+= 0"),
                "{new}"
            );
            assert_eq!(
                new.find("late"),
                new.find("int late").map(|at| at + 4),
                "{new}"
            );
        }
    }

    #[test]
    fn a_source_that_is_cut_short_anywhere_has_changes_that_can_be_made() {
        let in_c = "struct A { int *b; }\nint f(int n, char a) { for (int i = 0; n - 1;) printf(\"é 1 A C\", a->b); else return 0; }";
        for (language, text) in [
            ("python", PYTHON),
            ("rhai", RHAI),
            ("cpp", in_c),
            ("javascript", in_c),
            ("python", in_c),
        ] {
            for (end, _) in text.char_indices() {
                let wrong = source(language, &text[..end]);
                let complaint = Complaint {
                    line: Some(2),
                    message: "const f conversion",
                    is_syntax: true,
                };
                let mut changes = language_mends(&Outline::of(&wrong), &complaint);
                changes.extend(candidates(&wrong, &Leads::default()));
                assert!(
                    changes
                        .iter()
                        .all(|change| wrong.edited(&change.edits).text() != wrong.text()
                            || change.edits.len() > 1)
                );
            }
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
