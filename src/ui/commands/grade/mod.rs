//! `hanoi grade`.

mod reports;

use self::reports::Reports;
use crate::check::Settings;
use crate::grade::{
    self, Assignment, Class, Gradebook, Marker, Overrides, Programs, Runner, Student,
};
use crate::system::files::WorkFolder;
use crate::system::process::sandbox::SandboxOptions;
use crate::system::words::{capitalised, count, series};
use crate::ui::commands::Status;
use crate::ui::commands::check::assignment::read_assignment;
use crate::ui::term::Console;
use crate::ui::view::class;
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
            Some(path) => read_assignment(path, &self.settings)?,
            None => Assignment::of_options(self.settings.clone(), self.programs()?)?,
        };
        let ours = self
            .assignment
            .iter()
            .chain(&self.out)
            .chain(&self.gradebook);
        let ours: Vec<&Path> = ours.map(PathBuf::as_path).collect();
        let mut students = grade::students(&self.folder, &ours)?;
        let mut reports = self
            .out
            .as_ref()
            .map(|out| self.open_reports(out, &assignment, &students))
            .transpose()?;
        assignment.keep_private(&[&ours[..], &[&self.folder]].concat())?;
        let decisions = reports
            .as_mut()
            .map(|reports| reports.decide(&assignment, &mut students))
            .unwrap_or_default();
        if decisions.runs_programs()
            || assignment
                .parts
                .iter()
                .any(|part| !part.programs.is_empty())
        {
            require_sandbox_or_consent(&self.settings.sandbox, console)?;
        }
        // Students' programs have process groups of their own, which only we can end. Nor may a report be cut short.
        let guard = console.signals.catch_all();
        let marker = Marker {
            assignment: &assignment,
            decisions: &decisions,
            cancel: &console.signals.cancel,
            time_per_try: None,
        };
        let marks = console.with_progress("Grading", |bar| {
            bar.set_length(students.len() as u64);
            marker.class(&students, self.jobs.map(usize::from), || bar.inc(1))
        })?;
        let notices = decisions
            .notices
            .iter()
            .cloned()
            .chain(assignment.deadline.notice(&students))
            .collect();
        let mut class = Class {
            title: assignment.title.clone(),
            students: marks,
            notices,
        };
        let written = reports
            .map(|reports| reports.write(&mut class, &assignment, &decisions, console.file_look()))
            .transpose()?;
        drop(guard);
        if self.json {
            console.print_all(class.students.iter().map(class::json_line))?;
            class
                .notices
                .iter()
                .for_each(|notice| console.eprint(&format!("{notice}\n")));
        } else {
            console.print(&class::summary(&class, console.look()))?;
        }
        for advice in self.advice(&class, &students, written) {
            console.eprint(&console.look().paragraph("", &advice));
        }
        Ok(Status::Done)
    }

    fn programs(&self) -> Result<Programs> {
        let exec = self.exec.as_deref().map(Runner::of_exec).transpose()?;
        Ok(if self.programs {
            Programs::all(&[])
        } else {
            Programs {
                exec,
                ..Programs::default()
            }
        })
    }

    /// Done first, so that a bad name or sheet shows before the long work and not after it.
    fn open_reports(
        &self,
        out: &Path,
        assignment: &Assignment,
        students: &[Student],
    ) -> Result<Reports> {
        let is_same = |a: &Path, b: &Path| {
            a.canonicalize()
                .is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
        };
        if is_same(out, &self.folder) {
            bail!(
                "the reports would be mixed with the submissions: give --out a folder of its own"
            );
        }
        let column = self.column.as_deref();
        let gradebook = match &self.gradebook {
            Some(sheet) if is_same(sheet, &out.join(Gradebook::FILE)) => {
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
        Reports::open(out, gradebook)
    }

    fn advice(
        &self,
        class: &Class,
        students: &[Student],
        written: Option<Vec<String>>,
    ) -> Vec<String> {
        let wrapper = match students {
            [
                Student {
                    account: None,
                    deliveries,
                    ..
                },
            ] => deliveries.iter().find(|delivery| delivery.is_folder),
            _ => None,
        };
        let reviews = class
            .students
            .iter()
            .filter(|student| student.score().is_none())
            .count() as u64;
        let settling = |out: &PathBuf| {
            let (reviews, file) = (count(reviews, "review"), out.join(Overrides::FILE));
            format!(
                "To settle {reviews}, see the work in index.html, fill in {}, and run this command again.",
                file.display()
            )
        };
        let advice = [
            wrapper.map(|inner| {
                format!(
                    "If {} holds the whole class, grade that folder instead.",
                    inner.path.display()
                )
            }),
            (self.out.as_ref().zip(written)).map(|(out, names)| {
                format!("Wrote {} in {}.", series(names, "and"), out.display())
            }),
            self.out.as_ref().filter(|_| reviews > 0).map(settling),
        ];
        advice.into_iter().flatten().collect()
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
    console.eprint(
        &console
            .look()
            .paragraph("", &format!("{}.", capitalised(&risk))),
    );
    let answer = console
        .ask("Run the programs with your own rights? [y/N] ")?
        .unwrap_or_default();
    ensure!(
        ["y", "yes"].contains(&answer.to_lowercase().as_str()),
        "no program was run, and nothing was marked"
    );
    Ok(())
}
