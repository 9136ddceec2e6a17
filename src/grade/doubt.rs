//! When a verdict is not sure enough for a mark, so that a person must look.

use super::assignment::{Part, Unmended};
use super::choice::unreadable_rivals;
use super::hand_in::HandIn;
use super::marks::{Checked, CreditRule, PartResult, StudentMark};
use super::reason::Reason;
use crate::check::{Report, Work};
use crate::puzzle::judge::{Outcome, Problem, ProblemKind, Verdict};

/// An unfinished list with fewer moves is more likely a note beside the answer than the answer itself.
const FEWEST_MOVES_OF_AN_ANSWER: u128 = 3;

/// Why a failure may not be the student's.
pub fn doubt(checked: &Checked, file: &HandIn, parts: &[Part], files: &[HandIn]) -> Option<Reason> {
    let (report, name) = (&checked.report, checked.file.clone());
    let unreadable = report
        .cases
        .iter()
        .find(|case| case.verdict == Verdict::Unreadable)
        // In code that could make no move, there is none that the tool may have missed.
        .filter(|case| {
            checked.credit.rule != CreditRule::NoAttempt
                || case.kind() != Some(ProblemKind::NoMoves)
        });
    if let Some(Problem { place, message, .. }) = unreadable.and_then(|case| case.problem.as_ref())
    {
        return Some(Reason::NoVerdict {
            file: name,
            place: place.map(|place| report.locate(place)),
            message: message.clone(),
        });
    }
    let Outcome { verdict, moves, .. } = report.outcome;
    let is_only_a_note = matches!(report.work, Work::List(_))
        && verdict == Verdict::Unfinished
        && moves < FEWEST_MOVES_OF_AN_ANSWER;
    match report.work {
        _ if verdict.reaches_goal() => None,
        _ if file.is_typed && report.outcome.kind() == Some(ProblemKind::Syntax) => {
            Some(Reason::TypedSyntaxError(name))
        }
        _ if let Some(names) = unreadable_rivals(file, parts, files, is_only_a_note) => {
            Some(Reason::AnswerMayBeElsewhere {
                file: name,
                others: names,
            })
        }
        Work::Solver(ref solver)
            if solver.reading.is_some() && report.cases.iter().all(fails_only_afterwards) =>
        {
            Some(Reason::FailsAfterFinishing {
                file: name,
                message: report.problem()?.message.clone(),
            })
        }
        _ => None,
    }
}

/// Where no model has tried a call, only some student's work in that language can show that it is right.
pub fn doubt_untested_calls(parts: &[Part], students: &mut [StudentMark]) {
    let language = |report: &Report| Some(report.solver()?.source.dialect.language);
    for (index, part) in parts.iter().enumerate() {
        let mut tested = part.exercise.model_languages();
        let reports = students
            .iter()
            .filter_map(|student| student.parts[index].report());
        let has_run = |report: &&Report| {
            report
                .cases
                .iter()
                .any(|case| case.moves > 0 || case.verdict.reaches_goal())
        };
        tested.extend(
            reports
                .filter(has_run)
                .filter_map(language)
                .map(str::to_owned),
        );
        let is_in_doubt = |report: &Report| {
            let is_tested = tested
                .iter()
                .any(|tested| Some(&**tested) == language(report));
            report.outcome.kind() == Some(ProblemKind::WrongCall) && !is_tested
        };
        for student in students.iter_mut() {
            let result = &mut student.parts[index].result;
            if let PartResult::Graded { checked, .. } = result
                && is_in_doubt(&checked.report)
            {
                let reason = Reason::UntestedCall(checked.file.clone());
                *result = PartResult::Doubted {
                    reason,
                    checked: checked.clone(),
                };
            }
        }
    }
}

/// Without a repair, the tool cannot tell a small mistake from a large one.
pub fn unmended(
    Checked {
        report,
        credit,
        file,
        ..
    }: &Checked,
    part: &Part,
) -> Option<Reason> {
    let is_code = !matches!(report.work, Work::List(_));
    let is_unexplained =
        is_code && credit.rule == CreditRule::PartlySolved && report.repair().is_none();
    (part.unmended == Unmended::Review && is_unexplained).then(|| Reason::Unmended(file.clone()))
}

fn fails_only_afterwards(outcome: &Outcome) -> bool {
    outcome.kind() == Some(ProblemKind::Runtime)
        && outcome.puzzle.is_solved(&outcome.board)
        && outcome.moves > 0
}
