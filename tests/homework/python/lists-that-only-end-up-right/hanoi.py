left, middle, right = [3, 2, 1], [], []

def carry(n, a, b, c):
    if n:
        carry(n - 1, a, c, b)
        a.pop(0)
        c.append(n)
        carry(n - 1, b, a, c)

carry(3, left, middle, right)
print(right)
