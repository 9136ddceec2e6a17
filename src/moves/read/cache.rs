//! Remembers what lines meant. A printed list has few distinct lines, however long it is.

use super::item::Item;
use foldhash::HashMap;

// These bound the memory used.
const MOST_LINES: usize = 1 << 14;
const LONGEST_LINE: usize = 200;
/// Numbers with this many digits are step numbers or times, and rarely pegs or disks.
const LONG_NUMBER: usize = 3;
/// Stands for a long number. No UTF-8 text holds this byte.
const MASK: u8 = 0xff;
/// A line that means the same with each of these for its long numbers is taken not to depend on them.
const TRIAL_NUMBERS: [&[u8]; 2] = [b"987", b"7654"];

/// The runs of a line's digits and of its other bytes, each with whether it is a long number.
#[inline]
pub fn digit_runs(text: &[u8]) -> impl Iterator<Item = (&[u8], bool)> {
    let digit_runs = text.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    digit_runs.map(|run| {
        (
            run,
            run.len() >= LONG_NUMBER && matches!(run[0], b'1'..=b'9'),
        )
    })
}

/// Lines that differ only in their long numbers share an entry, which is None if what they mean hangs on those.
#[derive(Default)]
pub struct Cache {
    places: HashMap<Vec<u8>, Option<usize>>,
    items: Vec<Item>,
    uncached: Option<Item>,
    masked: Vec<u8>,
}

impl Cache {
    /// What the line means, and whether it would mean the same with any other long numbers.
    #[inline]
    pub fn get(&mut self, text: &[u8], read: impl Fn(&[u8]) -> Item) -> (&Item, bool) {
        self.masked.clear();
        for (run, is_long) in digit_runs(text) {
            self.masked
                .extend_from_slice(if is_long { &[MASK] } else { run });
        }
        let place = if text.contains(&MASK) {
            None
        } else if let Some(&known) = self.places.get(&self.masked) {
            known
        } else {
            self.learn(text, &read)
        };
        match place {
            Some(place) => (&self.items[place], true),
            None => (self.uncached.insert(read(text)), false),
        }
    }

    #[cold]
    fn learn(&mut self, text: &[u8], read: &dyn Fn(&[u8]) -> Item) -> Option<usize> {
        if self.places.len() == MOST_LINES {
            (self.places, self.items) = Default::default();
        }
        if text.len() > LONGEST_LINE {
            return None;
        }
        let item = read(text);
        let around_numbers: Vec<&[u8]> = self.masked.split(|&byte| byte == MASK).collect();
        let means_the_same = |number: &[u8]| read(&around_numbers.join(number)) == item;
        let is_general = self.masked == text || TRIAL_NUMBERS.into_iter().all(means_the_same);
        let place = is_general.then_some(self.items.len());
        self.items.push(item);
        self.places.insert(self.masked.clone(), place);
        place
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Layout, ReadOptions};
    use super::*;

    #[test]
    fn a_remembered_line_means_what_it_does_when_read() {
        let options = ReadOptions::new(3, true, &[], None).unwrap();
        let layout = Layout::learn(
            "1. disk 1 from 1 to 2\n2. disk 2 from 1 to 3\n3. disk 1 from 2 to 3\n",
            &options,
        )
        .unwrap();
        let read = |text: &[u8]| layout.read(&String::from_utf8_lossy(text));
        let mut cache = Cache::default();
        for step in 0..20_000 {
            let line = format!(
                "{step}. disk {} from {} to {}",
                step % 131,
                step % 3,
                [1, 2, 3, 100, 987, 7654, 2][step % 7]
            );
            assert_eq!(
                *cache.get(line.as_bytes(), read).0,
                read(line.as_bytes()),
                "{line}"
            );
        }
    }
}
