def hanoi(disks, start, middle, end):
    if disks > 0:
        hanoi(disks - 1, start, end, middle)
        print(f"Disk {disks}: {start} -> {end}")
        hanoi(disks - 1, middle, start, end)


print("Welcome to Towers of Hanoi")
number = input("How many disks? ")
hanoi(number, "A", "B", "C")
