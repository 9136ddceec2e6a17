//! `hanoi learn`, and the steps of the course that its options share with its prompt.

use super::Status;
use crate::learn::course::{Course, CourseLanguage, bundle};
use crate::system::files;
use crate::ui::term::Console;
use crate::ui::view;
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

pub const EXAMPLES: &str = "\
Examples:
  hanoi learn
  hanoi learn --language python
  hanoi learn --list
  hanoi learn --lesson base-case
  hanoi learn my-course --check";

pub const FINISHED: &str = "You have finished the course. To go further, run hanoi and try new 6 --pegs 4, or write a solver for it with hanoi init.";

#[derive(clap::Args)]
pub struct LearnArguments {
    /// The folder for your files and your progress, or a zip from the site [default: hanoi-course]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
    /// Go to this lesson, by its name or its number
    #[arg(long, value_name = "NAME")]
    lesson: Option<String>,
    /// The language to write in; it is remembered [default: rhai]
    #[arg(long, ignore_case = true)]
    language: Option<CourseLanguage>,
    #[command(flatten)]
    step: LessonStep,
}

#[derive(clap::Args)]
#[group(multiple = false)]
#[command(next_help_heading = "One step at a time", about = None, long_about = None)]
struct LessonStep {
    /// List the lessons
    #[arg(long)]
    list: bool,
    /// Check your answer, and go on if it passes
    #[arg(long)]
    check: bool,
    /// Show the next hint
    #[arg(long)]
    hint: bool,
    /// Show the worked solution
    #[arg(long)]
    solution: bool,
    /// Leave this lesson for later
    #[arg(long)]
    skip: bool,
    /// Start this lesson again, keeping a copy of your file
    #[arg(long)]
    reset: bool,
}

impl LearnArguments {
    /// `prompt` is handed in because it uses this module in turn.
    pub fn perform(
        self,
        console: &Console,
        prompt: fn(Course, &Console) -> Result<()>,
    ) -> Result<Status> {
        let named = self
            .folder
            .map(|path| unpacked(path, console))
            .transpose()?;
        let folder = Course::folder(named.as_deref());
        // A look at the lessons is no reason to make the folder.
        let only_lists = self.step.list && self.lesson.is_none();
        let mut course = if only_lists && !Path::new(".").join(&folder).exists() {
            Course::unbegun(folder, self.language.unwrap_or_default())?
        } else {
            open(named.as_deref(), self.language, console)?
        };
        if let Some(name) = &self.lesson {
            course.choose(name)?;
        }
        match self.step {
            LessonStep { check: true, .. } => return check(&mut course, console),
            LessonStep { list: true, .. } => list(&course, console)?,
            LessonStep { hint: true, .. } => hint(&mut course, console)?,
            LessonStep { solution: true, .. } => solution(&course, console)?,
            LessonStep { reset: true, .. } => reset(&mut course, console)?,
            LessonStep { skip: true, .. } => go_on_and_introduce(&mut course, console)?,
            _ if console.is_interactive() => prompt(course, console)?,
            _ => introduce(&course, console)?,
        }
        Ok(Status::Done)
    }
}

/// A zip is unpacked into a folder of its name, which then holds the course.
fn unpacked(path: PathBuf, console: &Console) -> Result<PathBuf> {
    if !files::has_extension(&path, "zip") || path.is_dir() {
        return Ok(path);
    }
    let (zip, folder) = (files::open(&path)?, path.with_extension(""));
    let name = folder.display();
    ensure!(
        !files::exists(&folder),
        "{name} exists already. To go on with the work in it, name it in place of the zip. To open the zip, rename one of the two"
    );
    bundle::unpack(zip, &folder)?;
    console.eprint(&format!(
        "Unpacked into {name}. Next time, name that folder.\n"
    ));
    Ok(folder)
}

fn introduce(course: &Course, console: &Console) -> Result<()> {
    console.print(&view::course::lesson(course, console.viewport()))?;
    for (number, question) in (1..).zip(&course.lesson().questions) {
        console.say(&format!("Question {number}: {}", question.text))?;
    }
    let path = course.path();
    Ok(console.say(&format!(
        "\nWrite your answer in {}. Then add --check to this command, or --hint.",
        path.display()
    ))?)
}

fn go_on_and_introduce(course: &mut Course, console: &Console) -> Result<()> {
    if go_on(course, console)? {
        introduce(course, console)?;
    }
    Ok(())
}

fn check(course: &mut Course, console: &Console) -> Result<Status> {
    let report = course.check(&console.signals.cancel, &|_| {})?;
    let verdict = view::course::verdict(course, &report, None, console.viewport());
    console.print_ignoring_closed_pipe(&verdict)?;
    if report.passed() {
        console.print("\n")?;
        go_on_and_introduce(course, console)?;
    }
    Ok(Status::of_work(report.passed()))
}

pub fn open(
    folder: Option<&Path>,
    language: Option<CourseLanguage>,
    console: &Console,
) -> Result<Course> {
    let course = Course::open(Course::folder(folder), language, &console.signals.cancel)?;
    if let Some(copy) = &course.damaged_copy {
        let notice = format!(
            "The progress file was damaged, so your files were checked again. It is kept as {}.",
            copy.display()
        );
        console.eprint(&console.viewport().paragraph("", &notice));
    }
    Ok(course)
}

pub fn list(course: &Course, console: &Console) -> Result<()> {
    Ok(console.print(&view::course::list(course, console.viewport()))?)
}

pub fn solution(course: &Course, console: &Console) -> Result<()> {
    Ok(console.print(&view::course::solution(course.lesson(), console.viewport()))?)
}

pub fn hint(course: &mut Course, console: &Console) -> Result<()> {
    course.reveal_a_hint()?;
    Ok(console.print(&view::course::hints(course, console.viewport()))?)
}

pub fn reset(course: &mut Course, console: &Console) -> Result<()> {
    let kept = course
        .reset()?
        .map(|copy| format!(" Your version is kept as {}.", copy.display()));
    Ok(console.say(&format!(
        "{} is as it was at the start.{}",
        course.path().display(),
        kept.unwrap_or_default()
    ))?)
}

/// Turns to the next lesson, and says whether there was one.
pub fn go_on(course: &mut Course, console: &Console) -> Result<bool> {
    let has_moved = course.go_on()?;
    if !has_moved {
        console.say(if course.is_passed() {
            FINISHED
        } else {
            "This is the only lesson left."
        })?;
    }
    Ok(has_moved)
}
