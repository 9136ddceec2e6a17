def solve(n, source, target, spare):
    if n == 0:
        return
    solve(n - 1, source, target, spare)  # Out of the way, to the far end.
    move_disk(source, spare)
    solve(n - 1, target, source, spare)  # Out of the way again, to the start.
    move_disk(spare, target)
    solve(n - 1, source, target, spare)
