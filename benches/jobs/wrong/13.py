def show(towers):
    print(towers[0], towers[1], towers[2])

def hanoi(towers, n, i, j):
    if n == 0:
        return
    k = 3 - i - j
    hanoi(towers, n - 1, i, k)
    towers[j].append(towers[i].pop())
    show(towers)
    hanoi(towers, n - 1, k, j)

size = int(input("Size: "))
towers = [[]] * 3
for d in range(size, 0, -1):
    towers[0].append(d)
show(towers)
hanoi(towers, size, 0, 2)
