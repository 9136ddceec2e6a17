def towers(n, start, goal, spare):
    if n == 0:
        return
    towers(n - 1, start, spare, goal)
    print(f"Disk {n}: {start} to {goal}")
    towers(n - 1, spare, goal, start)


total = 0
for number in range(3_000_000):
    total += number
towers(int(input("Disks: ")), "A", "C", "B")
