def move(n, a, b, c):
    if n == 0:
        return
    move(n - 1, a, c, b)
    towers[b].append(towers[a].pop())
    print(towers)
    move(n - 1, c, b, a)

n = 3
towers = [[]] * 3
for d in range(n, 0, -1):
    towers[0].append(d)
move(n, 0, 2, 1)
