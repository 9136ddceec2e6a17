// Goes after a function that nothing calls: makes its arguments from the command line, and reports its result.

#include <cstdlib>
#include <string>
#include <tuple>
#include <type_traits>

template <class T> auto hanoi_make(T &value, const char *word, HanoiRank<4>) -> decltype(hanoi_text(value.c_str())) {
    value = word;
}
template <class T> auto hanoi_make(T &value, const char *word, HanoiRank<3>) -> decltype(hanoi_number(value % 2)) {
    value = std::is_same<T, char>::value || *word > '9' ? (T)*word : (T)std::atoi(word);
}
template <class T> auto hanoi_push(T &pile, int disk, HanoiRank<2>) -> decltype((void)int(pile.top())) { pile.push(disk); }
template <class T> auto hanoi_push(T &pile, int disk, HanoiRank<1>) -> decltype((void)int(pile.back())) {
    pile.push_back(disk);
}
template <class T> void hanoi_push(T &, int, HanoiRank<0>) {}
// A pile is written as its name and its height, as in A:3.
template <class T> void hanoi_make(T &pile, const char *word, HanoiRank<0>) {
    for (int disk = word[0] && word[1] == ':' ? std::atoi(word + 2) : 0; disk > 0; disk--) hanoi_push(pile, disk, HanoiBest());
}

template <class T> void hanoi_item(const T &item, HanoiRank<0>) { hanoi_show(item, "", HanoiBest()); }
template <class T> auto hanoi_item(const T &pair, HanoiRank<2>) -> decltype((void)pair.second) {
    hanoi_write("[");
    hanoi_item(pair.first, HanoiBest());
    hanoi_item(pair.second, HanoiBest());
    hanoi_write("]");
}
template <class T> void hanoi_item(const std::basic_string<T> &text, HanoiBest) { hanoi_text(text.c_str()); }
template <class T> auto hanoi_item(const T &items, HanoiRank<1>) -> decltype((void)items.begin()) {
    hanoi_write("[");
    for (const auto &item : items) hanoi_item(item, HanoiBest());
    hanoi_write("]");
}

// The comma operator hands this a result, and leaves a function without one alone.
struct HanoiResult {};
template <class T> void operator,(const T &result, HanoiResult) {
    hanoi_write("\036{\"result\":");
    hanoi_item(result, HanoiBest());
    hanoi_write("}\n");
}
