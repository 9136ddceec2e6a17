def solve(n, source, target, spare):
    two_stops(n, source, target, spare)

def one_stop(n, source, target, spare):
    if n == 0:
        return
    two_stops(n - 1, source, spare, target)
    move_disk(source, target)
    two_stops(n - 1, spare, target, source)

def two_stops(n, source, target, spare):
    if n == 0:
        return
    two_stops(n - 1, source, target, spare)
    move_disk(source, spare)
    one_stop(n - 1, target, source, spare)  # The first peg follows the last.
    move_disk(spare, target)
    two_stops(n - 1, source, target, spare)
