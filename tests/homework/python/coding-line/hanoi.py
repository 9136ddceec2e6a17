# -*- coding: shift_jis -*-
def hanoi(n, a, b, c):
    if n > 0:
        hanoi(n - 1, a, c, b)
        print("Move disk", n, "from", a, "to", c)
        hanoi(n - 1, b, a, c)


枚数 = 3
print("一覧表")
hanoi(枚数, "A", "B", "C")
