def towers(n, start, goal, spare):
    if n > 0:
        towers(n - 1, start, spare, goal)
        start.pass_top_to(goal)
        towers(n - 1, spare, goal, start)
