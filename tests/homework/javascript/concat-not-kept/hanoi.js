function hanoi(n, from, to, via) {
  if (n === 0) return [];
  const moves = hanoi(n - 1, from, via, to);
  moves.push(from + " -> " + to);
  moves.concat(hanoi(n - 1, via, to, from));
  return moves;
}
for (const m of hanoi(3, "A", "C", "B")) console.log(m);
