def hanoi(n,a,b,c):
    if n==0: return
    hanoi(n-1,a,c,b)
    yield a,c
    hanoi(n-1,b,a,c)
for m in hanoi(3,"A","B","C"): print(m)
