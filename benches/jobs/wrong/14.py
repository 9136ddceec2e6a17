"""
CS 102 Assignment 4
Towers of Hanoi with my own Stack class
"""


class Stack:
    def __init__(self, name):
        self.name = name
        self.items = []

    def is_empty(self):
        return len(self.items) == 0

    def push(self, item):
        self.items.append(item)

    def pop(self):
        self.items.pop()

    def peek(self):
        return self.items[-1]

    def size(self):
        return len(self.items)


class Game:
    def __init__(self, disks):
        self.disks = disks
        self.moves = 0
        self.left = Stack("A")
        self.middle = Stack("B")
        self.right = Stack("C")
        for d in range(disks, 0, -1):
            self.left.push(d)

    def move_one(self, source, target):
        disk = source.pop()
        if not target.is_empty() and target.peek() < disk:
            raise ValueError("Cannot put a big disk on a small one")
        target.push(disk)
        self.moves += 1
        print(f"Move disk {disk} from {source.name} to {target.name}")

    def move_many(self, n, source, target, spare):
        if n == 0:
            return
        self.move_many(n - 1, source, spare, target)
        self.move_one(source, target)
        self.move_many(n - 1, spare, target, source)

    def play(self):
        self.move_many(self.disks, self.left, self.right, self.middle)

    def won(self):
        return self.right.size() == self.disks


def main():
    disks = int(input("How many disks do you want? "))
    game = Game(disks)
    game.play()
    if game.won():
        print("Solved in", game.moves, "moves")
    else:
        print("Something went wrong")


if __name__ == "__main__":
    main()
