moves = 0
def hanoi(n, a, b, c):
    global moves
    if n > 0:
        hanoi(n - 1, a, c, b)
        print(a, "->", c)
        moves += 2
        hanoi(n - 1, b, a, c)
hanoi(3, "A", "B", "C")
print("Moves:", moves)
