# Priya S.  Homework 5
def TOH(num, start, aux, end):
    if num == 1:
        print("Move disk 1 from rod %s to rod %s" % (start, end))
        return
    TOH(num-1, start, end, aux)
    print("Move disk %d from rod %s to rod %s" % (num, start, end))
    TOH(num-1, aux, start, end)

discs = 3
TOH(discs, A, B, C)
