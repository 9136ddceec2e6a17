def hanoi(n, a, b, c):
    if n > 1:
        hanoi(n - 1, a, c, b)
        print("Move disk", n, "from", a, "to", c)
        hanoi(n - 1, b, c, a)

hanoi(3, "A", "B", "C")
