class Hanoi:
    def __init__(self):
        self.history = []

    def solve(self, n, origin, buffer, goal):
        if n >= 1:
            self.solve(n - 1, origin, goal, buffer)
            self.history.append(origin + " to " + goal)
            solve(n - 1, buffer, origin, goal)

puzzle = Hanoi()
puzzle.solve(int(input("n = ")), "A", "B", "C")
print("\n".join(puzzle.history))
