def towers(n, start, goal, spare):
    if n == 0:
        return
    towers(n - 1, start, spare, goal)
    goal.append(start.pop())
    print(start, spare, goal)
    towers(n - 1, spare, goal, start)


towers(3, [3, 2, 1], [], [])
