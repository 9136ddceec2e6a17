//! Mends for a name that the language cannot find: an import, another spelling, or Java's `static`.

use super::{Complaint, LanguageSlip, Mends};
use crate::code::solver::TokenKind;
use crate::code::syntax::Heading;
use crate::system::words::closest;
use std::ops::Range;

impl Mends<'_> {
    /// For a name in the error's line that its message is about: an import, or another spelling.
    pub(super) fn supply_names(&mut self, complaint: &Complaint) {
        let dialect = self.outline.source.dialect;
        let named: Vec<&str> = complaint
            .message
            .split(|c: char| !c.is_alphanumeric() && c != '_')
            .collect();
        let words = self
            .outline
            .pieces
            .iter()
            .filter(|piece| piece.kind == TokenKind::Word);
        let is_here = |line: u64| complaint.line.is_none_or(|own| own == line);
        let mut unknown: Vec<&str> = words
            .clone()
            .filter(|word| is_here(word.line) && named.contains(&word.text))
            .map(|word| word.text)
            .collect();
        unknown.dedup();
        for name in unknown {
            let imports = dialect
                .imports
                .iter()
                .filter(|(names, _)| names.split(' ').any(|own| own == name));
            for (_, statement) in imports {
                self.import(name, &statement.replace('_', name), complaint.line);
            }
            if let Some(line) = complaint.line {
                self.quote_names(line, name);
                self.declare_ahead(name, line);
            }
            let known = words
                .clone()
                .map(|word| word.text)
                .chain(dialect.built_ins.split(' '));
            let uses: Vec<Range<usize>> = words
                .clone()
                .filter(|word| word.text == name)
                .map(|word| word.span.clone())
                .collect();
            let is_defined = self.outline.defines_any(&[name])
                || dialect.built_ins.split(' ').any(|own| own == name);
            if !is_defined && let Some(meant) = closest(name, known.filter(|&other| other != name))
            {
                self.add(
                    LanguageSlip::Misspelt {
                        name: name.to_owned(),
                        meant: meant.to_owned(),
                    },
                    uses.into_iter()
                        .map(|span| (span, meant.to_owned()))
                        .collect(),
                );
            }
        }
    }

    /// It goes under the other imports, and the slip is named by the line that needs it.
    fn import(&mut self, name: &str, statement: &str, needed_in: Option<u64>) {
        if self.text().contains(statement) {
            return;
        }
        let is_preamble = |word: &str| ["package", "import", "from", "#", "using"].contains(&word);
        let mut statements = self
            .outline
            .members(0)
            .map(|statement| statement.pieces.start);
        if let Some(first) = statements.find(|&at| !is_preamble(self.outline.word(at))) {
            let above = first
                .checked_sub(1)
                .map(|last| self.outline.pieces[last].span.end);
            let end_of_line = above.and_then(|end| Some(end + self.text()[end..].find('\n')? + 1));
            let at = end_of_line.unwrap_or(0);
            self.add_for(
                LanguageSlip::NoImport {
                    name: name.to_owned(),
                    statement: statement.to_owned(),
                },
                needed_in.unwrap_or(1),
                vec![(at..at, format!("{statement}\n"))],
            );
        }
    }

    /// C and C++ know a function only below its definition, or below a copy of its heading.
    fn declare_ahead(&mut self, name: &str, line: u64) {
        let outline = self.outline;
        let start_of = |function: &Heading| outline.head_of(function.body).start;
        let line_of = |function: &Heading| outline.pieces[start_of(function)].line;
        let outermost = || {
            outline
                .headings()
                .filter(|one| outline.blocks[one.body].parent == Some(0))
        };
        if outline.source.dialect.declares_types
            && let Some(late) = outermost().find(|one| one.name == name && line_of(one) > line)
            && let Some(caller) = outermost().filter(|one| line_of(one) <= line).last()
        {
            let (at, heading) = (
                outline.line_start(start_of(&caller)),
                outline.text(&outline.head_of(late.body)),
            );
            self.add_for(
                LanguageSlip::UsedAboveDefinition {
                    name: name.to_owned(),
                    heading: heading.to_string(),
                },
                line,
                vec![(at..at, format!("{heading};\n"))],
            );
        }
    }

    /// Java's `main` can call only the static methods of its class.
    pub(super) fn make_static(&mut self, message: &str) {
        if !message.starts_with("non-static method") {
            return;
        }
        let outline = self.outline;
        let mut edits = Vec::new();
        for heading in outline.headings() {
            let front = outline.head_of(heading.body).start..heading.pieces.start;
            let class = outline.blocks[heading.body].parent;
            let is_beside_main = outline
                .headings()
                .any(|main| main.name == "main" && outline.blocks[main.body].parent == class);
            if is_beside_main && !outline.has_any(front.clone(), &["static"]) && front.len() > 1 {
                let has_access =
                    ["public", "private", "protected"].contains(&outline.word(front.start));
                let start = outline.pieces[front.start + usize::from(has_access)]
                    .span
                    .start;
                edits.push((start..start, "static ".to_owned()));
            }
        }
        self.add(LanguageSlip::NotStatic, edits);
    }
}
