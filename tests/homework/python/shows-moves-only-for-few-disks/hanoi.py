def towers(n, start, goal, spare):
    if n == 0:
        return
    towers(n - 1, start, spare, goal)
    print(f"Disk {n}: {start} to {goal}")
    towers(n - 1, spare, goal, start)


n = int(input())
if n < 7:
    towers(n, "A", "C", "B")
print(2**n - 1)
