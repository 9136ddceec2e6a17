//! Plain values: small ones that hold nothing but what they show, so that two that look equal behave alike.

use rhai::{Array, Dynamic, ImmutableString, Map};

const MOST_BYTES: usize = 2048;

/// Appends an exact spelling of a value, or fails if it is not plain.
pub fn spell(value: &Dynamic, out: &mut Vec<u8>) -> Option<()> {
    if value.tag() != 0 || value.is_shared() || out.len() > MOST_BYTES {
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
        spell_text(&text, out)?;
    } else if let Some(items) = value.read_lock::<Array>() {
        head(b'a', items.len() as u64, out);
        items.iter().try_for_each(|item| spell(item, out))?;
    } else {
        let fields = value.read_lock::<Map>()?;
        head(b'm', fields.len() as u64, out);
        fields
            .iter()
            .try_for_each(|(name, field)| spell_text(name, out).and_then(|()| spell(field, out)))?;
    }
    Some(())
}

pub fn spell_text(text: &str, out: &mut Vec<u8>) -> Option<()> {
    head(b's', text.len() as u64, out);
    (text.len() <= MOST_BYTES).then(|| out.extend(text.as_bytes()))
}

fn head(kind: u8, number: u64, out: &mut Vec<u8>) {
    out.push(kind);
    out.extend(number.to_le_bytes());
}
