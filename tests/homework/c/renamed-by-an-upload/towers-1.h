#ifndef TOWERS_H
#define TOWERS_H
void hanoi(int, char, char, char);
#endif
