//! Rhai engines with no way out: one that only parses, and one for each way of running a script.

use super::host::Host;
use super::induction::RunView;
use super::{builtins, limits};
use rhai::debugger::{DebuggerCommand, DebuggerEvent};
use rhai::packages::{Package, StandardPackage};
use rhai::{ASTNode, Dynamic, Engine, EvalAltResult, EvalContext, OptimizationLevel, Position};
use std::rc::Rc;

thread_local! {
    static STANDARD_LIBRARY: StandardPackage = StandardPackage::new();
}

/// An engine that reads scripts but has nothing to run them with.
pub fn parser() -> Engine {
    let mut engine = Engine::new_raw();
    engine.set_optimization_level(OptimizationLevel::None);
    engine.set_max_expr_depths(limits::EXPRESSION_DEPTH, limits::EXPRESSION_DEPTH);
    // It would get round the limit on nested calls.
    engine.disable_symbol("eval");
    engine
}

pub fn plain(host: &Rc<Host>) -> Engine {
    // A raw engine has no module resolver, so `import` finds nothing.
    let mut engine = parser();
    engine.register_global_module(STANDARD_LIBRARY.with(Package::as_shared_module));
    engine.set_max_call_levels(limits::CALL_DEPTH);
    engine.set_max_strings_interned(256);
    // Rhai's own operation limit misses the work done inside callbacks.
    let this = Rc::clone(host);
    engine.on_progress(move |_| {
        if this.spend_operation() {
            None
        } else {
            Some(Dynamic::UNIT)
        }
    });
    let this = Rc::clone(host);
    engine.on_print(move |text| this.state.borrow_mut().print(text));
    let this = Rc::clone(host);
    engine.on_debug(move |text, _, _| this.state.borrow_mut().print(text));
    builtins::register(&mut engine, host);
    engine
}

/// Reports every step to the run's tracer.
pub fn tracing(host: &Rc<Host>) -> Engine {
    with_debugger(host, |host, context, event, node| {
        if let Some(tracer) = &mut host.state.borrow_mut().tracer {
            tracer.observe(context, event, node);
            if tracer.wants_to_stop() {
                host.stop();
            }
        }
        Ok(DebuggerCommand::StepInto)
    })
}

/// Reports every step to the run's induction, and returns at once from each call that it can skip.
pub fn inductive(host: &Rc<Host>) -> Engine {
    with_debugger(host, |host, context, event, node| {
        let state = &mut *host.state.borrow_mut();
        let Some(induction) = &mut state.induction else {
            return Ok(DebuggerCommand::Continue);
        };
        let mut run = RunView {
            judge: &mut state.judge,
            verified: &mut host.verified_calls.borrow_mut(),
            has_fault: state.fault.is_some(),
            is_stopped: host.is_stopped(),
            reads: host.reads(),
            printed_bytes: state.printed_bytes,
        };
        let skipped = induction.observe(&mut run, context, event, node);
        if induction.gave_up {
            host.stop();
        }
        match skipped {
            Some(result) => Err(EvalAltResult::Return(result, Position::NONE).into()),
            None => Ok(DebuggerCommand::StepInto),
        }
    })
}

type DebuggerAnswer = Result<DebuggerCommand, Box<EvalAltResult>>;

fn with_debugger(
    host: &Rc<Host>,
    on_event: impl Fn(&Host, &EvalContext, DebuggerEvent, ASTNode) -> DebuggerAnswer + 'static,
) -> Engine {
    let mut engine = plain(host);
    let host = Rc::clone(host);
    #[expect(
        deprecated,
        reason = "rhai marks its debugger as volatile; the version is pinned"
    )]
    engine.register_debugger(
        |_, debugger| debugger,
        move |context, event, node, _, _| on_event(&host, &context, event, node),
    );
    engine
}
