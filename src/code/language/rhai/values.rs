//! Rhai's values as pegs, moves and trace values.

use crate::code::trace::TraceValue;
use crate::puzzle::judge::Place;
use crate::puzzle::{Move, Peg};
use crate::system::words::{clipped, count};
use rhai::{Array, Dynamic, ImmutableString, Map, Position};

/// These bound a summary: the items of a list or a map, their nesting, and the characters of a text.
const LONGEST_LIST: usize = 12;
const DEEPEST_NESTING: u8 = 3;
const LONGEST_TEXT: usize = 60;

pub fn place(position: Position) -> Option<Place> {
    Some(Place {
        line: position.line()? as u64,
        column: position.position().unwrap_or(0) as u32,
    })
}

pub fn peg_value(peg: Peg) -> Dynamic {
    peg.to_string().into()
}

/// The peg that a value names, or else the value as it is shown.
#[inline]
pub fn peg(value: &Dynamic) -> Result<Peg, String> {
    // Nearly every peg is a string, which is read without the copy that a summary makes.
    let named = value
        .read_lock::<ImmutableString>()
        .and_then(|name| name.parse().ok());
    named
        .or_else(|| summary(value).as_peg())
        .ok_or_else(|| summary(value).to_string())
}

/// A bounded copy: a script's values may be huge, or contain themselves.
pub fn summary(value: &Dynamic) -> TraceValue {
    summary_to_depth(value, DEEPEST_NESTING)
}

fn summary_to_depth(value: &Dynamic, depth: u8) -> TraceValue {
    let inner = |part: &Dynamic| summary_to_depth(part, depth - 1);
    if let Ok(number) = value.as_int() {
        TraceValue::Number(number)
    } else if let Ok(character) = value.as_char() {
        TraceValue::Character(character)
    } else if value.is_unit() {
        TraceValue::Nothing
    } else if let Some(text) = value.read_lock::<ImmutableString>() {
        TraceValue::Text(clipped(&text, LONGEST_TEXT))
    } else if let Some(items) = value.read_lock::<Array>() {
        if depth == 0 || items.len() > LONGEST_LIST {
            return TraceValue::Other(format!("[{}]", count(items.len() as u64, "item")));
        }
        TraceValue::List(items.iter().map(inner).collect())
    } else if let Some(fields) = value.read_lock::<Map>() {
        if depth == 0 || fields.len() > LONGEST_LIST {
            return TraceValue::Other("#{...}".to_owned());
        }
        let fields = fields
            .iter()
            .map(|(name, field)| (clipped(name, LONGEST_TEXT), inner(field)));
        TraceValue::Map(fields.collect())
    } else if value.is_bool() || value.is_float() {
        TraceValue::Other(value.to_string())
    } else {
        let type_name = value.type_name().rsplit("::").next().unwrap_or_default();
        TraceValue::Other(format!("<{type_name}>"))
    }
}

pub fn array_length(value: &Dynamic) -> Option<usize> {
    Some(value.read_lock::<Array>()?.len())
}

/// A move as a script gives it, before anything about it is checked.
pub struct MoveRequest {
    pub disk: Option<i64>,
    pub from: Result<Peg, String>,
    pub to: Result<Peg, String>,
}

impl MoveRequest {
    #[inline]
    pub fn new(disk: Option<i64>, from: &Dynamic, to: &Dynamic) -> Self {
        Self {
            disk,
            from: peg(from),
            to: peg(to),
        }
    }

    pub fn as_move(&self) -> Option<Move> {
        Some(Move {
            from: *self.from.as_ref().ok()?,
            to: *self.to.as_ref().ok()?,
        })
    }

    /// Reads an item of a returned list: `[from, to]`, `[disk, from, to]` or a map with those names.
    pub fn from_item(item: &Dynamic) -> Option<Self> {
        if let Some(fields) = item.read_lock::<Map>() {
            let disk = fields.get("disk").and_then(|disk| disk.as_int().ok());
            return Some(Self::new(disk, fields.get("from")?, fields.get("to")?));
        }
        match item.read_lock::<Array>()?.as_slice() {
            [from, to] if !from.is_array() => Some(Self::new(None, from, to)),
            [disk, from, to] => Some(Self::new(Some(disk.as_int().ok()?), from, to)),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::language::rhai::testing::value;

    #[test]
    fn a_summary_is_bounded_in_length_and_depth() {
        let shown = |code| summary(&value(code)).to_string();
        assert_eq!(
            shown("[1, #{a: 'x'}, (), true]"),
            "[1, #{a: 'x'}, (), true]"
        );
        assert_eq!(shown("let row = []; row.pad(13, 0); row"), "[13 items]");
        assert_eq!(shown("[[[[1]]]]"), "[[[[1 item]]]]");
    }

    #[test]
    fn an_item_is_a_move_in_three_forms() {
        let read =
            |code| MoveRequest::from_item(&value(code)).map(|item| (item.disk, item.as_move()));
        let a_to_b = Some(Move {
            from: Peg::A,
            to: Peg::B,
        });
        assert_eq!(read("['A', 2]"), Some((None, a_to_b)));
        assert_eq!(read("[3, `A`, `B`]"), Some((Some(3), a_to_b)));
        assert_eq!(read("#{disk: 3, from: 1, to: 2}"), Some((Some(3), a_to_b)));
        assert_eq!(read("[1, `nowhere`]"), Some((None, None)));
        assert_eq!(read("[[1, 2], [1, 3]]"), None);
    }
}
