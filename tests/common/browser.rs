//! Pages in Chromium.

use super::{Folder, in_project};
use serde_json::Value;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

pub const LAPTOP: (u32, u32) = (1366, 650);
pub const PHONE: (u32, u32) = (360, 640);

/// What the script of a test may call.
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

/// Opens a page in a window of this size, runs a script in it, and gives what the script returns.
pub fn in_browser(page: &str, (width, height): (u32, u32), script: &str) -> Value {
    let probe = format!(
        "<script>{{ {HELPERS}
         addEventListener('load', async () => {{
           const found = await (async () => {{ {script} }})().catch((error) => ({{ error: String(error) }}));
           parent.postMessage(JSON.stringify(found), '*');
         }}); }}</script></body>"
    );
    // A window cannot be as narrow as a phone, but a frame can.
    // The result is written as a list of bytes, which a dump of the DOM does not escape.
    let window = format!(
        "<script>onmessage = ({{ data }}) => (document.body.dataset.found = new TextEncoder().encode(data));</script>
         <body><iframe src=page.html width={width} height={height} frameborder=0></iframe></body>"
    );
    let folder = Folder::new();
    folder
        .write("page.html", page.replace("</body>", &probe))
        .write("window.html", window);
    let dom = dump_dom(folder.path(), "window.html");
    let (_, rest) = dom.split_once("data-found=\"").expect("the script ends");
    let (list, _) = rest.split_once('"').unwrap();
    let bytes: Vec<u8> = list.split(',').map(|byte| byte.parse().unwrap()).collect();
    let found: Value = serde_json::from_slice(&bytes).unwrap();
    assert!(found.get("error").is_none(), "{found}");
    found
}

/// The document of a file once its scripts have run.
fn dump_dom(folder: &Path, file: &str) -> String {
    let flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
                 --disable-component-update --disable-sync --window-size=1500,900 --virtual-time-budget=20000 --dump-dom";
    let is_root = folder.metadata().unwrap().uid() == 0;
    let output = std::process::Command::new("chromium")
        .args(flags.split(' '))
        .args(is_root.then_some("--no-sandbox"))
        .arg(format!("--user-data-dir={}/profile", folder.display()))
        .arg(format!("file://{}/{file}", folder.display()))
        .output()
        .expect("chromium is on the path");
    String::from_utf8(output.stdout).unwrap()
}

/// Axe checks accessibility. `.ci/run` installs it.
#[track_caller]
pub fn passes_axe(page: &str) {
    let path = in_project("target/linters/node_modules/axe-core/axe.min.js");
    // `in_browser` would take a `</body>` in its source for the end of the page.
    let axe = std::fs::read_to_string(path)
        .unwrap()
        .replace("</body>", "<\\/body>");
    let page = page.replace("<body>", &format!("<body><script>{axe}</script>"));
    let script = "all('details').forEach((details) => (details.open = true));
        const { violations, passes } = await axe.run();
        return { checks: passes.length, violations: violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`) };";
    for size in [LAPTOP, PHONE] {
        let found = in_browser(&page, size, script);
        assert!(
            found["checks"].as_u64() > Some(10) && found["violations"] == serde_json::json!([]),
            "{found:#}"
        );
    }
}
