//! Reads move lists as people and programs write them. Start with `layout`, and then `reader`.
//!
//! No format is prescribed. A `Layout` is learnt from the head of the list, and the `Reader` then streams the whole list
//! through it. Whether a reading makes the moves legal never counts in its favour, or wrong lists would be read as right.
//!
//! Take a list of lines such as `3. Move disk 1 from C to B`. Learning its layout goes like this:
//!
//! 1. The text is cut into *records* that hold one move each (`split`). They are usually lines. Other ways to cut it are
//!    tried too, each through steps 2 to 5, and the best is kept (`best_split`).
//! 2. Each record loses its colours and prompts (`decoration`), and becomes words, numbers and arrows (`token`).
//! 3. Records with these in the same places form a table (`shape_group`). Two columns that take a few values are the
//!    pegs (`peg_columns`), one that counts up is the step, and another number is the disk. A word such as "from"
//!    beside a column settles its role (`hint`, `vocabulary`).
//! 4. The table that is most like moves (`fit`, `score`) gives the `template`: `# move disk # from _ to _`. Lines that
//!    only talk about the moves are left out of this contest (`narration`).
//! 5. Each record is matched against the template (`parser`), or else read `word_by_word`. The `wording` notes which
//!    other kinds of record are moves too (`variants`), and any `doubt` that these are moves at all.
//! 6. If the list shows positions and writes out no moves, what changes between its `boards` is read instead
//!    (`choice`). A `--pattern` takes the place of all the steps so far.
//! 7. The pegs' names are put in order (`labels`), and the disks' numbers are matched with sizes (`counting`).
//!
//! Reading then turns each record into an `Item`: a move, other text, or something unclear, which gets no verdict.
//! It is the only part that must be fast: see `source` and `cache`.

mod best_split;
mod board_check;
mod boards;
mod cache;
mod choice;
mod column;
mod counting;
mod decoration;
mod doubt;
mod ending;
mod fit;
mod grammar;
mod hint;
mod item;
mod labels;
mod layout;
mod narration;
mod options;
mod parameters;
mod parser;
mod pattern;
mod peg_columns;
mod picture;
mod reader;
mod score;
mod shape_group;
mod source;
mod split;
mod stacks;
mod tally;
mod template;
mod token;
mod tokeniser;
mod total;
mod variants;
mod vocabulary;
mod word_by_word;
mod wording;

pub use cache::digit_runs;
pub use counting::Counting;
pub use doubt::ReadingDoubt;
pub use item::{Item, PegOrLabel, ResolvedMove, UnclearReason, WrittenMove, WrittenRoute};
pub use layout::Layout;
pub use options::ReadOptions;
pub use reader::ReadEvent;
pub use source::{Reader, Skip, WholeLine};
pub use token::plain;
pub use total::stated_total;

use crate::system::words::clipped;

/// Whether a word such as `left` or `spare` tells which peg it is.
pub fn names_a_place(word: &str) -> bool {
    vocabulary::position(&word.to_lowercase()).is_some()
}

/// A line of a program's output, fit to stand in a message.
pub fn quoted_line(line: &str, longest: usize) -> String {
    clipped(
        plain(line).replace(char::is_control, " ").trim_end(),
        longest,
    )
}
