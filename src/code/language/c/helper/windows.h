/* Stands in for as much of windows.h as a program needs to pause and to colour its text. The calls are skipped. */

#include <stdlib.h>
#include <string.h>
#include <time.h>

#ifndef HANOI_WINDOWS_H
#define HANOI_WINDOWS_H
typedef void *HANDLE;
typedef unsigned short WORD;
typedef unsigned long DWORD;
enum { CP_UTF8 = 65001, STD_OUTPUT_HANDLE = -11 };
enum { FOREGROUND_BLUE = 1, FOREGROUND_GREEN = 2, FOREGROUND_RED = 4, FOREGROUND_INTENSITY = 8 };
#define GetStdHandle(which) ((HANDLE)0)
#define GetTickCount() ((DWORD)(clock() / (CLOCKS_PER_SEC / 1000)))
#endif
