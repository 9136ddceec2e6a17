//! Remembers what lines meant. A printed list has few distinct lines, however long it is.

use super::item::Item;

const SLOT_BITS: u32 = 14;
const LONGEST: usize = 200;
/// Numbers with this many digits are step numbers or times, and rarely pegs or disks.
const LONG_NUMBER: usize = 3;

pub struct Cache {
    slots: Vec<Option<(Box<[u8]>, Item)>>,
    unkept: Item,
    masked: Vec<u8>,
}

impl Cache {
    pub fn new() -> Self {
        Self { slots: Vec::new(), unkept: Item::Blank, masked: Vec::new() }
    }

    #[inline]
    pub fn get(&mut self, text: &[u8], read: impl Fn(&[u8]) -> Item) -> &Item {
        let slot = slot_of(text);
        if self.holds(slot, text) { self.item(slot) } else { self.miss(text, read) }
    }

    #[inline]
    fn holds(&self, slot: usize, text: &[u8]) -> bool {
        matches!(self.slots.get(slot), Some(Some((key, _))) if **key == *text)
    }

    #[inline]
    fn item(&self, slot: usize) -> &Item {
        self.slots[slot].as_ref().map_or(&self.unkept, |(_, item)| item)
    }

    /// Lines that differ only in their long numbers share a slot, if what they mean does not hang on those.
    fn miss(&mut self, text: &[u8], read: impl Fn(&[u8]) -> Item) -> &Item {
        if text.len() > LONGEST {
            self.unkept = read(text);
            return &self.unkept;
        }
        let is_masked = mask(text, &mut self.masked);
        let slot = slot_of(&self.masked);
        if !self.holds(slot, &self.masked) {
            let item = read(text);
            if is_masked && !is_indifferent(&item, &self.masked, read) {
                self.unkept = item;
                return &self.unkept;
            }
            self.slots.resize(1 << SLOT_BITS, None);
            self.slots[slot] = Some((self.masked.as_slice().into(), item));
        }
        self.item(slot)
    }
}

/// Stands for a long number. No UTF-8 text holds this byte.
const MASK: u8 = 0xff;

fn mask(text: &[u8], masked: &mut Vec<u8>) -> bool {
    masked.clear();
    let mut is_masked = false;
    for run in text.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run.len() >= LONG_NUMBER && matches!(run[0], b'1'..=b'9') {
            masked.push(MASK);
            is_masked = true;
        } else {
            masked.extend_from_slice(run);
        }
    }
    is_masked
}

fn is_indifferent(item: &Item, masked: &[u8], read: impl Fn(&[u8]) -> Item) -> bool {
    let with = |number: &[u8]| masked.split(|&byte| byte == MASK).collect::<Vec<_>>().join(number);
    read(&with(b"987")) == *item && read(&with(b"7654")) == *item
}

#[inline]
fn slot_of(text: &[u8]) -> usize {
    let mix = |hash: u64, word: u64| (hash.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let (words, rest) = text.as_chunks::<8>();
    let hash = words.iter().fold(text.len() as u64, |hash, word| mix(hash, u64::from_le_bytes(*word)));
    let tail = match text.last_chunk::<8>() {
        Some(last) => u64::from_le_bytes(*last),
        None => rest.iter().fold(0, |tail, &byte| tail << 8 | u64::from(byte)),
    };
    let hash = mix(hash, tail);
    (mix(hash >> 32, hash) >> (64 - SLOT_BITS)) as usize
}

#[cfg(test)]
mod tests {
    use super::super::{Layout, Options};
    use super::*;

    #[test]
    fn a_remembered_line_means_what_it_does_when_read() {
        let options = Options::new(3, true, &[], None).unwrap();
        let layout =
            Layout::learn("1. disk 1 from 1 to 2\n2. disk 2 from 1 to 3\n3. disk 1 from 2 to 3\n", &options).unwrap();
        let read = |text: &[u8]| layout.read(&String::from_utf8_lossy(text));
        let mut cache = Cache::new();
        for step in 0..20_000 {
            let line =
                format!("{step}. disk {} from {} to {}", step % 131, step % 3, [1, 2, 3, 100, 987, 7654, 2][step % 7]);
            assert_eq!(*cache.get(line.as_bytes(), read), read(line.as_bytes()), "{line}");
        }
    }
}
