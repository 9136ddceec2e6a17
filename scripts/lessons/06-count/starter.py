# The number of moves for n disks, by recursion.
def count_moves(n):
    if n == 0:
        return 0
    return 0  # Change this line.


# The same number, in one line and without calling anything.
def formula(n):
    return 0  # Change this line.


# This runs when you start the file yourself. Leave it as it is.
if __name__ == "__main__":
    print(count_moves(3), formula(3))
