function positions(n) {
  const pegs = [[], [], []];
  for (let disk = n; disk >= 1; disk--) pegs[0].push(disk);
  const lines = [];
  const record = () => lines.push(pegs.map((peg) => "[" + peg.join(",") + "]").join(" "));
  function go(k, a, b, c) {
    if (k === 0) return;
    go(k - 1, a, c, b);
    pegs[b].push(pegs[a].pop());
    record();
    go(k - 1, c, b, a);
  }
  record();
  go(n, 0, 2, 1);
  return lines;
}

console.log(positions(2));
