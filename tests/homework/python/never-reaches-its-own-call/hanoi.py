def towers(n, start, goal, spare):
    if n == 0:
        return
    towers(n - 1, start, spare, goal)
    print(f"Disk {n}: {start} to {goal}")
    towers(n - 1, spare, goal, start)


while True:
    if input("1. Solve\n2. Quit\n> ") == 1:
        towers(int(input("Disks: ")), "A", "C", "B")
