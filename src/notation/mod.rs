//! Reading and writing moves.
