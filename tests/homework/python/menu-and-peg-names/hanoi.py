def hanoi(n, a, b, c):
    if n > 0:
        hanoi(n - 1, a, c, b)
        print("Move disk", n, "from", a, "to", c)
        hanoi(n - 1, b, a, c)

print("1. Solve")
print("2. Quit")
if input("> ") == "1":
    n = int(input("Disks: "))
    start, goal, spare = input("Start peg: "), input("Goal peg: "), input("Spare peg: ")
    hanoi(n, start, spare, goal)
