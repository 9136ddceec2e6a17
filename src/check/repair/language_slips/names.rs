//! Mends for a name that the language cannot find: an import, another spelling, or Java's `static`.

use super::{Complaint, Mends};
use crate::code::solver::TokenKind;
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
                self.import(&statement.replace('_', name), complaint.line);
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
                    uses.into_iter()
                        .map(|span| (span, meant.to_owned()))
                        .collect(),
                );
            }
        }
    }

    /// It goes under the other imports, and the slip is named by the line that needs it.
    fn import(&mut self, statement: &str, needed_in: Option<u64>) {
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
            self.insert(end_of_line.unwrap_or(0), &format!("{statement}\n"));
            if let (Some(mend), Some(line)) = (self.found.last_mut(), needed_in) {
                mend.line = line;
            }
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
        self.add(edits);
    }
}
