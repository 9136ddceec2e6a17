def moves(n, left):
    if left > 0:
        return moves(n, left - 1)
    names = "ABC" if n % 2 else "ACB"
    return [(names[(k & k - 1) % 3], names[((k | k - 1) + 1) % 3]) for k in range(1, 1 << n)]


n = int(input())
for start, goal in moves(n, n):
    print(start, "->", goal)
