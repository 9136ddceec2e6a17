def hanoi(n, a, b, c):
    if n > 0:
        hanoi(n - 1, a, c, b)
        print("Move disk", n, "from", a, "to", c)
        hanoi(n - 1, b, a, c)

while True:
    try:
        n = int(input("How many disks? "))
    except:
        print("A number, please.")
        continue
    hanoi(n, "A", "B", "C")
    if input("Again? (y/n) ") != "y":
        break
