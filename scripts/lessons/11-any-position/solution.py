def solve(n, target):
    if n == 0:
        return
    source = peg_of(n)
    if source != target:
        solve(n - 1, spare_peg(source, target))  # Out of the way of disk n.
        move_disk(source, target)
    solve(n - 1, target)
