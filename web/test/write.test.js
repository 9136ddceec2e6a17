import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { check, hanoi, openFile, PROJECT, untilReplaced } from "../harness.js";
import { downloadWork, goTo, markedLine, newFolder, onTheSite, paste, shows, SOLVER, stored } from "./common.js";

const IN_PYTHON = `def go(n, a, c, b):
    if n: go(n - 1, a, b, c); print(a, "->", c); go(n - 1, b, c, a)
go(3, "A", "C", "B")
`;

const newPython = (page) => untilReplaced(page, () => page.click("text=New Python"));

onTheSite(
  "the stepper has the calls, the stack and the board, and lights the editor's line",
  "#write",
  async (page) => {
    await paste(page, SOLVER);
    assert.match((await check(page)).text, /solves the puzzle in the fewest moves/);
    await page.click("#move");
    await shows(page, "#caption", "disk 1 from A to C");
    const stack = await page.locator("#stack li").allTextContents();
    assert.deepEqual(
      stack.map((call) => call.split("  ")[0]),
      ["solve(3, A, C, B)", "solve(2, A, B, C)", "solve(1, A, C, B)"],
    );
    assert.equal(await markedLine(page, "lit"), SOLVER.split("\n").findIndex((line) => line.includes("move_disk")) + 1);
    await page.keyboard.press("End");
    await shows(page, "#counter", "7 of 7");
    await paste(page, `// changed\n${SOLVER}`);
    await page.click("#back");
    await page.click("#back");
    assert.equal(await markedLine(page, "lit"), null);
  },
);

onTheSite("a list of moves is checked with options, and another language is turned down", "#write", async (page) => {
  const folder = newFolder();
  writeFileSync(join(folder, "moves.txt"), "\ufeffA -> B\r\nA -> C\r\nB -> C\r\n", "utf16le");
  await openFile(page, join(folder, "moves.txt"));
  assert.equal((await check(page)).verdict, "optimal");
  await page.fill("[name=options]", "--rules adjacent --disks 2");
  assert.equal((await check(page)).verdict, "illegal");
  assert.equal(await markedLine(page, "blamed"), 2);
  await page.fill("[name=options]", "--rulez");
  assert.match((await check(page)).text, /--rulez/);

  await page.setInputFiles(".write [type=file]", join(PROJECT, "tests/homework/c/literal/hanoi.c"));
  await shows(page, "#notice", "hanoi.c needs the installed hanoi");
});

onTheSite("runaways in rhai get their usual verdicts", "#write", async (page) => {
  for (const [body, words] of [
    ["loop {}", /never ends/],
    ["solve(n, a, b, c);", /the recursion does not stop/],
    ['let s = "x"; loop { s += s; }', /memory/],
  ]) {
    await paste(page, `fn solve(n, a, b, c) { ${body} }`);
    const { verdict, text } = await check(page);
    assert.equal(verdict, "error");
    assert.match(text, words);
  }
  await paste(page, SOLVER);
  assert.equal((await check(page)).verdict, "optimal");
});

onTheSite("a right solver that is too deep for a browser is not failed", "#write", async (page) => {
  await paste(
    page,
    `fn moves(n, a, c, b) { if n == 0 { [] } else { moves(n - 1, a, b, c) + [[a, c]] + moves(n - 1, b, c, a) } }
    fn play(all, k) { if k < all.len() { move_disk(all[k][0], all[k][1]); play(all, k + 1); } }
    fn solve(n, from, to, via) { play(moves(n, from, to, via), 0); }`,
  );
  const { verdict, text } = await check(page);
  assert.equal(verdict, undefined);
  assert.match(text, /than a browser allows/);
});

onTheSite("Python is loaded when it is needed, and a runaway is judged or stopped", "#write", async (page, site) => {
  await paste(page, SOLVER);
  await check(page);
  await newPython(page);
  assert.ok(!site.asked.some((name) => name.startsWith("python")));

  await paste(page, "while True:\n    try: pass\n    except BaseException: pass\n");
  await page.click(".check");
  await shows(page, ".feedback", /(Downloading|Starting) Python/);
  await shows(page, ".feedback", "never ends");
  await page.waitForSelector(".check:visible");

  // No line is counted inside one call of the language's own.
  await paste(page, "sum(iter(int, 1))");
  await page.click(".check");
  await paste(page, IN_PYTHON);
  await shows(page, ".feedback", "Checking");
  await page.click(".stop");
  await shows(page, ".feedback", "Stopped.");
  assert.equal((await check(page)).verdict, "optimal");
});

onTheSite("a run in Python leaves nothing for the next, and cannot import the browser", "#write", async (page) => {
  await newPython(page);
  const leavesTraces = `import builtins, os, sys
if hasattr(builtins, "has_run") or os.path.exists("notes"): sys.exit()
builtins.has_run = True
os.mkdir("notes")
`;
  await paste(page, leavesTraces + IN_PYTHON);
  assert.equal((await check(page)).verdict, "optimal");
  await paste(page, `import js\n${IN_PYTHON}`);
  assert.match((await check(page)).text, /\bjs\b/);
});

onTheSite("a link runs nothing, replaces nothing, and its text stays text", "#write", async (page) => {
  const code = `// <img src=x onerror="document.title = 'ran'"> + 100% &\nfn solve(n, a, b, c) { print("<b>bold</b>"); }`;
  await paste(page, code);
  await page.click(".share");
  const link = await page.inputValue("#notice input");
  await paste(page, "// my own");

  await goTo(page, new URL(link).hash);
  await shows(page, ".feedback", "has not been run");
  assert.equal(await stored(page, "solvers/solver.rhai"), "// my own");
  assert.equal(await stored(page, "solvers/solver-2.rhai"), code);
  await check(page);
  await shows(page, "#prints", "<b>bold</b>");
  assert.equal(await page.locator("main img, main b").count(), 0);
});

onTheSite(
  "a browser that keeps nothing says so, and the work can still be checked and downloaded",
  "#write",
  async (page) => {
    await page.waitForSelector(".write");
    await page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    });
    await paste(page, SOLVER);
    await shows(page, "#unsaved", "not keeping your work");
    assert.equal((await check(page)).verdict, "optimal");
    const folder = newFolder();
    await downloadWork(page, join(folder, "work.zip"));
    hanoi(["learn", "work.zip", "--list"], folder);
    assert.equal(readFileSync(join(folder, "work/solvers/solver.rhai"), "utf8"), SOLVER);
  },
);

onTheSite(
  "Python that is pasted as rhai can be opened as Python, and options stay with their file",
  "#write",
  async (page) => {
    await page.fill("[name=options]", "--optimal");
    await paste(page, IN_PYTHON);
    await check(page);
    await untilReplaced(page, () => page.click("text=Open this text as Python"));
    assert.equal(await stored(page, "solvers/solver.py"), IN_PYTHON);
    assert.equal(await page.inputValue("[name=options]"), "");
    await untilReplaced(page, () => page.selectOption("[name=file]", "solver.rhai"));
    assert.equal(await page.inputValue("[name=options]"), "--optimal");
  },
);
