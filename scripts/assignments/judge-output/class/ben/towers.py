def go(n, a, b):
    if n > 0:
        go(n - 1, a, 6 - a - b)
        print(a, "to", b)
        go(n - 1, 6 - a - b, b)


n = int(input("Disks: "))
print(2**n - 1)
go(n, 1, 3)
