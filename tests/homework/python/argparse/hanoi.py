import argparse
def hanoi(n, a, b, c):
    if n > 0:
        hanoi(n - 1, a, c, b)
        print("Move disk", n, "from", a, "to", c)
        hanoi(n - 1, b, a, c)

parser = argparse.ArgumentParser()
parser.add_argument("--height", type=int, required=True)
hanoi(parser.parse_args().height, "A", "B", "C")
