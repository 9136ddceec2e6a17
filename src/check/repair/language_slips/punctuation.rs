//! Mends for what ends a line, a bracket or a block, and for Python's indentation.

use super::{LanguageSlip, Mends};
use crate::code::solver::{Token, TokenKind};
use crate::code::syntax::closing;

impl Mends<'_> {
    /// With the semicolon of a statement, the colon of a block, or the quote of a text.
    pub(super) fn end_line(&mut self, line: u64) {
        let tokens = self.tokens_in(line);
        let (Some(first), Some(last)) = (tokens.first(), tokens.last()) else {
            return;
        };
        let (first_word, text) = (first.word(self.text()), &self.text()[last.span.clone()]);
        let opens_a_block = [
            "def", "if", "elif", "else", "for", "while", "class", "try", "except",
        ]
        .contains(&first_word);
        if last.kind == TokenKind::Text && (text.len() == 1 || !text.ends_with(&text[..1])) {
            let inside = text.trim_end_matches([')', ';', ' ']);
            self.insert(
                LanguageSlip::UnclosedText,
                last.span.start + inside.len(),
                &text[..1],
            );
        } else if self.is_python() && opens_a_block && text != ":" {
            let stray = if text == ";" {
                last.span.clone()
            } else {
                last.span.end..last.span.end
            };
            self.add(LanguageSlip::NoColon, vec![(stray, ":".to_owned())]);
        } else if !self.is_python() && ![";", "{", ","].contains(&text) {
            self.insert(LanguageSlip::NoSemicolon, last.span.end, ";");
        }
    }

    pub(super) fn balance_brackets(&mut self, line: u64) {
        let tokens = self.tokens_in(line);
        let text = self.text();
        let word = |token: &Token| token.word(text);
        let Some(last) = tokens
            .iter()
            .rfind(|token| ![";", ":", "{"].contains(&word(token)))
        else {
            return;
        };
        for (open, close) in [('(', ')'), ('[', ']')] {
            let count = |sign: char| {
                tokens
                    .iter()
                    .filter(|token| word(token).starts_with(sign))
                    .count()
            };
            if count(open) > count(close) {
                let missing = close.to_string().repeat(count(open) - count(close));
                self.insert(
                    LanguageSlip::UnclosedBracket(close),
                    last.span.end,
                    &missing,
                );
            } else if count(open) < count(close) && word(last).starts_with(close) {
                self.add(
                    LanguageSlip::ExtraBracket(close),
                    vec![(last.span.clone(), String::new())],
                );
            }
        }
    }

    /// In Python, to where each neighbouring line starts, and one step further in than the line above.
    pub(super) fn reindent(&mut self, line: u64) {
        let (outline, pieces) = (self.outline, &self.outline.pieces);
        let Some(first) = pieces
            .iter()
            .position(|piece| piece.line == line)
            .filter(|&at| at > 0 && self.is_python())
        else {
            return;
        };
        let below = pieces.iter().position(|piece| piece.line > line);
        let above = outline.indent(first - 1);
        let mut indents = vec![above.to_owned()];
        indents.extend(below.map(|at| outline.indent(at).to_owned()));
        if outline.word(first - 1) == ":" {
            indents[0] += "    ";
            indents.reverse();
        }
        indents.dedup();
        let own = outline.line_start(first)..pieces[first].span.start;
        for indent in indents
            .into_iter()
            .filter(|indent| indent != outline.indent(first))
        {
            self.add(LanguageSlip::Indentation, vec![(own.clone(), indent)]);
        }
    }

    /// A closing brace too few, or one too many at the end of the file.
    pub(super) fn close_blocks(&mut self) {
        let source = self.outline.source;
        let (opened, closed) = (source.count_word("{"), source.count_word("}"));
        let Some(last) = source.tokens().last().filter(|_| !self.is_python()) else {
            return;
        };
        if opened == closed + 1 {
            self.close_where_the_indentation_ends();
            self.insert(LanguageSlip::UnclosedBracket('}'), last.span.end, "\n}");
        } else if opened + 1 == closed && last.word(self.text()) == "}" {
            self.add(
                LanguageSlip::ExtraBracket('}'),
                vec![(last.span.clone(), String::new())],
            );
        }
    }

    /// The first block that a line has left, to judge by its indentation, while the block is still open.
    fn close_where_the_indentation_ends(&mut self) {
        let (outline, text) = (self.outline, self.text());
        let mut open: Vec<usize> = Vec::new();
        for (at, piece) in outline.pieces.iter().enumerate() {
            match piece.text {
                "{" => open.push(at),
                "}" => _ = open.pop(),
                _ => {}
            }
            let is_before_a_line = at + 1 < outline.pieces.len() && outline.starts_a_line(at + 1);
            let Some(&brace) = open.last().filter(|_| is_before_a_line) else {
                continue;
            };
            let (own, next_indent) = (outline.indent(brace), outline.indent(at + 1).len());
            let has_left = match outline.word(at + 1) {
                "}" => next_indent < own.len(),
                "case" | "default" => false,
                _ => next_indent <= own.len() && [";", "}"].contains(&piece.text),
            };
            if has_left {
                let end = text[piece.span.end..]
                    .find('\n')
                    .map_or(text.len(), |rest| piece.span.end + rest + 1);
                return self.add_for(
                    LanguageSlip::UnclosedBracket('}'),
                    outline.pieces[brace].line,
                    vec![(end..end, format!("{own}}}\n"))],
                );
            }
        }
    }

    /// In C and C++, where the compiler misses the semicolon after a class only in the next definition.
    pub(super) fn end_classes(&mut self) {
        let outline = self.outline;
        let classes = (1..outline.blocks.len()).filter(|&block| outline.class_of(block).is_some());
        let ends = classes.filter_map(|block| closing(&outline.pieces, outline.head_of(block).end));
        let unended =
            ends.filter(|&end| outline.word(end + 1) != ";" && outline.starts_a_line(end + 1));
        if self.text().contains("#include") {
            let ends = unended.map(|end| outline.pieces[end].span.end);
            self.add(
                LanguageSlip::NoSemicolonAfterClass,
                ends.map(|end| (end..end, ";".to_owned())).collect(),
            );
        }
    }
}
