//! What can be typed during a lesson.

use super::CourseSession;
use crate::check::Report;
use crate::learn::course::{CourseLanguage, LessonKind, Quiz, answer::Answer};
use crate::learn::game::ScriptRun;
use crate::moves;
use crate::puzzle::judge::Verdict;
use crate::system::words::{clipped, closest};
use crate::ui::commands::run::{self, RunListing};
use crate::ui::commands::shared::playback::Playback;
use crate::ui::commands::{learn, shared::stepping};
use crate::ui::repl::session::Session;
use crate::ui::repl::table::InCourse;
use crate::ui::repl::{help, playing, table};
use crate::ui::term::editor;
use crate::ui::view::{self, Tone, paint};
use anyhow::{Result, bail, ensure};

pub fn names() -> Vec<&'static str> {
    table::of_course().map(|command| command.name).collect()
}

pub fn obey(course_session: &mut CourseSession, session: &mut Session, line: &str) -> Result<()> {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let word = match word.to_lowercase().as_str() {
        "" if course_session.course.is_passed() => "next".to_owned(),
        "" => return Ok(()),
        word => word.to_owned(),
    };
    let command = table::of_course().find(|command| command.answers_to(&word));
    if let Some(InCourse::Own(_, perform)) = command.map(|command| command.in_course) {
        return perform(course_session, session, rest.trim());
    }
    let is_by_hand = course_session.course.lesson().kind == LessonKind::ByHand;
    if course_session.course.lesson().kind == LessonKind::Prediction
        && line.contains(|c: char| c.is_ascii_digit())
    {
        return predict(course_session, session, line);
    }
    match table::interpret(line) {
        Ok((command, rest)) if is_by_hand && matches!(command.in_course, InCourse::OnTheBoard) => {
            command.perform(session, rest)?;
            if command.name == "history" {
                Ok(())
            } else {
                after_a_move(course_session, session)
            }
        }
        Ok(_) if is_by_hand && closest(&word, names()).is_none() => {
            bail!("this lesson is played by hand: type a move such as A C, or hint")
        }
        _ if let Some(meant) = closest(&word, names()).filter(|&meant| meant != word) => {
            bail!("there is no command \"{word}\": did you mean {meant}?")
        }
        _ if is_by_hand => bail!(
            "\"{}\" is not a move: type two pegs, as in A C, or help",
            clipped(line, 40)
        ),
        _ if course_session.course.lesson().kind == LessonKind::Prediction => {
            bail!("a prediction has a number in it: type show for the question, or hint")
        }
        _ => bail!(
            "your answer goes in the file {}, not here: type edit to open it, or help",
            course_session.course.path().display()
        ),
    }
}

/// ArgumentKind an answer, and then shows what happens.
fn predict(course_session: &mut CourseSession, session: &Session, answer: &str) -> Result<()> {
    let console = session.console;
    let mut quiz = Quiz::of(&course_session.course, &console.signals.cancel)?;
    if let Some(moment) = quiz.answer(answer)? {
        let title = format!("Step on to see. You said: {}", clipped(answer, 60));
        stepping::show(
            &stepping::telling(&quiz.report, &quiz.run),
            &title,
            moment,
            console,
        )?;
    }
    course_session.check_aloud(console)
}

pub fn debug(course_session: &mut CourseSession, session: &mut Session, _: &str) -> Result<()> {
    let (console, kind) = (session.console, course_session.course.lesson().kind);
    if kind == LessonKind::ByHand {
        bail!("there is no code in this lesson to step through: type watch to see your moves");
    }
    let (mut report, run) = own_run(course_session, session)?;
    if kind == LessonKind::Functions {
        // No disk is meant to move.
        report
            .outcome
            .problem
            .take_if(|_| report.outcome.verdict == Verdict::Unfinished);
        return stepping::show(
            &stepping::telling(&report, &run),
            &format!("{}, with n = 3", report.file),
            0,
            console,
        );
    }
    stepping::from_the_start(&report, &run, console)
}

pub fn edit(course_session: &mut CourseSession, session: &mut Session, _: &str) -> Result<()> {
    editor::open(&course_session.course.path())?;
    check(course_session, session, "")
}

pub fn more(course_session: &mut CourseSession, session: &mut Session, _: &str) -> Result<()> {
    let report = course_session.report(session.console)?;
    Ok(session.console.print(&view::course::verdict(
        &course_session.course,
        &report,
        None,
        session.console.look(),
    ))?)
}

fn after_a_move(course_session: &mut CourseSession, session: &mut Session) -> Result<()> {
    let (game, console, lesson) = (
        &session.game,
        session.console,
        course_session.course.lesson(),
    );
    if let Some(milestone) = lesson.milestones.get(&game.board().to_string()) {
        console.say(&format!("  {milestone}"))?;
    }
    if !game.is_solved() {
        return Ok(());
    }
    let is_shortest = game
        .planner()
        .minimum(&game.puzzle().start)
        .is_some_and(|minimum| minimum.moves == game.made());
    if !is_shortest
        && lesson
            .checks()?
            .iter()
            .any(|settings| settings.demands.optimal)
    {
        return Ok(console
            .say("\nThis lesson asks for the shortest way. Type reset to try again, or hint.")?);
    }
    let mut moves = Vec::new();
    let steps = game.steps_made();
    moves::write_steps(
        &mut moves,
        moves::Format::Text,
        game.puzzle().start,
        1,
        steps,
    )?;
    course_session.course.replace(&String::from_utf8(moves)?)?;
    console.print("\n")?;
    check(course_session, session, "")
}

pub fn hint(course_session: &mut CourseSession, session: &mut Session, _: &str) -> Result<()> {
    let lesson = course_session.course.lesson();
    let is_used_up = course_session.course.hints_shown() == lesson.hints.len();
    if is_used_up && lesson.kind == LessonKind::ByHand {
        return playing::hint(session, "").map(drop);
    }
    learn::hint(&mut course_session.course, session.console)?;
    if is_used_up {
        Ok(session
            .console
            .say("Those are all the hints. Type solution to see the answer.")?)
    } else {
        Ok(())
    }
}

pub fn check(course_session: &mut CourseSession, session: &mut Session, _: &str) -> Result<()> {
    if course_session.course.lesson().kind == LessonKind::ByHand
        && course_session.course.is_untouched()
    {
        session.draw()?;
        return Ok(session
            .console
            .say("\nNot there yet. The lesson passes by itself as soon as you win.")?);
    }
    course_session.check_aloud(session.console)
}

fn own_run(course_session: &mut CourseSession, session: &Session) -> Result<(Report, ScriptRun)> {
    let checked = course_session.report(session.console)?;
    let (lesson, cancel) = (
        course_session.course.lesson(),
        &session.console.signals.cancel,
    );
    if lesson.kind == LessonKind::Prediction {
        ensure!(
            checked.passed(),
            "that would give the answers away: type your prediction, and the stepper opens"
        );
        return Quiz::of(&course_session.course, cancel).map(|quiz| (quiz.report, quiz.run));
    }
    let (report, recording) = Answer {
        lesson,
        path: &course_session.course.path(),
        cancel,
    }
    .run(Some(checked))?;
    let run = run::script_run(&report, recording);
    Ok((report, run))
}

pub fn watch(course_session: &mut CourseSession, session: &mut Session, _: &str) -> Result<()> {
    let (console, kind) = (session.console, course_session.course.lesson().kind);
    if kind == LessonKind::ByHand && session.game.made() == 0 {
        bail!("there is nothing to watch yet: make a move first, such as A C");
    } else if kind == LessonKind::ByHand {
        let mut replay = crate::learn::game::Game::new(*session.game.puzzle());
        session
            .game
            .steps_made()
            .for_each(|step| _ = replay.play(step.as_move()));
        replay.goto(0);
        Playback::default().play(&mut replay, console)?;
        return session.draw().map(drop);
    }
    let (report, run) = own_run(course_session, session)?;
    run::list(&report, &run, RunListing::PrintsOnly, console)?;
    if kind == LessonKind::Functions {
        return Ok(console.say("No disk moves in this lesson. Type debug to see the calls.")?);
    }
    let playback = if run
        .recording
        .trace
        .as_ref()
        .is_some_and(|trace| trace.deepest > 0)
    {
        Playback::WITH_STACK
    } else {
        Playback::default()
    };
    run::animate(&report, run, playback, console)?;
    if report.passed() {
        Ok(console.print(&view::report::draw(&report, console.look()))?)
    } else {
        course_session.check_aloud(console)
    }
}

pub fn tree(course_session: &mut CourseSession, session: &mut Session, _: &str) -> Result<()> {
    if matches!(
        course_session.course.lesson().kind,
        LessonKind::ByHand | LessonKind::Functions
    ) {
        bail!("there is no solver in this lesson, so there are no calls to show");
    }
    let (report, run) = own_run(course_session, session)?;
    run::list(&report, &run, RunListing::Tree, session.console)
}

pub fn show(course_session: &mut CourseSession, session: &mut Session, _: &str) -> Result<()> {
    course_session.introduce(session)
}

pub fn solution(course_session: &mut CourseSession, session: &mut Session, _: &str) -> Result<()> {
    Ok(session.console.print(&view::course::solution(
        course_session.course.lesson(),
        session.console.look(),
    ))?)
}

pub fn next(course_session: &mut CourseSession, session: &mut Session, _: &str) -> Result<()> {
    if !course_session.course.is_passed() {
        bail!("this lesson is not passed yet: type skip to leave it for later");
    }
    skip(course_session, session, "")
}

pub fn skip(course_session: &mut CourseSession, session: &mut Session, _: &str) -> Result<()> {
    if learn::go_on(&mut course_session.course, session.console)? {
        course_session.begin(session)
    } else {
        Ok(())
    }
}

pub fn list(course_session: &mut CourseSession, session: &mut Session, _: &str) -> Result<()> {
    Ok(session.console.print(&view::course::list(
        &course_session.course,
        session.console.look(),
    ))?)
}

pub fn lesson(course_session: &mut CourseSession, session: &mut Session, name: &str) -> Result<()> {
    if name.is_empty() {
        return course_session.introduce(session);
    }
    course_session.course.choose(name)?;
    course_session.begin(session)
}

pub fn reset(course_session: &mut CourseSession, session: &mut Session, _: &str) -> Result<()> {
    if course_session.course.lesson().kind == LessonKind::ByHand
        && course_session.course.is_untouched()
    {
        return playing::new(session, "").map(drop);
    }
    learn::reset(&mut course_session.course, session.console)?;
    course_session.begin(session)
}

pub fn help(course_session: &mut CourseSession, session: &mut Session, topic: &str) -> Result<()> {
    if topic == "python"
        || (topic == "rhai" && course_session.course.lesson().language == CourseLanguage::Python)
    {
        return Ok(session.console.say(help::PYTHON)?);
    } else if topic == "rhai" {
        return Ok(session
            .console
            .say(help::RHAI.split_once("\n\n").unwrap_or_default().1)?);
    }
    let by_hand = [
        ("A C", "", "move the top disk of A to C"),
        ("undo", "", "take a move back"),
    ];
    let by_hand = by_hand
        .into_iter()
        .filter(|_| course_session.course.lesson().kind == LessonKind::ByHand);
    let line = |(name, usage, does): (&str, &str, &str)| {
        format!(
            "  {} {does}\n",
            paint(Tone::Command, format!("{:<12}", format!("{name} {usage}")))
        )
    };
    let own = table::of_course().filter_map(|command| match command.in_course {
        InCourse::Own(does, _) => Some((
            command.name,
            if command.perform.is_some() {
                ""
            } else {
                command.usage
            },
            does,
        )),
        _ => None,
    });
    Ok(session.console.print_all(by_hand.chain(own).map(line))?)
}

pub fn quit(_: &mut CourseSession, session: &mut Session, _: &str) -> Result<()> {
    session.is_over = true;
    Ok(())
}
