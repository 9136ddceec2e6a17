import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { check, hanoi, PROJECT, untilReplaced } from "../harness.js";
import { downloadWork, enter, goTo, markedLine, newFolder, onTheSite, paste, read, shows, stored } from "./common.js";

const LESSONS = readdirSync(join(PROJECT, "scripts/lessons"));
const passedLessons = (page) => page.locator(".steps .passed").allTextContents();

function solution(number, ending) {
  return read(`scripts/lessons/${LESSONS[number - 1]}/solution.${ending}`);
}

const answersIn = (text) => text.split("\n").filter((line) => line && !line.startsWith("#"));

async function passTheLesson(page, number, ending) {
  const kind = await page.getAttribute(".learn", "data-kind");
  if (kind === "by-hand") {
    await enter(page, ...answersIn(solution(number, "txt")));
  } else if (kind === "prediction") {
    for (const [index, line] of answersIn(solution(number, "txt")).entries()) {
      await shows(page, ".feedback[data-state=question]", `Question ${index + 1}`);
      await page.fill(".actions input", line.split(": ")[1]);
      await page.keyboard.press("Enter");
    }
  } else {
    assert.equal((await check(page)).state, "bad", `the starter of lesson ${number}`);
    await paste(page, solution(number, ending));
    await check(page);
  }
  await shows(page, ".feedback", `Lesson ${number} passed!`);
}

for (const [language, ending] of [
  ["rhai", "rhai"],
  ["python", "py"],
]) {
  onTheSite(
    `the whole course is passed in ${language}, and its zip gets full marks`,
    `#learn?language=${language}`,
    async (page) => {
      for (const number of [1, 2, 3, 4, 5, 12, 6, 7, 8, 9, 10, 11, 13]) {
        await shows(page, ".lesson h2", `Lesson ${number}:`);
        await passTheLesson(page, number, ending);
        await untilReplaced(page, () => page.click(".feedback a"));
      }
      await page.waitForSelector(".write");

      const folder = newFolder();
      await downloadWork(page, join(folder, "class/ada/hanoi-course.zip"));
      writeFileSync(
        join(folder, "course.toml"),
        'format = 1\n[[part]]\nname = "course"\npoints = 13\nlessons = "1-13"\n',
      );
      const graded = hanoi(["grade", "class", "--assignment", "course.toml", "--json"], folder);
      assert.equal(JSON.parse(graded.stdout || "{}").score, 13, graded.stdout + graded.stderr);
      const listed = hanoi(["learn", "class/ada/hanoi-course.zip", "--list"], folder);
      assert.match(listed.stdout, /13 of 13 passed/, listed.stderr);
      assert.equal(readFileSync(join(folder, `class/ada/hanoi-course/04-leap.${ending}`), "utf8"), solution(4, ending));
    },
  );
}

onTheSite(
  "a wrong answer has its line marked, and hints and progress outlast a reload",
  "#learn?lesson=5",
  async (page) => {
    const right = solution(5, "rhai");
    await paste(page, right.replace("via, to, from", "via, from, to"));
    assert.match((await check(page)).text, /must be brought from B/);
    assert.equal(
      await markedLine(page, "blamed"),
      right.split("\n").findIndex((line) => line.includes("via, to, from")) + 1,
    );
    await page.click(".hint-button");
    await page.waitForSelector(".hints li");
    await paste(page, right);
    await check(page);
    await page.reload();
    await page.waitForSelector(".hints li");
    assert.deepEqual(await passedLessons(page), ["5"]);

    page.on("dialog", (dialog) => dialog.accept());
    await page.click(".reset-button");
    await shows(page, "#notice", "Ctrl+Z");
    assert.deepEqual(await passedLessons(page), []);
    assert.equal(await stored(page, "05-base-case.old-1.rhai"), right);
    await page.press(".cm-content", "Control+z");
    assert.equal(await stored(page, "05-base-case.rhai"), right);
  },
);

onTheSite(
  "a course folder of the installed tool is opened, and replaces nothing unkept",
  "#learn?lesson=3",
  async (page) => {
    const folder = newFolder();
    mkdirSync(join(folder, "mine"));
    writeFileSync(join(folder, "mine/03-two-disks.rhai"), solution(3, "rhai"));
    hanoi(["learn", "mine", "--list"], folder);
    execFileSync("python3", ["-m", "zipfile", "-c", "mine.zip", "mine"], { cwd: folder });

    await paste(page, "// begun here");
    await untilReplaced(page, () => page.setInputFiles("#zip", join(folder, "mine.zip")));
    await shows(page, "#notice", "03-two-disks.old-1.rhai");
    assert.deepEqual(await passedLessons(page), ["3"]);
    assert.equal(await stored(page, "03-two-disks.old-1.rhai"), "// begun here");

    await page.setInputFiles("#zip", join(folder, "mine/03-two-disks.rhai"));
    await shows(page, "#notice", "not a zip file");
  },
);

onTheSite("two tabs keep each other's work and progress", "#learn?lesson=3", async (page, site, context) => {
  const other = await context.newPage();
  // The other tab's check begins first and ends last, as its Python is held up.
  let release;
  site.heldUp = { name: /^python/, until: new Promise((resolve) => (release = resolve)) };
  await other.goto(`${site.address}#learn?lesson=4&language=python`);
  await paste(other, solution(4, "py"));
  await other.click(".check");
  await shows(other, ".feedback", "Downloading Python");
  await paste(other, "typed = 'meanwhile'");
  await page.bringToFront();
  await paste(page, solution(3, "rhai"));
  assert.match((await check(page)).text, /Lesson 3 passed!/);
  release();
  await shows(other, ".feedback", "Lesson 4 passed!");
  assert.equal(await stored(other, "04-leap.py"), "typed = 'meanwhile'");

  await goTo(other, "#learn?lesson=3&language=rhai");
  assert.deepEqual(await passedLessons(other), ["3", "4"]);
  await paste(page, "// from the first tab");
  await shows(other, ".cm-content", "// from the first tab");
});

onTheSite("a right answer that is too deep for a browser is not failed", "#learn?lesson=13", async (page) => {
  const right = solution(13, "rhai");
  const parameters = /fn move_number\((.*)\)/.exec(right)[1];
  const roundabout = `fn move_number(${parameters}) { inner(${parameters}) }\n${right.replace("fn move_number", "fn inner")}`;
  await paste(page, roundabout);
  assert.match((await check(page)).text, /than a browser allows/);
});

onTheSite(
  "the first lesson has a game of its own, and a lesson that does not exist leads to it",
  "#play",
  async (page) => {
    await enter(page, "new 5", "A C");
    await shows(page, ".standing", "Moves made: 1");
    await goTo(page, "#learn?lesson=99");
    await shows(page, "#notice", "There is no lesson");
    await shows(page, ".puzzle", "3 disks");
    await shows(page, ".standing", "Moves made: 0");
  },
);
