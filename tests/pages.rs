//! The replay page and the picture. Tests named `in_a_browser` run the page in Chromium.

use crate::common::browser::{LAPTOP, PHONE, drive_file, in_browser, passes_axe};
use crate::common::{Folder, SOLVER, hanoi, tools};
use serde_json::{Value, json};

const INJECTION: &str = "</script><img src=x onerror=document.title='run'>";

fn timeline(page: &str) -> Value {
    let (_, rest) = page
        .split_once(r#"<script id="timeline" type="application/json">"#)
        .unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

fn page_of(folder: &Folder, command: &str) -> String {
    folder
        .run(&format!("{command} --html page.html"))
        .says("Wrote page.html");
    folder.read("page.html")
}

fn opening_frame(page: &str) -> Value {
    let timeline = timeline(page);
    timeline["frames"][timeline["opens_at"].as_u64().unwrap() as usize].clone()
}

#[track_caller]
fn opens_at(page: &str, caption: &str) {
    let frame = opening_frame(page);
    assert!(
        frame["caption"].as_str().unwrap().contains(caption),
        "{frame}"
    );
}

/// A solver that breaks the rules, with markup in its name, its source and its prints.
fn solver_with_markup() -> Folder {
    let folder = Folder::new();
    let source = SOLVER
        .replace("from, via, to", "from, to, via")
        .replace("if n", &format!("print(`{INJECTION}`); if n"));
    folder.write("<b>x.rhai", source);
    folder
}

#[test]
fn a_page_opens_at_the_fault_and_keeps_text_as_text() {
    for command in ["run '<b>x.rhai'", "check '<b>x.rhai'"] {
        let page = page_of(&solver_with_markup(), command);
        opens_at(&page, "Move 2: disk 2 cannot go on top of disk 1");
        assert_eq!(opening_frame(&page)["line"], 3);
        assert!(!page.contains("<img") && !page.contains("<b>") && page.contains("&lt;img src=x"));
    }
}

#[test]
fn lists_and_programs_have_pages_too() {
    let folder = Folder::new();
    folder
        .write("wrong.txt", "left -> right\nleft -> right\n")
        .write("long.txt", "A B\nB C\n");
    opens_at(
        &page_of(&folder, "check wrong.txt"),
        "Move 2: disk 2 cannot go on top of disk 1",
    );
    opens_at(&page_of(&folder, "check long.txt"), "the first wasted move");
    opens_at(
        &page_of(&folder, "check --exec 'cat wrong.txt' --disks 2"),
        "Move 2: disk 2 cannot",
    );
    opens_at(
        &page_of(folder.write("empty.txt", ""), "check empty.txt"),
        "The file is empty",
    );
    opens_at(
        &page_of(folder.write("s.rhai", "fn solve("), "check s.rhai"),
        "Line 1",
    );
}

#[test]
fn a_long_run_is_held_around_its_fault_or_from_its_start() {
    let folder = Folder::new();
    let slips_at = |size: u8| {
        SOLVER.replace(
            "move_disk",
            &format!("if n == {size} {{ move_disk(to, from); }} move_disk"),
        )
    };
    assert!(page_of(&folder, "animate 64").contains("this one has moves 1 to 10,000"));
    let page = page_of(folder.write("s.rhai", SOLVER), "check s.rhai --disks 64");
    assert!(page.contains("this one has moves 1 to 10,000") && page.contains("solve(64, "));
    let page = page_of(
        folder.write("s.rhai", slips_at(15)),
        "check s.rhai --disks 15",
    );
    assert!(page.contains("this one has moves 6,384 to 16,383"));
    opens_at(&page, "Move 16,384");
    let page = page_of(
        folder.write("s.rhai", slips_at(40)),
        "check s.rhai --disks 40",
    );
    assert!(page.contains("only the position after move 549,755,813,887"));
    opens_at(&page, "Move 549,755,813,888");
}

#[test]
fn other_files_are_not_replaced_by_a_page() {
    let folder = Folder::new();
    folder
        .write("a.txt", "A C")
        .write("b.txt", "A B")
        .run("check --html a.txt b.txt")
        .exits(2)
        .says("ends in .html");
    assert_eq!(folder.read("a.txt"), "A C");
    folder
        .run("check a.txt b.txt --html p.html")
        .exits(2)
        .says("one file");
}

#[test]
fn a_picture_of_too_many_moves_is_refused() {
    hanoi("animate 11 --svg p.svg")
        .exits(2)
        .says("at most 1,023 moves");
}

#[test]
fn the_picture_in_the_readme_is_what_its_command_makes() {
    let folder = Folder::new();
    folder.run("animate 4 --svg hanoi.svg").exits(0);
    assert_eq!(
        folder.read("hanoi.svg"),
        std::fs::read_to_string(crate::common::in_project("docs/hanoi.svg")).unwrap()
    );
}

#[test]
fn a_failing_list_has_no_total() {
    let folder = Folder::new();
    let page = page_of(folder.write("a.txt", "A B\nA C\nA C\n"), "check a.txt");
    assert_eq!(
        timeline(&page)["frames"][2]["caption"],
        "Move 2: disk 2 from A to C"
    );
}

#[test]
#[ignore = "needs Chromium"]
fn in_a_browser_the_steps_are_those_of_the_stepper() {
    let folder = Folder::new();
    let printed = folder
        .write("s.rhai", SOLVER)
        .run("run s.rhai --disks 2 --step")
        .out
        .clone();
    let script = "const board = () => all('.disk').map((disk) => disk.style.transform).join();
        const [start, steps] = [board(), []];
        for (let step = 0; step < 21; step++) { press('ArrowRight'); steps.push(text('#caption')); }
        const end = board(); press('Home'); const back = board(); press('m');
        return { steps, start, end, back, move: text('#caption') };";
    let found = in_browser(&page_of(&folder, "run s.rhai --disks 2"), LAPTOP, script);
    let steps = found["steps"].as_array().unwrap();
    assert!(
        steps
            .iter()
            .zip(printed.lines())
            .all(|(step, line)| line.contains(step.as_str().unwrap())),
        "{found}"
    );
    assert!(found["start"] == found["back"] && found["start"] != found["end"]);
    assert_eq!(found["move"], "Move 1 of 3: disk 1 from A to B");
}

#[test]
#[ignore = "needs Chromium"]
fn in_a_browser_a_click_lights_that_call_and_its_line() {
    let script = "press('ArrowRight');
        all('#tree .call').find((row) => row.textContent === 'solve(2, B, C, A)').click();
        return [text('#tree .lit'), text('#listing .lit'), text('#caption')];";
    let found = in_browser(
        &page_of(Folder::new().write("s.rhai", SOLVER), "run s.rhai"),
        LAPTOP,
        script,
    );
    assert_eq!(
        found,
        json!([
            "solve(2, B, C, A)",
            "5    solve(n - 1, via, to, from);",
            "Line 5 calls solve(2, B, C, A)"
        ])
    );
}

#[test]
#[ignore = "needs Chromium"]
fn in_a_browser_the_red_line_is_the_one_to_change_and_a_phone_shows_all_of_it() {
    let script = "const red = all('#listing li').filter((line) => getComputedStyle(line).backgroundColor === 'rgb(255, 229, 229)');
        return { red: red.map((line) => line.textContent.trim()), whole: all('#listing li').every(isInSight), source: text('#listing'),
                 title: document.title, markup: all('img, b').length };";
    let found = in_browser(
        &page_of(&solver_with_markup(), "run '<b>x.rhai'"),
        PHONE,
        script,
    );
    assert_eq!(
        (&found["red"], &found["whole"]),
        (&json!(["3    solve(n - 1, from, to, via);"]), &json!(true))
    );
    assert!(found["source"].as_str().unwrap().contains(INJECTION));
    assert_eq!(
        (&found["title"], &found["markup"]),
        (&json!("<b>x.rhai breaks the rules with 3 disks"), &json!(0))
    );
}

#[test]
#[ignore = "needs Chromium"]
fn in_a_browser_a_runaway_shows_its_calls() {
    let page = page_of(
        Folder::new().write("s.rhai", SOLVER.replace("n == 0", "n == 99")),
        "check s.rhai",
    );
    let found = in_browser(
        &page,
        LAPTOP,
        "return [all('#tree .open').length > 200, all('#tree .lit').map(isInSight)];",
    );
    assert_eq!(found, json!([true, [true]]));
}

#[test]
#[ignore = "needs Chromium"]
fn in_a_browser_the_keyboard_reaches_calls_and_moves() {
    let folder = Folder::new();
    page_of(folder.write("s.rhai", SOLVER), "run s.rhai");
    let script = "const [names, keys] = [[], page.keyboard];
        const focused = () => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
        while (names.length < 20 && names.at(-1) !== 'Calls') { await keys.press('Tab'); names.push(await focused()); }
        for (const key of ['ArrowDown', 'ArrowDown', 'ArrowDown', 'ArrowUp']) await keys.press(key);
        const call = await page.textContent('#tree .lit');
        await page.focus('#forward'); await keys.press('Space');
        return { names, call, play: await page.textContent('#play') };";
    let names = [
        "The verdict",
        "Start",
        "Back",
        "Play",
        "Step",
        "Next move",
        "End",
        "Place in the run",
        "Speed",
        "Solver",
        "Calls",
    ];
    assert_eq!(
        drive_file(&folder, "page.html", LAPTOP, script),
        json!({"names": names, "call": "solve(2, A, B, C)", "play": "Play"})
    );
}

#[test]
#[ignore = "needs Chromium"]
fn in_a_browser_each_kind_of_refused_move_has_its_own_picture() {
    let script = "const refused = (selector) => all(selector).findIndex((node) => node.classList.contains('refused'));
        const board = () => all('.disk').map((disk) => disk.style.transform);
        const [disk, peg, atTheFault] = [refused('.disk'), refused('.peg'), board()];
        press('ArrowLeft');
        return { disk, peg, lifted: board().findIndex((spot, index) => spot !== atTheFault[index]) };";
    const NONE: i32 = -1;
    // Disks and pegs are counted from 0.
    for (moves, options, disk, peg, lifted) in [
        ("A C\nA C\n", "", 1, NONE, 1),
        ("A C\nB C\n", "", NONE, 1, NONE),
        (
            "Move disk 1 from A to B\nMove disk 2 from A to A\n",
            "",
            1,
            NONE,
            1,
        ),
        ("A B\nA C\n", "--rules adjacent", 1, NONE, 1),
        (
            "Move disk 1 from A to C\nMove disk 2 from A to B\nMove disk 1 from A to B\n",
            "",
            0,
            0,
            NONE,
        ),
        (
            "Move disk 1 from A to C\nMove disk 3 from A to B\n",
            "",
            2,
            0,
            NONE,
        ),
    ] {
        let page = page_of(
            Folder::new().write("a.txt", moves),
            &format!("check a.txt --disks 3 {options}"),
        );
        assert_eq!(
            in_browser(&page, LAPTOP, script),
            json!({"disk": disk, "peg": peg, "lifted": lifted}),
            "{moves}"
        );
    }
}

#[test]
#[ignore = "needs Chromium"]
fn in_a_browser_a_slow_click_on_a_call_counts_during_playback() {
    let folder = Folder::new();
    page_of(folder.write("s.rhai", SOLVER), "run s.rhai --disks 8");
    let script = "const tree = await page.locator('#tree').boundingBox();
        await page.evaluate(() => addEventListener('pointerdown', ({ target }) => (window.pressed = target.dataset.frame)));
        await page.selectOption('#speed', '4'); await page.click('#move'); await page.click('#play');
        await page.mouse.click(tree.x + 40, tree.y + 12, { delay: 600 });
        return [await page.evaluate(() => window.pressed) === await page.inputValue('#slider'), await page.textContent('#play')];";
    assert_eq!(
        drive_file(&folder, "page.html", LAPTOP, script),
        json!([true, "Play"])
    );
}

#[test]
#[ignore = "needs Chromium"]
fn in_a_browser_return_is_lit_only_after_the_second_call() {
    let source = "fn solve(n, from, to, via) {
        if n == 0 { return []; }
        let first = solve(n - 1, from, via, to);
        let second = solve(n - 1, via, to, from);
        return first + [[from, to]] + second;\n}";
    let script = "const lines = [];
        while (!text('#caption').startsWith('Line 4 calls') && lines.length < 20) { press('ArrowRight'); lines.push(text('#listing .lit i')); }
        return [lines.includes('5'), lines.at(-1)];";
    let page = page_of(
        Folder::new().write("s.rhai", source),
        "run s.rhai --disks 1",
    );
    assert_eq!(in_browser(&page, LAPTOP, script), json!([false, "4"]));
}

#[test]
#[ignore = "needs Chromium"]
fn in_a_browser_a_wasted_move_has_its_line_and_every_step_a_counter() {
    let script = "const line = text('#listing .lit');
        press('Home'); const counters = [text('#counter')];
        for (let step = 0; step < 3; step++) { press('ArrowRight'); counters.push(text('#counter')); }
        return [line, counters.every((counter) => /move/i.test(counter))];";
    let page = page_of(
        Folder::new().write("a.txt", "A B\nB C\n"),
        "check a.txt --optimal --disks 1 --to C",
    );
    let found = in_browser(&page, LAPTOP, script);
    assert!(
        found[0].as_str().unwrap().contains("A B") && found[1] == true,
        "{found}"
    );
}

/// It prints its moves, and has its size in line 17.
fn long_program() -> Folder {
    let folder = Folder::new();
    let solver = "def hanoi(n, a, b, c):\n    if n == 0:\n        return\n    hanoi(n - 1, a, c, b)\n    print(a, '->', b)\n    hanoi(n - 1, c, b, a)\n";
    folder.write(
        "h.py",
        "# A comment.\n".repeat(10) + solver + "hanoi(3, 'A', 'C', 'B')\n",
    );
    folder
}

#[test]
#[ignore = "needs Chromium"]
fn in_a_browser_a_changed_size_is_explained_and_printed_lines_follow() {
    if !tools::has("python3") {
        return;
    }
    let script = "press('End'); const atTheEnd = isInSight(all('#prints li').at(-1));
        press('Home'); press('m'); press('m');
        return { atTheEnd, printed: all('#prints .printed').length, note: text('#listing em'), lines: all('#listing li').filter(isInSight).length };";
    let found = in_browser(
        &page_of(&long_program(), "check h.py --disks 6"),
        LAPTOP,
        script,
    );
    assert!(
        found["atTheEnd"] == true && found["printed"] == 2 && found["lines"].as_u64() >= Some(10),
        "{found}"
    );
    assert!(found["note"].as_str().unwrap().contains('6'), "{found}");
}

#[test]
#[ignore = "needs Chromium"]
fn in_a_browser_a_phone_has_the_line_under_the_board_and_controls_that_stay() {
    let script = "const line = all('#now .blamed')[0].getBoundingClientRect().bottom - all('#board')[0].getBoundingClientRect().top;
        press('Home'); const tops = new Set();
        for (let step = 0; step < 30; step++) { press('ArrowRight'); tops.add(all('.controls')[0].offsetTop); }
        return [line < innerHeight, tops.size];";
    assert_eq!(
        in_browser(
            &page_of(&solver_with_markup(), "run '<b>x.rhai'"),
            PHONE,
            script
        ),
        json!([true, 1])
    );
}

#[test]
#[ignore = "needs Chromium"]
fn in_a_browser_the_slider_fits_the_board_after_going_back() {
    let folder = Folder::new();
    page_of(&folder, "animate 3");
    let script = "const start = await page.textContent('#caption');
        await page.keyboard.press('End'); await page.goto('about:blank'); await page.goBack();
        return (await page.inputValue('#slider') === '0') === (await page.textContent('#caption') === start);";
    assert_eq!(drive_file(&folder, "page.html", LAPTOP, script), true);
}

#[test]
#[ignore = "needs Chromium"]
fn in_a_browser_the_last_of_4095_moves_is_reached_and_on_screen() {
    let script = "all('#listing li').at(-1).click();
        const isOnScreen = (node) => isInSight(node) && node.getBoundingClientRect().bottom <= innerHeight;
        return [text('#caption'), all('.lists .lit').map(isOnScreen)];";
    let found = in_browser(&page_of(&Folder::new(), "animate 12"), LAPTOP, script);
    assert_eq!(
        found,
        json!(["Move 4,095 of 4,095: disk 1 from B to C", [true, true]])
    );
}

#[test]
#[ignore = "needs Chromium"]
fn in_a_browser_axe_finds_nothing() {
    passes_axe(&page_of(&solver_with_markup(), "run '<b>x.rhai'"));
    passes_axe(&page_of(
        Folder::new().write("a.txt", "A B\nA C\nA C\n"),
        "check a.txt",
    ));
}
