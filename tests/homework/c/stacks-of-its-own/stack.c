#include "stack.h"
void push(Stack *s, int v) { s->data[s->top++] = v; }
int pop(Stack *s) { return s->data[--s->top]; }
