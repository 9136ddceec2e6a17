use crate::common::{Folder, SOLVER, check_script, faults, files_in, in_project, options_of};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};
use std::sync::LazyLock;

/// Checks a script both ways, and gives the answer of induction if they agree.
#[track_caller]
fn both_ways(source: &str, options: &str) -> Value {
    let [induced, replayed] =
        ["", "--replay"].map(|flag| check_script(source, &format!("{options} {flag}")).json());
    for field in ["verdict", "moves", "problem", "disks"] {
        assert_eq!(induced[field], replayed[field], "{field} of\n{source}");
    }
    assert_eq!(replayed["method"], "replay");
    induced
}

#[test]
fn all_moves_for_64_disks_are_verified() {
    check_script(SOLVER, "--disks 64")
        .exits(0)
        .holds(json!({"verdict": "optimal", "moves": u64::MAX, "method": "induction"}));
    let adjacent = std::fs::read_to_string(in_project("scripts/solvers/adjacent.rhai")).unwrap();
    check_script(&adjacent, "--disks 64 --rules adjacent")
        .exits(0)
        .says(&format!("\"moves\":{},", 3u128.pow(64) - 1));
    check_script(SOLVER, "--disks 64 --replay")
        .exits(2)
        .says("use fewer disks");
}

#[test]
fn a_fault_or_a_detour_far_into_a_large_size_is_found_at_its_move() {
    let at_50 = |slip: &str| {
        SOLVER.replace(
            "move_disk(from, to);",
            &format!("if n == 50 {{ {slip} }} move_disk(from, to);"),
        )
    };
    check_script(&at_50("move_disk(to, from);"), "--disks 1-64").holds(
        json!({"disks": 50, "problem": {"kind": "empty-peg", "move": 1u64 << 49, "line": 4}}),
    );
    let there_and_back = at_50("move_disk(via, to); move_disk(to, via);");
    check_script(&there_and_back, "--disks 60")
        .holds(json!({"verdict": "solved", "problem": {"kind": "detour", "move": 1u64 << 49}}));
}

#[test]
fn the_remark_on_larger_sizes_changes_neither_json_nor_status() {
    let folder = Folder::new();
    folder
        .write("s.rhai", SOLVER)
        .run("check s.rhai")
        .says("every size up to 64 disks");
    folder
        .write("s.rhai", SOLVER.replace("n == 0", "n == 0 || n == 33"))
        .run("check s.rhai")
        .exits(0)
        .says("goes wrong with 33 disks");
    folder
        .run("check s.rhai --json")
        .exits(0)
        .holds(json!({"disks": 8, "method": "replay", "remarks": []}));
}

#[test]
fn a_count_that_would_overflow_is_refused() {
    let dawdling = SOLVER.replace(
        "move_disk(from, to);",
        "for _round in 0..2 { solve(n - 1, via, from, to); solve(n - 1, from, via, to); } move_disk(from, to);",
    );
    check_script(&dawdling, "--disks 30")
        .holds(json!({"verdict": "solved", "method": "induction"}));
    check_script(&dawdling, "--disks 64")
        .exits(2)
        .says("use fewer disks");
}

/// A right solution by `tower`, after a prelude that a careless induction would get wrong.
fn after_prelude(definitions: &str, prelude: &str) -> Value {
    let tower = "fn tower(n, a, b) { if n > 0 { tower(n - 1, a, 6 - a - b); move_disk(a, b); tower(n - 1, 6 - a - b, b); } }";
    let source = format!(
        "{tower}\nfn spoil() {{ move_disk(1, 1); }}\n{definitions}\n{prelude}\ntower(disks(), 1, 3);"
    );
    both_ways(&source, "--disks 11")
}

#[track_caller]
fn is_caught(definitions: &str, prelude: &str) {
    assert_eq!(
        after_prelude(definitions, prelude)["problem"]["kind"],
        "same-peg"
    );
}

#[test]
fn a_harmless_prelude_leaves_induction_at_work() {
    assert!(crate::common::is_part_of(
        &json!({"verdict": "optimal", "method": "induction"}),
        &after_prelude("fn f(x) { x }", "f(1); f(1);")
    ));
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
    let source = format!(
        "const SIZE = disks();\n{}",
        SOLVER.replace(
            "n == 0 {",
            "n == 0 { if global::SIZE == 12 { move_disk(1, 1); }"
        )
    );
    assert_eq!(both_ways(&source, "--disks 11-12")["verdict"], "illegal");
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
    assert_eq!(
        both_ways(
            &SOLVER.replace("n == 0 {", "n == 0 { if disks() == 12 { move_disk(1, 1); }"),
            "--disks 11-12"
        )["disks"],
        12
    );
}

#[test]
fn soundness_needs_the_disks_where_they_were() {
    let answer = after_prelude("fn f() { g() } fn g() { move_disk(1, 2); }", "f(); f();");
    assert_eq!(answer["problem"]["kind"], "larger-on-smaller");
}

#[test]
fn soundness_needs_room_to_nest() {
    let definitions = "fn dive(k) { if k > 0 { dive(k - 1); } } fn sink(k) { if k > 0 { sink(k - 1); } else { dive(200); } }";
    assert_eq!(
        after_prelude(definitions, "dive(200); sink(100);")["problem"]["kind"],
        "too-deep"
    );
}

#[test]
fn soundness_needs_calls_that_ended_normally() {
    is_caught(
        "fn f() { throw 1; }",
        "try { f(); } catch {} try { f(); } catch { spoil(); }",
    );
    let answer = after_prelude(
        "fn g() { move_disk(1, 2); throw 1; } fn f() { try { g(); } catch {} }",
        "f(); f();",
    );
    assert_eq!(answer["problem"]["move"], 2);
}

#[test]
fn printed_and_returned_moves_are_replayed() {
    for name in ["printing", "joined-lists", "carried-list"] {
        let answer = both_ways(
            &std::fs::read_to_string(in_project(&format!("tests/styles/{name}.rhai"))).unwrap(),
            "--disks 11 --timeout 600",
        );
        assert!(crate::common::is_part_of(
            &json!({"verdict": "optimal", "method": "replay"}),
            &answer
        ));
    }
}

/// Each recursive example, with its options, as a right copy and a faulty one.
static PAIRS: LazyLock<Vec<(String, String, String)>> = LazyLock::new(|| {
    let sources = files_in("scripts/solvers")
        .into_iter()
        .map(|path| std::fs::read_to_string(path).unwrap());
    let pairs = |source: String| {
        faults::variants(&source).into_iter().map(move |variant| {
            (
                options_of(&source).to_owned(),
                source.clone(),
                variant.source,
            )
        })
    };
    sources.flat_map(pairs).collect()
});

proptest! {
    #![proptest_config(Config { cases: 80, rng_seed: RngSeed::Fixed(1883), failure_persistence: None, max_shrink_iters: 0, ..Config::default() })]

    /// The faulty copy takes over at one size only, so that much is skipped before the fault shows.
    #[test]
    fn induction_and_replay_agree_on_faulty_variants(index in 0..PAIRS.len(), size in 1..=11) {
        let (options, right, faulty) = &PAIRS[index];
        const HEADING: &str = "fn solve(n, from, to, via) {";
        let only_one_function = right.matches("fn ").count() == 1 && right.contains(HEADING);
        let planted = format!("{}{}", right.replace(HEADING, &format!("{HEADING} if n == {size} {{ return faulty(n, from, to, via); }}")), faulty.replace("fn solve", "fn faulty"));
        both_ways(if only_one_function { &planted } else { faulty }, &format!("{options} --disks 11"));
    }
}
