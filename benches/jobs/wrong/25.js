function towerOfHanoi(n, fromRod, toRod, auxRod) {
  if (n === 0) {
    return;
  }
  towerOfHanoi(n - 1, auxRod, fromRod, toRod);
  console.log("Move disk " + n + " from rod " + fromRod + " to rod " + toRod);
  towerOfHanoi(n - 1, auxRod, toRod, fromRod);
}

const N = 3;
towerOfHanoi(N, "A", "C", "B");
