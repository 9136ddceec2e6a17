class Peg:
    def above(self, other: Peg | None) -> List[Peg]: ...


def hanoi(n, a, b, c):
    if n > 0:
        hanoi(n - 1, a, c, b)
        print("Move disk", n, "from", a, "to", c)
        hanoi(n - 1, b, a, c)


hanoi(3, "A", "B", "C")
