//! The key by which induction knows a call again.
//!
//! Only plain values can be part of one: small ones that hold nothing but what they show, so that two that look equal
//! behave alike.

use rhai::debugger::CallStackFrame;
use rhai::{Array, Dynamic, EvalContext, ImmutableString, Map};

/// A value that takes more than this to encode is not plain.
const MOST_BYTES: usize = 2048;

/// A function's name, its arguments, and the script's constants.
pub type CallKey = Vec<u8>;

/// None if one of the values is not plain.
pub fn key_of(context: &EvalContext, frame: &CallStackFrame) -> Option<CallKey> {
    let mut key = Vec::with_capacity(96);
    encode_text(&frame.fn_name, &mut key)?;
    for argument in &frame.args {
        encode(argument, &mut key)?;
    }
    key.push(b';');
    if let Some(constants) = &context.global_runtime_state().constants {
        for (name, value) in constants.borrow().iter() {
            encode_text(name, &mut key)?;
            encode(value, &mut key)?;
        }
    }
    Some(key)
}

pub fn is_plain(value: &Dynamic) -> bool {
    encode(value, &mut Vec::new()).is_some()
}

/// Appends bytes that no other value has, or fails if it is not plain.
fn encode(value: &Dynamic, out: &mut Vec<u8>) -> Option<()> {
    let hides_something = value.tag() != 0 || value.is_shared();
    if hides_something || out.len() > MOST_BYTES {
        return None;
    }
    if value.is_unit() {
        head(b'u', 0, out);
    } else if let Ok(number) = value.as_int() {
        head(b'i', number as u64, out);
    } else if let Ok(number) = value.as_float() {
        head(b'f', number.to_bits(), out);
    } else if let Ok(truth) = value.as_bool() {
        head(b'b', truth.into(), out);
    } else if let Ok(character) = value.as_char() {
        head(b'c', character.into(), out);
    } else if let Some(text) = value.read_lock::<ImmutableString>() {
        encode_text(&text, out)?;
    } else if let Some(items) = value.read_lock::<Array>() {
        head(b'a', items.len() as u64, out);
        for item in items.iter() {
            encode(item, out)?;
        }
    } else {
        let fields = value.read_lock::<Map>()?;
        head(b'm', fields.len() as u64, out);
        for (name, field) in fields.iter() {
            encode_text(name, out)?;
            encode(field, out)?;
        }
    }
    Some(())
}

fn encode_text(text: &str, out: &mut Vec<u8>) -> Option<()> {
    if text.len() > MOST_BYTES {
        return None;
    }
    head(b's', text.len() as u64, out);
    out.extend(text.as_bytes());
    Some(())
}

/// A value's type, and then the value itself or its length.
fn head(kind: u8, number: u64, out: &mut Vec<u8>) {
    out.push(kind);
    out.extend(number.to_le_bytes());
}
