# Draws the towers after every move

DISKS = 3
NAMES = ["A", "B", "C"]


def make_board(n):
    board = [[], [], []]
    size = n
    while size > 0:
        board[0].append(size)
        size = size - 1
    return board


def disk_picture(size, width):
    if size == 0:
        text = "|"
    else:
        text = "=" * size + "|" + "=" * size
    return text.center(width)


def draw(board, n):
    width = 2 * n + 3
    for level in range(n - 1, -1, -1):
        row = ""
        for peg in board:
            if level < len(peg):
                row += disk_picture(peg[level], width)
            else:
                row += disk_picture(0, width)
        print(row)
    print("-" * (3 * width))
    labels = ""
    for name in NAMES:
        labels += name.center(width)
    print(labels)
    print()


def move(board, a, b):
    disk = board[a].pop(0)
    board[b].append(disk)
    print("Move disk", disk, "from", NAMES[a], "to", NAMES[b])
    draw(board, DISKS)


def solve(board, n, a, b, c):
    if n == 0:
        return
    solve(board, n - 1, a, c, b)
    move(board, a, c)
    solve(board, n - 1, b, a, c)


def main():
    board = make_board(DISKS)
    print("Starting position")
    draw(board, DISKS)
    solve(board, DISKS, 0, 1, 2)
    print("All done!")


main()
