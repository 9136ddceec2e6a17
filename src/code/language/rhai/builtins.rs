//! The functions that scripts may call, beyond rhai's own.

use super::host::Host;
use super::values::{self, MoveRequest, peg_value, place};
use crate::puzzle::judge::MoveProblem;
use crate::puzzle::{Board, Disk, Move, Peg, Violation};
use rhai::{
    Array, Dynamic, Engine, EvalAltResult, FLOAT, INT, ImmutableString, NativeCallContext, Position,
};
use std::rc::Rc;

type RhaiResult<T> = Result<T, Box<EvalAltResult>>;

/// Each function with the way it is called.
pub const USAGES: &[(&str, &str)] = &[
    ("move_disk", "move_disk(from, to)"),
    ("move", "move(from, to)"),
    ("disks", "disks()"),
    ("source", "source()"),
    ("target", "target()"),
    ("top", "top(peg)"),
    ("height", "height(peg)"),
    ("peg_of", "peg_of(disk)"),
    ("goal_of", "goal_of(disk)"),
    ("can_move", "can_move(from, to)"),
    ("is_solved", "is_solved()"),
    ("move_count", "move_count()"),
    ("pegs", "pegs()"),
    ("spare", "spare(a, b)"),
    ("print", "print(value)"),
];

pub fn register(engine: &mut Engine, host: &Rc<Host>) {
    refuse_sleep(engine);
    register_padding(engine, host);
    register_moves(engine, host);
    register_puzzle_reads(engine, host);
    register_board_reads(engine, host);
    register_peg_helpers(engine, host);
}

/// A script can catch the error, but not the stop.
fn stop(host: &Host, position: Position) -> RhaiResult<()> {
    host.stop();
    Err(EvalAltResult::ErrorTerminated(Dynamic::UNIT, position).into())
}

/// Rhai's own `sleep` cannot be interrupted.
fn refuse_sleep(engine: &mut Engine) {
    const NO_SLEEP: &str =
        "scripts cannot sleep; to watch the moves one by one, use step in the REPL";
    engine.register_fn("sleep", |_: INT| -> RhaiResult<()> { Err(NO_SLEEP.into()) });
    engine.register_fn("sleep", |_: FLOAT| -> RhaiResult<()> {
        Err(NO_SLEEP.into())
    });
}

/// Rhai's own `pad` never ends for an empty padding, and counts no operations meanwhile.
fn register_padding(engine: &mut Engine, host: &Rc<Host>) {
    let this = Rc::clone(host);
    engine.register_fn(
        "pad",
        move |text: &mut ImmutableString, length: INT, padding: &str| -> RhaiResult<()> {
            let missing = usize::try_from(length)
                .unwrap_or(0)
                .saturating_sub(text.chars().count());
            if missing > 0 && padding.is_empty() {
                return stop(&this, Position::NONE);
            }
            text.make_mut()
                .extend(padding.chars().cycle().take(missing));
            Ok(())
        },
    );
}

fn register_moves(engine: &mut Engine, host: &Rc<Host>) {
    for name in ["move_disk", "move"] {
        let this = Rc::clone(host);
        let between_pegs = move |context: NativeCallContext, from: Dynamic, to: Dynamic| {
            make_move(
                &this,
                MoveRequest::new(None, &from, &to),
                context.call_position(),
            )
        };
        engine.register_fn(name, between_pegs);
        let this = Rc::clone(host);
        let naming_the_disk =
            move |context: NativeCallContext, disk: INT, from: Dynamic, to: Dynamic| {
                make_move(
                    &this,
                    MoveRequest::new(Some(disk), &from, &to),
                    context.call_position(),
                )
            };
        engine.register_fn(name, naming_the_disk);
    }
}

#[inline]
fn make_move(host: &Host, request: MoveRequest, position: Position) -> RhaiResult<()> {
    let mut state = host.state.borrow_mut();
    state.asked_for_a_move = true;
    if state.fault.is_none()
        && let Some(tracer) = &mut state.tracer
    {
        tracer.note_move(request.as_move(), place(position));
    }
    if state.play(request, place(position)) {
        Ok(())
    } else {
        stop(host, position)
    }
}

fn existing_peg(host: &Host, value: &Dynamic) -> RhaiResult<Peg> {
    let rules = host.rules();
    let name = match values::peg(value) {
        Ok(peg) if rules.has(peg) => return Ok(peg),
        Ok(peg) => peg.to_string(),
        Err(shown) => shown,
    };
    Err(MoveProblem::refusal(&Violation::UnknownPeg(name), &rules).into())
}

fn peg_of(size: INT, board: &Board) -> RhaiResult<Dynamic> {
    match Disk::new(size).and_then(|disk| board.peg_of(disk)) {
        Some(peg) => Ok(peg_value(peg)),
        None => Err(format!(
            "there is no disk {size}: this puzzle has {}",
            board.all_disks()
        )
        .into()),
    }
}

fn register_puzzle_reads(engine: &mut Engine, host: &Rc<Host>) {
    let this = Rc::clone(host);
    engine.register_fn("disks", move || INT::from(this.read().puzzle.disks()));
    let this = Rc::clone(host);
    engine.register_fn("source", move || -> RhaiResult<Dynamic> {
        let from = this.read().puzzle.from;
        Ok(peg_value(from.ok_or(
            "the disks do not start as one tower, so there is no source(): ask peg_of(disk)",
        )?))
    });
    let this = Rc::clone(host);
    engine.register_fn("target", move || -> RhaiResult<Dynamic> {
        let target = this.read().puzzle.goal_pegs().next();
        Ok(peg_value(target.ok_or(
            "the disks do not end as one tower, so there is no target(): ask goal_of(disk)",
        )?))
    });
    let this = Rc::clone(host);
    engine.register_fn("goal_of", move |size: INT| {
        peg_of(size, &this.read().puzzle.goal_board())
    });
}

fn register_board_reads(engine: &mut Engine, host: &Rc<Host>) {
    let this = Rc::clone(host);
    engine.register_fn("top", move |peg: Dynamic| -> RhaiResult<INT> {
        let peg = existing_peg(&this, &peg)?;
        let top = this.read().judge.board().top(peg);
        Ok(top.map_or(0, |disk| disk.size().into()))
    });
    let this = Rc::clone(host);
    engine.register_fn("height", move |peg: Dynamic| -> RhaiResult<INT> {
        let peg = existing_peg(&this, &peg)?;
        Ok(this.read().judge.board().height(peg).into())
    });
    let this = Rc::clone(host);
    engine.register_fn("peg_of", move |size: INT| -> RhaiResult<Dynamic> {
        peg_of(size, this.read().judge.board())
    });
    let this = Rc::clone(host);
    engine.register_fn(
        "can_move",
        move |from: Dynamic, to: Dynamic| -> RhaiResult<bool> {
            let attempt = Move {
                from: existing_peg(&this, &from)?,
                to: existing_peg(&this, &to)?,
            };
            let state = this.read();
            Ok(state
                .puzzle
                .rules
                .check(state.judge.board(), attempt, None)
                .is_ok())
        },
    );
    let this = Rc::clone(host);
    engine.register_fn("is_solved", move || {
        let state = this.read();
        state.puzzle.is_solved(state.judge.board())
    });
    let this = Rc::clone(host);
    engine.register_fn("move_count", move || -> RhaiResult<INT> {
        let state = this.read();
        let made = state.judge.moves().saturating_add(state.earlier_moves);
        Ok(INT::try_from(made).map_err(|_| "move_count() has outgrown rhai's whole numbers")?)
    });
}

/// These depend only on the rules, so a call that uses them can still be skipped by induction.
fn register_peg_helpers(engine: &mut Engine, host: &Rc<Host>) {
    let this = Rc::clone(host);
    engine.register_fn("pegs", move || {
        this.rules().pegs().map(peg_value).collect::<Array>()
    });
    let this = Rc::clone(host);
    engine.register_fn(
        "spare",
        move |a: Dynamic, b: Dynamic| -> RhaiResult<Dynamic> {
            let (a, b) = (existing_peg(&this, &a)?, existing_peg(&this, &b)?);
            match this.rules().pegs().find(|&peg| peg != a && peg != b) {
                Some(spare) if a != b => Ok(peg_value(spare)),
                _ => Err("spare(a, b) needs two different pegs".into()),
            }
        },
    );
}

#[cfg(test)]
mod tests {
    use crate::code::language::rhai::testing::{compile, tower};

    /// The value or the error that a script comes to, with three disks to go from A to C.
    fn answer(code: &str) -> String {
        let (run, shown) = compile(code).evaluate(tower(3), 10);
        shown.unwrap_or_else(|| run.failure.unwrap().problem.message)
    }

    #[test]
    fn a_script_sees_the_puzzle_and_the_board_as_it_stands() {
        assert_eq!(
            answer("[disks(), source(), target(), goal_of(1), spare(1, 3)]"),
            r#"[3, "A", "C", "C", "B"]"#
        );
        assert_eq!(
            answer(
                "move(1, 2); [top(1), top(3), height(1), peg_of(1), can_move(1, 2), move_count()]"
            ),
            r#"[2, 0, 2, "B", false, 11]"#
        );
    }

    #[test]
    fn a_question_about_what_does_not_exist_is_an_error() {
        assert!(answer("peg_of(4)").starts_with("there is no disk 4"));
        assert!(answer("top(4)").contains("peg D"));
        assert_eq!(
            answer("spare(1, 1)"),
            "spare(a, b) needs two different pegs"
        );
    }
}
