import turtle


def hanoi(n, a, b, c):
    if n > 0:
        hanoi(n - 1, a, b, c)
        print("Move disk", n, "from", a, "to", c)
        turtle.forward(10)
        hanoi(n - 1, b, a, c)


hanoi(3, "A", "B", "C")
turtle.done()
