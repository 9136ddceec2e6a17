//! How every format writes a name, a mark and a share.

use crate::grade::{PartMark, Points};
use crate::ui::view::inert;

/// The name that a value has in JSON.
pub fn keyword(value: impl serde::Serialize) -> String {
    match serde_json::to_value(value) {
        Ok(serde_json::Value::String(name)) => name,
        _ => String::new(),
    }
}

/// A user's text where there is room for one line only.
pub fn one_line(text: &str) -> String {
    inert(text).replace(['\n', '\t'], " ")
}

pub fn out_of(score: Option<Points>, most: Points) -> String {
    match score {
        Some(score) => format!("{score}/{most}"),
        None => format!("?/{most}"),
    }
}

/// As in `Solver: 7/10`.
pub fn part_heading(part: &PartMark) -> String {
    format!(
        "{}: {}",
        one_line(&part.name),
        out_of(part.score(), part.most)
    )
}

/// To one decimal place.
pub fn percent(share: f64) -> String {
    format!("{}%", (share * 1000.0).round() / 10.0)
}
