def hanoi(n, start, spare, goal):
    # first get the small ones out of the way
    for disk in range(1, n):
        print("Move disk", disk, "from", start, "to", spare)
    print("Move disk", n, "from", start, "to", goal)
    disk = n - 1
    while disk > 0:
        print("Move disk", disk, "from", spare, "to", goal)
        disk -= 1

n = int(input("Disks: "))
hanoi(n, "A", "B", "C")
