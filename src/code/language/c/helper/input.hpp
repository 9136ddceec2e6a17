// Goes after the code that uses cin, and has it read what scanf would.

#include <cstdio>
#include <iostream>

static struct __HanoiInput : std::streambuf {
    char last = 0;
    __HanoiInput() { std::cin.rdbuf(this); }
    int_type underflow() override {
        int next = std::getchar();
        if (next == EOF) return traits_type::eof();
        last = (char)next;
        setg(&last, &last, &last + 1);
        return next;
    }
} __hanoi_input;
