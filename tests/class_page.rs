//! The page that `grade` writes for the marker.

use crate::common::browser::{LAPTOP, PHONE, drive_file, in_browser, passes_axe};
use crate::common::class::script;
use crate::common::{Folder, SOLVER};
use serde_json::{Value, json};

fn page() -> String {
    let folder = Folder::new();
    folder
        .write("c/Zoë.rhai", SOLVER)
        .write("c/bob.rhai", script("mistakes/wrong-pegs-in-call"));
    folder
        .write("c/cy.rhai", script("mistakes/no-base-case"))
        .write("c/dee/a.txt", "A C")
        .write("c/dee/<b>.txt", "A B");
    folder.run("grade c --disks 1 --out out").exits(0);
    folder.read("out/index.html")
}

#[test]
fn it_has_the_source_the_repair_and_each_rule_once() {
    let page = page();
    assert!(
        page.contains("<mark>  4      solve(n - 1, from, to, via);")
            && page.contains("<ins>    +     solve(n - 1, from, via, to);")
    );
    assert_eq!(
        page.matches("Each size counts as much as it has disks")
            .count(),
        1
    );
    assert!(page.contains("<h3>&lt;b&gt;.txt</h3>") && !page.contains("://"));
}

#[test]
#[ignore = "needs Chromium"]
fn in_a_browser_it_searches_sorts_filters_and_links() {
    let script = "const shown = () => text('#list details:not([hidden]) .name');
        const choose = (name, value) => {
          controls.elements[name].value = value;
          controls.dispatchEvent(new Event('input'));
          return shown();
        };
        const found = { atFirst: shown() };
        found.byName = choose('sort', 'name');
        found.byMark = choose('sort', 'highest');
        found.searched = choose('search', 'ZOE');
        choose('search', '');
        found.inReview = choose('status', 'review');
        choose('status', '');
        found.withFullMarks = choose('mark', '10');
        all('.mistakes a').find((link) => link.textContent.includes('base case')).click();
        await pause();
        return { ...found, linked: shown(), count: text('#count') };";
    let wanted = json!({
        "atFirst": "dee|bob|cy|Zoë",
        "byName": "bob|cy|dee|Zoë",
        "byMark": "Zoë|bob|cy|dee",
        "searched": "Zoë",
        "inReview": "dee",
        "withFullMarks": "Zoë",
        "linked": "cy",
        "count": "1 of 4 shown",
    });
    assert_eq!(in_browser(&page(), LAPTOP, script), wanted);
}

#[test]
#[ignore = "needs Chromium"]
fn in_a_browser_it_fits_a_phone_and_axe_finds_nothing() {
    let script = "all('details').forEach((details) => (details.open = true)); await pause();
        return [document.documentElement.scrollWidth <= innerWidth];";
    assert_eq!(in_browser(&page(), PHONE, script), json!([true]));
    passes_axe(&page());
}

/// A Canvas class with a gradebook and two parts, of which the second is a list.
fn graded_class() -> Folder {
    let folder = Folder::new();
    let far_down = "// ...\n".repeat(120) + script("mistakes/move-out-of-order").as_str();
    let signed = format!("// by Ada, with a pancake in mind\n{SOLVER}");
    let students = [
        ("oakada_1001", "Ada Oak", signed.as_str(), "A C"),
        ("nowaklukasz_1002", "Łukasz Nowak", &far_down, "A C"),
        (
            "obriensol_1003",
            "Sol O’Brien",
            &script("mistakes/no-base-case"),
            "A B\nA C",
        ),
        ("latelee_LATE_1004", "Lee Late", &signed, "A C"),
        (
            "halfhal_1005",
            "Hal Half",
            &script("mistakes/no-base-case"),
            "",
        ),
        ("handhana_1006", "Hana Hand", "", "A B\nA C"),
        (
            "symbolsy_1007",
            "Sy Symbol",
            "fn solve(n, from, to, via) { move_disk(from, to); 1 +* 2; }",
            "A C",
        ),
        (
            "symbolsi_1008",
            "Si Symbol",
            &format!("{SOLVER} print(“go”);"),
            "A C",
        ),
    ];
    let mut gradebook = "Student,ID,HW (1)\nPoints Possible,,20\nAbe Absent,1009,\n".to_owned();
    for (handle, name, solver, list) in students {
        gradebook += &format!("{name},{},\n", &handle[handle.len() - 4..]);
        folder
            .write(&format!("c/{handle}_50077_a.rhai"), solver)
            .write(&format!("c/{handle}_50078_a.txt"), list);
    }
    let part = |name, keys| format!("[[part]]\nname = '{name}'\npoints = 10\n{keys}\n");
    let parts = [
        part("Solver", "file = '*.rhai'\nunmended = 'score'"),
        part("List", "file = '*.txt'\ndisks = 1"),
    ];
    folder
        .write(
            "a.toml",
            format!("title = 'HW'\nlate = 0.5\n{}", parts.concat()),
        )
        .write("g.csv", gradebook)
        .write("out/overrides.csv", "student,score\nHana Hand,18\n");
    folder
        .run("grade c --assignment a.toml --gradebook g.csv --out out")
        .exits(0)
        .says("Lee Late and Ada Oak");
    folder
}

/// The script may call `shown`, `search` and `row`.
#[track_caller]
fn on_the_page(size: (u32, u32), script: &str) -> Value {
    let helpers = "const shown = async () => (await page.locator('#list details:not([hidden]) .name').allTextContents()).join('|');
        const search = async (text) => (await page.fill('[name=search]', text), shown());
        const row = (name) => page.locator('#list details', { has: page.locator('.name', { hasText: name }) });";
    drive_file(
        &graded_class(),
        "out/index.html",
        size,
        &format!("{helpers}{script}"),
    )
}

#[test]
#[ignore = "needs Chromium"]
fn in_a_browser_a_line_that_a_repair_moves_has_its_place() {
    let script = "await row('Nowak').locator('summary').click(); return row('Nowak').locator('.repair pre').textContent();";
    let repair = on_the_page(LAPTOP, script);
    let lines = Vec::from_iter(
        repair
            .as_str()
            .unwrap()
            .lines()
            .map(|line| line[..5].trim()),
    );
    assert_eq!(
        lines,
        ["123", "124", "+", "125", "126 -", "127"],
        "{repair}"
    );
}

#[test]
#[ignore = "needs Chromium"]
fn in_a_browser_a_search_finds_names_first_however_they_are_typed() {
    let script = "const found = [];
        for (const text of ['Oak, Ada', 'Lukasz', \"O'Brien\", 'pancake', 'Sol']) found.push(await search(text));
        await page.click('#widen');
        return [...found, (await shown()).split('|').slice(0, 2)];";
    let wanted = json!([
        "Ada Oak",
        "Łukasz Nowak",
        "Sol O’Brien",
        "Lee Late|Ada Oak",
        "Sol O’Brien",
        ["Sol O’Brien", "Hal Half"]
    ]);
    assert_eq!(on_the_page(LAPTOP, script), wanted);
}

#[test]
#[ignore = "needs Chromium"]
fn in_a_browser_those_without_a_hand_in_or_a_part_are_missing() {
    let script = "await page.selectOption('[name=status]', 'missing');
        return [await shown(), await row('Hal').locator('.about:not([hidden])').textContent()];";
    assert_eq!(
        on_the_page(LAPTOP, script),
        json!([
            "Hal Half|Abe Absent",
            "missing List: there is nothing in a.txt"
        ])
    );
}

#[test]
#[ignore = "needs Chromium"]
fn in_a_browser_missing_work_is_in_the_lowest_band_and_under_half() {
    let script = "await page.click('a[href=\"#mark=0\"]');
        const lowest = await shown();
        await page.selectOption('[name=mark]', { label: 'Under 50%' });
        return [lowest, await shown()];";
    assert_eq!(
        on_the_page(LAPTOP, script),
        json!(["Abe Absent", "Hal Half|Sol O’Brien|Abe Absent"])
    );
}

#[test]
#[ignore = "needs Chromium"]
fn in_a_browser_each_mistake_leads_to_its_own_students_and_its_own_part() {
    let script = "const found = {};
        for (const bar of await page.locator('.mistakes li').all()) {
          await bar.locator('a').click();
          const causes = await page.locator('#list details:not([hidden]) .about:not([hidden]) .faint').allTextContents();
          const counted = Number(await bar.locator('> span').nth(1).textContent());
          found[await bar.locator('a').textContent()] = [counted, causes.map((cause) => cause.split(':')[0]).join()];
        }
        return found;";
    let wanted = json!({
        "there is no base case": [2, "Solver,Solver"],
        "there is a syntax error": [2, "Solver,Solver"],
        "the right steps are in the wrong order": [1, "Solver"],
        "a move starts from an empty peg": [2, "List,List"],
    });
    assert_eq!(on_the_page(LAPTOP, script), wanted);
}

#[test]
#[ignore = "needs Chromium"]
fn in_a_browser_a_row_opens_with_its_blamed_line_and_its_repair_in_sight() {
    let script = "await row('Nowak').locator('summary').click();
        await page.waitForTimeout(200);
        const isSeen = (node) => {
          const { left, top, height } = node.getBoundingClientRect();
          return document.elementFromPoint(left + 5, top + height / 2) === node;
        };
        return Promise.all(['mark', 'ins'].map((tag) => row('Nowak').locator(tag).first().evaluate(isSeen)));";
    for size in [LAPTOP, PHONE] {
        assert_eq!(on_the_page(size, script), json!([true, true]), "{size:?}");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn in_a_browser_links_keep_the_order_and_the_controls_stay_in_place() {
    let script =
        "const found = { headings: await page.locator('.headings span').allTextContents() };
        await page.selectOption('[name=sort]', 'name');
        for (const time of ['first', 'second']) {
          await page.getByRole('link', { name: 'there is no base case' }).click();
          found[time] = await shown();
          await page.getByRole('button', { name: 'Clear filters' }).click();
        }
        found.cleared = [await page.textContent('#count'), await page.inputValue('[name=sort]')];
        await page.click('[name=search]');
        const top = async () => (await page.locator('[name=search]').boundingBox()).y;
        const before = await top();
        await page.keyboard.type('nobody at all');
        found.jump = (await top()) - before;
        const tone = (name) => row(name).locator('.about span').first().getAttribute('class');
        return { ...found, tones: await Promise.all(['Hana', 'Lee', 'Nowak'].map(tone)) };";
    let wanted = json!({
        "headings": ["Student", "Mark", "Verdict", "Cause"],
        "first": "Hal Half|Sol O’Brien",
        "second": "Hal Half|Sol O’Brien",
        "cleared": ["9 of 9 shown", "name"],
        "jump": 0,
        "tones": ["plain", "good", "bad"],
    });
    assert_eq!(on_the_page(LAPTOP, script), wanted);
}

#[test]
fn shared_text_is_shown_to_the_marker_alone() {
    let folder = graded_class();
    assert_eq!(
        folder
            .read("out/index.html")
            .matches("<mark>  1  &#x2f;&#x2f; by Ada")
            .count(),
        2
    );
    assert!(!folder.read("out/feedback/oakada_1001.txt").contains("Lee"));
    let lines = folder.run("grade c --assignment a.toml --json").out;
    assert_eq!(lines.matches("\"alike\":[]").count(), 6);
    assert!(
        lines.contains("\"alike\":[\"oakada_1001\"]")
            && lines.contains("\"alike\":[\"latelee_1004\"]")
    );
}

#[test]
fn beside_a_review_it_says_how_to_settle_it_and_links_to_the_work() {
    let page = page().replace("&#x2f;", "/");
    assert!(page.contains("<code>--review</code>") && page.contains("href=\"overrides.csv\""));
    assert!(page.contains("href=\"../c/dee/%3Cb%3E.txt\""));
}
