steps = []


def collect(count, start, goal, spare):
    if count > 0:
        collect(count - 1, start, goal, spare)
        steps.append((start, goal))
        collect(count - 1, goal, spare, start)


count = int(input("How many disks? "))
rods = {"A": list(range(count, 0, -1)), "B": [], "C": []}
collect(count, "A", "C", "B")
for old, new in steps:
    disk = rods[old].pop()
    assert not rods[new] or rods[new][-1] > disk
    rods[new].append(disk)
    print("Move disk", disk, "from", old, "to", new)
