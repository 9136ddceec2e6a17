def show(n, a, b, c):
    if n > 0:
        show(n - 1, a, c, b)
        print(a, "->", b)
        show(n - 1, c, b, a)


n = int(input())
if n <= 10:
    show(n, "A", "C", "B")
print("Total:", 2**n - 1)
