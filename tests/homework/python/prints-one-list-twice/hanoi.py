left, middle, right = [4, 3, 2, 1], [], []


def towers(n, start, goal, spare):
    if n == 0:
        return
    towers(n - 1, start, spare, goal)
    goal.append(start.pop())
    print(left, right, right)
    towers(n - 1, spare, goal, start)


towers(len(left), left, right, middle)
