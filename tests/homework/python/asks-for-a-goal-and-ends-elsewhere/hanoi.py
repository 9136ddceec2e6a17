def towers(n, start, goal, spare):
    if n == 0:
        return
    towers(n - 1, start, spare, goal)
    print(f"Disk {n}: {start} to {goal}")
    towers(n - 1, spare, goal, start)


n = int(input("Disks: "))
start, goal, spare = input("Start peg: "), input("Goal peg: "), input("Spare peg: ")
towers(n, start, spare, goal)
