/* Data Structures lab 3: Tower of Hanoi using stacks */
#include <stdio.h>
#include <stdlib.h>

#define MAX 20

struct Stack {
    char name;
    int top;
    int data[MAX];
};

int moves = 0;

void init(struct Stack *s, char name)
{
    s->name = name;
    s->top = -1;
}

int isEmpty(struct Stack *s)
{
    return s->top == -1;
}

void push(struct Stack *s, int value)
{
    if (s->top == MAX - 1) {
        printf("Stack overflow\n");
        exit(1);
    }
    s->data[++s->top] = value;
}

int pop(struct Stack *s)
{
    if (isEmpty(s)) {
        printf("Stack underflow\n");
        exit(1);
    }
    return s->data[--s->top];
}

void transfer(struct Stack *from, struct Stack *to)
{
    int disk = pop(from);
    push(to, disk);
    moves++;
    printf("Move disk %d from %c to %c\n", disk, from->name, to->name);
}

void hanoi(int n, struct Stack *from, struct Stack *to, struct Stack *aux)
{
    if (n == 0)
        return;
    hanoi(n - 1, from, aux, to);
    transfer(from, to);
    hanoi(n - 1, aux, to, from);
}

int main()
{
    struct Stack a, b, c;
    int n, i;

    init(&a, 'A');
    init(&b, 'B');
    init(&c, 'C');

    printf("Enter number of disks: ");
    scanf("%d", &n);
    for (i = n; i >= 1; i--)
        push(&a, i);

    hanoi(n, &a, &c, &b);
    printf("Total moves = %d\n", moves);
    return 0;
}
