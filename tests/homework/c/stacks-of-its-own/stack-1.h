typedef struct { int top; int data[32]; } Stack;
void push(Stack *s, int v);
int pop(Stack *s);
