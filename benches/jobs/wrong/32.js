const n = 4;
const pegs = n % 2 === 0 ? ["A", "C", "B"] : ["A", "B", "C"];
const total = (2 ^ n) - 1;

for (let m = 1; m <= total; m++) {
  const from = (m & (m - 1)) % 3;
  const to = ((m | (m - 1)) + 1) % 3;
  console.log("Move from " + pegs[from] + " to " + pegs[to]);
}
