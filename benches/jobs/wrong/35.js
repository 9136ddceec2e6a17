function hanoi(low, high, from, to, spare) {
  if (low === high) {
    console.log("Move disk " + low + " from " + from + " to " + to);
    return;
  }
  const mid = Math.floor((low + high) / 2);
  hanoi(mid + 1, high, from, spare, to);
  hanoi(low, mid, from, to, spare);
}

const disks = 4;
hanoi(1, disks, "A", "C", "B");
