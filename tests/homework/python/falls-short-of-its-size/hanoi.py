def hanoi(n,a,b,c):
    if n==1:
        print(a,"->",c)
    else:
        hanoi(1,a,c,b)
        print(a,"->",c)
        hanoi(1,b,a,c)
hanoi(3,"A","B","C")
