//! `hanoi grade`. Start with `grading`, which is one run. `reports` has the folder of `--out`, and `review` the server.

mod grading;
mod reports;
mod review;

use self::grading::{Graded, Grading};
use crate::check::Settings;
use crate::grade::{Class, Overrides, Student};
use crate::system::files::WorkFolder;
use crate::system::words::{count, series};
use crate::ui::status::Status;
use crate::ui::term::Console;
use crate::ui::view::class;
use anyhow::Result;
use std::path::{Path, PathBuf};

pub const EXAMPLES: &str = "\
One size in --disks is the size of the move lists; solvers are still tried from 1 to 8 disks, or up to that size.

Examples:
  hanoi grade submissions --disks 4
  hanoi grade submissions --programs
  hanoi grade submissions.zip --assignment homework.toml --out reports
  hanoi grade submissions.zip --assignment homework.toml --out reports --review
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
    /// Then open the class page in a browser, where you can type scores and comments until Ctrl-C
    #[arg(long, requires = "out")]
    review: bool,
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
        let mut grading = Grading::new(&self, console);
        let graded = grading.run()?;
        self.print_marks(&graded.class, console)?;
        for advice in self.advice(&graded) {
            console.eprint(&console.viewport().paragraph("", &advice));
        }
        if self.review {
            review::serve(grading, graded)?;
        }
        Ok(Status::Done)
    }

    /// These are no student's work, even if they lie among it.
    fn teachers_files(&self) -> Vec<&Path> {
        let named = [&self.assignment, &self.out, &self.gradebook];
        named.into_iter().filter_map(Option::as_deref).collect()
    }

    fn print_marks(&self, class: &Class, console: &Console) -> Result<()> {
        if !self.json {
            return Ok(console.print(&class::summary(class, console.viewport()))?);
        }
        let line = |(place, student)| class::json_line(student, &class.alike_to(place));
        console.print_all(class.students.iter().enumerate().map(line))?;
        for notice in &class.notices {
            console.eprint(&format!("{notice}\n"));
        }
        Ok(())
    }

    /// What to do next.
    fn advice(
        &self,
        Graded {
            class,
            students,
            written,
            ..
        }: &Graded,
    ) -> Vec<String> {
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
            series(written.iter().cloned(), "and"),
            out.display()
        ));
        let reviews = class.students.iter().filter(|mark| mark.score().is_none());
        let reviews = reviews.count() as u64;
        if reviews > 0 && !self.review {
            advice.push(format!(
                "To settle {}, run this command again with --review. Or fill in {}, and run it again as it is.",
                count(reviews, "review"),
                out.join(Overrides::FILE).display()
            ));
        }
        advice
    }
}

/// A class of one, whose work is a folder, may be the whole class one level down.
fn folder_taken_for_a_student(students: &[Student]) -> Option<&Path> {
    let with_work = students
        .iter()
        .filter(|student| !student.deliveries.is_empty());
    match Vec::from_iter(with_work)[..] {
        [only] if only.account.is_none() => {
            let folder = only.deliveries.iter().find(|delivery| delivery.is_folder)?;
            Some(&folder.path)
        }
        _ => None,
    }
}
