//! The shape of a source, as far as its tokens tell it: the same for every language.

mod headings;
mod outline;
mod pieces;

pub use headings::Heading;
pub use outline::{Outline, Statement};
pub use pieces::{Piece, closing, items};
