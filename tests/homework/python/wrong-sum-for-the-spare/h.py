def hanoi(n, start, end):
    if n > 0:
        spare = 5 - start - end
        hanoi(n - 1, start, spare)
        print("from", start, "to", end)
        hanoi(n - 1, spare, end)
