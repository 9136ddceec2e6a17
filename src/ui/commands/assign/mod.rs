//! `hanoi assign`: tries an assignment out, writes the students' copy of it, or writes one of the `examples`.

mod examples;

use super::Status;
use super::shared::assignment_file;
use crate::check::Settings;
use crate::grade::{Assignment, write_students_copy};
use crate::system::process::sandbox::SandboxOptions;
use crate::system::words::series;
use crate::ui::term::Console;
use crate::ui::view::task_sheet;
use anyhow::Result;
use std::path::{Path, PathBuf};

pub const EXAMPLES: &str = "\
Examples:
  hanoi assign --example
  hanoi assign --example returns-list --out homework
  hanoi assign homework.toml
  hanoi assign homework.toml --out for-students";

#[derive(clap::Args)]
pub struct AssignArguments {
    /// The assignment to try out: its model must earn full marks
    #[arg(required_unless_present = "example")]
    file: Option<PathBuf>,
    /// Write a worked assignment to start from, or list them
    #[arg(long, value_name = "NAME", num_args = 0..=1, conflicts_with = "file")]
    example: Option<Option<String>>,
    /// Write the students' copy, which holds no line of the model, or the example into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    sandbox: SandboxOptions,
}

impl AssignArguments {
    pub fn perform(self, console: &Console) -> Result<Status> {
        match (&self.file, &self.example) {
            (Some(file), _) => self.try_out(file, console)?,
            (None, Some(Some(name))) => examples::write(
                name,
                self.out.as_deref().unwrap_or(Path::new(name)),
                console,
            )?,
            (None, _) => console.print(&examples::list())?,
        }
        Ok(Status::Done)
    }

    fn try_out(&self, file: &Path, console: &Console) -> Result<()> {
        let settings = Settings {
            sandbox: self.sandbox.clone(),
            ..Settings::default()
        };
        let mut assignment = assignment_file::read(file, &settings)?;
        assignment_file::run_models(&mut assignment, console)?;
        let viewport = console.viewport();
        console.print(&task_sheet::draw(&assignment, viewport))?;
        let mut findings = findings(&assignment);
        if let Some(out) = &self.out {
            let written = write_students_copy(file, &assignment, out)?;
            findings.push(format!(
                "Wrote {} in {}. Students may see all of it.",
                series(written, "and"),
                out.display()
            ));
        }
        for finding in findings {
            console.print(&format!("\n{}", viewport.paragraph("", &finding)))?;
        }
        Ok(())
    }
}

/// What was tried, and what could not be.
fn findings(assignment: &Assignment) -> Vec<String> {
    let mut findings = Vec::new();
    for part in &assignment.parts {
        let models = part
            .exercise
            .models
            .iter()
            .map(|model| model.name.display().to_string());
        let models: Vec<String> = models.collect();
        if !models.is_empty() {
            let verb = if models.len() == 1 { "earns" } else { "earn" };
            findings.push(format!(
                "{} {verb} full marks in {}.",
                series(models, "and"),
                part.name
            ));
        }
    }
    findings.extend(task_sheet::untested_calls(assignment));
    findings
}
