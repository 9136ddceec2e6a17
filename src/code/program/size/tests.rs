use crate::code::program::Program;
use crate::code::program::execution::Value;
use crate::code::program::fake::{error, letters, program, program_with_input};
use crate::code::program::trial::Certainty;

fn supplied(program: &Program) -> Vec<&str> {
    program
        .sizing()
        .launch()
        .texts()
        .map(|supplied| supplied.text.as_str())
        .collect()
}

fn changed_line(program: &Program) -> Vec<u64> {
    program.sizing().launch().literal.as_ref().unwrap().lines()
}

#[test]
fn stated_input_is_given_as_it_stands() {
    let program = program_with_input("", Some(r"open sesame\n{n}"), |run| {
        if run.ask("Password: ")? != "open sesame" {
            return Ok(());
        }
        let disks = run.ask_number("")?;
        run.solve(disks, letters())
    });
    assert_eq!(
        (program.sizing().certainty, &*program.verdicts()),
        (Certainty::Stated, "PPPPPP")
    );
}

#[test]
fn stated_input_that_is_never_read_leaves_the_other_ways_open() {
    let program = program_with_input("n = 5", Some("{n}"), |run| {
        run.solve(run.literal(0), letters())
    });
    assert_eq!(
        (changed_line(&program), &*program.verdicts()),
        (vec![1], "PPPPPP")
    );
}

#[test]
fn the_size_may_be_a_later_argument() {
    let program = program("argv", |run| run.solve(run.argument(1)?, letters()));
    assert_eq!(
        (supplied(&program), &*program.verdicts()),
        (vec!["1", "{n}"], "PPPPPP")
    );
}

#[test]
fn the_size_may_follow_an_option_of_the_programs_own() {
    let program = program("argparse '--height'", |run| {
        match run.job.arguments.first().map(String::as_str) {
            Some("--height") => run.solve(run.argument(1)?, letters()),
            _ => Err(error("usage")),
        }
    });
    assert_eq!(supplied(&program), ["--height", "{n}"]);
}

#[test]
fn pegs_are_answered_by_their_roles() {
    let program = program("", |run| {
        let disks = run.ask_number("How many disks? ")?;
        let (goal, start, spare) = (
            run.ask("Goal peg: ")?,
            run.ask("Start peg: ")?,
            run.ask("Spare peg: ")?,
        );
        run.solve(disks, [start, spare, goal].map(Value::Text))
    });
    assert_eq!(supplied(&program), ["{n}", "C", "A", "B"]);
}

#[test]
fn a_count_of_cases_may_come_first() {
    let program = program("", |run| {
        let sizes: Result<Vec<i64>, _> = (0..run.ask_number("")?)
            .map(|_| run.ask_number(""))
            .collect();
        sizes?
            .into_iter()
            .try_for_each(|disks| run.solve(disks, letters()))
    });
    assert_eq!(
        (supplied(&program), &*program.verdicts()),
        (vec!["1", "{n}"], "PPPPPP")
    );
}

#[test]
fn the_size_may_be_wanted_twice() {
    let program = program("", |run| {
        let (disks, again) = (run.ask_number("Disks: ")?, run.ask_number("Disks: ")?);
        if disks == again {
            run.solve(disks, letters())
        } else {
            Err(error("they differ"))
        }
    });
    assert_eq!(supplied(&program), ["{n}", "{n}"]);
}

#[test]
fn every_solver_of_a_menu_must_be_right() {
    let program = program("", |run| {
        let choice = run.ask("1. One way\n2. Another way\n> ")?;
        let disks = run.ask_number("Disks: ")?;
        if choice == "1" {
            run.solve(disks, letters())
        } else {
            run.solve_wrongly(disks, letters())
        }
    });
    assert_eq!(
        (supplied(&program), &*program.verdicts()),
        (vec!["2", "{n}"], "PFFFFF")
    );
}

#[test]
fn a_second_solver_after_the_first_must_be_right() {
    let program = program("", |run| {
        let disks = run.ask_number("Part 1, disks: ")?;
        run.solve(disks, letters())?;
        let disks = run.ask_number("Part 2, disks: ")?;
        run.solve_wrongly(disks, letters())
    });
    assert_eq!(program.verdicts()[1..], *"FFFFF");
}

#[test]
fn a_pegs_number_is_not_taken_for_the_size() {
    let program = program("goal = 3\nhanoi(3, a, b, goal)", |run| {
        run.solve(run.literal(1), [10, 20, run.literal(0)].map(Value::Number))
    });
    assert_eq!(
        (changed_line(&program), program.sizing().certainty),
        (vec![2], Certainty::Confirmed)
    );
}

#[test]
fn a_size_that_is_too_large_to_run_is_still_found() {
    let program = program("DISKS = 64", |run| run.solve(run.literal(0), letters()));
    assert_eq!(program.verdicts(), "PPPPPP");
}

#[test]
fn a_function_is_called_with_the_pegs_that_it_can_use() {
    let program = program("", |run| match run.call() {
        Some((disks, pegs @ [Value::Number(_), ..])) => run.solve(disks, pegs),
        Some(_) => Err(error("a peg is a number")),
        None => Ok(()),
    });
    let call = program.sizing().launch().call.as_ref().unwrap();
    assert_eq!(
        (&*call.in_values(4), &*program.verdicts()),
        ("hanoi(4, 1, 2, 3)", "PPPPPP")
    );
}

#[test]
fn a_programs_own_wrong_call_is_not_passed_over() {
    let program = program("hanoi(3, a, c, c)", |run| match run.call() {
        Some((disks, pegs)) => run.solve(disks, pegs),
        None => run.solve(
            run.literal(0),
            ["A", "C", "C"].map(|name| Value::Text(name.to_owned())),
        ),
    });
    assert_eq!(program.verdicts()[1..], *"FFFFF");
}
