import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, before, test } from "node:test";
import { IN_FIREFOX, launchBrowser, PROJECT, serve, untilReplaced } from "../harness.js";

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true };
export const SOLVER = read("scripts/solvers/recursive.rhai");

let browser, scratch;
before(async () => {
  browser = await launchBrowser();
  scratch = mkdtempSync(join(tmpdir(), "hanoi-site-"));
});
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

export function read(path) {
  return readFileSync(join(PROJECT, path), "utf8");
}

export function newFolder() {
  return mkdtempSync(join(scratch, "test-"));
}

/** A test with a server and a browser profile of its own. An error in a page fails it. */
export function onTheSite(name, fragment, body, { skip, ...options } = {}) {
  test(name, { skip }, async () => {
    const context = await browser.newContext(options);
    const site = await serve();
    const errors = [];
    context.on("weberror", (error) => errors.push(error.error()));
    context.setDefaultTimeout(30_000);
    try {
      const page = await context.newPage();
      await page.goto(site.address + fragment);
      await body(page, site, context);
      assert.deepEqual(errors, []);
    } finally {
      await context.close();
      site.close();
    }
  });
}

/** Waits for it. */
export function shows(page, selector, text) {
  return page.locator(selector, { hasText: text }).first().waitFor();
}

export function goTo(page, fragment) {
  return untilReplaced(page, () =>
    page.evaluate((wanted) => {
      history.pushState(null, "", wanted);
      dispatchEvent(new HashChangeEvent("hashchange"));
    }, fragment),
  );
}

export async function paste(page, text) {
  await page.click(".cm-content");
  await page.keyboard.press("Control+a");
  await page.evaluate((pasted) => {
    const event = new Event("paste", { bubbles: true, cancelable: true });
    event.clipboardData = { getData: () => pasted };
    document.activeElement.dispatchEvent(event);
  }, text);
}

export async function downloadWork(page, path) {
  if (!IN_FIREFOX) {
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
    return download.saveAs(path);
  }
  // Firefox's driver does not report downloads, so the zip is taken as the page hands it over.
  await page.evaluate(() => {
    const real = URL.createObjectURL;
    URL.createObjectURL = (blob) => real(blob.type === "application/zip" ? (window.zip = blob) : blob);
  });
  await page.click("#download");
  await page.waitForFunction(() => window.zip);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, Buffer.from(await page.evaluate(async () => [...(await window.zip.bytes())])));
}

export async function enter(page, ...lines) {
  for (const line of lines) {
    await page.fill(".game input", line);
    await page.keyboard.press("Enter");
  }
}

export function stored(page, name) {
  return page.evaluate((key) => localStorage.getItem(key), `hanoi:file:${name}`);
}

/** The number beside the editor's line that has this mark, or null. */
export function markedLine(page, mark) {
  return page.evaluate((name) => {
    const line = document.querySelector(`.cm-line.${name}`);
    if (!line) return null;
    const { top, bottom } = line.getBoundingClientRect();
    const isBeside = (box) => box.height > 0 && top <= box.top + box.height / 2 && box.top + box.height / 2 <= bottom;
    const numbers = [...document.querySelectorAll(".cm-lineNumbers .cm-gutterElement")];
    return Number(numbers.find((number) => isBeside(number.getBoundingClientRect()))?.textContent);
  }, mark);
}
