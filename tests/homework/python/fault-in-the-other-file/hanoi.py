from towers import hanoi

hanoi(3, "A", "B", "C")
