def solve(n, source, target, spare):
    move_tower(n - 1, source, spare, target)  # The smaller disks wait.
    move_disk(source, target)
    move_tower(n - 1, spare, target, source)  # Now the source is spare.
