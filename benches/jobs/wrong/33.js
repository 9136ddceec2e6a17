function hanoi(n, src, aux, dest) {
  if (n === 1) {
    Console.log("Move disk 1 from " + src + " to " + dest);
    return;
  }
  hanoi(n - 1, src, dest, aux);
  console.log("Move disk " + n + " from " + dest + " to " + src);
  hanoi(n - 1, aux, src, dest);
}

hanoi(3, "A", "B", "C");
