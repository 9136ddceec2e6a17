//! Pages in Chromium.

use super::{Folder, in_project};
use serde_json::Value;

pub const LAPTOP: (u32, u32) = (1366, 650);
pub const PHONE: (u32, u32) = (360, 640);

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
    let window = format!(
        "<script>onmessage = ({{ data }}) => document.body.append(`FOUND ${{new TextEncoder().encode(data)}} FOUND`);</script>
         <body><iframe src=page.html width={width} height={height} frameborder=0></iframe></body>"
    );
    let folder = Folder::new();
    folder
        .write("page.html", page.replace("</body>", &probe))
        .write("window.html", window);
    let flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
                 --disable-component-update --disable-sync --window-size=1500,900 --virtual-time-budget=20000 --dump-dom";
    let is_root = std::os::unix::fs::MetadataExt::uid(&folder.path().metadata().unwrap()) == 0;
    let output = std::process::Command::new("chromium")
        .args(flags.split(' '))
        .args(is_root.then_some("--no-sandbox"))
        .arg(format!(
            "--user-data-dir={}",
            folder.path().join("profile").display()
        ))
        .arg(format!(
            "file://{}",
            folder.path().join("window.html").display()
        ))
        .output()
        .expect("chromium is on the path");
    let dom = String::from_utf8(output.stdout).unwrap();
    let bytes = dom
        .split("FOUND")
        .nth(3)
        .expect("the script ends")
        .trim()
        .split(',')
        .map(|byte| byte.parse().unwrap());
    let found: Value = serde_json::from_slice(&bytes.collect::<Vec<u8>>()).unwrap();
    assert!(found.get("error").is_none(), "{found}");
    found
}

/// `.ci/run` installs axe.
#[track_caller]
pub fn passes_axe(page: &str) {
    let axe = std::fs::read_to_string(in_project(
        "target/linters/node_modules/axe-core/axe.min.js",
    ))
    .unwrap();
    let page = page.replace(
        "<body>",
        &format!(
            "<body><script>{}</script>",
            axe.replace("</body>", "<\\/body>")
        ),
    );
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
