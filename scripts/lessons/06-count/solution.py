def count_moves(n):
    if n == 0:
        return 0
    return 2 * count_moves(n - 1) + 1  # The smaller tower twice, and one disk.


def formula(n):
    return 2**n - 1
