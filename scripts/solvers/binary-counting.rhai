// Count in binary, and the bits of each number name the pegs of that move.
fn solve(n, from, to, via) {
    // The formulas bring an odd tower to place 2, and an even one to place 1.
    let places = if n % 2 == 1 { [from, via, to] } else { [from, to, via] };
    for k in 1..(1 << n) {
        let lowest_one_cleared = k & (k - 1);
        let low_zeros_filled = k | (k - 1);
        move_disk(places[lowest_one_cleared % 3], places[(low_zeros_filled + 1) % 3]);
    }
}
