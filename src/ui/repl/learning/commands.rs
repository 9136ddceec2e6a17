//! What can be typed during a lesson.

use super::Desk;
use crate::check::Report;
use crate::learn::course::{Kind, Quiz, Tongue, answer::Answer};
use crate::learn::game::ScriptRun;
use crate::moves;
use crate::puzzle::judge::Verdict;
use crate::system::words::{clipped, closest};
use crate::ui::actions::animate::Playback;
use crate::ui::actions::run::{self, Listing};
use crate::ui::actions::{edit, learn, step};
use crate::ui::repl::commands::InCourse;
use crate::ui::repl::session::Session;
use crate::ui::repl::{commands, help, playing};
use crate::ui::view::{self, Tone, paint};
use anyhow::{Result, bail, ensure};

pub fn names() -> Vec<&'static str> {
    commands::of_course().map(|command| command.name).collect()
}

pub fn obey(desk: &mut Desk, session: &mut Session, line: &str) -> Result<()> {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let word = match word.to_lowercase().as_str() {
        "" if desk.course.is_passed() => "next".to_owned(),
        "" => return Ok(()),
        word => word.to_owned(),
    };
    let command = commands::of_course().find(|command| command.answers_to(&word));
    if let Some(InCourse::Own(_, perform)) = command.map(|command| command.in_course) {
        return perform(desk, session, rest.trim());
    }
    let is_by_hand = desk.course.lesson().kind == Kind::ByHand;
    if desk.course.lesson().kind == Kind::Prediction && line.contains(|c: char| c.is_ascii_digit()) {
        return predict(desk, session, line);
    }
    match commands::interpret(line) {
        Ok((command, rest)) if is_by_hand && matches!(command.in_course, InCourse::OnTheBoard) => {
            command.perform(session, rest)?;
            if command.name == "history" { Ok(()) } else { after_a_move(desk, session) }
        }
        Ok(_) if is_by_hand && closest(&word, names()).is_none() => {
            bail!("this lesson is played by hand: type a move such as A C, or hint")
        }
        _ if let Some(meant) = closest(&word, names()).filter(|&meant| meant != word) => {
            bail!("there is no command \"{word}\": did you mean {meant}?")
        }
        _ if is_by_hand => bail!("\"{}\" is not a move: type two pegs, as in A C, or help", clipped(line, 40)),
        _ if desk.course.lesson().kind == Kind::Prediction => {
            bail!("a prediction has a number in it: type show for the question, or hint")
        }
        _ => bail!(
            "your answer goes in the file {}, not here: type edit to open it, or help",
            desk.course.path().display()
        ),
    }
}

/// Takes an answer, and then shows what happens.
fn predict(desk: &mut Desk, session: &Session, answer: &str) -> Result<()> {
    let console = session.console;
    let mut quiz = Quiz::of(&desk.course, &console.signals.cancel)?;
    if let Some(moment) = quiz.answer(answer)? {
        let title = format!("Step on to see. You said: {}", clipped(answer, 60));
        step::show(&step::telling(&quiz.report, &quiz.run), &title, moment, console)?;
    }
    desk.check_aloud(console)
}

pub fn debug(desk: &mut Desk, session: &mut Session, _: &str) -> Result<()> {
    let (console, kind) = (session.console, desk.course.lesson().kind);
    if kind == Kind::ByHand {
        bail!("there is no code in this lesson to step through: type watch to see your moves");
    }
    let (mut report, run) = own_run(desk, session)?;
    if kind == Kind::Functions {
        // No disk is meant to move.
        report.outcome.problem.take_if(|_| report.outcome.verdict == Verdict::Unfinished);
        return step::show(&step::telling(&report, &run), &format!("{}, with n = 3", report.file), 0, console);
    }
    step::from_the_start(&report, &run, console)
}

pub fn edit(desk: &mut Desk, session: &mut Session, _: &str) -> Result<()> {
    edit::open(&desk.course.path())?;
    check(desk, session, "")
}

pub fn more(desk: &mut Desk, session: &mut Session, _: &str) -> Result<()> {
    let report = desk.report(session.console)?;
    Ok(session.console.print(&view::course::verdict(&desk.course, &report, None, session.console.look()))?)
}

fn after_a_move(desk: &mut Desk, session: &mut Session) -> Result<()> {
    let (game, console, lesson) = (&session.game, session.console, desk.course.lesson());
    if let Some(milestone) = lesson.milestones.get(&game.board().to_string()) {
        console.say(&format!("  {milestone}"))?;
    }
    if !game.is_solved() {
        return Ok(());
    }
    let is_shortest = game.solver().minimum(&game.puzzle().start).is_some_and(|minimum| minimum.moves == game.made());
    if !is_shortest && lesson.checks()?.iter().any(|settings| settings.demands.optimal) {
        return Ok(console.say("\nThis lesson asks for the shortest way. Type reset to try again, or hint.")?);
    }
    let mut moves = Vec::new();
    let steps = game.steps_made();
    moves::write_steps(&mut moves, moves::Format::Text, game.puzzle().start, 1, steps)?;
    desk.course.replace(&String::from_utf8(moves)?)?;
    console.print("\n")?;
    check(desk, session, "")
}

pub fn hint(desk: &mut Desk, session: &mut Session, _: &str) -> Result<()> {
    let lesson = desk.course.lesson();
    let is_used_up = desk.course.hints_shown() == lesson.hints.len();
    if is_used_up && lesson.kind == Kind::ByHand {
        return playing::hint(session, "").map(drop);
    }
    learn::hint(&mut desk.course, session.console)?;
    if is_used_up {
        Ok(session.console.say("Those are all the hints. Type solution to see the answer.")?)
    } else {
        Ok(())
    }
}

pub fn check(desk: &mut Desk, session: &mut Session, _: &str) -> Result<()> {
    if desk.course.lesson().kind == Kind::ByHand && desk.course.is_untouched() {
        session.draw()?;
        return Ok(session.console.say("\nNot there yet. The lesson passes by itself as soon as you win.")?);
    }
    desk.check_aloud(session.console)
}

fn own_run(desk: &mut Desk, session: &Session) -> Result<(Report, ScriptRun)> {
    let checked = desk.report(session.console)?;
    let (lesson, cancel) = (desk.course.lesson(), &session.console.signals.cancel);
    if lesson.kind == Kind::Prediction {
        ensure!(checked.passed(), "that would give the answers away: type your prediction, and the stepper opens");
        return Quiz::of(&desk.course, cancel).map(|quiz| (quiz.report, quiz.run));
    }
    let (report, recording) = Answer { lesson, path: &desk.course.path(), cancel }.run(Some(checked))?;
    let run = run::as_plan(&report, recording);
    Ok((report, run))
}

pub fn watch(desk: &mut Desk, session: &mut Session, _: &str) -> Result<()> {
    let (console, kind) = (session.console, desk.course.lesson().kind);
    if kind == Kind::ByHand && session.game.made() == 0 {
        bail!("there is nothing to watch yet: make a move first, such as A C");
    } else if kind == Kind::ByHand {
        let mut replay = crate::learn::game::Game::new(*session.game.puzzle());
        session.game.steps_made().for_each(|step| _ = replay.play(step.as_move()));
        replay.goto(0);
        Playback::default().play(&mut replay, console)?;
        return session.draw().map(drop);
    }
    let (report, run) = own_run(desk, session)?;
    run::list(&report, &run, Listing::PrintsOnly, console)?;
    if kind == Kind::Functions {
        return Ok(console.say("No disk moves in this lesson. Type debug to see the calls.")?);
    }
    let playback = if run.recording.trace.as_ref().is_some_and(|trace| trace.deepest > 0) {
        Playback::WITH_STACK
    } else {
        Playback::default()
    };
    run::animate(&report, run, playback, console)?;
    if report.passed() {
        Ok(console.print(&view::report::draw(&report, console.look()))?)
    } else {
        desk.check_aloud(console)
    }
}

pub fn tree(desk: &mut Desk, session: &mut Session, _: &str) -> Result<()> {
    if matches!(desk.course.lesson().kind, Kind::ByHand | Kind::Functions) {
        bail!("there is no solver in this lesson, so there are no calls to show");
    }
    let (report, run) = own_run(desk, session)?;
    run::list(&report, &run, Listing::Tree, session.console)
}

pub fn show(desk: &mut Desk, session: &mut Session, _: &str) -> Result<()> {
    desk.introduce(session)
}

pub fn solution(desk: &mut Desk, session: &mut Session, _: &str) -> Result<()> {
    Ok(session.console.print(&view::course::solution(desk.course.lesson(), session.console.look()))?)
}

pub fn next(desk: &mut Desk, session: &mut Session, _: &str) -> Result<()> {
    if !desk.course.is_passed() {
        bail!("this lesson is not passed yet: type skip to leave it for later");
    }
    skip(desk, session, "")
}

pub fn skip(desk: &mut Desk, session: &mut Session, _: &str) -> Result<()> {
    if learn::go_on(&mut desk.course, session.console)? { desk.begin(session) } else { Ok(()) }
}

pub fn list(desk: &mut Desk, session: &mut Session, _: &str) -> Result<()> {
    Ok(session.console.print(&view::course::list(&desk.course, session.console.look()))?)
}

pub fn lesson(desk: &mut Desk, session: &mut Session, name: &str) -> Result<()> {
    if name.is_empty() {
        return desk.introduce(session);
    }
    desk.course.choose(name)?;
    desk.begin(session)
}

pub fn reset(desk: &mut Desk, session: &mut Session, _: &str) -> Result<()> {
    if desk.course.lesson().kind == Kind::ByHand && desk.course.is_untouched() {
        return playing::new(session, "").map(drop);
    }
    learn::reset(&mut desk.course, session.console)?;
    desk.begin(session)
}

pub fn help(desk: &mut Desk, session: &mut Session, topic: &str) -> Result<()> {
    if topic == "python" || (topic == "rhai" && desk.course.lesson().tongue == Tongue::Python) {
        return Ok(session.console.say(help::PYTHON)?);
    } else if topic == "rhai" {
        return Ok(session.console.say(help::RHAI.split_once("\n\n").unwrap_or_default().1)?);
    }
    let by_hand = [("A C", "", "move the top disk of A to C"), ("undo", "", "take a move back")];
    let by_hand = by_hand.into_iter().filter(|_| desk.course.lesson().kind == Kind::ByHand);
    let line = |(name, usage, does): (&str, &str, &str)| {
        format!("  {} {does}\n", paint(Tone::Command, format!("{:<12}", format!("{name} {usage}"))))
    };
    let own = commands::of_course().filter_map(|command| match command.in_course {
        InCourse::Own(does, _) => {
            Some((command.name, if command.perform.is_some() { "" } else { command.usage }, does))
        }
        _ => None,
    });
    Ok(session.console.print_all(by_hand.chain(own).map(line))?)
}

pub fn quit(_: &mut Desk, session: &mut Session, _: &str) -> Result<()> {
    session.is_over = true;
    Ok(())
}
