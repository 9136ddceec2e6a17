// What the tests and the benchmark share: a file server, a browser, and the installed tool.
// BROWSER=firefox picks Firefox in place of Chromium, and HANOI names the binary.
import { execFileSync, spawnSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

export const PROJECT = fileURLToPath(new URL("..", import.meta.url));
export const DIST = join(PROJECT, "web/dist");

export const IN_FIREFOX = process.env.BROWSER === "firefox";

/** The site must work under any path, and with no more types than the oldest server knows. */
const PATH = "/some/course/";
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** Serves `folder`, and notes the name of each file that is asked for. Files can be `heldUp`. */
export async function serve() {
  const site = {
    address: "",
    folder: DIST,
    asked: /** @type {string[]} */ ([]),
    heldUp: { name: /^$/, until: Promise.resolve() },
    close,
  };
  const server = createServer(async ({ url = "" }, response) => {
    const name = url.replace(PATH, "") || "index.html";
    site.asked.push(name);
    if (site.heldUp.name.test(name)) await site.heldUp.until;
    const contents = await readFile(join(site.folder, name)).catch(() => null);
    response.writeHead(contents ? 200 : 404, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" });
    response.end(contents);
  });
  function close() {
    server.close();
    server.closeAllConnections();
  }
  await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(null)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  site.address = `http://127.0.0.1:${port}${PATH}`;
  return site;
}

export function launchBrowser() {
  const found = (/** @type {string} */ names) =>
    execFileSync("sh", ["-c", `for name in ${names}; do command -v $name && break; done`], { encoding: "utf8" }).trim();
  return IN_FIREFOX
    ? firefox.launch({ channel: "moz-firefox", executablePath: found("firefox-esr firefox") })
    : chromium.launch({ executablePath: found("chromium chromium-browser google-chrome") });
}

/** @param {string[]} words @param {string} folder @param {string} profile */
export function hanoi(words, folder, profile = "debug") {
  const binary = process.env.HANOI ?? join(PROJECT, "target", profile, "hanoi");
  const answer = spawnSync(binary, words, { cwd: folder, encoding: "utf8" });
  if (answer.error) throw answer.error;
  return answer;
}

/** Does something that shows a view anew, and waits for that. @param {Page} page @param {() => Promise<unknown>} action */
export async function untilReplaced(page, action) {
  const old = await page.waitForSelector("main > div");
  await action();
  await page.waitForFunction((view) => !view.isConnected, old);
}

/** In Write. @param {Page} page @param {string} path */
export function openFile(page, path) {
  return untilReplaced(page, () => page.setInputFiles(".write [type=file]", path));
}

/** Presses Check, and waits for the stepper too. @param {Page} page */
export async function check(page) {
  await page.click(".check");
  await page.waitForSelector(".check:visible", { timeout: 180_000 });
  return page.evaluate(() => {
    const feedback = /** @type {HTMLElement} */ (document.querySelector(".feedback"));
    return { text: feedback.innerText, state: feedback.dataset.state, verdict: feedback.dataset.verdict };
  });
}
