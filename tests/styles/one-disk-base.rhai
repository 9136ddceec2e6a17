fn hanoi(n, src, aux, dst) {
    if n == 1 {
        move(src, dst);
    } else {
        hanoi(n - 1, src, dst, aux);
        move(src, dst);
        hanoi(n - 1, aux, src, dst);
    }
}
