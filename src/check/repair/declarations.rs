//! Declarations: which pieces only declare, and so take no ordinary edit, and the slips that are made in them.

use super::change::{COMMON, ChangeKind, LIKELY, SourceChange};
use super::scope::Scopes;
use crate::code::solver::{Blocks, TokenKind};
use crate::code::syntax::{Heading, Outline, Statement, closing};
use std::ops::Range;

const PREAMBLE: [&str; 6] = ["import", "from", "using", "package", "typedef", "template"];
/// A name after one of these is declared there.
const DECLARING_WORDS: [&str; 7] = ["let", "const", "var", "def", "fn", "for", "global"];

/// The bytes of the imports, of the headings of functions and classes, and of types such as `vector<int>`.
pub fn spans(outline: &Outline) -> Vec<Range<usize>> {
    let mut pieces: Vec<Range<usize>> = Vec::new();
    for statement in &outline.statements {
        let (all, words) = (
            statement.pieces.clone(),
            outline.words_from(statement.pieces.start),
        );
        let is_preamble = statement.block == 0 && PREAMBLE.contains(&words[0]);
        if (is_preamble && !statement.has_blocks) || words == ["#", "include"] {
            pieces.push(all);
        } else if !statement.has_blocks
            && only_declares_in(outline, statement.block)
            && words[0] != "#"
        {
            let value = all.clone().find(|&at| outline.word(at) == "=");
            pieces.push(all.start..value.map_or(all.end, |at| at + 1));
        }
    }
    for block in 0..outline.blocks.len() {
        if outline.heading(block).is_some() || outline.class_of(block).is_some() {
            let head = outline.head_of(block);
            // A parameter's default is a value like any other.
            let default = head.clone().rfind(|&at| outline.word(at) == "=");
            let last = default.filter(|&at| outline.word(at + 1) != "(");
            let first_default = last.and_then(|_| head.clone().find(|&at| outline.word(at) == "="));
            pieces.push(head.start..first_default.unwrap_or(head.end));
        }
    }
    let all = 0..outline.pieces.len();
    pieces.extend(all.clone().filter_map(|at| type_arguments(outline, at)));
    pieces.extend(
        all.filter(|&at| is_declared(outline, at))
            .map(|at| at..at + 1),
    );
    let pieces = pieces.iter().filter(|pieces| !pieces.is_empty());
    pieces.map(|pieces| outline.span(pieces)).collect()
}

pub fn is_void(outline: &Outline, function: &Heading) -> bool {
    let front = outline.head_of(function.body).start..function.pieces.start;
    outline.has_any(front, &["void"])
}

/// Whether no statement can be run in this block.
pub fn only_declares_in(outline: &Outline, block: usize) -> bool {
    let dialect = outline.source.dialect;
    let is_a_class = outline.class_of(block).is_some() && dialect.blocks == Blocks::LikeC;
    is_a_class || (block == 0 && dialect.declares_types)
}

/// Whether a name stands where it is declared, as in `let n` and `int n`.
pub fn is_declared(outline: &Outline, at: usize) -> bool {
    let is_after_a_word = DECLARING_WORDS.contains(&outline.word_before(at));
    outline.is_identifier(at) && (is_after_a_word || follows_a_type(outline, at))
}

/// Whether only a type stands in front of a name in its statement, as in `struct Job *job`.
fn follows_a_type(outline: &Outline, at: usize) -> bool {
    const NO_TYPES: [&str; 7] = ["return", "else", "new", "case", "throw", "do", "delete"];
    const SIGNS_IN_A_TYPE: [&str; 9] = ["*", "&", "<", ">", ">>", ",", "::", "[", "]"];
    if !outline.source.dialect.declares_types || at == 0 {
        return false;
    } else if outline.is_identifier(at - 1) {
        return !NO_TYPES.contains(&outline.word(at - 1));
    }
    let is_of_a_type =
        |at: usize| outline.is_identifier(at) || SIGNS_IN_A_TYPE.contains(&outline.word(at));
    let start = (0..at)
        .rfind(|&at| !is_of_a_type(at))
        .map_or(0, |last| last + 1);
    let starts_a_statement = start < at && [";", "{", "}"].contains(&outline.word_before(start));
    starts_a_statement
        && outline.is_identifier(start)
        && !outline.has_any(start..at, &NO_TYPES)
        && !outline.has_any(start..at, &["cin"])
        && ["*", "&", ">", ">>", "]", ","].contains(&outline.word(at - 1))
}

/// As in `<String, int[]>`, where the two signs compare nothing.
fn type_arguments(outline: &Outline, open: usize) -> Option<Range<usize>> {
    if outline.word(open) != "<" || !outline.source.dialect.declares_types {
        return None;
    }
    let is_of_a_type = |at: usize| {
        outline.is_identifier(at) || ["<", ",", "::", "[", "]", "*"].contains(&outline.word(at))
    };
    let close = (open + 1..outline.pieces.len()).find(|&at| !is_of_a_type(at))?;
    [">", ">>"]
        .contains(&outline.word(close))
        .then_some(open..close + 1)
}

pub fn changes(outline: &Outline, scopes: &Scopes) -> Vec<SourceChange> {
    let mut changes = undeclared_variables(outline);
    changes.extend(redeclared_variables(outline));
    if outline.source.dialect.copies_lists {
        changes.extend(copied_lists(outline, scopes));
    }
    changes
}

/// In rhai it is an error, and in JavaScript all calls share the one variable.
fn undeclared_variables(outline: &Outline) -> Vec<SourceChange> {
    let Some(keyword) = outline.source.dialect.declaring_word else {
        return Vec::new();
    };
    let is_ever_declared = |name: &str| {
        (0..outline.pieces.len()).any(|at| outline.word(at) == name && is_declared(outline, at))
    };
    let mut changes = Vec::new();
    for statement in &outline.statements {
        let first = &outline.pieces[statement.pieces.start];
        let assigns =
            first.kind == TokenKind::Word && outline.word(statement.pieces.start + 1) == "=";
        if assigns && !is_ever_declared(first.text) {
            let edit = (first.span.start..first.span.start, format!("{keyword} "));
            changes.push(SourceChange::new(
                ChangeKind::Declaration,
                first.line,
                LIKELY,
                [edit],
            ));
        }
    }
    changes
}

/// For each block, all that it declares anew although the block around it has them, as in `{ let spare = to; }`.
fn redeclared_variables(outline: &Outline) -> Vec<SourceChange> {
    let declared_name = |statement: &Statement| {
        let name = statement.pieces.start + 1;
        (is_declared(outline, name) && outline.word(name + 1) == "=").then_some(name)
    };
    let mut changes = Vec::new();
    for block in 1..outline.blocks.len() {
        let outer = outline
            .blocks_around(block)
            .skip(1)
            .flat_map(|outer| outline.members(outer));
        let known = Vec::from_iter(outer.filter_map(declared_name).map(|at| outline.word(at)));
        let names = outline.members(block).filter_map(declared_name);
        let again = Vec::from_iter(names.filter(|&at| known.contains(&outline.word(at))));
        let keyword = |&at: &usize| {
            (
                outline.pieces[at - 1].span.start..outline.pieces[at].span.start,
                String::new(),
            )
        };
        if let Some(&first) = again.first() {
            changes.push(SourceChange::new(
                ChangeKind::Declaration,
                outline.pieces[first].line,
                LIKELY,
                again.iter().map(keyword),
            ));
        }
    }
    changes
}

/// For each function, an `&` for all its lists that lack one.
fn copied_lists(outline: &Outline, scopes: &Scopes) -> Vec<SourceChange> {
    let mut changes = Vec::new();
    for heading in scopes.headings() {
        let is_a_copied_list = |pieces: &&Range<usize>| {
            let has = |signs: &[&str]| outline.has_any((*pieces).clone(), signs);
            has(&["<"]) && !has(&["&", "*", "["])
        };
        let names = heading.declarations.iter().filter(is_a_copied_list);
        let starts = names.map(|pieces| outline.pieces[pieces.end - 1].span.start);
        let edits = starts.map(|start| (start..start, "&".to_owned()));
        let line = outline.pieces[heading.pieces.start].line;
        changes.push(SourceChange::new(
            ChangeKind::Declaration,
            line,
            COMMON,
            edits,
        ));
    }
    changes
}

/// Whether a piece lies between the brackets of a function's parameters.
pub fn is_among_parameters(outline: &Outline, scopes: &Scopes, at: usize) -> bool {
    let heading = scopes.at(at).heading.as_ref();
    let close = heading.and_then(|own| closing(&outline.pieces, own.pieces.start));
    close.is_some_and(|close| at < close)
}
