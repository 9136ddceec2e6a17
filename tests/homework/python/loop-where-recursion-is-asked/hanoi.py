def idle(n):
    return n and idle(n - 1)
n = 4
pegs = "ACB" if n % 2 == 0 else "ABC"
for m in range(1, 2 ** n):
    print(pegs[(m & m - 1) % 3], "->", pegs[((m | m - 1) + 1) % 3])
idle(n)
