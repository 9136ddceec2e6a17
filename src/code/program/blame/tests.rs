use super::excuse::{AsWritten, Excuse, TrialEvidence};
use super::fault::RunFault;
use crate::code::program::execution::{Ending, Event, Value};
use crate::code::program::fake::{error, letters, program};
use crate::code::program::launch::{Basis, Launch, Supplied};
use crate::code::program::trial::Certainty;
use crate::code::solver::SIZE;

fn answering(answers: &[(&str, Basis)]) -> Launch {
    Launch {
        answers: answers
            .iter()
            .map(|&(text, basis)| Supplied::new(text, basis))
            .collect(),
        ..Launch::default()
    }
}

/// Of a solver that was seen to work on the size that it was given.
fn evidence(launch: &Launch) -> TrialEvidence<'_> {
    TrialEvidence {
        launch,
        certainty: Certainty::Confirmed,
        as_written: AsWritten::Unknown,
        has_run_a_solver: true,
        has_made_moves: true,
        solves_a_large_tower: false,
        reads_its_command_line: false,
        is_command: false,
        has_lost_letters: false,
        is_busy_before_solving: false,
        may_catch_overflow: false,
        has_related_values: false,
        may_count_from_zero: false,
    }
}

#[test]
fn with_nothing_guessed_only_the_clock_and_a_question_are_in_doubt() {
    for launch in [
        Launch::default(),
        answering(&[(SIZE, Basis::Stated), ("A", Basis::Stated)]),
    ] {
        let evidence = TrialEvidence {
            has_run_a_solver: false,
            ..evidence(&launch)
        };
        for fault in [
            RunFault::Error,
            RunFault::TooDeep,
            RunFault::OverBudget,
            RunFault::OddPeg,
            RunFault::IllegalMove,
            RunFault::Unfinished,
        ] {
            assert_eq!(evidence.excuse(fault), None, "{fault:?}");
        }
        assert_eq!(evidence.excuse(RunFault::OutOfTime), Some(Excuse::Clock));
        assert_eq!(evidence.excuse(RunFault::Waiting), Some(Excuse::NoAnswer));
    }
}

#[test]
fn a_guessed_answer_excuses_an_error_but_no_illegal_move_and_no_slip() {
    let launch = answering(&[(SIZE, Basis::AskedFor), ("A", Basis::Guessed)]);
    let doubts = [
        RunFault::Error,
        RunFault::Unfinished,
        RunFault::IllegalMove,
        RunFault::Slip,
    ]
    .map(|fault| evidence(&launch).excuse(fault));
    assert_eq!(
        doubts,
        [
            Some(Excuse::GuessedInput),
            Some(Excuse::GuessedInput),
            None,
            None
        ]
    );
}

#[test]
fn moves_that_come_from_the_tools_answers_are_not_the_students() {
    let launch = answering(&[
        (SIZE, Basis::AskedFor),
        ("A", Basis::Guessed),
        ("B", Basis::Guessed),
    ]);
    let of_a_game = TrialEvidence {
        has_run_a_solver: false,
        ..evidence(&launch)
    };
    assert_eq!(
        of_a_game.excuse(RunFault::IllegalMove),
        Some(Excuse::GuessedInput)
    );
}

#[test]
fn a_size_that_was_only_guessed_proves_nothing() {
    let launch = answering(&[(SIZE, Basis::Guessed)]);
    let guessed = TrialEvidence {
        certainty: Certainty::Guessed,
        ..evidence(&launch)
    };
    assert_eq!(
        guessed.excuse(RunFault::IllegalMove),
        Some(Excuse::GuessedInput)
    );
    assert_eq!(evidence(&launch).excuse(RunFault::IllegalMove), None);
}

#[test]
fn a_large_demonstration_is_no_endless_loop() {
    let launch = Launch::default();
    let large = TrialEvidence {
        solves_a_large_tower: true,
        ..evidence(&launch)
    };
    assert_eq!(large.excuse(RunFault::OverBudget), Some(Excuse::LargeTower));
}

#[test]
fn no_verdict_says_what_was_supplied_what_happened_and_what_settles_it() {
    let program = program("", |run| {
        run.ask_number("Disks: ")?;
        run.ask("Colour: ")?;
        Err(error("no such colour"))
    });
    assert_eq!(program.verdicts(), "NNNNNN");
    let message = program.message(3);
    assert!(
        ["\"3\" and \"", "no such colour", "--input"]
            .iter()
            .all(|part| message.contains(part)),
        "{message}"
    );
}

#[test]
fn a_missing_argument_is_not_the_students_fault() {
    assert_eq!(
        program("argv", |run| run.solve(run.argument(7)?, letters())).verdicts(),
        "NNNNNN"
    );
}

#[test]
fn an_error_after_the_size_was_changed_gives_no_verdict() {
    let program = program("hanoi(3)", |run| {
        match run.call().map_or(run.literal(0), |(disks, _)| disks) {
            disks @ ..=3 => run.solve(disks, letters()),
            disks => {
                run.events.push(Event::Call(
                    "hanoi".to_owned(),
                    vec![Value::Number(disks)],
                    0,
                ));
                Err(error("there is no name for a fourth disk"))
            }
        }
    });
    assert_eq!(program.verdicts(), "PPPNNN");
    assert!(program.message(4).contains("from 3 to 4"));
}

#[test]
fn the_clock_gives_no_verdict_and_the_budget_does() {
    assert_eq!(program("", |_| Err(Ending::TimedOut)).verdicts(), "NNNNNN");
    let stuck_in_its_solver = program("", |run| {
        let disks = run.ask_number("Disks: ")?;
        run.events.push(Event::Call(
            "hanoi".to_owned(),
            vec![Value::Number(disks)],
            0,
        ));
        Err(Ending::Endless)
    });
    assert_eq!(stuck_in_its_solver.verdicts(), "FFFFFF");
}

#[test]
fn long_work_before_the_solver_may_be_another_exercise() {
    assert_eq!(program("", |_| Err(Ending::Endless)).verdicts(), "NNNNNN");
}

#[test]
fn a_program_that_asks_for_the_size_and_ignores_it_fails() {
    let program = program("", |run| {
        run.ask_number("How many disks? ")
            .and_then(|_| run.solve(3, letters()))
    });
    assert_eq!(program.verdicts().replace('P', ""), "FFFFF");
}

#[test]
fn a_range_check_round_a_recursion_costs_nothing() {
    let program = program("", |run| match run.ask_number("Disks: ")? {
        disks @ 2..=5 => run.solve(disks, letters()),
        _ => {
            run.print("From two to five, please");
            Ok(())
        }
    });
    assert_eq!(program.verdicts(), "TPPPPT");
}

#[test]
fn a_range_check_round_moves_that_are_written_out_is_no_pass() {
    let program = program("if n > 4", |run| match run.ask_number("Disks: ")? {
        disks @ ..=4 => run.solve_without_calls(disks),
        _ => {
            run.print("Too many");
            Ok(())
        }
    });
    assert_eq!(program.verdicts(), "PPPPNN");
}

#[test]
fn a_range_check_round_a_loop_is_proved_by_raising_its_bound() {
    let program = program("if n > 4", |run| match run.ask_number("Disks: ")? {
        disks if disks <= run.literal(0) => run.solve_without_calls(disks),
        _ => {
            run.print("Too many");
            Ok(())
        }
    });
    assert_eq!(program.verdicts(), "PPPPTT");
}

#[test]
fn witnesses_that_disagree_give_no_verdict() {
    let program = program("", |run| {
        let disks = run.ask_number("Disks: ")?;
        run.solve(disks, letters())?;
        let printed = crate::code::program::execution::printed(&run.events[2..]);
        let without_the_last = printed
            .trim_end()
            .rsplit_once('\n')
            .map_or("", |(rest, _)| rest);
        run.events.push(Event::File(
            "moves.txt".to_owned(),
            without_the_last.to_owned(),
        ));
        Ok(())
    });
    assert_eq!(program.verdicts(), "PPNNNN");
    assert!(
        program
            .message(3)
            .contains("the moves that the program writes to the file moves.txt are not")
    );
}

#[test]
fn an_error_after_a_whole_solution_is_excused_only_if_the_tool_may_have_caused_it() {
    let after_a_changed_size = program("hanoi(3)", |run| {
        let disks = run.literal(0);
        run.solve(disks, letters())?;
        if disks == 3 {
            Ok(())
        } else {
            Err(error("expected 7 moves"))
        }
    });
    assert_eq!(after_a_changed_size.verdicts(), "PPPPPP");
    let after_the_size_that_it_asked_for = program("", |run| {
        let disks = run.ask_number("Disks: ")?;
        run.solve(disks, letters())?;
        Err(error("division by zero"))
    });
    assert_eq!(after_the_size_that_it_asked_for.verdicts(), "FFFFFF");
}

#[test]
fn long_work_after_a_whole_solution_gives_no_verdict() {
    let program = program("", |run| {
        let disks = run.ask_number("Disks: ")?;
        run.solve(disks, letters())?;
        Err(Ending::Endless)
    });
    assert!(program.message(3).starts_with("the tower is finished"));
}

#[test]
fn a_run_that_gets_further_with_more_budget_is_slow_and_not_endless() {
    let slow = program("", |run| {
        let disks = run.ask_number("Disks: ")?;
        run.solve(disks, letters())?;
        run.events.truncate(run.job.budget.steps as usize / 30_000);
        Err(Ending::Endless)
    });
    assert!(slow.message(5).contains("so much work for each move"));
    let stuck = program("", |run| {
        let disks = run.ask_number("Disks: ")?;
        run.solve(disks, letters())?;
        run.events.truncate(30);
        Err(Ending::Endless)
    });
    assert!(stuck.message(5).contains("ran far more lines"));
}
