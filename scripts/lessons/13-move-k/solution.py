def move_number(n, k, source, target, spare):
    middle = 2 ** (n - 1)  # The move of the largest disk.
    if k == middle:
        return [source, target]
    if k < middle:
        return move_number(n - 1, k, source, spare, target)
    return move_number(n - 1, k - middle, spare, target, source)
