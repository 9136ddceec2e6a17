//! `hanoi learn`.

use crate::learn::course::{Course, CourseLanguage};
use crate::ui::actions::{Status, learn};
use crate::ui::repl;
use crate::ui::term::Console;
use crate::ui::view;
use anyhow::Result;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder for your files and your progress [default: hanoi-course]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
    /// Go to this lesson, by its name or its number
    #[arg(long, value_name = "NAME")]
    lesson: Option<String>,
    /// The language to write in; it is remembered [default: rhai]
    #[arg(long, ignore_case = true)]
    language: Option<CourseLanguage>,
    #[command(flatten)]
    step: Step,
}

#[derive(clap::Args)]
#[group(multiple = false)]
#[command(next_help_heading = "One step at a time", about = None, long_about = None)]
struct Step {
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

impl Arguments {
    pub fn perform(self, console: &Console) -> Result<Status> {
        let folder = Course::folder(self.folder.as_deref());
        let mut course =
            match self.step.list && self.lesson.is_none() && !Path::new(".").join(&folder).exists()
            {
                true => Course::unbegun(folder, self.language.unwrap_or_default())?,
                false => learn::open(self.folder.as_deref(), self.language, console)?,
            };
        self.lesson
            .iter()
            .try_for_each(|name| course.choose(name))?;
        match self.step {
            Step { check: true, .. } => return check(&mut course, console),
            Step { list: true, .. } => {
                console.print(&view::course::list(&course, console.look()))?
            }
            Step { hint: true, .. } => learn::hint(&mut course, console)?,
            Step { solution: true, .. } => {
                console.print(&view::course::solution(course.lesson(), console.look()))?
            }
            Step { reset: true, .. } => learn::reset(&mut course, console)?,
            Step { skip: true, .. } => go_on(&mut course, console)?,
            _ if console.is_interactive() => repl::learn(course, console)?,
            _ => introduce(&course, console)?,
        }
        Ok(Status::Done)
    }
}

fn introduce(course: &Course, console: &Console) -> Result<()> {
    console.print(&view::course::lesson(course, console.look()))?;
    for (number, question) in (1..).zip(&course.lesson().questions) {
        console.say(&format!("Question {number}: {}", question.text))?;
    }
    let path = course.path();
    Ok(console.say(&format!(
        "\nWrite your answer in {}. Then add --check to this command, or --hint.",
        path.display()
    ))?)
}

fn go_on(course: &mut Course, console: &Console) -> Result<()> {
    if learn::go_on(course, console)? {
        introduce(course, console)
    } else {
        Ok(())
    }
}

fn check(course: &mut Course, console: &Console) -> Result<Status> {
    let report = course.check(&console.signals.cancel, &|_| {})?;
    console.print_to_whoever_listens(&view::course::verdict(
        course,
        &report,
        None,
        console.look(),
    ))?;
    if report.passed() {
        console.print("\n")?;
        go_on(course, console)?;
    }
    Ok(Status::of_work(report.passed()))
}
