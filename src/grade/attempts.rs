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
        let (mut missing, mut in_review, mut best) = (None, None, None::<PartResult>);
        for result in results {
            let score = result.score();
            if matches!(result, PartResult::Missing { .. }) {
                missing.get_or_insert(result);
            } else if self != Self::Best || score == Some(most) {
                return Some(result);
            } else if score.is_none() {
                in_review.get_or_insert(result);
            } else if score > best.as_ref().and_then(PartResult::score) {
                best = Some(result);
            }
        }
        // An attempt in review may turn out to be the best.
        in_review.or(best).or(missing)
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
                .any(|delivery| self.is_missed_by(delivery.attempt.timing).is_none())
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grade::Reason;

    /// A number is a score out of 10, `?` is a review and `-` is nothing for this part. The latest comes first.
    fn picked(rule: Attempts, attempts: &str) -> Option<f64> {
        let missing = || PartResult::Missing {
            reason: Reason::NothingHandedIn,
        };
        let result = |word: &str| match word {
            "-" => missing(),
            "?" => PartResult::Unchecked {
                reason: Reason::Overdue,
                command: None,
            },
            score => PartResult::Marked {
                score: Points::read(score).unwrap(),
                found: Box::new(missing()),
            },
        };
        let picked = rule.pick(attempts.split(' ').map(result), Points::whole(10));
        picked.unwrap().score().map(f64::from)
    }

    #[test]
    fn the_last_attempt_is_the_last_that_has_a_file_for_the_part() {
        assert_eq!(picked(Attempts::Last, "- 4 9"), Some(4.0));
        assert_eq!(picked(Attempts::Last, "? 10"), None);
        assert_eq!(picked(Attempts::Last, "- -"), Some(0.0));
    }

    #[test]
    fn the_best_attempt_waits_for_a_review_unless_it_has_full_marks() {
        assert_eq!(picked(Attempts::Best, "4 9 6"), Some(9.0));
        assert_eq!(picked(Attempts::Best, "9 ?"), None);
        assert_eq!(picked(Attempts::Best, "? 10"), Some(10.0));
    }
}
