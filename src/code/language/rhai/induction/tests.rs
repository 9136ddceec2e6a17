//! Each condition that makes induction sound, with a script that would be misjudged without it.

use crate::code::language::rhai::testing::{compile, tower};
use crate::code::language::rhai::{jobs, limits};
use crate::code::solver::{Run, RunMode};
use crate::puzzle::judge::{ProblemKind, Verdict};

/// Judges 11 disks with and without induction, and gives the first run if they agree.
fn both_ways(source: &str) -> Run {
    let [induced, replayed] = [true, false].map(|may_induce| {
        jobs::run(&compile(source), tower(11), RunMode::Judged { may_induce }).unwrap()
    });
    let judged = |run: &Run| {
        (
            run.outcome.verdict,
            run.outcome.moves,
            format!("{:?}", run.outcome.problem),
        )
    };
    assert_eq!(judged(&induced), judged(&replayed), "{source}");
    assert!(!replayed.by_induction);
    induced
}

/// A right solution by `tower`, after a prelude that a careless induction would get wrong.
fn after_prelude(definitions: &str, prelude: &str) -> Run {
    let tower = "fn tower(n, a, b) { if n > 0 { tower(n - 1, a, 6 - a - b); move_disk(a, b); tower(n - 1, 6 - a - b, b); } }";
    let source = format!(
        "{tower}\nfn spoil() {{ move_disk(1, 1); }}\n{definitions}\n{prelude}\ntower(disks(), 1, 3);"
    );
    // Deep recursion needs a stack as large as a worker's.
    let thread = std::thread::Builder::new().stack_size(limits::STACK_BYTES);
    thread
        .spawn(move || both_ways(&source))
        .unwrap()
        .join()
        .unwrap()
}

#[track_caller]
fn is_caught(definitions: &str, prelude: &str) {
    assert_eq!(
        after_prelude(definitions, prelude).outcome.kind(),
        Some(ProblemKind::SamePeg)
    );
}

#[test]
fn a_harmless_prelude_leaves_induction_at_work() {
    let run = after_prelude("fn f(x) { x }", "f(1); f(1);");
    assert_eq!(run.outcome.verdict, Verdict::Optimal);
    assert!(run.by_induction);
}

#[test]
fn soundness_needs_no_closures() {
    is_caught(
        "",
        "let k = 0; let bump = || { k += 1; }; bump.call(); k = 0; bump.call(); if k == 1 { spoil(); }",
    );
}

#[test]
fn soundness_needs_every_argument_in_the_key() {
    is_caught(
        "fn f(n, extra) { if extra[1].x == 2 { spoil(); } }",
        "f(1, [0, #{x: 1}]); f(1, [0, #{x: 2}]);",
    );
    is_caught(
        "fn f(x) { if type_of(x) == \"char\" { spoil(); } }",
        "f(\"A\"); f(65); f('A');",
    );
    is_caught(
        "fn f(range) { if range.end == 3 { spoil(); } }",
        "f(0..2); f(0..3);",
    );
}

#[test]
fn soundness_needs_arguments_without_tags() {
    is_caught(
        "fn f(x) { if x.tag == 7 { spoil(); } }",
        "let x = 1; f(x); x.tag = 7; f(x);",
    );
}

#[test]
fn soundness_needs_the_result_handed_back() {
    is_caught("fn f() { [4, 2] }", "f(); if f() == [4, 2] { spoil(); }");
}

#[test]
fn soundness_needs_the_constants_in_the_key() {
    is_caught(
        "fn f() { if global::K == 2 { spoil(); } }",
        "const K = 1; f(); const K = 2; f();",
    );
}

#[test]
fn soundness_needs_no_hidden_arguments() {
    is_caught(
        "fn f() { if this == 2 { spoil(); } }",
        "let x = 1; x.f(); x = 2; x.f();",
    );
    is_caught(
        "fn f() { if x == 2 { spoil(); } }",
        "let x = 1; f!(); x = 2; f!();",
    );
}

#[test]
fn soundness_needs_no_look_at_the_board() {
    for look in [
        "move_count() == 1",
        "top(\"B\") == 1",
        "height(\"B\") == 1",
        "peg_of(1) == \"B\"",
        "can_move(\"B\", \"C\")",
    ] {
        is_caught(
            &format!("fn f() {{ g() }} fn g() {{ if {look} {{ spoil(); }} }}"),
            "f(); move_disk(1, 2); f();",
        );
    }
}

#[test]
fn soundness_needs_the_disks_where_they_were() {
    let run = after_prelude("fn f() { g() } fn g() { move_disk(1, 2); }", "f(); f();");
    assert_eq!(run.outcome.kind(), Some(ProblemKind::LargerOnSmaller));
}

#[test]
fn soundness_needs_room_to_nest() {
    let definitions = "fn dive(k) { if k > 0 { dive(k - 1); } } fn sink(k) { if k > 0 { sink(k - 1); } else { dive(200); } }";
    assert_eq!(
        after_prelude(definitions, "dive(200); sink(100);")
            .outcome
            .kind(),
        Some(ProblemKind::TooDeep)
    );
}

#[test]
fn soundness_needs_calls_that_ended_normally() {
    is_caught(
        "fn f() { throw 1; }",
        "try { f(); } catch {} try { f(); } catch { spoil(); }",
    );
    let run = after_prelude(
        "fn g() { move_disk(1, 2); throw 1; } fn f() { try { g(); } catch {} }",
        "f(); f();",
    );
    assert_eq!(run.outcome.problem.unwrap().move_number, Some(2));
}
