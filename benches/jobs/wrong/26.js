const prompt = require("prompt-sync")();

function hanoi(discs, start, end, spare) {
  if (discs = 1) {
    console.log(`Move disc 1 from ${start} to ${end}`);
  } else {
    hanoi(discs - 1, start, spare, end);
    console.log(`Move disc ${discs} from ${start} to ${end}`);
    hanoi(discs - 1, spare, end, start);
  }
}

let discs = Number(prompt("How many discs? "));
hanoi(discs, "A", "C", "B");
