def towers(n, start, goal, spare):
    if n == 0:
        return
    towers(n - 1, start, spare, goal)
    print(f"Disk {n}: {start} to {goal}")
    towers(n - 1, spare, goal, start)


try:
    towers(-1, "A", "C", "B")
except RecursionError:
    print("A tower cannot have fewer than no disks.")
towers(3, "A", "C", "B")
