mod common;

use common::{Folder, SOLVER, hanoi};
use serde_json::Value;

const INJECTION: &str = "</script><img src=x onerror=document.title='run'>";

fn film(page: &str) -> Value {
    let (_, rest) = page.split_once(r#"<script id="film" type="application/json">"#).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

fn page_of(folder: &Folder, command: &str) -> String {
    folder.run(&format!("{command} --html page.html")).says("Wrote page.html");
    folder.read("page.html")
}

fn opening_frame(page: &str) -> Value {
    let film = film(page);
    film["frames"][film["opens_at"].as_u64().unwrap() as usize].clone()
}

#[track_caller]
fn opens_at(page: &str, caption: &str) {
    let frame = opening_frame(page);
    assert!(frame["caption"].as_str().unwrap().contains(caption), "{frame}");
}

fn hostile() -> Folder {
    let folder = Folder::new();
    let source =
        SOLVER.replace("from, via, to", "from, to, via").replace("if n", &format!("print(`{INJECTION}`); if n"));
    folder.write("<b>x.rhai", source);
    folder
}

#[test]
fn a_page_holds_every_frame_and_needs_no_network() {
    let page = page_of(&Folder::new(), "animate 4");
    assert_eq!(film(&page)["frames"].as_array().unwrap().len(), 16);
    assert!(page.contains("solve(3, A, B, C)"));
    assert!(!page.contains("://") && !page.contains("src="));
}

#[test]
fn a_page_opens_at_the_fault_and_keeps_text_as_text() {
    for command in ["run '<b>x.rhai'", "check '<b>x.rhai'"] {
        let page = page_of(&hostile(), command);
        opens_at(&page, "Move 2: disk 2 cannot go on top of disk 1");
        assert_eq!(opening_frame(&page)["line"], 3);
        assert!(!page.contains("<img") && !page.contains("<b>") && page.contains("&lt;img src=x"));
    }
}

#[test]
fn lists_and_programs_have_pages_too() {
    let folder = Folder::new();
    folder.write("wrong.txt", "left -> right\nleft -> right\n").write("long.txt", "A B\nB C\n");
    opens_at(&page_of(&folder, "check wrong.txt"), "Move 2: disk 2 cannot go on top of disk 1");
    opens_at(&page_of(&folder, "check long.txt"), "the first wasted move");
    opens_at(&page_of(&folder, "check --exec 'cat wrong.txt' --disks 2"), "Move 2: disk 2 cannot");
    opens_at(&page_of(folder.write("empty.txt", ""), "check empty.txt"), "The file is empty");
    opens_at(&page_of(folder.write("s.rhai", "fn solve("), "check s.rhai"), "Line 1");
}

#[test]
fn a_long_run_is_held_around_its_fault_or_from_its_start() {
    let folder = Folder::new();
    let slips_at =
        |size: u8| SOLVER.replace("move_disk", &format!("if n == {size} {{ move_disk(to, from); }} move_disk"));
    assert!(page_of(&folder, "animate 64").contains("this one has moves 1 to 2,000"));
    let page = page_of(folder.write("s.rhai", SOLVER), "check s.rhai --disks 64");
    assert!(page.contains("this one has moves 1 to 2,000") && page.contains("solve(64, "));
    let page = page_of(folder.write("s.rhai", slips_at(14)), "check s.rhai --disks 14");
    assert!(page.contains("this one has moves 6,192 to 8,191"));
    opens_at(&page, "Move 8,192");
    let page = page_of(folder.write("s.rhai", slips_at(40)), "check s.rhai --disks 40");
    assert!(page.contains("only the position after move 549,755,813,887"));
    opens_at(&page, "Move 549,755,813,888");
}

#[test]
fn other_files_are_not_replaced_by_a_page() {
    let folder = Folder::new();
    folder.write("a.txt", "A C").write("b.txt", "A B").run("check --html a.txt b.txt").exits(2).says("ends in .html");
    assert_eq!(folder.read("a.txt"), "A C");
    folder.run("check a.txt b.txt --html p.html").exits(2).says("one file");
}

#[test]
fn the_picture_takes_each_disk_to_the_goal() {
    let folder = Folder::new();
    folder.run("animate 3 --svg p.svg").exits(0);
    let text = folder.read("p.svg");
    let picture = roxmltree::Document::parse(&text).unwrap();
    let tracks = picture.descendants().filter(|node| node.has_tag_name("animateTransform"));
    let tracks: Vec<Vec<&str>> = tracks.map(|track| track.attribute("values").unwrap().split(';').collect()).collect();
    assert_eq!(tracks.iter().map(|spots| (spots.len() - 2) / 4).collect::<Vec<_>>(), [4, 2, 1]);
    assert!(tracks.iter().all(|spots| spots[0].starts_with("100 ") && spots.last().unwrap().starts_with("500 ")));
    hanoi("animate 11 --svg p.svg").exits(2).says("at most 1,023 moves");
}

#[test]
fn the_picture_in_the_readme_is_what_its_command_makes() {
    let folder = Folder::new();
    folder.run("animate 4 --svg hanoi.svg").exits(0);
    assert_eq!(folder.read("hanoi.svg"), std::fs::read_to_string(common::in_project("docs/hanoi.svg")).unwrap());
}

/// Opens a page in Chromium, runs a script in it, and gives what the script returns.
fn in_browser(folder: &Folder, page: &str, script: &str) -> Value {
    let probe = format!(
        "const press = (key) => document.body.dispatchEvent(new KeyboardEvent('keydown', {{ key, bubbles: true }}));
         const text = (selector) => [...document.querySelectorAll(selector)].map((node) => node.textContent).join('|');
         const board = () => [...document.querySelectorAll('.disk')].map((disk) => disk.style.transform);
         addEventListener('load', () => {{
           const found = JSON.stringify((() => {{ {script} }})());
           document.body.textContent = `FOUND ${{[...new TextEncoder().encode(found)].join()}} FOUND`;
         }});"
    );
    folder.write("probed.html", page.replace("</body>", &format!("<script>{probe}</script></body>")));
    let flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
                 --disable-component-update --disable-sync --dump-dom";
    let is_root = std::os::unix::fs::MetadataExt::uid(&folder.path().metadata().unwrap()) == 0;
    let output = std::process::Command::new("chromium")
        .args(flags.split(' '))
        .args(is_root.then_some("--no-sandbox"))
        .arg(format!("--user-data-dir={}", folder.path().join("profile").display()))
        .arg(format!("file://{}", folder.path().join("probed.html").display()))
        .output()
        .expect("chromium is on the path");
    let dom = String::from_utf8(output.stdout).unwrap();
    let bytes = dom.split("FOUND").nth(1).unwrap().trim().split(',').map(|byte| byte.parse().unwrap());
    serde_json::from_slice(&bytes.collect::<Vec<u8>>()).unwrap()
}

#[test]
#[ignore = "needs Chromium"]
fn in_a_browser_stepping_changes_the_board() {
    let folder = Folder::new();
    let found = in_browser(
        &folder,
        &page_of(&folder, "animate 3"),
        "const start = board(); press('ArrowRight');
         const first = { board: board(), line: text('#listing .lit'), call: text('#tree .call.lit') };
         document.getElementById('back').click(); const back = board();
         const slider = document.getElementById('slider'); slider.value = 7; slider.dispatchEvent(new Event('input'));
         return { start, first, back, end: board(), caption: text('#caption') };",
    );
    assert_ne!(found["start"][0], found["first"]["board"][0]);
    assert_eq!(found["start"][1], found["first"]["board"][1]);
    assert_eq!(found["start"], found["back"]);
    assert_eq!(found["first"]["line"], "1disk 1 from A to C");
    assert_eq!(found["first"]["call"], "solve(1, A, C, B)");
    assert!(found["end"].as_array().unwrap().iter().all(|spot| spot.as_str().unwrap().starts_with("translate(500px")));
    assert_eq!(found["caption"], "Move 7 of 7: disk 1 from A to C");
}

#[test]
#[ignore = "needs Chromium"]
fn in_a_browser_a_script_is_shown_as_text() {
    let folder = hostile();
    let found = in_browser(
        &folder,
        &page_of(&folder, "run '<b>x.rhai'"),
        "return { source: text('#listing'), title: document.title, markup: document.querySelectorAll('img, b').length,
                  lit: text('#listing .lit') };",
    );
    assert!(found["source"].as_str().unwrap().contains(INJECTION));
    assert_eq!(found["title"], "<b>x.rhai breaks the rules with 3 disks");
    assert_eq!(found["markup"], 0);
    assert_eq!(found["lit"], "4    move_disk(from, to);");
}
