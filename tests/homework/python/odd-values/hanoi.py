class Touchy:
    def __repr__(self):
        raise ValueError

    __str__ = __getattr__ = __len__ = __repr__


odd = [[True, False], [10**5000], [float("nan")], ["\ud800"], {Touchy(): [1]}, {"big": 10**5000, "small": 1}, Touchy()]


def hanoi(n, a, b, c, odd):
    if n > 0:
        hanoi(n - 1, a, c, b, odd)
        print("Move disk", n, "from", a, "to", c)
        hanoi(n - 1, b, a, c, odd)
    return odd


hanoi(3, "A", "B", "C", odd)
