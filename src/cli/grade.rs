//! `hanoi grade`.

use crate::actions::Status;
use crate::actions::assignment::read_assignment;
use crate::check::Settings;
use crate::files;
use crate::grade::{self, Assignment, Class, Marker, Student};
use crate::term::Console;
use crate::view::{Look, class};
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder, with one file or one folder for each student
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The parts and their points, as TOML. A [runner] in it has your own rights
    #[arg(long, value_name = "FILE")]
    assignment: Option<PathBuf>,
    /// Also run the students' programs, which without this go to review
    #[arg(long, conflicts_with = "assignment")]
    programs: bool,
    /// Print one line of JSON for each student
    #[arg(long)]
    json: bool,
    /// Write marks.csv, index.html, junit.xml and feedback/ into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// How many students to check at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..), allow_negative_numbers = true)]
    jobs: Option<u8>,
    #[command(flatten)]
    settings: Settings,
}

impl Arguments {
    pub fn perform(self, console: &Console) -> Result<Status> {
        let mut assignment = match &self.assignment {
            Some(path) => read_assignment(path, &self.settings)?,
            None => Assignment::of_options(self.settings.clone(), self.programs)?,
        };
        let ours: Vec<&Path> = self.assignment.iter().chain(&self.out).map(PathBuf::as_path).collect();
        let students = grade::students(&self.folder, &ours)?;
        self.out.iter().try_for_each(|out| self.prepare(out))?;
        assignment.keep_private(&[&ours[..], &[&self.folder]].concat());
        let class = {
            // Students' programs have process groups of their own, which only we can end.
            let _guard = console.signals.catch_all();

            let marker = Marker { assignment: &assignment, cancel: &console.signals.cancel, time_per_try: None };
            console.with_progress("Grading", |bar| {
                bar.set_length(students.len() as u64);
                marker.class(&students, self.jobs.map(usize::from), || bar.inc(1))
            })?
        };
        if let Some(out) = &self.out {
            write_reports(&class, out, console.file_look())?;
        }
        if self.json {
            console.print_all(class.students.iter().map(class::json_line))?;
        } else {
            console.print(&class::summary(&class, console.look()))?;
        }
        if let Some(inner) = wrapping_folder(&students) {
            console.aside(&format!("If {} holds the whole class, grade that folder instead.\n", inner.display()));
        }
        if let Some(out) = &self.out {
            console.aside(&format!("Wrote marks.csv, index.html, junit.xml and feedback/ in {}.\n", out.display()));
        }
        Ok(Status::Done)
    }

    /// Done first, so that a bad name shows before the long work and not after it.
    fn prepare(&self, out: &Path) -> Result<()> {
        if out.canonicalize().ok() == Some(self.folder.canonicalize()?) {
            bail!("the reports would be mixed with the submissions: give --out a folder of its own");
        }
        files::make_folder(&out.join("feedback"))
    }
}

fn wrapping_folder(students: &[Student]) -> Option<&PathBuf> {
    if let [only] = students { only.places.iter().find(|place| place.is_dir()) } else { None }
}

fn write_reports(class: &Class, out: &Path, look: Look) -> Result<()> {
    files::write_text(&out.join("marks.csv"), &class::marks_csv(class)?)?;
    files::write_text(&out.join("index.html"), &class::page(class, look))?;
    files::write_text(&out.join("junit.xml"), &class::junit(class, look)?)?;
    class::feedback_files(class, look)
        .try_for_each(|(name, text)| files::write_text(&out.join("feedback").join(name), &text))
}
