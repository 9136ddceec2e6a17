//! The page that `grade` writes for the marker.

use crate::common::browser::{LAPTOP, PHONE, in_browser, passes_axe};
use crate::common::class::script;
use crate::common::{Folder, SOLVER};
use serde_json::json;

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
            && page.contains("+     solve(n - 1, from, via, to);")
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
    let script = "const shown = () => text('details:not([hidden]) .name');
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
