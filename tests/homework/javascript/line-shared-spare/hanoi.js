let free;

function transfer(count, start, goal) {
  if (count < 1) return;
  free = ["A", "B", "C"].find((peg) => peg !== start && peg !== goal);
  transfer(count - 1, start, free);
  console.log(`${start} -> ${goal}`);
  transfer(count - 1, free, goal);
}

transfer(Number(process.argv[2]), "A", "C");
