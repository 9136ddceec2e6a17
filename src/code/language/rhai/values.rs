//! Rhai's values as pegs, moves and trace values.

use crate::code::trace::Value;
use crate::puzzle::judge::Place;
use crate::puzzle::{Move, Peg};
use crate::system::words::{clipped, count};
use rhai::{Array, Dynamic, ImmutableString, Map, Position};

const LONGEST_LIST: usize = 12;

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
    let named = value
        .read_lock::<ImmutableString>()
        .and_then(|name| name.parse().ok());
    named
        .or_else(|| summary(value).as_peg())
        .ok_or_else(|| summary(value).to_string())
}

/// A bounded copy: a script's values may be huge, or contain themselves.
pub fn summary(value: &Dynamic) -> Value {
    summary_to_depth(value, 3)
}

fn summary_to_depth(value: &Dynamic, depth: u8) -> Value {
    if let Ok(number) = value.as_int() {
        Value::Number(number)
    } else if let Ok(character) = value.as_char() {
        Value::Character(character)
    } else if value.is_unit() {
        Value::Nothing
    } else if let Some(text) = value.read_lock::<ImmutableString>() {
        Value::Text(clipped(&text, 60))
    } else if let Some(items) = value.read_lock::<Array>() {
        match depth > 0 && items.len() <= LONGEST_LIST {
            true => Value::List(
                items
                    .iter()
                    .map(|item| summary_to_depth(item, depth - 1))
                    .collect(),
            ),
            false => Value::Other(format!("[{}]", count(items.len() as u64, "item"))),
        }
    } else if let Some(fields) = value.read_lock::<Map>() {
        match depth > 0 && fields.len() <= LONGEST_LIST {
            true => Value::Map(
                fields
                    .iter()
                    .map(|(name, field)| (clipped(name, 60), summary_to_depth(field, depth - 1)))
                    .collect(),
            ),
            false => Value::Other("#{...}".to_owned()),
        }
    } else if value.is_bool() || value.is_float() {
        Value::Other(value.to_string())
    } else {
        Value::Other(format!(
            "<{}>",
            value.type_name().rsplit("::").next().unwrap_or_default()
        ))
    }
}

/// A move as a script gives it, before anything about it is checked.
pub struct Request {
    pub disk: Option<i64>,
    pub from: Result<Peg, String>,
    pub to: Result<Peg, String>,
}

impl Request {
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
