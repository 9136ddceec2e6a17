//! One step of the course on the site.

use super::ShowEarly;
use super::game::{self, GameReply, GameRequest, LastGame};
use super::work::{self, Files};
use crate::check::Report;
use crate::learn::course::{Course, CourseLanguage, Lesson, LessonKind, LessonState, small_puzzle};
use crate::system::process::Cancel;
use crate::ui::play::{self, playing};
use crate::ui::view::board_picture::BoardPicture;
use crate::ui::view::feedback::Feedback;
use crate::ui::view::page::Stepper;
use crate::ui::view::{self, unpainted};
use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};
use std::path::Path;

#[derive(Deserialize)]
pub struct LessonRequest {
    files: Files,
    /// Where these are left out, the progress file says.
    language: Option<CourseLanguage>,
    lesson: Option<String>,
    step: LessonStep,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum LessonStep {
    Show,
    Hint,
    Reset,
    Check,
    Predict(String),
    Play(GameRequest),
}

#[derive(Serialize)]
pub struct LessonReply {
    changed: Files,
    lesson: LessonPage,
    lessons: Vec<ListedLesson>,
    #[serde(flatten)]
    result: StepResult,
}

#[derive(Default, Serialize)]
struct StepResult {
    remark: Option<String>,
    feedback: Option<Feedback>,
    stepper: Option<Stepper>,
    game: Option<GameReply>,
}

#[derive(Serialize)]
struct LessonPage {
    #[serde(flatten)]
    listed: ListedLesson,
    language: CourseLanguage,
    kind: LessonKind,
    text: String,
    task: String,
    file: &'static str,
    /// Those that have been shown.
    hints: Vec<String>,
    has_more_hints: bool,
    solution: String,
    /// The solver that its questions are about.
    subject: Option<&'static str>,
    board: BoardPicture,
    upcoming: Option<ListedLesson>,
}

#[derive(Serialize)]
struct ListedLesson {
    number: usize,
    name: &'static str,
    title: String,
    is_passed: bool,
}

pub fn take_step(
    request: LessonRequest,
    folder: &Path,
    last_game: &mut Option<LastGame>,
    show_early: ShowEarly,
) -> Result<LessonReply> {
    work::write_all(&request.files, folder)?;
    let mut course = Course::open(folder.to_owned(), request.language, &Cancel::default())?;
    if let Some(name) = &request.lesson {
        course.choose(name)?;
    }
    let result = match request.step {
        LessonStep::Show => StepResult::default(),
        LessonStep::Hint => course.reveal_a_hint().map(|()| StepResult::default())?,
        LessonStep::Reset => StepResult {
            remark: work::remark_on_copies(course.reset()?.as_slice(), folder),
            ..StepResult::default()
        },
        LessonStep::Check => check(&mut course, show_early)?,
        LessonStep::Predict(answer) => predict(&mut course, &answer)?,
        LessonStep::Play(request) => play_by_hand(&mut course, &request, last_game)?,
    };
    Ok(LessonReply {
        changed: work::changed_since(&request.files, folder)?,
        lesson: page(&course)?,
        lessons: course
            .lessons
            .iter()
            .map(|lesson| listed(&course, lesson))
            .collect(),
        result,
    })
}

fn listed(course: &Course, lesson: &Lesson) -> ListedLesson {
    ListedLesson {
        number: lesson.number,
        name: lesson.name(),
        title: lesson.title.clone(),
        is_passed: course.state_of(lesson) == LessonState::Passed,
    }
}

fn page(course: &Course) -> Result<LessonPage> {
    let lesson = course.lesson();
    Ok(LessonPage {
        listed: listed(course, lesson),
        language: lesson.language,
        kind: lesson.kind,
        text: lesson.text.clone(),
        task: lesson.task.clone(),
        file: lesson.file,
        hints: lesson.hints[..course.hints_shown()].to_vec(),
        has_more_hints: course.hints_shown() < lesson.hints.len(),
        solution: unpainted(&view::course::bare_solution(lesson)),
        subject: course
            .subject_of_questions()
            .map(|subject| subject.solution),
        board: BoardPicture::of(&small_puzzle(lesson)?.start),
        upcoming: course.upcoming().map(|next| listed(course, next)),
    })
}

fn check(course: &mut Course, show_early: ShowEarly) -> Result<StepResult> {
    let cancel = &Cancel::default();
    let report = course.check(cancel, &|report| show_early(&Feedback::of_verdict(report)))?;
    let feedback = Feedback::of_lesson(course.lesson(), &report);
    // A verdict stands even if its run cannot be shown.
    let stepper = match course.lesson().kind {
        LessonKind::Solver | LessonKind::Functions => stepper_of_code(course, report, cancel).ok(),
        LessonKind::ByHand | LessonKind::Prediction => None,
    };
    Ok(StepResult {
        feedback: Some(feedback),
        stepper,
        ..StepResult::default()
    })
}

fn stepper_of_code(course: &Course, checked: Report, cancel: &Cancel) -> Result<Stepper> {
    let (report, recording) =
        course.with_its_answer(cancel, |answer| answer.as_code().run(Some(checked)))?;
    Ok(Stepper::of_recording(&report, recording))
}

/// Takes an answer, and opens the stepper where it can be seen.
fn predict(course: &mut Course, answer: &str) -> Result<StepResult> {
    let mut quiz = course.quiz(&Cancel::default())?;
    let moment = quiz.answer(answer)?.unwrap_or(0);
    let stepper = Stepper::of_report(&quiz.report, Some(&quiz.run)).opening_at(moment);
    Ok(StepResult {
        stepper: Some(stepper),
        ..check(course, &|_| {})?
    })
}

fn play_by_hand(
    course: &mut Course,
    request: &GameRequest,
    last_game: &mut Option<LastGame>,
) -> Result<StepResult> {
    let mut is_handed_in = false;
    let game = game::obey(
        request,
        small_puzzle(course.lesson())?,
        last_game,
        |session, command, rest| {
            let handler = match command.name {
                "hint" => playing::hint,
                "reset" => playing::reset,
                _ if let Some(handler) = play::lesson::handler(command) => handler,
                _ => bail!(play::lesson::ONLY_BY_HAND),
            };
            let before = *session.game.board();
            handler(session, rest)?;
            is_handed_in =
                *session.game.board() != before && play::lesson::hand_in_if_won(course, session)?;
            Ok(())
        },
    )?;
    let result = match is_handed_in {
        true => check(course, &|_| {})?,
        false => StepResult::default(),
    };
    Ok(StepResult {
        game: Some(game),
        ..result
    })
}
