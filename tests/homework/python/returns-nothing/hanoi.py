def plan(n, a, b):
    if n == 0:
        return
    spare = 6 - a - b
    return plan(n - 1, a, spare) + [(a, b)] + plan(n - 1, spare, b)

print(plan(3, 1, 3))
