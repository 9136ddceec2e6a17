import assert from "node:assert/strict";
import { IN_FIREFOX } from "../harness.js";
import { enter, onTheSite, PHONE, shows } from "./common.js";

const peg = (page, name) => page.locator(`.pegs [aria-label^="Peg ${name}"]`);

/** Makes each move, and waits until it is counted. */
async function play(page, moves, makeMove) {
  for (const [index, [from, to]] of moves.entries()) {
    await shows(page, ".standing", `Moves made: ${index}`);
    await makeMove(from, to);
  }
  await shows(page, ".standing", `Solved in ${moves.length} moves, the fewest possible!`);
}

onTheSite("a game is won by dragging", "", async (page) => {
  await play(page, "AC AB CB AC BA BC AC".split(" "), async (from, to) => {
    const size = (await peg(page, from).getAttribute("aria-label")).at(-1);
    const disk = await page.locator(".drawing .disk").nth(size - 1);
    await page.waitForFunction(() => document.getAnimations().length === 0);
    const [own, goal] = [await disk.boundingBox(), await peg(page, to).boundingBox()];
    await page.mouse.move(own.x + own.width / 2, own.y + own.height / 2);
    await page.mouse.down();
    await page.mouse.move(goal.x + goal.width / 2, goal.y + 20, { steps: 4 });
    const carried = await disk.boundingBox();
    assert.ok(Math.abs(carried.x + carried.width / 2 - (goal.x + goal.width / 2)) < 2, "the disk follows the pointer");
    await page.mouse.up();
  });
});

onTheSite(
  "on a phone, a game is won by tapping",
  "",
  async (page) => {
    await enter(page, "new 2");
    await shows(page, ".puzzle", "2 disks");
    await play(page, ["AB", "AC", "BC"], async (from, to) => {
      await peg(page, from).tap();
      await peg(page, to).tap();
    });
  },
  { ...PHONE, skip: IN_FIREFOX && "Firefox's driver cannot tap" },
);

onTheSite("a game is won with the keyboard, and a wrong move is refused in the tool's words", "", async (page) => {
  const move = async (from, to) => {
    await peg(page, from).press("Enter");
    await peg(page, to).press("Space");
  };
  await enter(page, "new 2", "A B");
  await shows(page, ".standing", "Moves made: 1");
  await move("A", "B");
  await shows(page, ".log .bad", "disk 2 cannot go on top of disk 1");
  await page.click("text=Reset");
  await play(page, ["AB", "AC", "BC"], move);
});

onTheSite("the prompt has the tool's commands and variants, and a reload keeps the game", "", async (page) => {
  await enter(page, "new 4 --rules cyclic", "move A C");
  await shows(page, ".log .bad", "A to C");
  await enter(page, "new 3 --pegs 4", "solve", "step 2", "undo", "hint");
  await shows(page, ".log", "takes 5 moves");
  await shows(page, ".log", "Hint:");
  await page.reload();
  await shows(page, ".standing", "Moves made: 1 ");
  assert.equal(await page.locator(".pegs button").count(), 4);
  await page.click("text=Watch it solved");
  await shows(page, ".standing", "Solved in 5 moves");
});
