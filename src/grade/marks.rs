//! The one record of a grading, from which every report is made.

use super::exhibit::Exhibit;
use super::fingerprint::Fingerprint;
use super::platforms::Account;
use super::points::Points;
use super::reason::Reason;
use crate::check::Report;
use crate::code::solver::Code;
use crate::puzzle::judge::ProblemKind;
use serde::Serialize;
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    Graded,
    Missing,
    /// A person must look, and until then there is no score.
    Review,
    /// The marker set the score.
    Marked,
}

pub struct PartMark {
    pub name: String,
    pub most: Points,
    pub result: PartResult,
    /// What the marker needs to see of the work.
    pub exhibits: Vec<Exhibit>,
}

pub enum PartResult {
    Graded {
        score: Points,
        checked: Checked,
    },
    Missing {
        reason: Reason,
    },
    /// It was checked, and the verdict is in doubt.
    Doubted {
        reason: Reason,
        checked: Checked,
    },
    /// With the command that meets the same obstacle, if a file was chosen.
    Unchecked {
        reason: Reason,
        command: Option<String>,
    },
    /// With what the tool had found.
    Marked {
        score: Points,
        found: Box<PartResult>,
    },
    /// The marker set a score for an earlier version. With what the tool finds in this one.
    Changed {
        reason: Reason,
        found: Box<PartResult>,
    },
}

impl PartResult {
    pub fn score(&self) -> Option<Points> {
        match *self {
            Self::Graded { score, .. } | Self::Marked { score, .. } => Some(score),
            Self::Missing { .. } => Some(Points::ZERO),
            Self::Doubted { .. } | Self::Unchecked { .. } | Self::Changed { .. } => None,
        }
    }

    pub fn checked(&self) -> Option<&Checked> {
        match self {
            Self::Graded { checked, .. } | Self::Doubted { checked, .. } => Some(checked),
            Self::Marked { found, .. } | Self::Changed { found, .. } => found.checked(),
            Self::Missing { .. } | Self::Unchecked { .. } => None,
        }
    }
}

#[derive(Clone)]
pub struct Checked {
    /// The file, as the student named it.
    pub file: String,
    pub report: Box<Report>,
    pub credit: Credit,
    /// The `hanoi check` command that repeats it.
    pub command: Option<String>,
    /// For late work, the share of its score that it keeps.
    pub late_share: Option<f64>,
}

impl Checked {
    pub fn score(&self, most: Points) -> Points {
        most.times(self.credit.share)
            .times(self.late_share.unwrap_or(1.0))
    }
}

pub struct StudentMark {
    pub name: String,
    pub account: Option<Account>,
    pub parts: Vec<PartMark>,
    /// The marker's score for all the parts together.
    pub total: Option<Points>,
    /// The marker's words to the student.
    pub comments: Vec<String>,
    pub fingerprint: Fingerprint,
}

/// The diagnosis where there is one, and else the kind of problem.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(untagged)]
pub enum Mistake {
    Diagnosed(Code),
    Seen(ProblemKind),
}

impl PartMark {
    pub fn standing(&self) -> Standing {
        match self.result {
            PartResult::Graded { .. } => Standing::Graded,
            PartResult::Missing { .. } => Standing::Missing,
            PartResult::Marked { .. } => Standing::Marked,
            PartResult::Doubted { .. }
            | PartResult::Unchecked { .. }
            | PartResult::Changed { .. } => Standing::Review,
        }
    }

    pub fn score(&self) -> Option<Points> {
        self.result.score()
    }

    pub fn reason(&self) -> Option<&Reason> {
        match &self.result {
            PartResult::Graded { .. } | PartResult::Marked { .. } => None,
            PartResult::Missing { reason }
            | PartResult::Doubted { reason, .. }
            | PartResult::Unchecked { reason, .. }
            | PartResult::Changed { reason, .. } => Some(reason),
        }
    }

    pub fn checked(&self) -> Option<&Checked> {
        self.result.checked()
    }

    /// For work in review that was checked: what the formula would give.
    pub fn suggested(&self) -> Option<Points> {
        let checked = self
            .checked()
            .filter(|_| self.standing() == Standing::Review)?;
        Some(checked.score(self.most))
    }

    /// How many the score was reduced for.
    pub fn slips(&self) -> Option<u32> {
        match self.checked()?.credit.rule {
            CreditRule::Mended { slips, .. } if self.standing() != Standing::Marked => Some(slips),
            _ => None,
        }
    }

    pub fn is_late(&self) -> bool {
        self.checked()
            .is_some_and(|checked| checked.late_share.is_some())
    }

    pub fn command(&self) -> Option<&str> {
        match &self.result {
            PartResult::Unchecked { command, .. } => command.as_deref(),
            _ => self.checked()?.command.as_deref(),
        }
    }

    pub fn report(&self) -> Option<&Report> {
        self.checked().map(|checked| &*checked.report)
    }

    pub fn report_mut(&mut self) -> Option<&mut Report> {
        match &mut self.result {
            PartResult::Graded { checked, .. } | PartResult::Doubted { checked, .. } => {
                Some(&mut checked.report)
            }
            _ => None,
        }
    }

    pub fn passes(&self) -> bool {
        matches!(&self.result, PartResult::Graded { checked, .. } if checked.report.passed())
    }

    pub fn is_full(&self) -> bool {
        (self.passes() || self.standing() == Standing::Marked) && self.score() == Some(self.most)
    }

    pub fn mistake(&self) -> Option<Mistake> {
        let report = self
            .report()
            .filter(|_| self.standing() == Standing::Graded)?;
        let seen = Mistake::Seen(report.problem()?.kind);
        Some(
            report
                .diagnosis()
                .map_or(seen, |diagnosis| Mistake::Diagnosed(diagnosis.code())),
        )
    }
}

impl StudentMark {
    pub fn standing(&self) -> Standing {
        let has = |standing: Standing| self.parts.iter().any(|part| part.standing() == standing);
        let of_parts = [Standing::Review, Standing::Marked, Standing::Graded]
            .into_iter()
            .find(|&standing| has(standing));
        self.total
            .map(|_| Standing::Marked)
            .or(of_parts)
            .unwrap_or(Standing::Missing)
    }

    pub fn score(&self) -> Option<Points> {
        self.total
            .or_else(|| self.parts.iter().map(PartMark::score).sum())
    }

    pub fn mistakes(&self) -> BTreeSet<Mistake> {
        self.parts.iter().filter_map(PartMark::mistake).collect()
    }

    pub fn most(&self) -> Points {
        self.parts.iter().map(|part| part.most).sum()
    }
}

/// How a score came about, before anything is taken off for lateness.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Credit {
    pub share: f64,
    pub rule: CreditRule,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CreditRule {
    /// Every case is solved as asked. A longer solution or a size that is written in may still cost something.
    Solved,
    /// By the cases that it solves, which may be none.
    PartlySolved,
    /// By a confirmed repair, with the share that each slip keeps.
    Mended {
        slips: u32,
        share: f64,
    },
    /// It solves the puzzle, but not as asked.
    OffTask,
    NoAttempt,
}
