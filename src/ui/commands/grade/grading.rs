//! One run over a class, from its files to its reports. `--review` makes one after each save.

use super::GradeArguments;
use super::reports::ReportFolder;
use crate::grade::{
    self, Assignment, Class, Decisions, Gradebook, Inputs, Marker, NewEntry, Programs, Results,
    Runner, Student, StudentMark,
};
use crate::system::files::is_same_place;
use crate::system::words::capitalised;
use crate::ui::commands::shared::assignment_file;
use crate::ui::term::Console;
use crate::ui::view::task_sheet;
use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};

pub struct Grading<'a> {
    arguments: &'a GradeArguments,
    pub console: &'a Console,
    results: Results,
    /// To run programs where there is no sandbox.
    has_consent: bool,
}

/// What a run leaves.
pub struct Graded {
    pub assignment: Assignment,
    pub students: Vec<Student>,
    pub decisions: Decisions,
    pub class: Class,
    /// The names of the reports.
    pub written: Vec<String>,
}

impl<'a> Grading<'a> {
    pub fn new(arguments: &'a GradeArguments, console: &'a Console) -> Self {
        let stored = arguments
            .out
            .as_ref()
            .map(|out| Results::read(&out.join(Results::FILE)));
        Self {
            arguments,
            console,
            results: stored.unwrap_or_default(),
            has_consent: false,
        }
    }

    pub fn run(&mut self) -> Result<Graded> {
        let (arguments, console) = (self.arguments, self.console);
        let (mut assignment, mut students, mut reports) = self.read_class()?;
        assignment
            .keep_private(&[&arguments.teachers_files()[..], &[&arguments.folder]].concat())?;
        let inputs = Inputs::of(&assignment);
        let run_models = |assignment: &mut _| assignment_file::run_models(assignment, console);
        self.results
            .supply_models(&mut assignment, inputs.of_models(), run_models)?;
        let decisions = match &mut reports {
            Some(reports) => reports.decide(&assignment, &mut students),
            None => Decisions::default(),
        };
        if decisions.runs_programs()
            || assignment
                .parts
                .iter()
                .any(|part| !part.programs.is_empty())
        {
            self.require_sandbox_or_consent()?;
        }

        // Students' programs have process groups of their own, which only we can end. Nor may a report be cut short.
        let _guard = console.signals.catch_all();
        let marker = Marker {
            assignment: &assignment,
            decisions: &decisions,
            cancel: &console.signals.cancel,
            time_per_try: None,
        };
        let marks = console.with_progress("Grading", |bar| {
            bar.set_length(students.len() as u64);
            let jobs = arguments.jobs.map(usize::from);
            marker.class(&students, &mut self.results, &inputs, jobs, || bar.inc(1))
        })?;
        let mut notices = decisions.notices.clone();
        notices.extend(task_sheet::untested_calls(&assignment));
        notices.extend(assignment.deadline.notice(&students));
        let mut class = Class::new(&assignment, marks, notices);
        let written = match reports {
            Some(reports) => {
                reports.store(&mut self.results)?;
                reports.write(&mut class, &assignment, &decisions, console.file_viewport())?
            }
            None => Vec::new(),
        };
        Ok(Graded {
            assignment,
            students,
            decisions,
            class,
            written,
        })
    }

    /// Writes it to `overrides.csv`. The reports follow with the next run. `mark` is the one that the marker saw.
    pub fn save(&self, entry: &NewEntry, mark: &StudentMark) -> Result<()> {
        let (assignment, mut students, reports) = self.read_class()?;
        reports
            .context("there is no --out folder")?
            .save(entry, mark, &assignment, &mut students)
    }

    fn read_class(&self) -> Result<(Assignment, Vec<Student>, Option<ReportFolder>)> {
        let arguments = self.arguments;
        let assignment = match &arguments.assignment {
            Some(path) => assignment_file::read(path, &arguments.settings)?,
            None => Assignment::of_options(arguments.settings.clone(), self.programs()?)?,
        };
        let exercise_files = assignment.exercise_files();
        let no_work = exercise_files
            .iter()
            .map(PathBuf::as_path)
            .chain(arguments.teachers_files());
        let students = grade::students(&arguments.folder, &no_work.collect::<Vec<&Path>>())?;
        let reports = match &arguments.out {
            Some(out) => Some(self.open_reports(out, &assignment, &students)?),
            None => None,
        };
        Ok((assignment, students, reports))
    }

    fn programs(&self) -> Result<Programs> {
        if self.arguments.programs {
            return Ok(Programs::all(&[]));
        }
        Ok(Programs {
            exec: self
                .arguments
                .exec
                .as_deref()
                .map(Runner::of_exec)
                .transpose()?,
            ..Programs::default()
        })
    }

    /// Done first, so that a bad name or sheet shows before the long work and not after it.
    fn open_reports(
        &self,
        out: &Path,
        assignment: &Assignment,
        students: &[Student],
    ) -> Result<ReportFolder> {
        if is_same_place(out, &self.arguments.folder) {
            bail!(
                "the reports would be mixed with the submissions: give --out a folder of its own"
            );
        }
        let column = self.arguments.column.as_deref();
        let gradebook = match &self.arguments.gradebook {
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

    /// Where the system has no sandbox, nobody's program runs until the marker agrees.
    fn require_sandbox_or_consent(&mut self) -> Result<()> {
        let console = self.console;
        let (Some(reason), false) = (
            self.arguments.settings.sandbox.why_missing(),
            self.has_consent,
        ) else {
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
        self.has_consent = true;
        Ok(())
    }
}
