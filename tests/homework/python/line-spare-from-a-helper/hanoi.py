def free_peg(one, other):
    peg = (one + other) % 3 + 1
    return peg


def transfer(count, start, goal):
    if count > 0:
        spare = free_peg(start, goal)
        transfer(count - 1, start, spare)
        print("Move disk", count, "from", start, "to", goal)
        transfer(count - 1, spare, goal)


transfer(int(input("How many disks? ")), 1, 3)
