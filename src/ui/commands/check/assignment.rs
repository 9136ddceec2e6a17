//! `check --assignment`: one student's work, marked as the teacher will mark it.

use super::replay_page;
use crate::check::Settings;
use crate::check::{self, solver};
use crate::grade::{self, Assignment, Decisions, Marker, PartMark, StudentMark};
use crate::ui::commands::run::open_solver;
use crate::ui::commands::shared::{assignment_file, export};
use crate::ui::status::Status;
use crate::ui::term::Console;
use crate::ui::view::class;
use anyhow::Context;
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Gradescope gives a run 10 minutes, and a score of zero if it takes longer.
const GRADESCOPE_TIME: Duration = Duration::from_secs(9 * 60);

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Assignments", about = None, long_about = None)]
pub struct AssignmentOptions {
    /// Mark the files or the folder (this one by default) as one student's answer to an assignment
    #[arg(long, value_name = "FILE", conflicts_with_all = ["exec", "watch"])]
    pub assignment: Option<PathBuf>,
    /// Also write the marks as Gradescope's results.json
    #[arg(long, value_name = "FILE", requires = "assignment")]
    gradescope: Option<PathBuf>,
}

/// The options of any check that also go with an assignment.
pub struct Extras<'a> {
    pub json: bool,
    pub fix: bool,
    pub html: Option<&'a Path>,
}

impl AssignmentOptions {
    pub fn perform(
        &self,
        path: &Path,
        settings: &Settings,
        places: &[PathBuf],
        extras: Extras,
        console: &Console,
    ) -> Result<Status> {
        if let Some(results) = &self.gradescope {
            export::check_replaceable(results, &export::JSON)?;
        }
        if let Some(page) = extras.html {
            export::check_replaceable(page, &export::HTML)?;
        }
        let _guard = console.signals.catch_all();
        let marked = assignment_file::read(path, settings).and_then(|mut assignment| {
            assignment.run_models(&console.signals.cancel)?;
            Ok((self.mark(&assignment, places, console)?, assignment))
        });
        // Gradescope gets its file even when marking fails.
        if let Some(results) = &self.gradescope {
            let text = match &marked {
                Ok((mark, _)) => class::gradescope(mark, console.file_viewport()),
                Err(error) => class::gradescope_failure(&format!("{error:#}")),
            };
            export::write(results, &text, export::JSON, console)?;
        }
        let (mut mark, assignment) = marked?;
        if extras.fix {
            mark.parts
                .iter_mut()
                .filter_map(PartMark::report_mut)
                .for_each(check::show_fix);
        }
        let text = if extras.json {
            class::json_line(&mark, &[])
        } else {
            class::feedback(&assignment.title, &mark, console.viewport())
        };
        console.print_ignoring_closed_pipe(&text)?;
        if let Some(page) = extras.html {
            write_page(&mark, &assignment, page, console)?;
        }
        Ok(Status::of_work(mark.parts.iter().all(PartMark::passes)))
    }

    fn mark(
        &self,
        assignment: &Assignment,
        places: &[PathBuf],
        console: &Console,
    ) -> Result<StudentMark> {
        // Each part may be tried twice.
        let tries = 2 * assignment.parts.len() as u32;
        let time_per_try = self.gradescope.is_some().then(|| GRADESCOPE_TIME / tries);
        let marker = Marker {
            assignment,
            decisions: &Decisions::default(),
            cancel: &console.signals.cancel,
            time_per_try,
        };
        Ok(marker.student(&grade::one_student(places)?)?)
    }
}

/// It shows the first part that fails, or else the first that was checked.
fn write_page(
    mark: &StudentMark,
    assignment: &Assignment,
    page: &Path,
    console: &Console,
) -> Result<()> {
    let checked = mark
        .parts
        .iter()
        .filter_map(|part| Some((&part.name, part.report()?)));
    let (part, report) = checked
        .min_by_key(|(_, report)| report.passed())
        .context("no file was checked, so there is nothing to replay")?;
    let file = Path::new(&report.file);
    let solver = match report.solver() {
        Some(_) => {
            let settings = assignment_file::settings_for(assignment, Some(part), file)?;
            Some(open_solver(
                file,
                &settings.run_options(solver::first_case(&settings)?, &console.signals.cancel),
            )?)
        }
        None => None,
    };
    replay_page::write(report, solver.as_deref(), page, console)
}
