def hanoi_moves(n, src, aux, dst):
    """Return the list of moves as (from, to) tuples."""
    moves = []
    if n == 0:
        return moves
    hanoi_moves(n - 1, src, dst, aux)
    moves.append((src, dst))
    hanoi_moves(n - 1, aux, src, dst)
    return moves


if __name__ == "__main__":
    for a, b in hanoi_moves(3, "A", "B", "C"):
        print(a, "->", b)
