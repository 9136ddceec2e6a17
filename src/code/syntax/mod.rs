//! The shape of a source, as far as its tokens tell it: the same for every language.
//!
//! Start with `outline`, which is the result. `pieces` cuts the text up, `parser` groups the pieces into statements and
//! blocks, and `headings` tells which blocks are functions and classes. `demonstrations` finds what a teacher's call
//! takes the place of. A `usize` here is the index of a piece, unless it
//! is called a block or a body. Only a span counts bytes.

mod demonstrations;
mod headings;
mod outline;
mod parser;
mod pieces;
#[cfg(test)]
mod testing;

pub use headings::Heading;
pub use outline::{Outline, Statement};
pub use pieces::{Piece, closing, items};
