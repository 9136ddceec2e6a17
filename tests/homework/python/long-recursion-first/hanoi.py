def towers(n, start, goal, spare):
    if n == 0:
        return
    towers(n - 1, start, spare, goal)
    print(f"Disk {n}: {start} to {goal}")
    towers(n - 1, spare, goal, start)


def fibonacci(k):
    return k if k < 2 else fibonacci(k - 1) + fibonacci(k - 2)


print(fibonacci(32))
towers(int(input("Disks: ")), "A", "C", "B")
