//! Checks one file of code with the files beside it. A student's and a teacher's model go the same way.

use super::assignment::WayToRun;
use super::hand_in::{HandIn, HandInKind};
use super::working_copy;
use crate::check::Demands;
use crate::check::specification::{Model, Specification};
use crate::check::{self, Extent, Report, Settings};
use crate::code::solver::TestRun;
use crate::code::solver::{Upload, Uploads};
use crate::puzzle::judge::ProblemKind;
use crate::system::process::Cancel;
use anyhow::Result;

pub fn check_code(
    file: &HandIn,
    files: &[HandIn],
    way: WayToRun,
    settings: &Settings,
    cancel: &Cancel,
) -> Result<Report> {
    match way {
        WayToRun::AsSolver(language) => {
            let readable = files
                .iter()
                .filter(|file| file.content != HandInKind::Unfollowed);
            let all: Vec<Upload> = readable.map(HandIn::upload).collect();
            let uploads = Uploads::among(&file.upload(), &all);
            check::check_solver(
                language,
                &uploads,
                settings,
                Extent::EveryCase,
                cancel,
                &|_| {},
            )
        }
        WayToRun::By(runner) => {
            let provided = settings.provided().iter();
            let beside = |own: &Upload| {
                HandIn::new(own.path.clone(), file.name.with_file_name(&own.name), true)
            };
            let all: Vec<HandIn> = provided.map(beside).chain(files.iter().cloned()).collect();
            working_copy::check(file, &all, runner, settings, cancel)
        }
    }
}

/// Whether work that fails passes once the assignment's own call, wording, order of pegs and starts are dropped.
pub fn solves_the_puzzle(
    file: &HandIn,
    files: &[HandIn],
    way: WayToRun,
    settings: &Settings,
    report: &Report,
    cancel: &Cancel,
) -> bool {
    let is_beside_the_moves = matches!(
        report.outcome.kind(),
        Some(ProblemKind::WrongOutput | ProblemKind::WrongCall)
    );
    let has_more_demands = settings.order.is_some() || settings.demands.any_start;
    let specification = settings.specification.as_ref();
    let is_a_puzzle = specification.is_none_or(|own| !own.ignores_moves);
    if report.outcome.verdict.reaches_goal()
        || !is_a_puzzle
        || !(is_beside_the_moves || has_more_demands)
    {
        return false;
    }
    let passes_with = |run: Option<TestRun>| {
        let relaxed = Settings {
            order: None,
            demands: Demands::default(),
            skips_repair: true,
            specification: specification.map(|own| Specification {
                run,
                extra_cases: Vec::new(),
                model: Model::None,
                ..own.clone()
            }),
            ..settings.clone()
        };
        check_code(file, files, way, &relaxed, cancel).is_ok_and(|report| report.passed())
    };
    let stated = settings
        .stated_run()
        .filter(|_| report.outcome.kind() == Some(ProblemKind::WrongOutput));
    (stated.is_some() && passes_with(stated.cloned())) || passes_with(None)
}
