//! `check --assignment`: one student's work, marked as the teacher will mark it.

use crate::check::Settings;
use crate::grade::{self, Assignment, Decisions, Marker, PartMark, StudentMark};
use crate::ui::commands::Status;
use crate::ui::commands::shared::{assignment_file, export};
use crate::ui::term::Console;
use crate::ui::view::class;
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Gradescope gives a run 10 minutes, and a score of zero if it takes longer.
const GRADESCOPE_TIME: Duration = Duration::from_secs(9 * 60);

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Assignments", about = None, long_about = None)]
pub struct AssignmentOptions {
    /// Mark the files or the folder (this one by default) as one student's answer to an assignment
    #[arg(long, value_name = "FILE", conflicts_with_all = ["exec", "watch", "html"])]
    pub assignment: Option<PathBuf>,
    /// Also write the marks as Gradescope's results.json
    #[arg(long, value_name = "FILE", requires = "assignment")]
    gradescope: Option<PathBuf>,
}

impl AssignmentOptions {
    pub fn perform(
        &self,
        path: &Path,
        settings: &Settings,
        places: &[PathBuf],
        as_json: bool,
        console: &Console,
    ) -> Result<Status> {
        if let Some(results) = &self.gradescope {
            export::check_replaceable(results, &export::JSON)?;
        }
        let _guard = console.signals.catch_all();
        let marked = assignment_file::read(path, settings)
            .and_then(|assignment| Ok((self.mark(&assignment, places, console)?, assignment)));
        // Gradescope gets its file even when marking fails.
        if let Some(results) = &self.gradescope {
            let text = match &marked {
                Ok((mark, _)) => class::gradescope(mark, console.file_viewport()),
                Err(error) => class::gradescope_failure(&format!("{error:#}")),
            };
            export::write(results, &text, export::JSON, console)?;
        }
        let (mark, assignment) = marked?;
        let text = if as_json {
            class::json_line(&mark)
        } else {
            class::feedback(&assignment.title, &mark, console.viewport())
        };
        console.print_ignoring_closed_pipe(&text)?;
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
