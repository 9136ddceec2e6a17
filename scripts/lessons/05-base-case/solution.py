def solve(n, source, target, spare):
    if n == 0:
        return  # The base case: here the calls stop.
    solve(n - 1, source, spare, target)
    move_disk(source, target)
    solve(n - 1, spare, target, source)
