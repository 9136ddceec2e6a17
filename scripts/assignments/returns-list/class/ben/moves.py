def tower_moves(n, a, b, c):
    if n > 0:
        tower_moves(n - 1, a, c, b)
        print((a, b))
        tower_moves(n - 1, c, b, a)
