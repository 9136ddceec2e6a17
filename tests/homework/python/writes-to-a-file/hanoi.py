def towers(n, start, goal, spare, out):
    if n > 0:
        towers(n - 1, start, spare, goal, out)
        out.write(f"{start} -> {goal}\n")
        towers(n - 1, spare, goal, start, out)


with open("solution.txt", "a") as out:
    towers(int(input("Disks: ")), "A", "C", "B", out)
print("Saved.")
