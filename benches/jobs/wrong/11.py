n = int(input("How many rings? "))
pegs = {"A": list(range(n, 0, -1)), "B": [], "C": []}

def legal_move(x, y):
    if not pegs[x] or (pegs[y] and pegs[y][-1] < pegs[x][-1]):
        x, y = y, x
    ring = pegs[x].pop()
    pegs[y].append(ring)
    print("Move ring", ring, "from", x, "to", y)

goal, spare = "C", "B"
if n % 2 == 0:
    goal, spare = spare, goal

total = 2 ** n - 1
for i in range(1, total):
    if i % 3 == 1:
        legal_move("A", goal)
    elif i % 3 == 2:
        legal_move("A", spare)
    else:
        legal_move(spare, goal)
