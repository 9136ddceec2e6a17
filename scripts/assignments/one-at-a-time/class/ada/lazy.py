def each_move(n, a, b, c):
    if n == 0:
        return
    for move in each_move(n - 1, a, c, b):
        yield move
    yield (a, b)
    for move in each_move(n - 1, c, b, a):
        yield move
