// move_tower(how_many, start, goal, spare);   moves a smaller tower
// move_disk(start, goal);                     moves one disk

fn solve(n, from, to, via) {
    // 1. Get the n - 1 smaller disks out of the way.

    // 2. Move the largest disk.

    // 3. Bring the smaller disks onto it.

}
