// Goes after a function that nothing calls: makes its arguments from the command line, and reports its result.

#include <cstdlib>
#include <string>
#include <tuple>
#include <type_traits>

template <class T> auto __hanoi_make(T &value, const char *word, __HanoiRank<4>) -> decltype(__hanoi_text(value.c_str())) {
    value = word;
}
template <class T> auto __hanoi_make(T &value, const char *word, __HanoiRank<3>) -> decltype(__hanoi_number(value % 2)) {
    value = std::is_same<T, char>::value || *word > '9' ? (T)*word : (T)std::atoi(word);
}
template <class T> auto __hanoi_push(T &peg_list, int disk, __HanoiRank<2>) -> decltype((void)int(peg_list.top())) { peg_list.push(disk); }
template <class T> auto __hanoi_push(T &peg_list, int disk, __HanoiRank<1>) -> decltype((void)int(peg_list.back())) {
    peg_list.push_back(disk);
}
template <class T> void __hanoi_push(T &, int, __HanoiRank<0>) {}
// A peg list is written as its name and its height, as in A:3.
template <class T> void __hanoi_make(T &peg_list, const char *word, __HanoiRank<0>) {
    for (int disk = word[0] && word[1] == ':' ? std::atoi(word + 2) : 0; disk > 0; disk--) __hanoi_push(peg_list, disk, __HanoiBest());
}

template <class T> void __hanoi_item(const T &item, __HanoiRank<0>) { __hanoi_show(item, "", __HanoiBest()); }
template <class T> auto __hanoi_item(const T &pair, __HanoiRank<2>) -> decltype((void)pair.second) {
    __hanoi_write("[");
    __hanoi_item(pair.first, __HanoiBest());
    __hanoi_item(pair.second, __HanoiBest());
    __hanoi_write("]");
}
template <class T> void __hanoi_item(const std::basic_string<T> &text, __HanoiBest) { __hanoi_text(text.c_str()); }
template <class T> auto __hanoi_item(const T &items, __HanoiRank<1>) -> decltype((void)items.begin()) {
    __hanoi_write("[");
    for (const auto &item : items) __hanoi_item(item, __HanoiBest());
    __hanoi_write("]");
}

// The comma operator hands this a result, and leaves a function without one alone.
struct __HanoiResult {};
template <class T> void operator,(const T &result, __HanoiResult) {
    __hanoi_write("\036{\"result\":");
    __hanoi_item(result, __HanoiBest());
    __hanoi_write("}\n");
}
