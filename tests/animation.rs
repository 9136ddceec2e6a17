use crate::common::terminal::Terminal;
use crate::common::{Folder, SOLVER, hanoi};

const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";

fn faulty() -> Folder {
    let folder = Folder::new();
    folder.write("s.rhai", SOLVER.replace("from, via, to", "from, to, via"));
    folder
}

fn row(screen: &vt100::Screen, index: usize) -> String {
    screen.rows(0, screen.size().1.into()).nth(index).unwrap()
}

#[track_caller]
fn is_put_back(terminal: &Terminal) {
    assert!(!terminal.screen().alternate_screen() && !terminal.screen().hide_cursor());
    let modes = format!("{:?}", terminal.master.get_termios().unwrap().local_flags);
    assert!(
        modes.contains("ICANON") && modes.contains("ISIG"),
        "{modes}"
    );
}

#[test]
fn a_disk_lifts_travels_and_drops() {
    let mut terminal = Terminal::open(&Folder::new(), "animate 1 --delay 3000", 80, 24);
    let disk_at = |screen: &vt100::Screen, index| {
        row(screen, index)
            .chars()
            .position(|character| character == '1')
    };
    terminal.wait_until("the start", |screen| disk_at(screen, 4) == Some(6));
    terminal.wait_until("mid-air", |screen| {
        disk_at(screen, 2).is_some_and(|column| (8..20).contains(&column))
    });
    assert!(terminal.screen().alternate_screen() && terminal.screen().hide_cursor());
    terminal.wait_until("the landing", |screen| disk_at(screen, 4) == Some(22));
    assert_eq!(terminal.finish(), 0);
    assert!(terminal.text().contains("Solved in 1 move"));
    is_put_back(&terminal);
}

#[test]
fn keys_pause_step_and_leave_the_game_where_it_stands() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(&folder, "", 80, 40);
    terminal
        .enter("play --delay 60000")
        .wait_for("60000 ms")
        .press("+")
        .wait_for("40000 ms");
    terminal
        .press(" ")
        .wait_for("Paused")
        .press(LEFT)
        .press(&RIGHT.repeat(6))
        .wait_for("Move 3 of 7");
    terminal
        .press(LEFT)
        .wait_for("Move 2 of 7: disk 2 from A to B")
        .press("q");
    terminal
        .wait_for("Moves made: 2")
        .enter("history")
        .wait_for("2. disk 2 from A to B");
    assert!(!terminal.screen().alternate_screen());
}

#[test]
fn ctrl_c_and_termination_put_the_terminal_back() {
    let start = || {
        let mut terminal = Terminal::open(&Folder::new(), "animate 8", 80, 24);
        terminal.wait_for("leave");
        terminal
    };
    let mut terminal = start();
    assert_eq!(terminal.press("\x03").finish(), 130);
    is_put_back(&terminal);

    let mut terminal = start();
    let id = terminal.child.process_id().unwrap();
    std::process::Command::new("sh")
        .args(["-c", &format!("kill {id}")])
        .status()
        .unwrap();
    assert_eq!(terminal.finish(), 143);
    is_put_back(&terminal);
}

#[test]
fn nine_disks_and_their_stack_fit_80_by_24_and_resizing_redraws() {
    let mut terminal = Terminal::open(
        &Folder::new(),
        "animate 9 --from B --to any --stack --delay 60000",
        80,
        24,
    );
    terminal.wait_for("leave");
    for part in [
        "█████████9█████████",
        "n  from  to  via",
        "9  B     C   A",
        "1  B     C   A",
    ] {
        assert!(terminal.text().contains(part), "{}", terminal.text());
    }
    terminal
        .resize(50, 24)
        .wait_for("B │ 9..1")
        .resize(120, 30)
        .wait_for("depth  n  from");
}

#[test]
fn a_faulty_run_plays_up_to_its_refusal() {
    let folder = faulty();
    let mut terminal = Terminal::open(&folder, "run s.rhai --animate --delay 50", 80, 40);
    terminal
        .wait_for("Refused: move 2: disk 2 cannot go on top of disk 1")
        .wait_for("4 │ move_disk(from, to);");
    assert!(row(terminal.screen(), 2).contains("██2██") && row(terminal.screen(), 3).contains('✗'));
    assert_eq!(terminal.finish(), 1);
    folder
        .run("run s.rhai --animate")
        .exits(1)
        .says("Move 1 of 1")
        .says("Refused: move 2")
        .says("breaks the rules");
    folder.pipe("", "run s.rhai\nplay").says("Refused: move 2");
}

#[test]
fn text_mode_prints_each_move_and_its_board() {
    insta::assert_snapshot!(hanoi("animate 2 --stack --ascii").exits(0).out);
    Folder::new()
        .pipe("animate", "2\n")
        .exits(0)
        .says("How many disks?")
        .says("Move 3 of 3");
    let mut terminal = Terminal::open(&Folder::new(), "animate 20 --plain", 80, 300);
    terminal
        .wait_for("1,048,555 more")
        .wait_for("Move 1,048,575 of");
    assert!(!terminal.screen().alternate_screen());
}

#[test]
fn bad_options_are_named() {
    hanoi("animate 3 --delay -5").exits(2).says("milliseconds");
    faulty()
        .run("run s.rhai --stack")
        .exits(2)
        .says("add --animate");
}
