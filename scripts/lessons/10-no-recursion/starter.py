from hanoi_course import can_move, is_solved, move_count, move_disk, try_it


# Makes the one legal move between two pegs, in whichever direction it goes.
def move_between(a, b):
    move_disk(a, b)  # This is not always the legal direction.


def solve(n, source, target, spare):
    first = target  # Where the first move goes.
    second = spare  # Where the second move goes.

    while not is_solved():
        turn = move_count() % 3  # 0, 1, 2, 0, 1, 2...
        if turn == 0:
            move_between(source, first)
        if turn == 1:
            move_between(source, second)
        if turn == 2:
            move_between(first, second)


# This runs when you start the file yourself. Leave it as it is.
if __name__ == "__main__":
    try_it(solve)
