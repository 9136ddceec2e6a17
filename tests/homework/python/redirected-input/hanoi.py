import sys

sys.stdin = open("input.txt")


def hanoi(n, a, b, c):
    if n > 0:
        hanoi(n - 1, a, c, b)
        print("Move disk", n, "from", a, "to", c)
        hanoi(n - 1, b, a, c)


hanoi(int(input("Disks: ")), "A", "B", "C")
