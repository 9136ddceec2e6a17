fn solve(n, from, to, via) {
    while height(from) > 1 {
        move_disk(from, via);
    }
    move_disk(from, to);
    while height(via) > 0 {
        move_disk(via, to);
    }
}
