count = int(input("How many disks? "))
rods = {"A": list(range(count, 0, -1)), "B": [], "C": []}
start, spare, goal = "A", "B", "C"
ways = [(start, goal), (start, spare), (spare, goal)]
for turn in range(2**count - 1):
    giver, taker = ways[turn % 3]
    if not rods[giver] or (rods[taker] and rods[taker][-1] < rods[giver][-1]):
        giver, taker = taker, giver
    rods[taker].append(rods[giver].pop())
    print("Move from", giver, "to", taker)
