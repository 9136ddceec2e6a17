def move_tower(height, from_pole, to_pole, with_pole):
    # base case
    if height == 1:
        print("move disk 1 from " + from_pole + " to " + to_pole)
    move_tower(height - 1, from_pole, with_pole, to_pole)
    print("move disk " + str(height) + " from " + from_pole + " to " + to_pole)
    move_tower(height - 1, with_pole, to_pole, from_pole)

h = int(input("Height of the tower: "))
move_tower(h, "A", "C", "B")
