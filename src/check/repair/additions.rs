//! Statements that may have been left out of a block.

use super::change::{ChangeKind, SourceChange};
use super::scope::{Scope, Scopes};
use super::statements::bare;
use crate::code::solver::{Blocks, Comments, words};
use crate::code::syntax::{Outline, Statement};

const MOST_GAPS: usize = 12;

struct Addition {
    text: String,
    kind: ChangeKind,
    rarity: u8,
    /// It is an update, which belongs to the statement above it.
    is_update: bool,
}

pub fn changes(outline: &Outline, scopes: &Scopes, block: usize) -> Vec<SourceChange> {
    let Some((head, opener)) = outline.blocks[block].head else {
        return Vec::new();
    };
    let members: Vec<&Statement> = outline.members(block).collect();
    let scope = scopes.at(members.first().map_or(opener, |first| first.pieces.start));
    let is_chain =
        outline.blocks[block].is_bare && members.first().is_some_and(|first| first.has_blocks);
    if members.len() >= MOST_GAPS || is_chain || outline.word(head) == "class" {
        return Vec::new();
    }
    let (steps, updates) = (
        steps(outline, scopes, scope),
        updates(outline, scope, block),
    );
    let mut changes = Vec::new();
    // A counter most often goes up at the end.
    let is_preamble = |word: &str| word == "global" || word.starts_with('"');
    let first = members
        .iter()
        .take_while(|member| is_preamble(outline.word(member.pieces.start)))
        .count();
    for gap in (first..=members.len()).rev() {
        let (previous, next) = (
            gap.checked_sub(1).map(|index| members[index]),
            members.get(gap).copied(),
        );
        let is_dead =
            previous.is_some_and(|previous| outline.word(previous.pieces.start) == "return");
        if is_dead
            || next.is_some_and(|next| {
                ["else", "elif", "except"].contains(&outline.word(next.pieces.start))
            })
        {
            continue;
        }
        let exits = exits(outline, scope, block, gap == first, next.is_none());
        for addition in steps.iter().chain(&updates).chain(&exits) {
            changes.push(insert(outline, block, previous, next, addition));
        }
    }
    changes
}

fn insert(
    outline: &Outline,
    block: usize,
    previous: Option<&Statement>,
    next: Option<&Statement>,
    addition: &Addition,
) -> SourceChange {
    let (dialect, source) = (outline.source.dialect, outline.source);
    let (head, opener) = outline.blocks[block].head.unwrap_or_default();
    let last = previous.map_or(opener, |previous| previous.pieces.end - 1);
    let neighbour = previous.or(next).map(|statement| statement.pieces.start);
    let is_on_own_line = neighbour.map_or(outline.starts_a_line(opener + 1), |at| {
        outline.starts_a_line(at)
    }) && outline.starts_a_line(last + 1);
    let end = if addition.text.ends_with('}') {
        ""
    } else {
        dialect.end
    };
    let mut at = outline.pieces[last].span.end;
    // The last statement of a block may lack its semicolon.
    let mut edits = Vec::from_iter(
        previous
            .filter(|_| ![";", "}"].contains(&outline.word(last)) && !dialect.end.is_empty())
            .map(|_| (at..at, dialect.end.to_owned())),
    );
    let text = match is_on_own_line {
        true => {
            at += source.text()[at..]
                .find('\n')
                .unwrap_or(source.text().len() - at);
            let indent = neighbour.map_or_else(
                || format!("{}    ", outline.indent(head)),
                |at| outline.indent(at).to_owned(),
            );
            format!(
                "\n{indent}{}{end}",
                addition.text.replace('\n', &format!("\n{indent}"))
            )
        }
        false if dialect.blocks == Blocks::Indented && previous.is_some() => {
            format!("; {}", addition.text)
        }
        false => format!(
            " {}{}",
            addition.text,
            if dialect.blocks == Blocks::Indented {
                ";"
            } else {
                end
            }
        ),
    };
    edits.push((at..at, text));
    if let Some(only) = previous
        .or(next)
        .filter(|_| outline.blocks[block].is_bare && dialect.blocks == Blocks::LikeC)
    {
        let (open, close) = (
            outline.pieces[opener].span.end,
            at.max(outline.span(&only.pieces).end),
        );
        edits.insert(0, (open..open, " {".to_owned()));
        edits.push((close..close, " }".to_owned()));
    }
    let (above, below) = (
        outline.pieces[last].line,
        outline.pieces.get(last + 1).map(|piece| piece.line),
    );
    // An empty line tells where the step was meant to go, the more so under a comment.
    let blanks = || (above + 1..below.unwrap_or(0)).filter(|&line| !source.is_comment(line));
    let blank = blanks()
        .find(|&line| source.is_comment(line - 1))
        .or_else(|| blanks().next())
        .filter(|_| next.is_some() || dialect.blocks != Blocks::Indented);
    let line = match (addition.is_update, next) {
        (true, _) => above,
        (false, Some(_)) => blank.or(below).unwrap_or(above),
        (false, None) => blank.unwrap_or(above),
    };
    SourceChange {
        also: Some(above).filter(|&above| above != line),
        ..SourceChange::new(addition.kind, line, addition.rarity, edits)
    }
}

/// Each call and move of the function, with its pegs in every order.
fn steps(outline: &Outline, scopes: &Scopes, scope: &Scope) -> Vec<Addition> {
    let (pegs, dialect) = (scope.pegs(), outline.source.dialect);
    let Some(heading) = scope.heading.as_ref() else {
        return Vec::new();
    };
    let inside = outline.statements.iter().filter(|statement| {
        !statement.has_blocks && heading.pieces.contains(&statement.pieces.start)
    });
    let is_step = |text: &&str| {
        text.contains(['(', '<'])
            && !text.starts_with("return")
            && !text.contains(" = ")
            && pegs.iter().filter(|peg| mentions(text, peg)).count() > 0
    };
    let mut models: Vec<(String, u8)> = inside
        .clone()
        .map(|statement| outline.text(&bare(outline, statement)))
        .filter(is_step)
        .take(6)
        .map(|text| (text.to_owned(), 1))
        .collect();
    if let ([from, to, ..], Some(size)) = (&pegs[..], scope.size().or(Some(""))) {
        let texts = inside
            .filter(|statement| !statement.has_blocks)
            .map(|statement| outline.text(&statement.pieces));
        // A move may also be a pair of pegs that is kept for later.
        let has_move = texts
            .filter(|text| !text.contains(" = ") || text.contains("[["))
            .any(|text| {
                !mentions(text, heading.name)
                    && !text.replace(' ', "").contains("-1,")
                    && pegs.iter().filter(|peg| mentions(text, peg)).count() > 1
            });
        let movers = scopes
            .all
            .iter()
            .flat_map(|scope| &scope.heading)
            .filter(|other| other.parameters.len() == 2 && other.name != heading.name);
        let moves = movers
            .map(|mover| format!("{}(_, _)", mover.name))
            .chain([dialect.a_move.to_owned()])
            .take(2)
            .filter(|_| !has_move);
        let fill = |template: String| {
            let (start, rest) = template.rsplit_once('_').unwrap_or_default();
            start
                .rsplit_once('_')
                .map(|(start, middle)| format!("{start}{from}{middle}{to}{rest}"))
        };
        models.extend(
            moves
                .filter_map(fill)
                .map(|text| (text, 1))
                .collect::<Vec<_>>(),
        );
        if !size.is_empty() && !models.iter().any(|(text, _)| mentions(text, heading.name)) {
            let smaller: Vec<String> = scope
                .parameters()
                .map(|name| {
                    if name == size {
                        format!("{size} - 1")
                    } else {
                        name.to_owned()
                    }
                })
                .collect();
            models.push((format!("{}({})", heading.name, smaller.join(", ")), 2));
        }
    }
    let mut additions: Vec<Addition> = Vec::new();
    for (model, rarity) in models {
        let used: Vec<&str> = pegs
            .iter()
            .copied()
            .filter(|peg| mentions(&model, peg))
            .collect();
        for order in arrangements(&pegs, used.len()) {
            let text = renamed(&model, &used, &order);
            let rarity = rarity + u8::from(pegs.len() > 3);
            additions.extend(additions.iter().all(|known| known.text != text).then_some(
                Addition {
                    text,
                    kind: ChangeKind::Addition,
                    rarity,
                    is_update: false,
                },
            ));
        }
    }
    additions
}

fn mentions(text: &str, name: &str) -> bool {
    words(&text.replace(['{', '}'], "\"'` "), Comments::Hash).contains(&name)
        || text.contains(&format!("{{{name}}}"))
}

fn renamed(text: &str, old: &[&str], new: &[&str]) -> String {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let (mut result, mut quote, mut last) = (String::new(), None, ' ');
    for chunk in text.split_inclusive(|c| !is_word(c)) {
        let word = chunk.trim_end_matches(|c| !is_word(c));
        let at = old
            .iter()
            .position(|&name| name == word)
            .filter(|_| quote.is_none() || last == '{');
        result.extend([at.map_or(word, |at| new[at]), &chunk[word.len()..]]);
        last = chunk.chars().next_back().unwrap_or(' ');
        quote = match quote {
            None => Some(last).filter(|last| "\"'`".contains(*last)),
            Some(open) => Some(open).filter(|&open| open != last),
        };
    }
    result
}

/// Every choice of this many in every order.
fn arrangements<'a>(names: &[&'a str], count: usize) -> Vec<Vec<&'a str>> {
    let longer = |start: Vec<&'a str>| {
        names
            .iter()
            .filter(|name| !start.contains(name))
            .map(|&name| [&start[..], &[name]].concat())
            .collect::<Vec<_>>()
    };
    (0..count).fold(vec![Vec::new()], |starts, _| {
        starts.into_iter().flat_map(longer).collect()
    })
}

/// What a loop must do to get on.
fn updates(outline: &Outline, scope: &Scope, block: usize) -> Vec<Addition> {
    let is_loop = |block: &usize| {
        outline.blocks[*block]
            .head
            .is_some_and(|(head, _)| ["while", "loop", "for", "do"].contains(&outline.word(head)))
    };
    let is_counter = |name: &&str| scope.is_number(name);
    let own = scope.assigned.iter().copied().chain(scope.size());
    let update = |text: String, rarity| Addition {
        text,
        kind: ChangeKind::Addition,
        rarity,
        is_update: true,
    };
    if !std::iter::successors(Some(block), |&block| outline.blocks[block].parent)
        .take(2)
        .any(|block| is_loop(&block))
    {
        return Vec::new();
    }
    let counts = own.clone().filter(is_counter).flat_map(|name| {
        [
            update(format!("{name} += 1"), 2),
            update(format!("{name} -= 1"), 3),
        ]
    });
    let copies = own.enumerate().flat_map(|(index, name)| {
        scope
            .assigned
            .iter()
            .skip(index + 1)
            .map(move |later| update(format!("{name} = {later}"), 3))
    });
    counts.chain(copies).collect()
}

fn exits(
    outline: &Outline,
    scope: &Scope,
    block: usize,
    is_first: bool,
    is_last: bool,
) -> Vec<Addition> {
    let dialect = outline.source.dialect;
    let Some(heading) = &scope.heading else {
        return Vec::new();
    };
    let exit = |text: String, kind, rarity| Addition {
        text,
        kind,
        rarity,
        is_update: kind != ChangeKind::Addition,
    };
    let mut exits = Vec::new();
    if is_last {
        exits.extend(
            (heading.body != block).then(|| exit("return".to_owned(), ChangeKind::Exit, 1)),
        );
        exits.extend(
            scope
                .assigned
                .iter()
                .chain(scope.variables.last())
                .map(|name| exit(format!("return {name}"), ChangeKind::Return, 2)),
        );
    }
    if let Some(size) = scope.size().filter(|_| is_first && heading.body == block) {
        let base_case = dialect.base_case.replace('_', size);
        exits.extend(dialect.empties.iter().map(|empty| {
            exit(
                base_case.replace("return", &format!("return {empty}")),
                ChangeKind::Addition,
                3,
            )
        }));
        exits.insert(0, exit(base_case, ChangeKind::Addition, 1));
    }
    exits
}
