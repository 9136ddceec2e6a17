# Lab 7 - recursion
def tower_of_hanoi(n, source, destination, spare):
    if n == 1:
        print("Move disk 1 from", source, "to", destination)
        return
    tower_of_hanoi(n - 1, source, spare, destination)
    print("Move disk", n, "from", source, "to", destination)
    tower_of_hanoi(n - 1, spare, source, destination)

tower_of_hanoi(4, "A", "C", "B")
