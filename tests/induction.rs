//! Induction and replay agree on whole checks. Each condition of soundness is tested beside the code.

use crate::common::{
    Folder, SOLVER, check_script, faults, files_in, in_project, is_part_of, options_of,
};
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

#[test]
fn calls_that_were_verified_at_one_size_do_not_hide_a_fault_at_the_next() {
    let source = format!(
        "const SIZE = disks();\n{}",
        SOLVER.replace(
            "n == 0 {",
            "n == 0 { if global::SIZE == 12 { move_disk(1, 1); }"
        )
    );
    assert_eq!(both_ways(&source, "--disks 11-12")["verdict"], "illegal");
    assert_eq!(
        both_ways(
            &SOLVER.replace("n == 0 {", "n == 0 { if disks() == 12 { move_disk(1, 1); }"),
            "--disks 11-12"
        )["disks"],
        12
    );
}

#[test]
fn printed_and_returned_moves_are_replayed() {
    for name in ["printing", "joined-lists", "carried-list"] {
        let answer = both_ways(
            &std::fs::read_to_string(in_project(&format!("tests/styles/{name}.rhai"))).unwrap(),
            "--disks 11 --timeout 600",
        );
        assert!(is_part_of(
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
    #![proptest_config(Config { cases: 32, rng_seed: RngSeed::Fixed(1883), failure_persistence: None, max_shrink_iters: 0, ..Config::default() })]

    /// The faulty copy takes over at one size only, so that much is skipped before the fault shows.
    #[test]
    fn induction_and_replay_agree_on_faulty_variants(index in 0..PAIRS.len(), size in 1..=11) {
        let (options, right, faulty) = &PAIRS[index];
        const HEADING: &str = "fn solve(n, from, to, via) {";
        let only_one_function = right.matches("fn ").count() == 1 && right.contains(HEADING);
        let source = if only_one_function {
            let handing_over = format!("{HEADING} if n == {size} {{ return faulty(n, from, to, via); }}");
            right.replace(HEADING, &handing_over) + &faulty.replace("fn solve", "fn faulty")
        } else {
            faulty.clone()
        };
        both_ways(&source, &format!("{options} --disks 11"));
    }
}
