def hanoi(n, source, target, auxiliary):
    if n = 1:
        print("Move disk 1 from", source, "to", target)
        return
    hanoi(n - 1, source, target, auxiliary)
    print("Move disk", n, "from", source, "to", target)
    hanoi(n - 1, auxiliary, target, source)

n = int(input("Enter the number of disks: "))
hanoi(n, "A", "C", "B")
