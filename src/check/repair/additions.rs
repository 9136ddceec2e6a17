//! Statements that may have been left out of a block, each put in at every place.

use super::change::{COMMON, ChangeKind, FAR_FETCHED, LIKELY, Rarity, SourceChange, UNLIKELY};
use super::declarations::is_void;
use super::expressions::negated;
use super::missing_steps;
use super::scope::{Scope, Scopes};
use crate::code::solver::Blocks;
use crate::code::syntax::{Outline, Statement};
use std::ops::Range;

/// Nothing is added to a block with this many statements.
const TOO_MANY_STATEMENTS: usize = 12;

struct Addition {
    text: String,
    kind: ChangeKind,
    rarity: Rarity,
    /// It finishes what the statement above it began, so that is the line to name.
    belongs_above: bool,
}

impl Addition {
    fn step(text: String, rarity: Rarity) -> Self {
        Self {
            text,
            kind: ChangeKind::Addition,
            rarity,
            belongs_above: false,
        }
    }

    fn ending(kind: ChangeKind, text: String, rarity: Rarity) -> Self {
        Self {
            text,
            kind,
            rarity,
            belongs_above: true,
        }
    }
}

pub fn changes(outline: &Outline, scopes: &Scopes, block: usize) -> Vec<SourceChange> {
    let Some((head, opener)) = outline.blocks[block].head else {
        return Vec::new();
    };
    let is_bare = outline.blocks[block].is_bare;
    let members: Vec<&Statement> = outline.members(block).collect();
    let first_word = |statement: &Statement| outline.word(statement.pieces.start);
    // As the `if` of an `else if` is.
    let is_chained = is_bare && members.first().is_some_and(|first| first.has_blocks);
    if members.len() >= TOO_MANY_STATEMENTS || is_chained || outline.word(head) == "class" {
        return Vec::new();
    }
    let scope = scopes.at(members.first().map_or(opener, |first| first.pieces.start));
    let steps = missing_steps::all(outline, scopes, scope).into_iter();
    let mut anywhere = Vec::from_iter(steps.map(|(text, rarity)| Addition::step(text, rarity)));
    if is_in_a_loop(outline, block) {
        anywhere.extend(updates(scope));
        anywhere.extend(early_end(outline, block));
    }
    let is_preamble = |word: &str| word == "global" || word.starts_with('"');
    let words = members.iter().map(|member| first_word(member));
    let first = words.take_while(|word| is_preamble(word)).count();

    let mut changes = Vec::new();
    // From the end, since that is where a counter most often goes up.
    for index in (first..=members.len()).rev() {
        let (previous, next) = (
            members[..index].last().copied(),
            members.get(index).copied(),
        );
        let is_never_reached = previous.map(first_word) == Some("return");
        let splits_a_statement = matches!(next.map(first_word), Some("else" | "elif" | "except"));
        if is_never_reached || splits_a_statement {
            continue;
        }
        let mut only_here = Vec::new();
        if index == first {
            only_here.extend(base_cases(outline, scope, block));
            only_here.extend(base_cases_with_a_move(outline, scope, block, &anywhere));
        }
        if next.is_none() {
            // After the plain base case, and before those with a value.
            let at = only_here.len().min(1);
            only_here.splice(at..at, returns(outline, scope, block));
        }
        if previous.is_some() && matches!(next.map(first_word), Some("case" | "default")) {
            only_here.push(Addition::ending(ChangeKind::Exit, "break".into(), COMMON));
        }
        let point = InsertionPoint {
            outline,
            head,
            opener,
            is_bare,
            previous,
            next,
        };
        changes.extend(
            anywhere
                .iter()
                .chain(&only_here)
                .map(|new| point.insert(new)),
        );
    }
    changes
}

/// Whether this block, or the one around it, is the body of a loop.
fn is_in_a_loop(outline: &Outline, block: usize) -> bool {
    let is_loop = |block: usize| {
        let keyword = outline.blocks[block]
            .head
            .map(|(head, _)| outline.word(head));
        matches!(keyword, Some("while" | "loop" | "for" | "do"))
    };
    is_loop(block) || outline.blocks[block].parent.is_some_and(is_loop)
}

/// A `while` with two moves in each round must look at its test between them too.
fn early_end(outline: &Outline, block: usize) -> Option<Addition> {
    let (head, dialect) = (outline.head_of(block).start, outline.source.dialect);
    let the_loop = outline
        .statements
        .iter()
        .find(|own| own.pieces.start == head)?;
    let test = the_loop
        .test
        .as_ref()
        .filter(|_| outline.word(head) == "while")?;
    let is_over = negated(outline, test);
    let text = match dialect.blocks {
        Blocks::Indented => format!("if {is_over}:\n    break"),
        Blocks::Braced => format!("if {is_over} {{ break; }}"),
        Blocks::LikeC => format!("if ({is_over}) break"),
    };
    Some(Addition::step(text, LIKELY))
}

/// What a loop must do to get on.
fn updates(scope: &Scope) -> Vec<Addition> {
    let names = scope.assigned.iter().copied().chain(scope.size());
    let mut updates = Vec::new();
    let mut add = |text, rarity| updates.push(Addition::ending(ChangeKind::Addition, text, rarity));
    for counter in names.filter(|name| scope.is_number(name)) {
        add(format!("{counter} += 1"), UNLIKELY);
        add(format!("{counter} -= 1"), FAR_FETCHED);
    }
    for (index, name) in scope.assigned.iter().enumerate() {
        for later in &scope.assigned[index + 1..] {
            add(format!("{name} = {later}"), FAR_FETCHED);
        }
    }
    updates
}

/// For the end of a block in a function.
fn returns(outline: &Outline, scope: &Scope, block: usize) -> Vec<Addition> {
    let Some(heading) = &scope.heading else {
        return Vec::new();
    };
    let mut returns = Vec::new();
    if heading.body != block {
        // It is a base case that lacks one.
        let is_recursive = outline.has_any(heading.pieces.clone(), &[heading.name]);
        let rarity = if is_recursive { LIKELY } else { UNLIKELY };
        returns.push(Addition::ending(ChangeKind::Exit, "return".into(), rarity));
    }
    let values = scope.assigned.iter().chain(scope.variables.last());
    for name in values.filter(|_| !is_void(outline, heading)) {
        let text = format!("return {name}");
        returns.push(Addition::ending(ChangeKind::Return, text, UNLIKELY));
    }
    returns
}

/// For the start of a function: one that returns nothing, and then one for each empty value.
fn base_cases(outline: &Outline, scope: &Scope, block: usize) -> Vec<Addition> {
    let dialect = outline.source.dialect;
    let plain = match (&scope.heading, scope.size()) {
        (Some(heading), Some(size)) if heading.body == block => {
            dialect.base_case.replace('_', size)
        }
        _ => return Vec::new(),
    };
    let mut base_cases = vec![Addition::step(plain.clone(), LIKELY)];
    let is_void = scope
        .heading
        .as_ref()
        .is_some_and(|own| is_void(outline, own));
    for empty in dialect.empty_results.iter().filter(|_| !is_void) {
        let text = plain.replace("return", &format!("return {empty}"));
        base_cases.push(Addition::step(text, FAR_FETCHED));
    }
    base_cases
}

/// For one disk, with each of these steps that is a move of the function's first peg.
fn base_cases_with_a_move(
    outline: &Outline,
    scope: &Scope,
    block: usize,
    steps: &[Addition],
) -> Vec<Addition> {
    let (dialect, pegs) = (outline.source.dialect, scope.pegs());
    let function = scope.heading.as_ref().filter(|own| own.body == block);
    let (Some(function), Some(size), Some(start)) = (function, scope.size(), pegs.first()) else {
        return Vec::new();
    };
    let test = dialect
        .base_case
        .replace('_', size)
        .replace("<= 0", "== 0")
        .replace("== 0", "== 1");
    let starts_there = |step: &&Addition| {
        let mut used = step
            .text
            .split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        let first_peg = used.find(|word| pegs.contains(word));
        first_peg == Some(start) && !step.text.contains(function.name)
    };
    let base_case = |a_move: &Addition| {
        let body = match dialect.blocks {
            Blocks::Indented => format!("{}\n    return", a_move.text),
            Blocks::Braced => format!("{}; return", a_move.text),
            Blocks::LikeC => format!("{{ {}; return; }}", a_move.text),
        };
        Addition::step(test.replace("return", &body), a_move.rarity)
    };
    steps.iter().filter(starts_there).map(base_case).collect()
}

/// A place between two statements of a block, or at one of its ends.
struct InsertionPoint<'a> {
    outline: &'a Outline<'a>,
    /// These three are as the block has them.
    head: usize,
    opener: usize,
    is_bare: bool,
    previous: Option<&'a Statement>,
    next: Option<&'a Statement>,
}

impl InsertionPoint<'_> {
    fn piece_before(&self) -> usize {
        self.previous
            .map_or(self.opener, |above| above.pieces.end - 1)
    }

    fn insert(&self, addition: &Addition) -> SourceChange {
        let above = self.outline.pieces[self.piece_before()].line;
        let line = if addition.belongs_above {
            above
        } else {
            self.line_to_name().unwrap_or(above)
        };
        let edits = self.edits(&addition.text);
        SourceChange::new(addition.kind, line, addition.rarity, edits).also_at(above)
    }

    fn edits(&self, statement: &str) -> Vec<(Range<usize>, String)> {
        let (outline, dialect) = (self.outline, self.outline.source.dialect);
        let end_of = |piece: usize| outline.pieces[piece].span.end;
        let (offset, text) = self.laid_out(statement);
        let mut insertions = vec![(offset, text)];
        // The last statement of a block may lack its semicolon.
        let before = self.piece_before();
        let is_open = self.previous.is_some() && !matches!(outline.word(before), ";" | "}");
        if is_open && !dialect.end.is_empty() {
            insertions.insert(0, (end_of(before), dialect.end.to_owned()));
        }
        let needs_braces = self.is_bare && dialect.blocks == Blocks::LikeC;
        if needs_braces && let Some(only) = self.previous.or(self.next) {
            insertions.insert(0, (end_of(self.opener), " {".to_owned()));
            insertions.push((offset.max(end_of(only.pieces.end - 1)), " }".to_owned()));
        }
        Vec::from_iter(insertions.into_iter().map(|(at, text)| (at..at, text)))
    }

    /// Where a statement goes, and its text there. It gets a line of its own if its neighbours have theirs.
    fn laid_out(&self, statement: &str) -> (usize, String) {
        let (outline, source) = (self.outline, self.outline.source);
        let before = self.piece_before();
        let offset = outline.pieces[before].span.end;
        let is_closed = statement.ends_with('}');
        let end = if is_closed { "" } else { source.dialect.end };
        let neighbour = self.previous.or(self.next).map(|found| found.pieces.start);
        let neighbour_starts_a_line = outline.starts_a_line(neighbour.unwrap_or(self.opener + 1));
        if neighbour_starts_a_line && outline.starts_a_line(before + 1) {
            let new_line = match neighbour {
                Some(at) => format!("\n{}", outline.indent(at)),
                None => format!("\n{}    ", outline.indent(self.head)),
            };
            let rest = &source.text()[offset..];
            let end_of_line = offset + rest.find('\n').unwrap_or(rest.len());
            return (
                end_of_line,
                format!("\n{statement}{end}").replace('\n', &new_line),
            );
        }
        let text = match (source.dialect.blocks, self.previous) {
            (Blocks::Indented, Some(_)) => format!("; {statement}"),
            (Blocks::Indented, None) => format!(" {statement};"),
            _ => format!(" {statement}{end}"),
        };
        (offset, text)
    }

    /// An empty line tells where a step was meant to go, the more so under a comment. Else the next statement does.
    fn line_to_name(&self) -> Option<u64> {
        let (pieces, source) = (&self.outline.pieces, self.outline.source);
        let above = pieces[self.piece_before()].line;
        let below = pieces.get(self.piece_before() + 1)?.line;
        let mut empty_lines = (above + 1..below).filter(|&line| !source.is_comment(line));
        let under_a_comment = empty_lines
            .clone()
            .find(|&line| source.is_comment(line - 1));
        let room = under_a_comment.or_else(|| empty_lines.next());
        match self.next {
            Some(_) => room.or(Some(below)),
            // With no brace to end the block, the empty lines may lie outside it.
            None if source.dialect.blocks == Blocks::Indented => None,
            None => room,
        }
    }
}
