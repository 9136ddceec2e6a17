//! `check --assignment`: one student's work, marked as the teacher will mark it.

use crate::check::Settings;
use crate::grade::{self, Assignment, Decisions, Marker, PartMark, StudentMark};
use crate::ui::commands::{Status, shared::export};
use crate::ui::term::Console;
use crate::ui::view::class;
use anyhow::{Result, bail};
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

pub fn read_assignment(path: &Path, options: &Settings) -> Result<Assignment> {
    if let Some(option) = options.arguments().first() {
        bail!(
            "the assignment sets the puzzle and the demands: leave out {option}, or put it in {}",
            path.display()
        );
    }
    let mut assignment = Assignment::read(path)?;
    for part in &mut assignment.parts {
        part.settings.sandbox.unconfined = options.sandbox.unconfined;
        part.settings
            .sandbox
            .allow
            .extend_from_slice(&options.sandbox.allow);
    }
    assignment.keep_private(&[path])?;
    Ok(assignment)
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
        self.gradescope
            .iter()
            .try_for_each(|results| export::guard(results, &export::JSON))?;
        let _guard = console.signals.catch_all();
        let marked = read_assignment(path, settings)
            .and_then(|assignment| Ok((self.mark(&assignment, places, console)?, assignment)));
        if let Some(results) = &self.gradescope {
            let text = match &marked {
                Ok((mark, _)) => class::gradescope(mark, console.file_look()),
                Err(error) => class::gradescope_failure(&format!("{error:#}")),
            };
            export::write(results, &text, export::JSON, console)?;
        }
        let (mark, assignment) = marked?;
        let text = if as_json {
            class::json_line(&mark)
        } else {
            class::feedback(&assignment.title, &mark, console.look())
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
        let time_per_try = self
            .gradescope
            .as_ref()
            .map(|_| GRADESCOPE_TIME / (2 * assignment.parts.len() as u32));
        let marker = Marker {
            assignment,
            decisions: &Decisions::default(),
            cancel: &console.signals.cancel,
            time_per_try,
        };
        Ok(marker.student(&grade::one_student(places)?)?)
    }
}
