// Every rhai and Python file of the project gets the same verdict and line from the site as from the binary.
import assert from "node:assert/strict";
import { copyFileSync, existsSync, readdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { check, hanoi, openFile, PROJECT } from "../harness.js";
import { goTo, markedLine, newFolder, onTheSite, paste, read } from "./common.js";

const FOLDERS = ["scripts", "tests/styles", "tests/homework/python", "benches/jobs/wrong"];

/** A browser has no threads, so these must get no verdict. */
const WITH_THREADS = ["endless-in-a-thread", "pauses-in-threads"];

function filesEndingIn(ending) {
  const under = (folder) => readdirSync(join(PROJECT, folder), { recursive: true }).map((name) => join(folder, name));
  return FOLDERS.flatMap(under)
    .filter((path) => ending.test(path))
    .toSorted();
}

const isOfALesson = (path) => path.startsWith("scripts/lessons/");

function optionsFor(path) {
  const sample = join(dirname(path), "expected.json");
  if (existsSync(join(PROJECT, sample))) return /--.*/.exec(JSON.parse(read(sample)).check)?.[0] ?? "";
  return /^\/\/ Check with: (.*)/.exec(read(path))?.[1] ?? "";
}

/** The file is alone in its folder, as it is on the site. No verdict is null. */
function byTheBinary(path, options) {
  const folder = newFolder();
  copyFileSync(join(PROJECT, path), join(folder, basename(path)));
  const { stdout, stderr } = hanoi(["check", basename(path), "--json", ...options.split(" ").filter(Boolean)], folder);
  if (!stdout) return { verdict: null, passed: false, line: null, refusal: stderr };
  const { verdict, passed, diagnosis, problem } = JSON.parse(stdout);
  const place = [diagnosis, problem].find((found) => found?.line);
  return { verdict, passed, line: place && !place.cell ? place.line : null };
}

/** The first words of a reason for no verdict. The rest may quote a Python of another version. */
const gist = (reason) => reason.replace("error: ", "").toLowerCase().split(" ").slice(0, 4).join(" ");

async function byTheSite(page) {
  const { verdict = null, state, text } = await check(page);
  await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
  return { found: { verdict, passed: state === "good", line: await markedLine(page, "blamed") }, text };
}

for (const [language, ending] of [
  ["rhai", /\.rhai$/],
  ["python", /\.(py|py\.txt|ipynb)$/],
]) {
  onTheSite(`examples and mistakes in ${language}`, "#write", async (page) => {
    const paths = filesEndingIn(ending).filter((path) => !isOfALesson(path));
    const faults = [];
    for (const path of paths) {
      const options = optionsFor(path);
      await openFile(page, join(PROJECT, path));
      await page.fill("[name=options]", options);
      const [{ found, text }, { refusal, ...wanted }] = await Promise.all([
        byTheSite(page),
        byTheBinary(path, options),
      ]);
      const holds = WITH_THREADS.includes(basename(dirname(path)))
        ? found.verdict === null && text.includes("starts a thread")
        : JSON.stringify(found) === JSON.stringify(wanted) && (!refusal || gist(refusal) === gist(text));
      if (!holds) faults.push(`${path}: ${JSON.stringify(wanted)}, but ${JSON.stringify(found)}: ${text}`);
      await page.evaluate(() => localStorage.clear());
    }
    console.log(`${paths.length} files in ${language} were compared.`);
    assert.ok(paths.length > 50);
    assert.equal(faults.join("\n\n"), "");
  });

  onTheSite(`lessons' starters and solutions in ${language}`, "#learn", async (page) => {
    const paths = filesEndingIn(ending).filter(isOfALesson);
    assert.ok(paths.length >= 20);
    for (const path of paths) {
      const [folder, lesson] = [newFolder(), basename(dirname(path))];
      // An untouched starter gets no line.
      const text = `${read(path)}\n`;
      writeFileSync(join(folder, basename(path).replace(/^\w+/, lesson)), text);
      const { stdout, status } = hanoi(["learn", ".", "--language", language, "--lesson", lesson, "--check"], folder);
      const line = status === 0 ? null : Number(/^ *(\d+) │.*\n *[╰│]/m.exec(stdout)?.[1]) || null;

      await goTo(page, `#learn?lesson=${lesson}&language=${language}`);
      await paste(page, text);
      const { found, text: feedback } = await byTheSite(page);
      assert.deepEqual([found.passed, found.line], [status === 0, line], `${path}\n${stdout}\n${feedback}`);
      assert.ok(stdout.includes(feedback.split("\n")[0]), `${path}\n${stdout}\n${feedback}`);
    }
  });
}
