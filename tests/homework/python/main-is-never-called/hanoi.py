def towers(n, start, goal, spare):
    if n == 0:
        return
    towers(n - 1, start, spare, goal)
    print(f"Disk {n}: {start} to {goal}")
    towers(n - 1, spare, goal, start)


def main():
    towers(3, "A", "C", "B")


main
