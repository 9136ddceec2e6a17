def move_tower(n, a, b, c):
    if n > 0:
        move_tower(n - 1, a, c, b)
        print("Move disc", n, "from", a, "to", b)
        move_tower(n - 1, c, b, a)


size = int(input("How many disks? "))
move_tower(size, "A", "C", "B")
