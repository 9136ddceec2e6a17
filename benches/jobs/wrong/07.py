def towers(n, left, mid, right):
    if n == 1:
        print(left, "-->", right)
    else
        towers(n-1, left, right, mid)
        towers(1, left, mid, right)
        towers(n-1, mid, left, right)

x = int(input("disks: "))
towers(x, "A", "B", "C")
