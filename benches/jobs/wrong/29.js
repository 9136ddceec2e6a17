const readline = require("readline");
const rl = readline.createInterface({ input: process.stdin, output: process.stdout });

const count = 0;

function move(n, a, b, c) {
  if (n < 1) return;
  move(n - 1, a, c, b);
  count++;
  console.log(count + ". Move disk " + n + " from " + a + " to " + c);
  move(n - 1, b, a, c);
}

rl.question("Number of disks: ", function (answer) {
  move(parseInt(answer), "A", "B", "C");
  console.log("Total moves: " + count);
  rl.close();
});
