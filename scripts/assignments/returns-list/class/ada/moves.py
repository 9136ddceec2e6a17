def tower_moves(n, a, b, c):
    if n == 1:
        return [(a, b)]
    return tower_moves(n - 1, a, c, b) + [(a, b)] + tower_moves(n - 1, c, b, a)


print(tower_moves(3, "A", "C", "B"))
