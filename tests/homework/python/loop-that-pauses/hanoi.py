n = int(input("Number of rings: "))
names = "ABC" if n % 2 else "ACB"
for step in range(1, 1 << n):
    print("From", names[(step & step - 1) % 3], "to", names[((step | step - 1) + 1) % 3])
    input()
