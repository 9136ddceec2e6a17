//! The one record of a grading, from which every report is made.

use super::exhibit::Exhibit;
use super::fingerprint::Fingerprint;
use super::platforms::Account;
use super::points::Points;
use super::reason::Reason;
use super::work_file::WorkFile;
use crate::check::Report;
use crate::check::diagnose::Diagnosis;
use crate::code::solver::Code;
use crate::puzzle::judge::ProblemKind;
use serde::{Deserialize, Serialize};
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

#[derive(Clone, Serialize, Deserialize)]
pub struct PartMark {
    pub name: String,
    pub most: Points,
    pub result: PartResult,
    /// What the marker needs to see of the work.
    pub exhibits: Vec<Exhibit>,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum PartResult {
    Graded {
        score: Points,
        checked: Checked,
    },
    /// For a part with `lessons`.
    Course {
        score: Points,
        lessons: Vec<LessonMark>,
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
    /// The marker set a score for an earlier version, or out of other points. With what the tool finds in this one.
    Changed {
        reason: Reason,
        found: Box<PartResult>,
    },
}

impl PartResult {
    pub fn score(&self) -> Option<Points> {
        match *self {
            Self::Graded { score, .. }
            | Self::Course { score, .. }
            | Self::Marked { score, .. } => Some(score),
            Self::Missing { .. } => Some(Points::ZERO),
            Self::Doubted { .. } | Self::Unchecked { .. } | Self::Changed { .. } => None,
        }
    }

    pub fn checked(&self) -> Option<&Checked> {
        match self {
            Self::Graded { checked, .. } | Self::Doubted { checked, .. } => Some(checked),
            Self::Marked { found, .. } | Self::Changed { found, .. } => found.checked(),
            Self::Course { .. } | Self::Missing { .. } | Self::Unchecked { .. } => None,
        }
    }

    /// Empty unless the part is a course folder that was checked.
    pub fn lessons(&self) -> &[LessonMark] {
        match self {
            Self::Course { lessons, .. } => lessons,
            Self::Marked { found, .. } | Self::Changed { found, .. } => found.lessons(),
            _ => &[],
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct LessonMark {
    pub number: usize,
    pub title: String,
    pub verdict: LessonVerdict,
}

impl LessonMark {
    pub fn passes(&self) -> bool {
        matches!(self.verdict, LessonVerdict::Passed { .. })
    }

    pub fn late_share(&self) -> Option<f64> {
        match self.verdict {
            LessonVerdict::Passed { late_share } => late_share,
            _ => None,
        }
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum LessonVerdict {
    Passed {
        /// If it came late, the share of its points that it keeps.
        late_share: Option<f64>,
    },
    /// Its file is missing, empty or untouched.
    NotDone,
    Failed {
        file: String,
        message: String,
    },
}

#[derive(Clone, Serialize, Deserialize)]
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

#[derive(Default)]
pub struct StudentMark {
    pub name: String,
    /// As the gradebook writes it.
    pub full_name: Option<String>,
    pub account: Option<Account>,
    pub parts: Vec<PartMark>,
    /// The marker's score for all the parts together.
    pub total: Option<Points>,
    /// The marker's words to the student.
    pub comments: Vec<String>,
    pub fingerprint: Fingerprint,
    pub files: Vec<WorkFile>,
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
            PartResult::Graded { .. } | PartResult::Course { .. } => Standing::Graded,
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
            PartResult::Graded { .. } | PartResult::Course { .. } | PartResult::Marked { .. } => {
                None
            }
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

    /// That score, unless it is 0 only because the work could not be judged.
    pub fn suggested_to_the_marker(&self) -> Option<Points> {
        let has_no_verdict = matches!(self.reason(), Some(Reason::NoVerdict { .. }));
        self.suggested()
            .filter(|&score| score > Points::ZERO || !has_no_verdict)
    }

    /// For the marker: why it has no score of the tool's, and what the formula would give.
    pub fn reason_and_suggestion(&self) -> Option<String> {
        let reason = self.reason()?;
        Some(match self.suggested_to_the_marker() {
            Some(score) => format!("{reason} (suggested score: {score})"),
            None => reason.to_string(),
        })
    }

    /// How many the score was reduced for.
    pub fn slips(&self) -> Option<u32> {
        match self.checked()?.credit.rule {
            CreditRule::Mended { slips, .. } if self.standing() != Standing::Marked => Some(slips),
            _ => None,
        }
    }

    pub fn is_late(&self) -> bool {
        self.result
            .lessons()
            .iter()
            .any(|lesson| lesson.late_share().is_some())
            || self
                .checked()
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
        match &self.result {
            PartResult::Graded { checked, .. } => checked.report.passed(),
            PartResult::Course { lessons, .. } => lessons.iter().all(|lesson| lesson.passes()),
            _ => false,
        }
    }

    pub fn is_full(&self) -> bool {
        (self.passes() || self.standing() == Standing::Marked) && self.score() == Some(self.most)
    }

    pub fn mistake(&self) -> Option<Mistake> {
        let report = self
            .report()
            .filter(|_| self.standing() == Standing::Graded)?;
        let seen = Mistake::Seen(report.problem()?.kind);
        Some(match report.diagnosis().map(Diagnosis::code) {
            // It is the same mistake, whether or not its line was found.
            Some(Code::Syntax) => Mistake::Seen(ProblemKind::Syntax),
            Some(code) => Mistake::Diagnosed(code),
            None => seen,
        })
    }
}

impl StudentMark {
    /// For people, where the gradebook has a better name than the download.
    pub fn shown_name(&self) -> &str {
        self.full_name.as_ref().unwrap_or(&self.name)
    }

    pub fn exhibits(&self) -> impl Iterator<Item = &Exhibit> {
        self.parts.iter().flat_map(|part| &part.exhibits)
    }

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
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Credit {
    pub share: f64,
    pub rule: CreditRule,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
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
