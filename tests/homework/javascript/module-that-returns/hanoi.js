export const hanoi = (n, from, to, via) =>
  n === 0 ? [] : [...hanoi(n - 1, from, via, to), [from, to], ...hanoi(n - 1, via, to, from)];
