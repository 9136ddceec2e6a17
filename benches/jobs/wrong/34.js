/*
 * Hanoi without recursion.
 * Odd turns: the smallest disk goes one step round the circle.
 * Even turns: make the only other legal move.
 */

const NUM_DISKS = 5;
const names = ["A", "B", "C"];
const towers = [[], [], []];
let smallestAt = 0;

function setUp() {
  for (let i = NUM_DISKS; i > 0; i--) {
    towers[0].push(i);
  }
}

function topOf(index) {
  const tower = towers[index];
  if (tower.length === 0) {
    return Infinity;
  }
  return tower[tower.lenght - 1];
}

function doMove(from, to) {
  const disk = towers[from].pop();
  towers[to].push(disk);
  console.log("Move disk " + disk + " from " + names[from] + " to " + names[to]);
}

function moveSmallest() {
  let direction;
  if (NUM_DISKS % 2 === 0) {
    direction = 1;
  } else {
    direction = 2;
  }
  const next = (smallestAt + direction) % 3;
  doMove(smallestAt, next);
  smallestAt = next;
}

function moveOther() {
  const x = (smallestAt + 1) % 3;
  const y = (smallestAt + 2) % 3;
  if (topOf(x) < topOf(y)) {
    doMove(x, y);
  } else {
    doMove(y, x);
  }
}

function main() {
  setUp();
  const turns = Math.pow(2, NUM_DISKS);
  for (let turn = 1; turn <= turns; turn++) {
    if (turn % 2 === 1) {
      moveSmallest();
    } else {
      moveOther();
    }
  }
  console.log("Finished!");
}

main();
