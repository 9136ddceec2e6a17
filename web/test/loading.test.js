import assert from "node:assert/strict";
import { cpSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { check, DIST, openFile, PROJECT } from "../harness.js";
import { goTo, newFolder, onTheSite, paste, PHONE, shows, SOLVER, stored } from "./common.js";

const untilKept = (page) => page.waitForFunction(() => navigator.serviceWorker.controller !== null);

onTheSite("the first load is at most 2.5 MB compressed", "#write", async (page, site) => {
  await paste(page, SOLVER);
  await check(page);
  await untilKept(page);
  const sizes = [...new Set(site.asked)].map((name) => gzipSync(readFileSync(join(DIST, name))).length);
  const total = sizes.reduce((sum, size) => sum + size);
  console.log(`The first load is ${total} bytes with gzip.`);
  assert.ok(total > 1e6 && total <= 2.5e6);
});

onTheSite(
  "after one visit it works offline, and so does Python once it has been used",
  "#write",
  async (page, site) => {
    await openFile(page, join(PROJECT, "tests/homework/python/literal/hanoi.py"));
    await check(page);
    await untilKept(page);
    site.close();

    await page.reload();
    await page.waitForSelector(".write");
    assert.equal((await check(page)).verdict, "optimal");
    await goTo(page, "#learn?lesson=3&language=rhai");
    assert.equal((await check(page)).verdict, "unfinished");
  },
);

onTheSite(
  "offline without Python, it says so and rhai goes on working",
  "#learn?lesson=3&language=python",
  async (page, site) => {
    await page.waitForSelector(".lesson");
    await untilKept(page);
    site.close();
    assert.match((await check(page)).text, /Python could not be downloaded/);
    await goTo(page, "#learn?lesson=3&language=rhai");
    assert.equal((await check(page)).verdict, "unfinished");
  },
);

/** A copy of the site with another title, and other names where a build would give them. */
function nextVersion() {
  const folder = newFolder();
  cpSync(DIST, folder, { recursive: true });
  const change = (name, edit) => writeFileSync(join(folder, name), edit(readFileSync(join(folder, name), "utf8")));
  const [script] = /site-\w+\.js/.exec(readFileSync(join(folder, "index.html"), "utf8"));
  renameSync(join(folder, script), join(folder, "site-next.js"));
  change("index.html", (text) => text.replace(script, "site-next.js").replace("<title>", "<title>Next "));
  change("service-worker.js", (text) => text.replaceAll(script, "site-next.js").replace(/version:"/, "$&next"));
  return folder;
}

onTheSite("a new version replaces the old, and the work is kept", "#write", async (page, site) => {
  await paste(page, SOLVER);
  await untilKept(page);
  site.folder = nextVersion();
  await page.reload();
  await shows(page, "#notice", "A new version");
  await page.click("#notice >> text=Reload");
  await page.waitForFunction(() => document.title.startsWith("Next"));
  assert.equal(await stored(page, "solvers/solver.rhai"), SOLVER);
  assert.equal((await page.evaluate(() => caches.keys())).filter((name) => !name.endsWith("later")).length, 1);
});

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

for (const [where, options] of [
  ["on a laptop, in light", { viewport: { width: 1366, height: 650 } }],
  ["on a phone, in dark", { ...PHONE, colorScheme: "dark" }],
]) {
  const test = async (page) => {
    await page.evaluate(AXE);
    for (const fragment of ["#play", "#learn?lesson=1", "#learn?lesson=7", "#learn?lesson=12", "#write"]) {
      await goTo(page, fragment);
      await page.waitForSelector(".pegs button, .check:visible, [data-state=question]");
      if (await page.isVisible(".check")) await check(page);
      const { passes, violations } = await page.evaluate(() => axe.run());
      const faults = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
      assert.deepEqual(faults, [], fragment);
      assert.ok(passes.length > 10);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), fragment);
    }
  };
  onTheSite(`each view passes axe and fits ${where}`, "", test, options);
}
