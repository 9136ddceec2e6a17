//! Mends slips in the language one after another, so that the search for a repair can get at the logic behind them.

use super::diagnose::{self, Diagnosis};
use super::repair::{Complaint, Repair, SourceChange, language_mends, own_mend};
use super::runs::Runs;
use super::{Extent, Report, Settings};
use crate::code::solver::Solver;
use crate::code::syntax::Outline;
use crate::puzzle::judge::{Outcome, ProblemKind, Verdict};

/// Each costs a build and a check.
const MOST_MENDS_TRIED: usize = 5;

/// What a check found of a solver, as far as a repair needs it.
pub struct Findings {
    pub cases: Vec<Outcome>,
    /// The case that failed, or else the last.
    pub outcome: Outcome,
    pub explanation: diagnose::Explanation,
}

impl Findings {
    pub fn of_report(report: &Report) -> Option<Self> {
        Some(Self {
            cases: report.cases.clone(),
            outcome: report.outcome.clone(),
            explanation: report.solver()?.explanation.clone(),
        })
    }

    /// None if there is no telling.
    pub fn of_solver(solver: &dyn Solver, settings: &Settings) -> Option<Self> {
        let runs = Runs::of(solver, settings, Extent::FirstFailure).ok()?;
        let shown = runs
            .judged
            .iter()
            .find(|run| !settings.demands.accept(&run.outcome))
            .or(runs.judged.last())?;
        let is_explained = !shown.outcome.verdict.reaches_goal() && shown.death.is_none();
        Some(Self {
            cases: runs.judged.iter().map(|run| run.outcome.clone()).collect(),
            outcome: shown.outcome.clone(),
            explanation: if is_explained {
                diagnose::explain(solver, shown)
            } else {
                Default::default()
            },
        })
    }

    pub fn has_an_error(&self) -> bool {
        matches!(
            self.outcome.kind(),
            Some(ProblemKind::Syntax | ProblemKind::Runtime)
        )
    }

    pub fn line(&self) -> Option<u64> {
        Some(self.outcome.problem.as_ref()?.place?.line)
    }

    fn message(&self) -> &str {
        self.outcome
            .problem
            .as_ref()
            .map_or("", |problem| &problem.message)
    }

    fn is_syntax(&self) -> bool {
        self.outcome.kind() == Some(ProblemKind::Syntax)
    }

    /// Whether the error that was there before a mend has given way to a later one, or to none.
    fn is_further_than(&self, before: &Self, lines_added: u64) -> bool {
        match (before.is_syntax(), self.is_syntax()) {
            (true, true) => {
                let is_later = self.line() > before.line().map(|line| line + lines_added);
                // A compiler reads all of a file before it looks up any name.
                let is_new_name =
                    is_about_a_name(self.message()) && self.message() != before.message();
                let is_past_the_name = is_about_a_name(before.message())
                    && !is_about_a_name(self.message())
                    && self.line() == before.line().map(|line| line + lines_added);
                is_later || is_new_name || is_past_the_name
            }
            (was_syntax, is_syntax) if was_syntax || is_syntax => was_syntax,
            _ => self.outcome.verdict != Verdict::Unreadable && self.message() != before.message(),
        }
    }
}

fn is_about_a_name(message: &str) -> bool {
    [
        "cannot find symbol",
        "does not exist",
        "non-static",
        "not declared",
        "undeclared",
    ]
    .iter()
    .any(|sign| message.contains(sign))
}

/// A copy with one more slip mended.
pub struct Mended {
    pub change: SourceChange,
    pub solver: Box<dyn Solver>,
    pub findings: Findings,
}

/// The first mend that gets the solver further. None if it has no slip in its language, or none that is known.
pub fn mend_a_slip(
    solver: &dyn Solver,
    settings: &Settings,
    findings: &Findings,
) -> Option<Mended> {
    let source = solver.source();
    let slip = findings
        .explanation
        .diagnosis
        .as_ref()
        .and_then(Diagnosis::slip);
    let has_an_error = findings.has_an_error();
    let is_wrong_output = findings.outcome.kind() == Some(ProblemKind::WrongOutput);
    let shows_no_move = findings.outcome.moves == 0;
    if !has_an_error && !shows_no_move && !is_wrong_output && slip.is_none() {
        return None;
    }
    let complaint = Complaint {
        line: findings.line(),
        message: if has_an_error { findings.message() } else { "" },
        is_syntax: findings.is_syntax(),
    };
    let mut changes = language_mends(&Outline::of(source), &complaint);
    // That of a syntax error is among them, or less likely than they are.
    let own = slip.and_then(|slip| own_mend(slip.place?.line, &slip.mend));
    let at = if complaint.is_syntax {
        changes.len()
    } else {
        0
    };
    if let Some(own) = own.filter(|own| changes.iter().all(|other| other.edits != own.edits)) {
        changes.insert(at, own);
    }
    let provided = source.lines_of(settings.provided());
    changes.retain(|change| !provided.iter().any(|lines| lines.contains(&change.line)));
    changes
        .into_iter()
        .take(MOST_MENDS_TRIED)
        .find_map(|change| {
            let solver = solver.edited(&change.edits).ok()?;
            let after = Findings::of_solver(&*solver, settings)?;
            let lines_added = Repair::lines_added(&change.edits);
            after
                .is_further_than(findings, lines_added)
                .then_some(Mended {
                    change,
                    solver,
                    findings: after,
                })
        })
}
