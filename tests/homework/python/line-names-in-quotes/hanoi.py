def hop(giver, taker):
    taker.append(giver.pop())
    print(left, middle, right)


def transfer(count, start, goal, spare):
    if count == 0:
        return
    transfer(count - 1, start, spare, goal)
    hop(start, goal)
    transfer(count - 1, spare, goal, start)


count = int(input("How many disks? "))
left = list(range(count, 0, -1))
middle = []
right = []
transfer(count, "left", "right", "middle")
