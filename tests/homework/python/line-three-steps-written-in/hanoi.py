def carry(rings, here, there):
    if rings == 1:
        print("Move from", here, "to", there)
    else:
        carry(rings - 1, "A", "B")
        print("Move from", "A", "to", "C")
        carry(rings - 1, "B", "C")


carry(int(input("Rings: ")), "A", "C")
