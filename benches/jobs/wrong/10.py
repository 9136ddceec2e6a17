# copied from my notes
def hanoi(n, p1, p2, p3):
    if n < 1:
        return
    hanoi(n - 1, p1, p3, p2)
    print(“Move from”, p1, “to”, p3)
    hanoi(n - 1, p2, p1, p3)

hanoi(3, 1, 2, 3)
