// pegs are 1, 2 and 3, so the free one is 6 minus the other two
function hanoi(n, from, to) {
  if (n == 0) {
    return;
  }
  other = 6 - from - to;
  hanoi(n - 1, from, other);
  console.log("Move disk " + n + " from " + from + " to " + to);
  hanoi(n - 1, other, to);
}

var disks = 4;
hanoi(disks, 1, 3);
