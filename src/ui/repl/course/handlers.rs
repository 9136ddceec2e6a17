//! What each command does during a lesson.

use super::state::CourseState;
use crate::check::Report;
use crate::learn::course::LessonKind;
use crate::learn::game::{Game, ScriptRun};
use crate::system::words::clipped;
use crate::ui::commands::learn;
use crate::ui::commands::run::{self, RunListing};
use crate::ui::commands::shared::{playback::Playback, stepping};
use crate::ui::play::{self, playing};
use crate::ui::repl::session::Session;
use crate::ui::term::{Console, editor};
use crate::ui::view;
use anyhow::{Result, bail, ensure};

/// Takes an answer, and then shows what happens.
pub fn predict(state: &mut CourseState, session: &Session, answer: &str) -> Result<()> {
    let console = session.console;
    let mut quiz = state.course.quiz(&console.signals.cancel)?;
    if let Some(moment) = quiz.answer(answer)? {
        let title = format!("Step on to see. You said: {}", clipped(answer, 60));
        stepping::show(&quiz.report, &quiz.run, &title, moment, console)?;
    }
    state.check_and_print(console)
}

pub fn after_a_move(state: &mut CourseState, session: &mut Session) -> Result<()> {
    if !play::lesson::hand_in_if_won(&state.course, &session.playing)? {
        return Ok(());
    }
    session.print("\n")?;
    check(state, session, "")
}

/// A lesson that is played by hand gets its file written only when the game is won.
fn is_still_on_the_board(state: &CourseState) -> bool {
    state.lesson_kind() == LessonKind::ByHand && state.course.is_untouched()
}

pub fn check(state: &mut CourseState, session: &mut Session, _: &str) -> Result<()> {
    if is_still_on_the_board(state) {
        session.playing.draw_board()?;
        session.say("\nNot there yet. The lesson passes by itself as soon as you win.")?;
        return Ok(());
    }
    state.check_and_print(session.console)
}

pub fn edit(state: &mut CourseState, session: &mut Session, _: &str) -> Result<()> {
    editor::open(&state.course.path())?;
    check(state, session, "")
}

pub fn more(state: &mut CourseState, session: &mut Session, _: &str) -> Result<()> {
    let console = session.console;
    let report = state.report(console)?;
    let verdict = view::course::verdict(&state.course, &report, None, console.viewport());
    Ok(console.print(&verdict)?)
}

pub fn hint(state: &mut CourseState, session: &mut Session, _: &str) -> Result<()> {
    let are_used_up = state.course.hints_shown() == state.course.lesson().hints.len();
    if are_used_up && state.lesson_kind() == LessonKind::ByHand {
        return playing::hint(&mut session.playing, "").map(drop);
    }
    learn::hint(&mut state.course, session.console)?;
    if are_used_up {
        session.say("Those are all the hints. Type solution to see the answer.")?;
    }
    Ok(())
}

/// A run of the learner's code, or of the solver that the questions are about.
fn run_to_show(state: &mut CourseState, console: &Console) -> Result<(Report, ScriptRun)> {
    let checked = state.report(console)?;
    let (lesson, cancel) = (state.course.lesson(), &console.signals.cancel);
    if lesson.kind == LessonKind::Prediction {
        ensure!(
            checked.passed(),
            "that would give the answers away: type your prediction, and the stepper opens"
        );
        let quiz = state.course.quiz(cancel)?;
        return Ok((quiz.report, quiz.run));
    }
    let (report, recording) = state
        .course
        .with_its_answer(cancel, |answer| answer.as_code().run(Some(checked)))?;
    let run = view::run::script_run(&report, recording);
    Ok((report, run))
}

pub fn debug(state: &mut CourseState, session: &mut Session, _: &str) -> Result<()> {
    if state.lesson_kind() == LessonKind::ByHand {
        bail!("there is no code in this lesson to step through: type watch to see your moves");
    }
    let (report, run) = run_to_show(state, session.console)?;
    if state.lesson_kind() != LessonKind::Functions {
        return stepping::from_the_start(&report, &run, session.console);
    }
    let cancel = &session.console.signals.cancel;
    let title = match state
        .course
        .with_its_answer(cancel, |answer| answer.as_code().failing_call())?
    {
        Some(call) => format!("{}: {call}, which goes wrong", report.file),
        None => format!("{}, with n = 3", report.file),
    };
    stepping::show(&report, &run, &title, 0, session.console)
}

pub fn watch(state: &mut CourseState, session: &mut Session, _: &str) -> Result<()> {
    if state.lesson_kind() == LessonKind::ByHand {
        return replay_moves_made(session);
    }
    let console = session.console;
    let (report, run) = run_to_show(state, console)?;
    run::list(&report, &run, RunListing::PrintsOnly, console)?;
    if state.lesson_kind() == LessonKind::Functions {
        return Ok(console.say("No disk moves in this lesson. Type debug to see the calls.")?);
    }
    let playback = match &run.recording.trace {
        Some(trace) if trace.deepest > 0 => Playback::WITH_STACK,
        _ => Playback::default(),
    };
    run::animate(&report, run, playback, console)?;
    if report.passed() {
        Ok(console.print(&view::report::draw(&report, console.viewport()))?)
    } else {
        state.check_and_print(console)
    }
}

fn replay_moves_made(session: &Session) -> Result<()> {
    if session.playing.game.made() == 0 {
        bail!("there is nothing to watch yet: make a move first, such as A C");
    }
    let mut replay = Game::new(*session.playing.game.puzzle());
    for step in session.playing.game.steps_made() {
        _ = replay.play(step.as_move());
    }
    replay.goto(0);
    Playback::default().play(&mut replay, session.console)?;
    session.playing.draw_board().map(drop)
}

pub fn tree(state: &mut CourseState, session: &mut Session, _: &str) -> Result<()> {
    if let LessonKind::ByHand | LessonKind::Functions = state.lesson_kind() {
        bail!("there is no solver in this lesson, so there are no calls to show");
    }
    let (report, run) = run_to_show(state, session.console)?;
    run::list(&report, &run, RunListing::Tree, session.console)
}

pub fn show(state: &mut CourseState, session: &mut Session, _: &str) -> Result<()> {
    state.show_lesson(session)
}

pub fn solution(state: &mut CourseState, session: &mut Session, _: &str) -> Result<()> {
    learn::solution(&state.course, session.console)
}

pub fn list(state: &mut CourseState, session: &mut Session, _: &str) -> Result<()> {
    learn::list(&state.course, session.console)
}

pub fn next(state: &mut CourseState, session: &mut Session, _: &str) -> Result<()> {
    if !state.course.is_passed() {
        bail!("this lesson is not passed yet: type skip to leave it for later");
    }
    skip(state, session, "")
}

pub fn skip(state: &mut CourseState, session: &mut Session, _: &str) -> Result<()> {
    if learn::go_on(&mut state.course, session.console)? {
        state.begin_lesson(session)?;
    }
    Ok(())
}

pub fn lesson(state: &mut CourseState, session: &mut Session, name: &str) -> Result<()> {
    if name.is_empty() {
        return state.show_lesson(session);
    }
    state.course.choose(name)?;
    state.begin_lesson(session)
}

pub fn reset(state: &mut CourseState, session: &mut Session, _: &str) -> Result<()> {
    if is_still_on_the_board(state) {
        return playing::new(&mut session.playing, "").map(drop);
    }
    learn::reset(&mut state.course, session.console)?;
    state.begin_lesson(session)
}

pub fn quit(_: &mut CourseState, session: &mut Session, _: &str) -> Result<()> {
    session.is_over = true;
    Ok(())
}
