//! `hanoi grade`. Start with `GradeArguments::perform`; `reports` has the folder of `--out`.

mod reports;

use self::reports::ReportFolder;
use crate::check::Settings;
use crate::grade::{
    self, Assignment, Class, Decisions, Gradebook, Marker, Overrides, Programs, Runner, Student,
};
use crate::system::files::WorkFolder;
use crate::system::files::is_same_place;
use crate::system::process::sandbox::SandboxOptions;
use crate::system::words::{capitalised, count, series};
use crate::ui::commands::Status;
use crate::ui::commands::shared::assignment_file;
use crate::ui::term::Console;
use crate::ui::view::class;
use crate::ui::view::task_sheet;
use anyhow::{Result, bail, ensure};
use std::path::{Path, PathBuf};

pub const EXAMPLES: &str = "\
One size in --disks is the size of the move lists; solvers are still tried from 1 to 8 disks, or up to that size.

Examples:
  hanoi grade submissions --disks 4
  hanoi grade submissions --programs
  hanoi grade submissions.zip --assignment homework.toml --out reports
  hanoi grade submissions.zip --assignment homework.toml --gradebook grades.csv --out reports";

#[derive(clap::Args)]
pub struct GradeArguments {
    /// A platform's download as it comes, or a folder with one file or one folder for each student
    #[arg(value_name = "ZIP|DIR")]
    folder: PathBuf,
    /// The parts and their points, as TOML
    #[arg(long, value_name = "FILE")]
    assignment: Option<PathBuf>,
    /// Also run the students' programs, which without this go to review
    #[arg(long, conflicts_with = "assignment")]
    programs: bool,
    /// Run each student's source file with this command, as in 'ruby {file}', and judge what it prints
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["assignment", "programs"])]
    exec: Option<String>,
    /// Print one line of JSON for each student
    #[arg(long)]
    json: bool,
    /// Write the reports into this folder, and obey the overrides.csv in it
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The sheet from Canvas, Moodle, Blackboard or Brightspace, to come back filled in as gradebook.csv
    #[arg(long, value_name = "FILE", requires = "out")]
    gradebook: Option<PathBuf>,
    /// The gradebook's column for the marks [default: the assignment's title]
    #[arg(long, value_name = "TITLE", requires = "out")]
    column: Option<String>,
    /// How many students to check at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..), allow_negative_numbers = true)]
    jobs: Option<u8>,
    #[command(flatten)]
    settings: Settings,
}

impl GradeArguments {
    pub fn perform(self, console: &Console) -> Result<Status> {
        WorkFolder::remove_abandoned();
        let mut assignment = match &self.assignment {
            Some(path) => assignment_file::read(path, &self.settings)?,
            None => Assignment::of_options(self.settings.clone(), self.programs()?)?,
        };
        let exercise_files = assignment.exercise_files();
        let teachers_files = self.teachers_files();
        let no_work = exercise_files
            .iter()
            .map(PathBuf::as_path)
            .chain(teachers_files.clone());
        let mut students = grade::students(&self.folder, &no_work.collect::<Vec<&Path>>())?;
        let mut reports = match &self.out {
            Some(out) => Some(self.open_reports(out, &assignment, &students)?),
            None => None,
        };
        assignment.keep_private(&[&teachers_files[..], &[&self.folder]].concat())?;
        assignment_file::run_models(&mut assignment, console)?;
        let decisions = match &mut reports {
            Some(reports) => reports.decide(&assignment, &mut students),
            None => Decisions::default(),
        };
        let takes_programs = assignment
            .parts
            .iter()
            .any(|part| !part.programs.is_empty());
        if takes_programs || decisions.runs_programs() {
            require_sandbox_or_consent(&self.settings.sandbox, console)?;
        }

        // Students' programs have process groups of their own, which only we can end. Nor may a report be cut short.
        let guard = console.signals.catch_all();
        let mut class = self.mark(&assignment, &decisions, &students, console)?;
        let written = match reports {
            Some(reports) => {
                reports.write(&mut class, &assignment, &decisions, console.file_viewport())?
            }
            None => Vec::new(),
        };
        drop(guard);

        self.print_marks(&class, console)?;
        for advice in self.advice(&class, &students, written) {
            console.eprint(&console.viewport().paragraph("", &advice));
        }
        Ok(Status::Done)
    }

    /// These are no student's work, even if they lie among it.
    fn teachers_files(&self) -> Vec<&Path> {
        let named = [&self.assignment, &self.out, &self.gradebook];
        named.into_iter().filter_map(Option::as_deref).collect()
    }

    fn programs(&self) -> Result<Programs> {
        if self.programs {
            return Ok(Programs::all(&[]));
        }
        Ok(Programs {
            exec: self.exec.as_deref().map(Runner::of_exec).transpose()?,
            ..Programs::default()
        })
    }

    fn mark(
        &self,
        assignment: &Assignment,
        decisions: &Decisions,
        students: &[Student],
        console: &Console,
    ) -> Result<Class> {
        let marker = Marker {
            assignment,
            decisions,
            cancel: &console.signals.cancel,
            time_per_try: None,
        };
        let marks = console.with_progress("Grading", |bar| {
            bar.set_length(students.len() as u64);
            marker.class(students, self.jobs.map(usize::from), || bar.inc(1))
        })?;
        let mut notices = decisions.notices.clone();
        notices.extend(task_sheet::untested_calls(assignment));
        notices.extend(assignment.deadline.notice(students));
        Ok(Class {
            title: assignment.title.clone(),
            students: marks,
            notices,
        })
    }

    fn print_marks(&self, class: &Class, console: &Console) -> Result<()> {
        if !self.json {
            return Ok(console.print(&class::summary(class, console.viewport()))?);
        }
        console.print_all(class.students.iter().map(class::json_line))?;
        for notice in &class.notices {
            console.eprint(&format!("{notice}\n"));
        }
        Ok(())
    }

    /// Done first, so that a bad name or sheet shows before the long work and not after it.
    fn open_reports(
        &self,
        out: &Path,
        assignment: &Assignment,
        students: &[Student],
    ) -> Result<ReportFolder> {
        if is_same_place(out, &self.folder) {
            bail!(
                "the reports would be mixed with the submissions: give --out a folder of its own"
            );
        }
        let column = self.column.as_deref();
        let gradebook = match &self.gradebook {
            Some(sheet) if is_same_place(sheet, &out.join(Gradebook::FILE)) => {
                bail!(
                    "{} is where the filled-in sheet goes: move your download out of {}",
                    sheet.display(),
                    out.display()
                )
            }
            Some(sheet) => Some(Gradebook::read(sheet, column, &assignment.title, students)?),
            None => Gradebook::for_canvas(column.unwrap_or(&assignment.title), students),
        };
        if gradebook.is_none() && column.is_some() {
            bail!("--column picks a column of the platform's sheet: name that with --gradebook");
        }
        ReportFolder::open(out, gradebook)
    }

    /// What to do next. `written` has the names of the reports.
    fn advice(&self, class: &Class, students: &[Student], written: Vec<String>) -> Vec<String> {
        let mut advice = Vec::new();
        if let Some(inner) = folder_taken_for_a_student(students) {
            let inner = inner.display();
            advice.push(format!(
                "If {inner} holds the whole class, grade that folder instead."
            ));
        }
        let Some(out) = &self.out else {
            return advice;
        };
        advice.push(format!(
            "Wrote {} in {}.",
            series(written, "and"),
            out.display()
        ));
        let reviews = class.students.iter().filter(|mark| mark.score().is_none());
        let reviews = reviews.count() as u64;
        if reviews > 0 {
            advice.push(format!(
                "To settle {}, see the work in index.html, fill in {}, and run this command again.",
                count(reviews, "review"),
                out.join(Overrides::FILE).display()
            ));
        }
        advice
    }
}

/// A class of one, whose work is a folder, may be the whole class one level down.
fn folder_taken_for_a_student(students: &[Student]) -> Option<&Path> {
    match students {
        [only] if only.account.is_none() => {
            let folder = only.deliveries.iter().find(|delivery| delivery.is_folder)?;
            Some(&folder.path)
        }
        _ => None,
    }
}

/// Where the system has no sandbox, nobody's program runs until the marker agrees.
fn require_sandbox_or_consent(options: &SandboxOptions, console: &Console) -> Result<()> {
    let Some(reason) = options.why_missing() else {
        return Ok(());
    };
    let risk = format!(
        "this system has no sandbox ({reason}). Each student's program could read, change or send your files and \
         their classmates' work"
    );
    ensure!(
        console.can_ask(),
        "{risk}, so nothing was marked. To run them all the same, as in a container, add --unconfined"
    );
    let warning = format!("{}.", capitalised(&risk));
    console.eprint(&console.viewport().paragraph("", &warning));
    let answer = console
        .ask("Run the programs with your own rights? [y/N] ")?
        .unwrap_or_default();
    ensure!(
        ["y", "yes"].contains(&answer.to_lowercase().as_str()),
        "no program was run, and nothing was marked"
    );
    Ok(())
}
