// move_tower(n, from, to, via);   moves a smaller tower
// move_disk(from, to);            moves one disk

fn solve(n, from, to, via) {

}
