// move_tower(how_many, start, goal, spare);   moves a smaller tower
// move_disk(start, goal);                     moves one disk

fn solve(n, from, to, via) {

}
