//! Which of several attempts counts, and what is late.

use super::marks::PartResult;
use super::platforms::Timing;
use super::points::Points;
use super::roster::Student;
use crate::system::words::count;
use jiff::civil::DateTime;
use serde::Deserialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Attempts {
    /// All files are taken together, so two answers that differ go to review.
    #[default]
    Review,
    Last,
    Best,
}

impl Attempts {
    /// `results` are the latest first, and are only worked out as far as needed.
    pub fn pick(
        self,
        results: impl Iterator<Item = PartResult>,
        most: Points,
    ) -> Option<PartResult> {
        let (mut missing, mut open, mut best) = (None, None, None::<PartResult>);
        for result in results {
            match result.score() {
                _ if matches!(result, PartResult::Missing { .. }) => {
                    missing = missing.or(Some(result))
                }
                score if self != Self::Best || score == Some(most) => return Some(result),
                None => open = open.or(Some(result)),
                score if score > best.as_ref().and_then(PartResult::score) => best = Some(result),
                Some(_) => {}
            }
        }
        open.or(best).or(missing)
    }
}

#[derive(Clone, Copy)]
pub struct Deadline {
    pub due: Option<DateTime>,
    /// The share of its score that late work keeps.
    pub late_share: f64,
}

impl Deadline {
    pub const NONE: Self = Self {
        due: None,
        late_share: 1.0,
    };

    /// None if there is no telling.
    pub fn is_missed_by(self, timing: Timing) -> Option<bool> {
        match timing {
            Timing::Unknown => None,
            Timing::OnTime => Some(false),
            Timing::Late => Some(true),
            Timing::At(time) => self.due.map(|due| time > due),
        }
    }

    pub fn notice(self, students: &[Student]) -> Option<String> {
        let is_untimed = |student: &&Student| {
            student
                .deliveries
                .iter()
                .any(|delivery| self.is_missed_by(delivery.attempt.0).is_none())
        };
        let untimed = students.iter().filter(is_untimed).count() as u64;
        let why = if self.due.is_some() {
            "the download gives no times that can be read"
        } else {
            "there is no late flag, and no key due"
        };
        (self.late_share < 1.0 && untimed > 0).then(|| {
            format!(
                "Nothing was taken off for lateness for {}: {why}.",
                count(untimed, "student")
            )
        })
    }
}
