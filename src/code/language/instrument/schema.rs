//! Puts many edits into one source, of which a run chooses some. Mutation testing calls that a mutant schema.
//!
//! The statements that an edit touches are copied, and the copy, a *variant*, is edited. The source then reads
//! `if (chosen) { variant } else { the statements as they were }`.

use super::edits::{after, before};
use super::loops::ends_a_do;
use super::marks::{MarkSyntax, SchemaSyntax, takes_a_mark};
use crate::code::solver::Edit;
use crate::code::syntax::{Outline, Statement, closing};
use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;

/// Comments on lines of their own, between which the compiler's errors are those of one variant.
const START_OF_A_VARIANT: &str = "// hanoi's variant ";
const END_OF_A_VARIANT: &str = "// the end of hanoi's variant";
const NO_DECLARATION_STARTS_WITH: [&str; 10] = [
    "if", "for", "while", "do", "switch", "try", "return", "break", "continue", "throw",
];
/// After the name that starts a statement, these show that it is no type.
const SIGNS_OF_AN_EXPRESSION: [&str; 11] = [
    "(", "=", "->", "++", "--", "+=", "-=", "*=", "<<", ">>", "[",
];

/// One edit's copy of some statements.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Variant {
    site: Site,
    pub text: String,
}

/// The gap before a statement, one statement, or all from there to the end of their block. So two sites lie apart, or one holds the other.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Site {
    start: usize,
    /// An outer site comes before those that it holds.
    end: Reverse<usize>,
}

impl Site {
    fn is_a_gap(self) -> bool {
        self.start == self.end.0
    }
}

/// A variant for each site that these edits touch. None if one of them lies outside all functions.
/// `size_edits` are made in the source itself, and so in each copy too.
pub fn variants(
    outline: &Outline,
    marks: &MarkSyntax,
    edits: &[Edit],
    size_edits: &[Edit],
) -> Option<Vec<Variant>> {
    let mut groups: Vec<(Site, Vec<Edit>)> = Vec::new();
    for mut edits in balanced_groups(outline, edits) {
        let mut site = site_for(outline, marks, &edits)?;
        while let Some((_, earlier)) = groups.pop_if(|(other, _)| other.end.0 > site.start) {
            edits = [earlier, edits].concat();
            site = site_for(outline, marks, &edits)?;
        }
        groups.push((site, edits));
    }
    let variant = |(site, edits): (Site, Vec<Edit>)| {
        let spans = edits.iter().map(|edit| edit.span.clone());
        let statements = (!site.is_a_gap()).then(|| outline.span(&(site.start..site.end.0)));
        let copied = hull(spans.chain(statements));
        let inside = size_edits.iter().filter(|edit| holds(&copied, &edit.span));
        let edits = Vec::from_iter(edits.iter().chain(inside).cloned());
        let text = outline.source.edited_stretch(copied, &edits);
        Variant { site, text }
    };
    Some(groups.into_iter().map(variant).collect())
}

/// In the order of the source. Edits that add or move a brace stay together.
fn balanced_groups(outline: &Outline, edits: &[Edit]) -> Vec<Vec<Edit>> {
    let opened = |text: &str| text.matches('{').count() as i64 - text.matches('}').count() as i64;
    let mut edits = edits.to_vec();
    edits.sort_by_key(|edit| (edit.span.start, edit.span.end));
    let mut open = 0;
    let ends_a_group = |edit: &Edit| {
        open += opened(&edit.text) - opened(&outline.source.text()[edit.span.clone()]);
        open == 0
    };
    edits
        .split_inclusive(ends_a_group)
        .map(<[Edit]>::to_vec)
        .collect()
}

fn hull(spans: impl Iterator<Item = Range<usize>>) -> Range<usize> {
    let whole = spans.reduce(|all, span| all.start.min(span.start)..all.end.max(span.end));
    whole.unwrap_or_default()
}

fn holds(outer: &Range<usize>, inner: &Range<usize>) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}

/// Of the blocks in braces.
fn innermost_block(outline: &Outline, span: &Range<usize>) -> usize {
    let holds_the_span = |&block: &usize| {
        let opener = outline.head_of(block).end;
        let start = outline.pieces[opener].span.end;
        let end = || Some(outline.pieces[closing(&outline.pieces, opener)?].span.start);
        let may_hold_it = !outline.blocks[block].is_bare && start <= span.start;
        may_hold_it && end().is_some_and(|end| span.end <= end)
    };
    (1..outline.blocks.len()).rfind(holds_the_span).unwrap_or(0)
}

/// The fewest statements that hold these edits and can be put in a branch of their own.
fn site_for(outline: &Outline, marks: &MarkSyntax, edits: &[Edit]) -> Option<Site> {
    let span = hull(edits.iter().map(|edit| edit.span.clone()));
    let mut blocks = outline.blocks_around(innermost_block(outline, &span));
    blocks.find_map(|block| {
        let is_a_switch = outline.has_any(outline.head_of(block), &["switch"]);
        if is_a_switch || outline.blocks[block].is_bare {
            return None;
        }
        let members: Vec<&Statement> = outline.members(block).collect();
        let ends_before = |at, member: &&Statement| outline.span(&member.pieces).end <= at;
        let starts_before = |at, member: &&Statement| outline.span(&member.pieces).start < at;
        let past = members.partition_point(|member| starts_before(span.end, member));
        let first = members.partition_point(|member| ends_before(span.start, member));
        let adds_a_statement =
            first == past && edits.iter().all(|edit| edit.text.ends_with([';', '}']));
        if let Some(next) = members
            .get(first)
            .filter(|next| adds_a_statement && takes_a_mark(outline, next, marks))
        {
            let start = next.pieces.start;
            return Some(Site {
                start,
                end: Reverse(start),
            });
        }
        let last = past.saturating_sub(1);
        let up_to_first = members.get(..=first.min(last))?;
        let first = up_to_first
            .iter()
            .rposition(|member| takes_a_mark(outline, member, marks))?;
        let goes_on = |next: &&Statement| {
            ends_a_do(outline, next) || outline.has_any(head(next), &["catch", "finally"])
        };
        let stands_alone = first == last
            && !may_declare(outline, members[first])
            && !members.get(first + 1).is_some_and(goes_on);
        let last = if stands_alone {
            first
        } else {
            members.len() - 1
        };
        Some(Site {
            start: members[first].pieces.start,
            end: Reverse(members[last].pieces.end),
        })
    })
}

fn head(statement: &Statement) -> Range<usize> {
    statement.pieces.start..statement.pieces.start + 1
}

/// The statements after a declaration must stay in its block.
fn may_declare(outline: &Outline, statement: &Statement) -> bool {
    let mut at = statement.pieces.start;
    if !outline.is_identifier(at) || NO_DECLARATION_STARTS_WITH.contains(&outline.word(at)) {
        return false;
    }
    while [".", "::"].contains(&outline.word(at + 1)) {
        at += 2;
    }
    let is_an_array_type = outline.words_from(at + 1) == ["[", "]"];
    is_an_array_type || !SIGNS_OF_AN_EXPRESSION.contains(&outline.word(at + 1))
}

/// What to insert in the source, and the number by which each of these variants is then chosen.
pub fn insertions(
    outline: &Outline,
    syntax: &SchemaSyntax,
    variants: &[&Variant],
) -> (Vec<Edit>, Vec<usize>) {
    // Pairs of edits share most of their variants.
    let distinct = Vec::from_iter(BTreeSet::from_iter(variants.iter().copied()));
    let number = |variant: &&Variant| distinct.partition_point(|other| other < variant);
    let numbers = variants.iter().map(number).collect();
    let (mut openings, mut closings) = guard_results(outline, syntax);
    let mut gaps = Vec::new();
    for of_one_site in distinct.chunk_by(|one, other| one.site == other.site) {
        let site = of_one_site[0].site;
        let texts = of_one_site
            .iter()
            .map(|variant| (number(variant), variant.text.as_str()));
        let choice = branch(syntax, &Vec::from_iter(texts));
        if site.is_a_gap() {
            gaps.push(before(outline, site.start, &choice));
        } else {
            openings.push(before(outline, site.start, &format!("{choice} else {{\n")));
            closings.push(after(outline, site.end.0 - 1, "\n}"));
        }
    }
    // At one place, the inner closes before the outer, and both before the next opens.
    closings.reverse();
    ([closings, gaps, openings].concat(), numbers)
}

/// Halves the variants at each step. To Java, only a choice that always ends in an `else` surely takes some branch.
fn branch(syntax: &SchemaSyntax, variants: &[(usize, &str)]) -> String {
    let (first, last) = (variants[0].0, variants[variants.len() - 1].0);
    format!(
        "if ({}({first}, {last})) {}",
        syntax.is_chosen,
        block(syntax, variants)
    )
}

fn block(syntax: &SchemaSyntax, variants: &[(usize, &str)]) -> String {
    if let [(number, text)] = variants {
        return format!("{{\n{START_OF_A_VARIANT}{number}\n{text}\n}}\n{END_OF_A_VARIANT}\n");
    }
    let (low, high) = variants.split_at(variants.len() / 2);
    format!("{{ {} else {} }}", branch(syntax, low), block(syntax, high))
}

/// Otherwise one variant without a `return` would be an error of its whole function. The openings, and the closings.
fn guard_results(outline: &Outline, syntax: &SchemaSyntax) -> (Vec<Edit>, Vec<Edit>) {
    let Some(failure) = syntax.missing_result else {
        return Default::default();
    };
    let returns_a_value = |at| outline.word(at) == "return" && outline.word(at + 1) != ";";
    let functions = outline.headings().filter(|function| {
        let is_void = outline.has_any(outline.head_of(function.body), &["void"]);
        !is_void && function.pieces.clone().any(returns_a_value)
    });
    functions
        .map(|function| {
            let opener = outline.head_of(function.body).end;
            (
                after(outline, opener, " if (true) {"),
                after(outline, function.pieces.end - 1, &format!("}} {failure}")),
            )
        })
        .unzip()
}

/// The numbers of the variants that hold any of these lines of a schema.
pub fn variants_at(schema: &str, lines: &[u64]) -> Vec<usize> {
    let (mut found, mut open) = (Vec::new(), None);
    for (line, text) in (1..).zip(schema.lines()) {
        if let Some(number) = text.strip_prefix(START_OF_A_VARIANT) {
            open = number.parse::<usize>().ok();
        } else if text == END_OF_A_VARIANT {
            open = None;
        } else if lines.contains(&line) {
            found.extend(open.take());
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::language::c::C;
    use crate::code::language::instrument::testing::MARKS_WITH_A_SCHEMA;
    use crate::code::solver::{Comments, Source, words};

    /// Each edit replaces the first place where its old text stands.
    fn schema(text: &str, edits: &[(&str, &str)]) -> Option<String> {
        let source = Source::new("", text, C.dialect);
        let outline = Outline::of(&source);
        let (marks, mut all) = (&MARKS_WITH_A_SCHEMA, Vec::new());
        for (old, new) in edits {
            let start = text.find(old).unwrap();
            let edit = Edit {
                span: start..start + old.len(),
                text: new.to_string(),
            };
            all.extend(variants(&outline, marks, &[edit], &[])?);
        }
        let (insertions, _) = insertions(&outline, marks.schema.as_ref()?, &Vec::from_iter(&all));
        Some(source.edited(&insertions).text().to_owned())
    }

    fn bare(text: &str) -> String {
        words(text, Comments::Slashes).concat()
    }

    #[test]
    fn only_as_much_is_copied_as_must_be() {
        for (body, copied) in [
            (
                "a(); b(1); c();",
                "a(); if (v(0,0)) {b(2);} else {b(1);} c();",
            ),
            (
                "int n = 1; c();",
                "if (v(0,0)) {int n = 2; c();} else {int n = 1; c();}",
            ),
            (
                "if (n) {b(1);}",
                "if (n) {if (v(0,0)) {b(2);} else {b(1);}}",
            ),
            (
                "if (n) b(1);",
                "if (v(0,0)) {if (n) b(2);} else {if (n) b(1);}",
            ),
            (
                "do {} while (1);",
                "if (v(0,0)) {do {} while (2);} else {do {} while (1);}",
            ),
            (
                "switch (n) {case 1:;}",
                "if (v(0,0)) {switch (n) {case 2:;}} else {switch (n) {case 1:;}}",
            ),
        ] {
            let found = schema(&format!("void f() {{ {body} }}"), &[("1", "2")]).unwrap();
            assert_eq!(bare(&found), bare(&format!("void f() {{ {copied} }}")));
        }
    }

    #[test]
    fn an_added_statement_needs_no_copy() {
        let source = Source::new("", "void f() { int n; b(n); }", C.dialect);
        let added = Edit {
            span: 17..17,
            text: " a();".to_owned(),
        };
        let found = variants(&Outline::of(&source), &MARKS_WITH_A_SCHEMA, &[added], &[]).unwrap();
        assert_eq!(found[0].text, " a();");
    }

    #[test]
    fn an_edit_outside_the_functions_has_no_variant() {
        assert_eq!(schema("int n = 1; void f() { a(); }", &[("1", "2")]), None);
    }

    #[test]
    fn an_error_belongs_to_the_variant_that_holds_its_line() {
        let found = schema("void f() { a(1); }", &[("1", "2"), ("1", "3")]).unwrap();
        let line_of = |call| 1 + found.lines().position(|line| line.contains(call)).unwrap() as u64;
        assert_eq!(
            variants_at(&found, &[line_of("a(3)"), line_of("a(1)")]),
            [1]
        );
    }
}
