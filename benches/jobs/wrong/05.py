A = [4, 3, 2, 1]
B = []
C = []

def move(n, source, target, helper):
    if n > 0:
        move(n - 1, source, helper, target)
        target.append(source.pop())
        print("A:", A, "B:", B, "C:", C)
        move(n - 1, helper, target, source)

print("A:", A, "B:", B, "C:", C)
move(len(A), 'A', 'C', 'B')
