# The k-th move that solve(n, source, target, spare) would make.


def move_number(n, k, source, target, spare):
    return [source, target]  # This is right for only one k.
