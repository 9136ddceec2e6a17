fn hanoi(n, src, aux, dest) {
    if n == 1 {
        move_disk(src, dest);
    } else {
        hanoi(n - 1, src, dest, aux);
        move_disk(src, dest);
        hanoi(n - 1, aux, dest, src);
    }
}

hanoi(3, "A", "B", "C");
