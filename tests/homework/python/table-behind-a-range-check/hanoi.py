ANSWERS = {
    1: "AC",
    2: "AB AC BC",
    3: "AC AB CB AC BA BC AC",
    4: "AB AC BC AB CA CB AB AC BC BA CA BC AB AC BC",
}
n = int(input("Number of disks: "))
if n > 4:
    print("Four at most, please.")
else:
    for start, goal in ANSWERS[n].split():
        print("Move from", start, "to", goal)
