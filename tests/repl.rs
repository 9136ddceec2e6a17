use crate::common::terminal::Terminal;
use crate::common::{Answer, Folder, SOLVER};
use serde_json::json;

fn session(lines: &str) -> Answer {
    Folder::new().pipe("", lines)
}

#[track_caller]
fn ends_with_standing(answer: &Answer, standing: &str) {
    assert!(
        answer.out.lines().last().unwrap().contains(standing),
        "{}",
        answer.out
    );
}

#[test]
fn a_game_at_a_terminal() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(&folder, "", 80, 70);
    terminal
        .wait_for("move A C")
        .enter("new 4")
        .wait_for("████4████")
        .wait_for("Fewest left: 15");
    terminal
        .enter("move A C")
        .wait_for("Moves made: 1")
        .wait_for("↓");
    terminal
        .enter("solve")
        .wait_for("takes 15 moves")
        .enter("step")
        .wait_for("Moves made: 2");
    terminal
        .enter("")
        .wait_for("Moves made: 3")
        .enter("undo")
        .wait_for("Took back 1 move");
    terminal
        .wait_for_prompt()
        .press("hist\t")
        .wait_for("hanoi> history")
        .press("\x03")
        .wait_for("To leave");
    terminal
        .wait_for_prompt()
        .press("new --ru\tcy\t")
        .wait_for("new --rules cyclic")
        .press("\r")
        .wait_for("cyclic rules");
    terminal
        .wait_for_prompt()
        .press("move \t\t")
        .wait_for("hanoi> move A B")
        .press("\x03");
    terminal
        .wait_until("a fresh line", |screen| screen.cursor_position().1 == 0)
        .wait_for_prompt()
        .press("\x04");
    assert_eq!(terminal.finish(), 0);

    Terminal::open(&folder, "", 80, 24)
        .wait_for_prompt()
        .press("\x1b[A")
        .wait_for("hanoi> new --rules cyclic");
}

#[test]
fn ctrl_c_stops_a_script_and_keeps_the_game() {
    let folder = Folder::new();
    folder.write(
        "stuck.rhai",
        "let row = []; row.pad(1000000, 1); loop { row.reverse(); }",
    );
    let mut terminal = Terminal::open(&folder, "", 80, 50);
    terminal.enter("ac").enter("run stu\t --timeout 600");
    crate::common::eventually(|| {
        terminal
            .master
            .get_termios()
            .filter(|modes| format!("{:?}", modes.local_flags).contains("ISIG"))
    });
    std::thread::sleep(std::time::Duration::from_millis(200));
    terminal
        .press("\x03")
        .wait_for("Stopped")
        .enter("history")
        .wait_for("1. disk 1 from A to C");
}

#[test]
fn the_board_fits_a_narrow_window() {
    let folder = Folder::new();
    Terminal::open(&folder, "", 40, 24)
        .enter("new 9")
        .wait_for("A │ 9..1");
}

#[test]
fn errors_change_nothing_and_fail_a_piped_session_at_its_end() {
    let answer = session("ac\nac\nnew 65\nmove A D\nsovle\ngoto 99\nstep x\nload gone\nshow");
    answer
        .exits(1)
        .says("disk 2 cannot go on top of disk 1")
        .says("no peg D")
        .says("did you mean solve?");
    assert_eq!(answer.err.lines().count(), 7);
    ends_with_standing(&answer, "Moves made: 1   Fewest left: 6");
}

#[test]
fn a_win_is_compared_with_the_minimum() {
    session("new 2\nstep 3").says("Solved in 3 moves, the fewest possible");
    session("new 1\nab\nbc").says("1 more than the fewest possible, 1");
}

#[test]
fn goto_reaches_far_into_64_disks() {
    ends_with_standing(
        &session("new 64\ngoto 10^18\nundo 5\nredo 5"),
        "Moves made: 1,000,000,000,000,000,000   Fewest left: 17,446,744,073,709,551,615",
    );
}

#[test]
fn a_hint_gives_the_aim_and_then_the_move() {
    session("new 4\nhint\nhint").says(
        "disk 4 must reach C, so disks 1-3 belong on B. Type hint again for the move.\nHint: move disk 1 from A to B.",
    );
}

#[test]
fn typed_functions_can_be_run_checked_and_saved() {
    let folder = Folder::new();
    let answer = folder.pipe("", format!("{SOLVER}check\nsave mine.rhai\nrun\nstep 7"));
    answer
        .exits(0)
        .says("Right for 1 to 8 disks")
        .says("Solved in 7 moves");
    assert_eq!(folder.read("mine.rhai"), SOLVER);
    folder
        .pipe("", format!("{SOLVER}save mine.rhai"))
        .exits(1)
        .says("--force");
}

#[test]
fn code_runs_on_the_present_board_with_one_undo_per_move() {
    let answer = session(&format!(
        "{SOLVER}rhai solve(2, \"A\", \"B\", \"C\"); move_count() * 100 + top(\"A\")\nundo"
    ));
    ends_with_standing(answer.says("\n303\n"), "Moves made: 2");
    session("rhai let x = 1\nrhai x")
        .exits(1)
        .says("no variable called `x`");
    ends_with_standing(
        &session("rhai loop { move(1, 2); move(2, 1); }\nshow"),
        "Moves made: 0",
    );
}

#[test]
fn a_faulty_run_is_the_plan_up_to_its_fault() {
    let folder = Folder::new();
    folder
        .write("s.rhai", "move(1, 3); move(1, 3);")
        .pipe("", "run s.rhai\nstep 5")
        .says("Moves made: 1")
        .says("run ends here (move 2");
}

#[test]
fn a_saved_game_needs_no_options_to_load_or_check() {
    let folder = Folder::new();
    folder.pipe("", "new --start 3/2/1 --rules cyclic --to B\nstep 2\nsave half.txt\nstep 99\nsave whole.txt").exits(0);
    folder
        .run("check whole.txt --json")
        .holds(json!({"verdict": "optimal", "to": "B", "from": null}));
    folder
        .pipe("", "load half.txt")
        .says("cyclic rules")
        .says("Moves made: 2");
    folder.write(
        "broken.txt",
        folder.read("half.txt") + "Move disk 3 from peg A to peg A\n",
    );
    ends_with_standing(
        folder.pipe("", "ac\nload broken.txt\nshow").exits(1),
        "Moves made: 1",
    );
}

#[test]
fn a_game_saved_in_format_1_opens() {
    let saved = "# hanoi game, format 1\n# puzzle: --disks 2 --from B --to any --pegs 4 --rules classic --forbid A-C\nMove disk 1 from peg B to peg D\n";
    Folder::new()
        .write("old.txt", saved)
        .pipe("", "load old.txt")
        .exits(0)
        .says("2 disks from B to D, A or C, 4 pegs, without A-C")
        .says("Moves made: 1");
}

#[test]
fn help_covers_each_command_it_lists() {
    let listed: Vec<String> = session("help")
        .out
        .lines()
        .filter_map(|line| Some(line.strip_prefix("  ")?.split(' ').next()?.to_owned()))
        .collect();
    let manual =
        std::fs::read_to_string(crate::common::in_project("docs/reference/playing.md")).unwrap();
    assert!(listed.len() > 15);
    session(&format!("help {}", listed.join("\nhelp "))).exits(0);
    for name in listed {
        assert!(
            manual.contains(&format!("`{name}")),
            "docs/reference/playing.md lacks {name}"
        );
    }
}
