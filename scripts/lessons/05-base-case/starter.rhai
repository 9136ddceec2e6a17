// This is the last lesson's answer, but there is no move_tower any more.

fn solve(n, from, to, via) {
    move_tower(n - 1, from, via, to);
    move_disk(from, to);
    move_tower(n - 1, via, to, from);
}
