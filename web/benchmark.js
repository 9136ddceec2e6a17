// Times a check of a right solver on the site and with the release binary, turn about, and prints the ratios.
// The site's time is from the click to the verdict on the page. The binary's is from its start to its exit.
import { execFileSync } from "node:child_process";
import { delimiter, dirname, join } from "node:path";
import { check, hanoi, launchBrowser, openFile, PROJECT, serve } from "./harness.js";

const ROUNDS = 15;
const MOST_TIMES_AS_LONG = 3;
const SOLVERS = { rhai: "scripts/solvers/recursive.rhai", Python: "tests/homework/python/literal/hanoi.py" };

/** @param {number[]} times */
const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];

/** @param {string} path */
function timeTheBinary(path) {
  const start = performance.now();
  const { status, stderr } = hanoi(["check", path], PROJECT, "release");
  if (status !== 0) throw new Error(`${path} does not pass: ${stderr}`);
  return performance.now() - start;
}

/** @param {import("./harness.js").Page} page @returns {Promise<number>} */
async function timeTheSite(page) {
  const time = await page.evaluate(() => {
    const feedback = /** @type {HTMLElement} */ (document.querySelector(".feedback"));
    const start = performance.now();
    /** @type {HTMLElement} */ (document.querySelector(".check")).click();
    return new Promise((done) => {
      const look = () => feedback.dataset.state === "good" && done(performance.now() - start);
      new MutationObserver(look).observe(feedback, { childList: true });
    });
  });
  await page.waitForSelector(".check:visible");
  return time;
}

// A version manager's wrapper would slow the binary down.
const python = execFileSync("python3", ["-c", "import sys; print(sys.executable)"], { encoding: "utf8" });
process.env.PATH = dirname(python.trim()) + delimiter + process.env.PATH;

const [site, browser] = await Promise.all([serve(), launchBrowser()]);
const page = await browser.newPage();
await page.goto(`${site.address}#write`);
console.log("| Solver | Site (ms) | Binary (ms) | Times as long | Aim |\n|---|--:|--:|--:|---|");
for (const [language, path] of Object.entries(SOLVERS)) {
  await openFile(page, join(PROJECT, path));
  // This loads Python.
  const { state, text } = await check(page);
  if (state !== "good") throw new Error(text);
  const [onTheSite, withTheBinary] = /** @type {number[][]} */ ([[], []]);
  for (let round = 0; round < ROUNDS; round++) {
    onTheSite.push(await timeTheSite(page));
    withTheBinary.push(timeTheBinary(path));
  }
  const [own, base] = [median(onTheSite), median(withTheBinary)];
  const aim = `${MOST_TIMES_AS_LONG}: ${own / base <= MOST_TIMES_AS_LONG ? "met" : "missed"}`;
  console.log(`| ${language} | ${own.toFixed(0)} | ${base.toFixed(0)} | ${(own / base).toFixed(2)} | ${aim} |`);
}
await browser.close();
site.close();
