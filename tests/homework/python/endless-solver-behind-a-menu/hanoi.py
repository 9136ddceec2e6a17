def towers(n, start, goal, spare):
    if n == 0:
        return
    towers(n - 1, start, spare, goal)
    print(f"Disk {n}: {start} to {goal}")
    towers(n - 1, spare, goal, start)


def quiet(n, start, goal, spare):
    quiet(n - 1, start, spare, goal)
    print(start, goal)
    quiet(n - 1, spare, goal, start)


solver = towers if input("1. In words\n2. In short\n> ") == "1" else quiet
solver(int(input("Disks: ")), "A", "C", "B")
