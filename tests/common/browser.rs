//! Pages in Chromium.

use super::{Folder, in_project};
use serde_json::Value;

pub const LAPTOP: (u32, u32) = (1366, 650);
pub const PHONE: (u32, u32) = (360, 640);

/// What the script of `in_browser` may call.
const HELPERS: &str = "
    const all = (selector) => [...document.querySelectorAll(selector)];
    const text = (selector) => all(selector).map((node) => node.textContent).join('|');
    const press = (key, target = document.body) =>
      target.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true, cancelable: true }));
    const pause = () => new Promise((done) => setTimeout(done, 20));
    const isInSight = (node) => {
      const [own, list] = [node, node.parentElement].map((each) => each.getBoundingClientRect());
      const isWhole = own.right <= innerWidth && node.parentElement.scrollWidth <= node.parentElement.clientWidth;
      return isWhole && own.top >= list.top - 1 && own.bottom <= list.bottom + 1;
    };";

/// Runs the body of a function that has Playwright's `page`, and prints what it returns. An error in a page fails it.
const DRIVER: &str = "
    const [library, executablePath, address, width, height, body] = process.argv.slice(1);
    (async () => {
      const browser = await require(library).chromium.launch({ executablePath });
      try {
        const page = await browser.newPage({ viewport: { width: Number(width), height: Number(height) } });
        page.on('pageerror', (error) => (console.error(error), (process.exitCode = 1)));
        await page.goto(address);
        const AsyncFunction = (async () => {}).constructor;
        console.log(JSON.stringify(await AsyncFunction('page', 'fs', body)(page, require('fs'))));
      } finally {
        await browser.close();
      }
    })();";

/// Drives a page as a person would. The script has Playwright's `page`, and Node's `fs` for the files of the folder.
#[track_caller]
pub fn drive(folder: &Folder, address: &str, (width, height): (u32, u32), script: &str) -> Value {
    let output = std::process::Command::new("node")
        .args(["-e", DRIVER])
        .arg(in_project("target/linters/node_modules/playwright-core"))
        .arg(which::which("chromium").expect("chromium is on the path"))
        .args([address, &width.to_string(), &height.to_string(), script])
        .current_dir(folder.path())
        .output()
        .expect("node is on the path");
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    serde_json::from_slice(&output.stdout).unwrap()
}

#[track_caller]
pub fn drive_file(folder: &Folder, name: &str, size: (u32, u32), script: &str) -> Value {
    drive(
        folder,
        &format!("file://{}/{name}", folder.path().display()),
        size,
        script,
    )
}

/// Runs a script inside a page, and gives what it returns.
#[track_caller]
pub fn in_browser(page: &str, size: (u32, u32), script: &str) -> Value {
    let folder = Folder::new();
    folder.write("page.html", page);
    drive_file(
        &folder,
        "page.html",
        size,
        &format!("return page.evaluate(async () => {{ {HELPERS} {script} }});"),
    )
}

/// Axe checks accessibility. `.ci/run` installs it, and Playwright.
#[track_caller]
pub fn passes_axe_at(folder: &Folder, address: &str) {
    let axe = in_project("target/linters/node_modules/axe-core/axe.min.js");
    let script = format!(
        "await page.evaluate(fs.readFileSync({axe:?}, 'utf8'));
        return page.evaluate(async () => {{
          document.querySelectorAll('details').forEach((details) => (details.open = true));
          const {{ violations, passes }} = await axe.run({{ iframes: false }});
          return {{ checks: passes.length, violations: violations.map(({{ id, nodes }}) => `${{id}}: ${{nodes[0].html}} ${{nodes[0].failureSummary}}`) }};
        }});"
    );
    for size in [LAPTOP, PHONE] {
        let found = drive(folder, address, size, &script);
        assert!(
            found["checks"].as_u64() > Some(10) && found["violations"] == serde_json::json!([]),
            "{found:#}"
        );
    }
}

#[track_caller]
pub fn passes_axe(page: &str) {
    let folder = Folder::new();
    folder.write("page.html", page);
    passes_axe_at(
        &folder,
        &format!("file://{}/page.html", folder.path().display()),
    );
}
