#include<stdio.h>
void TOH(int n,char x,char y,char z)
{
    if(n==1)
        printf("Move disk 1 from %c to %c\n",x,y);
        return;
    TOH(n-1,x,z,y);
    printf("Move disk %d from %c to %c\n",n,x,y);
    TOH(n-1,z,y,x);
}
int main()
{
    int n;
    printf("Enter no. of disks: ");
    scanf("%d",&n);
    TOH(n,'A','C','B');
    return 0;
}
