// Tower of Hanoi, week 9
// I make a plan first and then play it on the board.

const readline = require("readline");

const state = {
  size: 0,
  pegs: { A: [], B: [], C: [] },
  played: 0,
  warnings: 0,
};

function reset(size) {
  state.size = size;
  state.pegs = { A: [], B: [], C: [] };
  state.played = 0;
  state.warnings = 0;
  for (let d = size; d >= 1; d--) {
    state.pegs.A.push(d);
  }
}

function cell(disk) {
  const width = state.size;
  if (disk === undefined) {
    return " ".repeat(width) + "|" + " ".repeat(width);
  }
  const gap = " ".repeat(width - disk);
  return gap + "#".repeat(2 * disk + 1) + gap;
}

function draw() {
  for (let row = state.size - 1; row >= 0; row--) {
    let line = "";
    for (const name of ["A", "B", "C"]) {
      line += cell(state.pegs[name][row]) + " ";
    }
    console.log(line);
  }
  console.log("~".repeat(6 * state.size + 6));
}

function isAllowed(from, to) {
  const source = state.pegs[from];
  const target = state.pegs[to];
  if (source.length === 0) {
    return false;
  }
  if (target.length === 0) {
    return true;
  }
  return source[source.length - 1] < target[target.length - 1];
}

function play(step) {
  if (!isAllowed(step.from, step.to)) {
    state.warnings++;
  }
  const disk = state.pegs[step.from].pop();
  state.pegs[step.to].push(disk);
  state.played++;
  console.log(`Move disk ${disk} from ${step.from} to ${step.to}`);
}

function planPair(plan, from, to, spare) {
  plan.push({ from: from, to: spare });
  plan.push({ from: from, to: to });
  plan.push({ from: spare, to: to });
}

function makePlan(size) {
  const plan = [];
  let left = size;
  let parked = 0;

  // park pairs in the middle
  while (left > 2) {
    planPair(plan, "A", "B", "C");
    left -= 2;
    parked++;
  }

  // the bottom goes straight over
  if (left === 2) {
    planPair(plan, "A", "C", "B");
  } else {
    plan.push({ from: "A", to: "C" });
  }

  // bring the pairs back
  while (parked > 0) {
    planPair(plan, "B", "C", "A");
    parked--;
  }
  return plan;
}

function summary() {
  console.log("Moves played: " + state.played);
  if (state.warnings > 0) {
    console.log("Hmm, some of them looked odd.");
  }
  if (state.pegs.C.length === state.size) {
    console.log("All the disks have arrived.");
  }
}

const rl = readline.createInterface({
  input: process.stdin,
  output: process.stdout,
});

rl.question("How many disks? ", (text) => {
  const size = parseInt(text, 10);
  if (isNaN(size) || size < 1) {
    console.log("Please give a positive number.");
  } else {
    reset(size);
    draw();
    for (const step of makePlan(size)) {
      play(step);
      draw();
    }
    summary();
  }
  rl.close();
});
