steps = 0

def hanoi(n, a, b, c):
    if n == 0:
        return
    hanoi(n - 1, a, c, b)
    steps += 1
    print("Step {}: move disk {} from {} to {}".format(steps, n, a, c))
    hanoi(n - 1, b, a, c)

n = int(input("Enter number of disks: "))
hanoi(n, 'A', 'B', 'C')
print("Total moves:", steps)
