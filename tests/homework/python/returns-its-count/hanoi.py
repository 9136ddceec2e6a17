def towers(n, start, goal, spare):
    if n == 0:
        return 0
    before = towers(n - 1, start, spare, goal)
    print(f"{start} to {goal}")
    return before + 1 + towers(n - 1, spare, goal, start)
