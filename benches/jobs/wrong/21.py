# Iterative Tower of Hanoi (no recursion allowed in this one)
import sys


def top(rod):
    if len(rod) == 0:
        return sys.maxsize
    return rod[-1]


def announce(disk, a, b):
    print("Move disk " + str(disk) + " from " + a + " to " + b)


def move_between(rods, a, b):
    # there is only ever one legal move between two rods
    if top(rods[a]) < top(rods[b]):
        disk = rods[a].pop()
        rods[b].append(disk)
        announce(disk, a, b)
    else:
        disk = rods[b].pop()
        rods[a].append(disk)
        announce(disk, b, a)


def set_up(n):
    rods = {}
    rods["A"] = []
    rods["B"] = []
    rods["C"] = []
    for disk in range(n, 0, -1):
        rods["A"].append(disk)
    return rods


def solve(n):
    rods = set_up(n)
    source = "A"
    helper = "B"
    target = "C"

    if n % 2 == 1:
        temp = target
        target = helper
        helper = temp

    total = int(math.pow(2, n)) - 1
    step = 1
    while step <= total:
        if step % 3 == 1:
            move_between(rods, source, target)
        elif step % 3 == 2:
            move_between(rods, source, helper)
        else:
            move_between(rods, helper, target)
        step += 1
    return rods


def main():
    n = int(input("Number of disks to move from A to C: "))
    if n < 1:
        print("The number must be positive")
        sys.exit()
    rods = solve(n)
    if len(rods["C"]) == n:
        print("Success")
    else:
        print("The tower is not on the last rod")


main()
