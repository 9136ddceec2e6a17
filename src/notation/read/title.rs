//! Where moves share a line, the first may be stuck to a title. Only the move after it tells it from a title alone.

use super::item::Item;

#[derive(Default)]
pub struct Title {
    /// The last piece and its line, if it was other text.
    last: Option<(u64, Vec<u8>)>,
    line_of_last_move: u64,
}

impl Title {
    /// Notes a piece. If it is the first move found on its line, gives the text just before it there.
    pub fn before(&mut self, line: u64, text: &[u8], item: &Item) -> Option<Vec<u8>> {
        let last = self.last.take().filter(|&(number, _)| number == line && line != self.line_of_last_move);
        match item {
            Item::Heading | Item::Doubtful => self.last = Some((line, text.to_owned())),
            _ if item.as_move().is_some() => {
                self.line_of_last_move = line;
                return Some(last?.1);
            }
            _ => {}
        }
        None
    }
}
