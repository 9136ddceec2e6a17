import towers

for a, b in towers.plan(3, 1, 3):
    print(a, "->", b)
