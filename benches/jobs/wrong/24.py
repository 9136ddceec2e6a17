# Final project: Tower of Hanoi robot
# The robot looks at the board and decides what to do next.


class Peg:
    def __init__(self, name):
        self.name = name
        self.disks = []

    def empty(self):
        return self.disks == []

    def top(self):
        if self.empty():
            return None
        return self.disks[-1]

    def accepts(self, disk):
        if self.empty():
            return True
        return self.top() > disk

    def add(self, disk):
        self.disks.append(disk)

    def remove(self):
        return self.disks.pop()


class Board:
    def __init__(self, n):
        self.n = n
        self.a = Peg("A")
        self.b = Peg("B")
        self.c = Peg("C")
        self.pegs = [self.a, self.b, self.c]
        self.count = 0
        for disk in range(n, 0, -1):
            self.a.add(disk)

    def finished(self):
        return len(self.c.disks) == self.n

    def legal_moves(self):
        found = []
        for source in self.pegs:
            for target in self.pegs:
                if source is target or source.empty():
                    continue
                if target.accepts(source.top()):
                    found.append((source, target))
        return found

    def move(self, source, target):
        disk = source.remove()
        target.add(disk)
        self.count += 1
        print(f"Move disk {disk} from {source.name} to {target.name}")

    def show(self):
        for peg in self.pegs:
            print(peg.name + ":", peg.disks)
        print()


class Robot:
    def __init__(self, board):
        self.board = board

    def score(self, source, target):
        points = 0
        if target.name == "C":
            points += 10
        if source.name == "A":
            points += 5
        if source.name == "C":
            points -= 8
        if target.empty():
            points += 2
        return points + source.top()

    def choose(self):
        best = None
        best_points = -100
        for source, target in self.board.legal_moves():
            points = self.score(source, target)
            if points > best_points:
                best = (source, target)
                best_points = points
        return best

    def run(self):
        limit = 3 * 2 ** self.board.n
        while not self.board.finished():
            if self.board.count >= limit:
                return False
            source, target = self.choose()
            self.board.move(source, target)
        return True


def read_size():
    while True:
        try:
            n = int(input("How many disks should the robot move? "))
        except ValueError:
            print("Please enter a whole number.")
            continue
        if n >= 1:
            return n
        print("Too few.")


def main():
    print("HANOI ROBOT")
    print("-----------")
    board = Board(read_size())
    board.show()
    robot = Robot(board)
    if robot.run():
        print("The robot finished in", board.count, "moves.")
    else:
        print("The robot gave up.")


if __name__ == "__main__":
    main()
