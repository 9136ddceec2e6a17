n = int(input("Number of rings: "))
if n > 5:
    raise ValueError("too many rings")
names = "ABC" if n % 2 else "ACB"
for step in range(1, 1 << n):
    print(names[(step & step - 1) % 3], "to", names[((step | step - 1) + 1) % 3])
