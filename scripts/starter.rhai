// A solver for the Tower of Hanoi, in the rhai language.
//
//   hanoi run solver.rhai      shows what it does with 3 disks
//   hanoi check solver.rhai    tries it with 1 to 8 disks
//
// solve makes a promise: the top n disks of peg `from` end up on peg `to`.
// Peg `via` is free to park disks on. Pegs are the strings "A", "B" and "C".
//
// move_disk(from, to);   moves one disk
// print(`n is ${n}`);    shows a value

fn solve(n, from, to, via) {
    if n == 0 {
        return; // With no disks there is nothing to do.
    }

    // You may call solve itself for n - 1 disks, and trust it to keep its promise.

    // 1. Get the n - 1 smaller disks out of the way.

    // 2. Move the largest disk.

    // 3. Bring the smaller disks onto it.
}
