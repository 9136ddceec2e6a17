function solveHanoi(n, from, via, to) {
  if (n > 0) {
    solveHanoi(n - 1, from, to, via);
    console.log('Move disk ${n} from ${from} to ${to}');
    solveHanoi(n - 1, via, from, to);
  }
}

solveHanoi(3, 'A', 'B', 'C');
