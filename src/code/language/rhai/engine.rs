//! A rhai engine with no way out, and the functions that scripts may call.

use super::host::Host;
use super::limits;
use super::values::{self, Request, peg_value, place};
use crate::puzzle::{Board, Disk, Move, Names, Peg, Violation};
use rhai::packages::{Package, StandardPackage};
use rhai::{
    Array, Dynamic, Engine, EvalAltResult, FLOAT, INT, ImmutableString, NativeCallContext,
    OptimizationLevel, Position,
};
use std::rc::Rc;

pub type Answer<T> = Result<T, Box<EvalAltResult>>;

/// Each function with the way it is called.
pub const FUNCTIONS: &[(&str, &str)] = &[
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

thread_local! {
    static STANDARD_LIBRARY: StandardPackage = StandardPackage::new();
}

/// An engine that reads scripts but has nothing to run them with.
pub fn parser() -> Engine {
    let mut engine = Engine::new_raw();
    engine.set_optimization_level(OptimizationLevel::None);
    engine.set_max_expr_depths(limits::EXPRESSION_DEPTH, limits::EXPRESSION_DEPTH);
    engine.disable_symbol("eval");
    engine
}

pub fn runner(host: &Rc<Host>) -> Engine {
    // A raw engine has no module resolver, so `import` finds nothing.
    let mut engine = parser();
    engine.register_global_module(STANDARD_LIBRARY.with(Package::as_shared_module));
    engine.set_max_call_levels(limits::CALL_DEPTH);
    engine.set_max_strings_interned(256);
    const NO_SLEEP: &str =
        "scripts cannot sleep; to watch the moves one by one, use step in the REPL";
    engine.register_fn("sleep", |_: INT| -> Answer<()> { Err(NO_SLEEP.into()) });
    engine.register_fn("sleep", |_: FLOAT| -> Answer<()> { Err(NO_SLEEP.into()) });
    // Rhai's own operation limit misses the work done inside callbacks.
    let this = Rc::clone(host);
    engine.on_progress(move |_| match this.fuel.get().checked_sub(1) {
        Some(left) => {
            this.fuel.set(left);
            None
        }
        None => Some(Dynamic::UNIT),
    });
    let this = Rc::clone(host);
    engine.on_print(move |text| this.state.borrow_mut().print(text));
    let this = Rc::clone(host);
    engine.on_debug(move |text, _, _| this.state.borrow_mut().print(text));
    register_padding(&mut engine, host);
    register_moves(&mut engine, host);
    register_board_reads(&mut engine, host);
    register_peg_helpers(&mut engine, host);
    engine
}

/// Rhai's own `pad` never ends for an empty padding, and counts no operations meanwhile.
fn register_padding(engine: &mut Engine, host: &Rc<Host>) {
    let this = Rc::clone(host);
    engine.register_fn(
        "pad",
        move |text: &mut ImmutableString, length: INT, padding: &str| -> Answer<()> {
            let missing = usize::try_from(length)
                .unwrap_or(0)
                .saturating_sub(text.chars().count());
            if missing > 0 && padding.is_empty() {
                this.fuel.set(0);
                return Err(EvalAltResult::ErrorTerminated(Dynamic::UNIT, Position::NONE).into());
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
        engine.register_fn(
            name,
            move |context: NativeCallContext, from: Dynamic, to: Dynamic| {
                make_move(
                    &this,
                    Request::new(None, &from, &to),
                    context.call_position(),
                )
            },
        );
        let this = Rc::clone(host);
        engine.register_fn(
            name,
            move |context: NativeCallContext, disk: INT, from: Dynamic, to: Dynamic| {
                make_move(
                    &this,
                    Request::new(Some(disk), &from, &to),
                    context.call_position(),
                )
            },
        );
    }
}

#[inline]
fn make_move(host: &Host, request: Request, position: Position) -> Answer<()> {
    let mut state = host.state.borrow_mut();
    state.asked_for_a_move = true;
    if state.fault.is_none()
        && let Some(tracer) = &mut state.tracer
    {
        tracer.attempt(&request, place(position));
    }
    if state.play(request, place(position)) {
        return Ok(());
    }
    host.fuel.set(0);
    Err(EvalAltResult::ErrorTerminated(Dynamic::UNIT, position).into())
}

fn existing_peg(host: &Host, value: &Dynamic) -> Answer<Peg> {
    let rules = host.state.borrow().puzzle.rules;
    let peg = values::peg(value).and_then(|peg| {
        if rules.has(peg) {
            Ok(peg)
        } else {
            Err(peg.to_string())
        }
    });
    peg.map_err(|name| {
        Violation::UnknownPeg(name)
            .explain(&rules, &Names::default())
            .into()
    })
}

fn peg_of(size: INT, board: &Board) -> Answer<Dynamic> {
    let peg = Disk::new(size).and_then(|disk| board.peg_of(disk));
    Ok(peg_value(peg.ok_or_else(|| {
        format!(
            "there is no disk {size}: this puzzle has {}",
            board.all_disks()
        )
    })?))
}

fn register_board_reads(engine: &mut Engine, host: &Rc<Host>) {
    let this = Rc::clone(host);
    engine.register_fn("disks", move || INT::from(this.read().puzzle.disks()));
    let this = Rc::clone(host);
    engine.register_fn("source", move || -> Answer<Dynamic> {
        let from = this.read().puzzle.from;
        Ok(peg_value(from.ok_or(
            "the disks do not start as one tower, so there is no source(): ask peg_of(disk)",
        )?))
    });
    let this = Rc::clone(host);
    engine.register_fn("target", move || -> Answer<Dynamic> {
        let target = this.read().puzzle.goal_pegs().next();
        Ok(peg_value(target.ok_or(
            "the disks do not end as one tower, so there is no target(): ask goal_of(disk)",
        )?))
    });
    let this = Rc::clone(host);
    engine.register_fn("top", move |peg: Dynamic| -> Answer<INT> {
        let peg = existing_peg(&this, &peg)?;
        Ok(this
            .read()
            .judge
            .board()
            .top(peg)
            .map_or(0, |disk| disk.size().into()))
    });
    let this = Rc::clone(host);
    engine.register_fn("height", move |peg: Dynamic| -> Answer<INT> {
        let peg = existing_peg(&this, &peg)?;
        Ok(this.read().judge.board().height(peg).into())
    });
    let this = Rc::clone(host);
    engine.register_fn("peg_of", move |size: INT| -> Answer<Dynamic> {
        peg_of(size, this.read().judge.board())
    });
    let this = Rc::clone(host);
    engine.register_fn("goal_of", move |size: INT| {
        peg_of(size, &this.read().puzzle.goal_board())
    });
    let this = Rc::clone(host);
    engine.register_fn(
        "can_move",
        move |from: Dynamic, to: Dynamic| -> Answer<bool> {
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
    engine.register_fn("move_count", move || -> Answer<INT> {
        let state = this.read();
        let made = state.judge.moves().saturating_add(state.earlier_moves);
        Ok(INT::try_from(made).map_err(|_| "move_count() has outgrown rhai's whole numbers")?)
    });
}

fn register_peg_helpers(engine: &mut Engine, host: &Rc<Host>) {
    let this = Rc::clone(host);
    engine.register_fn("pegs", move || {
        this.state
            .borrow()
            .puzzle
            .rules
            .pegs()
            .map(peg_value)
            .collect::<Array>()
    });
    let this = Rc::clone(host);
    engine.register_fn("spare", move |a: Dynamic, b: Dynamic| -> Answer<Dynamic> {
        let taken = [existing_peg(&this, &a)?, existing_peg(&this, &b)?];
        let spare = this
            .state
            .borrow()
            .puzzle
            .rules
            .pegs()
            .find(|peg| !taken.contains(peg));
        Ok(peg_value(
            spare
                .filter(|_| taken[0] != taken[1])
                .ok_or("spare(a, b) needs two different pegs")?,
        ))
    });
}
