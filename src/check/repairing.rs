//! Where diagnosis and repair meet. The diagnosis, which says why, leads the search. The repair then settles where.

use super::case::{Case, CaseResult};
use super::diagnose::{self, Diagnosis, Explanation, Finding, Nesting};
use super::mending::{Findings, mend_a_slip};
use super::repair::{
    ChangeKind, LanguageSlip, Leads, Repair, Search, SourceChange, removal_of_a_call,
};
use super::{Report, Settings, Work, cases};
use crate::code::solver::{Code, Function, Solver, Source};
use crate::code::solver::{Edit, SIZE, Screening};
use crate::code::syntax::Outline;
use crate::puzzle::Puzzle;
use crate::puzzle::judge::CaseKind;
use crate::puzzle::judge::{Outcome, Place, ProblemKind, Verdict};
use anyhow::Result;
use std::cell::{Cell, OnceCell};

/// Code with more is left to a person.
const MOST_SLIPS_IN_THE_LANGUAGE: usize = 6;

/// Is shown the verdict before a search for a repair, which can take seconds.
pub type Preview<'a> = &'a dyn Fn(&Report);

/// What is known after a search, even one that finds no repair.
#[derive(Default)]
struct SearchLog {
    edits_tried: Cell<u64>,
    first_mend: OnceCell<SourceChange>,
    /// Of the copy whose slips in the language are mended, if its repair bears it out.
    logic: OnceCell<Diagnosis>,
}

/// Searches for a repair of a solver that failed, and brings the report's diagnosis into line with it.
pub fn add_repair(
    solver: &dyn Solver,
    settings: &Settings,
    report: &mut Report,
    preview: Preview,
) -> Result<()> {
    if settings.skips_repair || !is_worth_a_search(report) {
        return Ok(());
    }
    preview(report);
    let (Some(findings), Work::Solver(work)) = (Findings::of_report(report), &mut report.work)
    else {
        return Ok(());
    };
    let mut log = SearchLog::default();
    let repair = find_repair(
        solver,
        settings,
        &findings,
        MOST_SLIPS_IN_THE_LANGUAGE,
        &log,
    )?;
    let repair = match repair {
        None => write_the_failing_call_anew(solver, settings, &findings, &log)?,
        found => found,
    };
    work.edits_tried = log.edits_tried.get();
    let failed = &report.outcome;
    let diagnosis = &mut work.explanation.diagnosis;
    if let Some(repair) = repair {
        let behind_the_mends = log.logic.take().map(Box::new);
        *diagnosis = Some(Diagnosis {
            behind_the_mends,
            ..confirmed(diagnosis.take(), repair)
        });
    } else {
        // No edit of the line that names the disk mends it, so the number comes to it wrong from somewhere else.
        diagnosis.take_if(|found| matches!(found.finding, Finding::WrongDisk));
    }
    if let Some(diagnosis) = diagnosis {
        let first_change = diagnosis
            .repair
            .as_ref()
            .map(|repair| repair.changes[0].clone());
        take_the_mend(diagnosis, first_change.or(log.first_mend.into_inner()));
        point_at_empty_line(diagnosis, solver.source(), &solver.profile().functions);
    } else if failed.kind() == Some(ProblemKind::Detour)
        && let Some(place) = place_of_problem(failed)
    {
        *diagnosis = Some(Diagnosis::new(Some(place), Finding::Detour));
    }
    Ok(())
}

/// Mends slips in the language first, as many as are left to it, and then searches the logic.
fn find_repair(
    solver: &dyn Solver,
    settings: &Settings,
    findings: &Findings,
    slips_left: usize,
    log: &SearchLog,
) -> Result<Option<Repair>> {
    if slips_left > 0
        && let Some(mended) = mend_a_slip(solver, settings, findings)
    {
        let (edited, found) = (&*mended.solver, &mended.findings);
        if findings.has_an_error() {
            log.first_mend.get_or_init(|| mended.change.clone());
        }
        let rest = if settings.demands.accept(&found.outcome) {
            let repair = Repair::nothing_more(&found.cases, edited.profile());
            (!breaks_a_demand(edited, settings, &found.outcome.puzzle)).then_some(repair)
        } else {
            find_repair(edited, settings, found, slips_left - 1, log)?
        };
        // A program that could not even be read has no other repair.
        if rest.is_some() || findings.outcome.kind() == Some(ProblemKind::Syntax) {
            return Ok(rest.map(|rest| rest.after(mended.change, solver.source())));
        }
    }
    let repair = search(solver, settings, findings, None, log)?;
    if slips_left < MOST_SLIPS_IN_THE_LANGUAGE
        && let (Some(repair), Some(found)) = (&repair, &findings.explanation.diagnosis)
        && let [change] = &repair.changes[..]
        && found.place.is_some_and(|place| place.line == change.line)
        && agrees(found, repair)
    {
        log.logic.get_or_init(|| found.clone());
    }
    Ok(repair)
}

/// A call that raises an error and is beyond a small edit is as good as left out, and must earn no less.
fn write_the_failing_call_anew(
    solver: &dyn Solver,
    settings: &Settings,
    findings: &Findings,
    log: &SearchLog,
) -> Result<Option<Repair>> {
    let without_it = || {
        let line = findings.line().filter(|_| findings.has_an_error())?;
        let removal = removal_of_a_call(&Outline::of(solver.source()), line)?;
        let edited = solver.edited(&removal.edits).ok()?;
        let found = Findings::of_solver(&*edited, settings)?;
        (!found.has_an_error()).then_some((removal, edited, found))
    };
    let Some((removal, edited, found)) = without_it() else {
        return Ok(None);
    };
    let repair = search(&*edited, settings, &found, Some(removal.line), log)?;
    Ok(repair.map(|repair| repair.in_place_of(removal)))
}

/// `gap` is as in `Leads`.
fn search(
    solver: &dyn Solver,
    settings: &Settings,
    findings: &Findings,
    gap: Option<u64>,
    log: &SearchLog,
) -> Result<Option<Repair>> {
    let (failed, profile) = (&findings.outcome, solver.profile());
    if has_no_verdict(failed) {
        return Ok(None);
    }
    let all = cases::all(settings, profile.pegs)?;
    let has_one_size = settings.stated_run().is_some_and(|run| !run.mentions(SIZE));
    let cases = if has_one_size || matches!(failed.case, CaseKind::Extra(_)) {
        vec![all[0]]
    } else {
        cases::for_screening(&settings.puzzle, profile.pegs, failed.puzzle, &all)?
    };
    let search = Search {
        solver,
        cases,
        screen: &|edits, cases| screen(solver, settings, failed, edits, cases),
        check: &|edited| {
            let outcomes = outcomes_if_all_pass(edited, settings, &findings.cases)?;
            (!breaks_a_demand(edited, settings, &all[0])).then_some(outcomes)
        },
        leads_in: &|edited| {
            let findings = Findings::of_solver(edited, settings)?;
            Some(leads(&findings.explanation, &findings.outcome))
        },
        outcomes: &findings.cases,
        edits_tried: &log.edits_tried,
    };
    search.find(&Leads {
        gap,
        provided: solver.source().lines_of(settings.provided()),
        is_call_fixed: settings.order.is_some()
            || settings.stated_run().is_some_and(|run| run.call.is_some()),
        ..leads(&findings.explanation, failed)
    })
}

fn is_worth_a_search(report: &Report) -> bool {
    let is_hopeless = has_no_verdict(&report.outcome) || report.hit_the_clock;
    !is_hopeless && !report.demands.accept(&report.outcome)
}

fn has_no_verdict(outcome: &Outcome) -> bool {
    matches!(
        (outcome.verdict, outcome.kind()),
        (Verdict::Unreadable, Some(ProblemKind::Unclear)) | (_, Some(ProblemKind::TooBig))
    )
}

/// An edit must get the moves right, and then print what the model does in the case that failed.
fn screen(
    solver: &dyn Solver,
    settings: &Settings,
    failed: &Outcome,
    edits: &[Edit],
    cases: &[Puzzle],
) -> Result<Screening> {
    /// In the units of `Screening::cost`.
    const COST_OF_COMPARING: u64 = 3_000;
    let Some(specification) = &settings.specification else {
        return solver.screen(edits, cases);
    };
    let mut screening = if !specification.ignores_moves {
        solver.screen(edits, cases)?
    } else {
        Screening {
            passed: cases.len(),
            ..solver.screen(edits, &[])?
        }
    };
    if screening.passed == cases.len() && failed.kind() != Some(ProblemKind::Syntax) {
        screening.cost += COST_OF_COMPARING;
        if edits.is_empty() || !Case::of_outcome(settings, failed).is_matched_by(solver, edits) {
            screening.passed -= 1;
        }
    }
    Ok(screening)
}

/// Which calls show whether it recurses.
pub fn nesting(settings: &Settings) -> Nesting {
    match &settings.specification {
        Some(specification) if specification.ignores_moves => Nesting::OfCalls,
        _ => Nesting::OfMoves,
    }
}

/// An edited copy may turn down only a size that was not among those `judged` before the edit.
fn outcomes_if_all_pass(
    edited: &dyn Solver,
    settings: &Settings,
    judged: &[Outcome],
) -> Option<Vec<Outcome>> {
    let mut outcomes = Vec::new();
    for case in Case::all(settings, edited.profile().pegs).ok()? {
        let CaseResult { run, .. } = case.run(edited).ok()?;
        let was_judged = judged
            .iter()
            .any(|own| own.puzzle.disks() == case.puzzle.disks());
        if settings.demands.accept(&run.outcome) {
            outcomes.push(run.outcome);
        } else if was_judged || !run.is_declined {
            return None;
        }
    }
    Some(outcomes)
}

fn breaks_a_demand(edited: &dyn Solver, settings: &Settings, sample_case: &Puzzle) -> bool {
    let demands = settings.demands;
    demands.concern_recursion()
        && demands.forbid(diagnose::is_recursive(
            edited,
            sample_case,
            nesting(settings),
        ))
}

fn place_of_problem(outcome: &Outcome) -> Option<Place> {
    outcome.problem.as_ref()?.place
}

fn leads(explanation: &Explanation, failed: &Outcome) -> Leads {
    let shown_at = place_of_problem(failed).or(explanation.place);
    let shown_at = shown_at.map(|place| place.line);
    let diagnosis = explanation.diagnosis.as_ref();
    let slip = diagnosis.and_then(Diagnosis::slip);
    Leads {
        named: diagnosis.and_then(|diagnosis| Some(diagnosis.place?.line)),
        near: [shown_at.as_slice(), &explanation.call_lines].concat(),
        raised: match failed.verdict {
            Verdict::Error => shown_at,
            _ => None,
        },
        lacks_a_step: diagnosis.is_some_and(Diagnosis::lacks_a_step),
        never_stops: failed.kind() == Some(ProblemKind::TooDeep),
        is_slip: slip.is_some_and(|slip| slip.place.is_some()),
        mend: slip.map(|slip| slip.mend.clone()).unwrap_or_default(),
        ..Leads::default()
    }
}

/// The diagnosis with its repair. One that the repair belies gives way to what the repair alone tells.
fn confirmed(diagnosis: Option<Diagnosis>, repair: Repair) -> Diagnosis {
    let (kind, line) = (repair.changes[0].kind, repair.changes[0].line);
    let mut diagnosis = match diagnosis {
        Some(found) if found.lacks_a_step() && kind == ChangeKind::Addition => {
            Diagnosis::at_line(line, found.finding)
        }
        Some(found) if agrees(&found, &repair) => found,
        belied => {
            let promised = match belied.map(|belied| belied.finding) {
                Some(Finding::BrokenPromise(promised, _) | Finding::WrongSpare(promised, _)) => {
                    Some(promised)
                }
                _ => None,
            };
            Diagnosis::at_line(line, Finding::Mended(kind, promised))
        }
    };
    diagnosis.repair = Some(repair);
    diagnosis
}

fn agrees(diagnosis: &Diagnosis, repair: &Repair) -> bool {
    let is_about_order = matches!(
        repair.changes[0].kind,
        ChangeKind::Order | ChangeKind::Nesting | ChangeKind::Result | ChangeKind::Addition
    );
    let is_at_a_change = diagnosis
        .place
        .is_some_and(|place| repair.touches(place.line));
    match diagnosis.code() {
        _ if diagnosis.lacks_a_step() => false,
        Code::WrongPegsInCall | Code::WrongMove | Code::WrongSizeInCall if is_about_order => false,
        // A compiler may stop far from the slip.
        Code::Syntax if repair.changes[0].kind == ChangeKind::Language => is_at_a_change,
        _ if diagnosis.slip().is_some() => true,
        _ => is_at_a_change,
    }
}

/// A mend that knows its slip says more than an error does, and a parser often stops only in a later line.
fn take_the_mend(diagnosis: &mut Diagnosis, first_change: Option<SourceChange>) {
    let is_a_habit = matches!(diagnosis.code(), Code::OtherLanguage | Code::ReservedWord);
    let Some(mend) = first_change.filter(|change| change.slip.is_some() && !is_a_habit) else {
        return;
    };
    // Where a block was opened is certain, and where it should close is not.
    let is_at_the_opening = diagnosis.code() == Code::UnclosedBracket
        && mend.slip == Some(LanguageSlip::UnclosedBracket('}'));
    if diagnosis
        .place
        .is_none_or(|place| place.line != mend.line && !is_at_the_opening)
    {
        diagnosis.place = Some(Place::line(mend.line));
    }
    diagnosis.mend = Some(mend);
}

/// The one empty line of a function is where its author left room for the step that is missing.
fn point_at_empty_line(diagnosis: &mut Diagnosis, source: &Source, functions: &[Function]) {
    let named = match diagnosis.place {
        Some(place) if diagnosis.lacks_a_step() => place.line,
        _ => return,
    };
    let Some(function) = functions.iter().rfind(|function| function.holds(named)) else {
        return;
    };
    let empty_lines: Vec<u64> = (1..)
        .zip(source.text().lines())
        .filter(|&(line, text)| function.holds(line) && text.trim().is_empty())
        .map(|(line, _)| line)
        .collect();
    if let [empty] = empty_lines[..]
        && (diagnosis.repair.is_none() || empty + 1 == named)
    {
        diagnosis.place = Some(Place::line(empty));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repair_that_belies_the_diagnosis_takes_its_place() {
        let after = |kind, line| {
            let changes = vec![SourceChange::new(kind, line, 0, [])];
            let found = confirmed(
                Some(Diagnosis::at_line(4, Finding::WrongDisk)),
                Repair::of(changes),
            );
            assert!(found.repair.is_some());
            (found.code(), found.place.unwrap().line)
        };
        assert_eq!(after(ChangeKind::Name, 4), (Code::WrongMove, 4));
        assert_eq!(after(ChangeKind::Name, 2), (Code::WrongValue, 2));
        assert_eq!(after(ChangeKind::Order, 4), (Code::MoveOutOfOrder, 4));
    }
}
