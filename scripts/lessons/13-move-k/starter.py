# The k-th move that solve(n, source, target, spare) would make.


def move_number(n, k, source, target, spare):
    return [source, target]  # This is right for only one k.


# This runs when you start the file yourself. Leave it as it is.
if __name__ == "__main__":
    print(move_number(3, 1, "A", "C", "B"))
