from turtle import *


class Disk(Turtle):
    def __init__(self, n):
        Turtle.__init__(self, shape="square", visible=False)
        self.penup()
        self.shapesize(1, 2 * n)


class Peg(list):
    def __init__(self, x):
        self.x = x

    def put(self, disk):
        while disk.ycor() < 200:
            disk.sety(disk.ycor() + 50)
        disk.goto(self.x, 20 * len(self))
        self.append(disk)


def hanoi(n, a, b, c):
    if n > 0:
        hanoi(n - 1, a, c, b)
        c.put(a.pop())
        hanoi(n - 1, b, a, c)


bgcolor("ivory")
n = int(numinput("Hanoi", "How many disks?"))
left_peg, middle_peg, right_peg = Peg(-200), Peg(0), Peg(200)
for size in range(n, 0, -1):
    left_peg.put(Disk(size))
hanoi(n, left_peg, middle_peg, right_peg)
done()
