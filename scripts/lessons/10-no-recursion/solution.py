def move_between(a, b):
    if can_move(a, b):
        move_disk(a, b)
    else:
        move_disk(b, a)

def solve(n, source, target, spare):
    first, second = target, spare
    if n % 2 == 0:
        first, second = spare, target

    while not is_solved():
        turn = move_count() % 3
        if turn == 0:
            move_between(source, first)
        if turn == 1:
            move_between(source, second)
        if turn == 2:
            move_between(first, second)
