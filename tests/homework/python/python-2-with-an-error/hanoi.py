def hanoi(n, a, b, c):
    if n > 0:
        hanoi(n - 1, a, c, b)
        print("Move disk", n, "from", a, "to", c)
        hanoi(n - 1, b, a, c)


print "Pegs:", {"A": 1}.keys()[0]
hanoi(3, "A", "B", "C")
