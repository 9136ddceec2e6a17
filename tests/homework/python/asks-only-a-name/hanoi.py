def hanoi(n, a, b, c):
    if n > 0:
        hanoi(n - 1, a, c, b)
        print("Move disk", n, "from", a, "to", c)
        hanoi(n - 1, b, a, c)

name = input("Wie heisst du? ")
print("Hallo", name)
hanoi(4, "A", "B", "C")
