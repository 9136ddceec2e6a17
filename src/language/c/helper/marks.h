/* The marks. This comes before the learner's code, so it includes no header that would hide a missing one. */

#ifdef __cplusplus
extern "C" {
#endif
void hanoi_at(int line);
void hanoi_begin(const char *name);
void hanoi_number(long long value);
void hanoi_letter(char value);
void hanoi_text(const char *value);
void hanoi_thing(const void *address);
void hanoi_write(const char *json);
int hanoi_entered(void);
void hanoi_left(int *unused);
int hanoi_dial(int index);
int hanoi_read(void);
void hanoi_watch(const void *address, const char *name, int (*list)(const void *, long long *, int));
#ifdef __cplusplus
}
#endif

#define HANOI_ENTER(name, ...) \
    int hanoi_call __attribute__((cleanup(hanoi_left))) = (hanoi_begin(name), __VA_ARGS__ hanoi_entered());

#ifndef __cplusplus

static inline int hanoi_skip() { return 0; }
static inline void hanoi_as_int(const void *value) { hanoi_number(*(const int *)value); }
static inline void hanoi_as_long(const void *value) { hanoi_number(*(const long *)value); }
static inline void hanoi_as_char(const void *value) { hanoi_letter(*(const char *)value); }
static inline void hanoi_as_text(const void *value) { hanoi_text(*(const char *const *)value); }
static inline void hanoi_as_pointer(const void *value) { hanoi_thing(*(const void *const *)value); }
static inline void hanoi_as_thing(const void *value) { (void)value, hanoi_thing(0); }
enum { HANOI_POINTER_CLASS = 5 };
#define HANOI_ARGUMENT(value)                                                                       \
    _Generic((value), int: hanoi_as_int, unsigned: hanoi_as_int, long: hanoi_as_long, char: hanoi_as_char, \
             char *: hanoi_as_text, const char *: hanoi_as_text,                                     \
             default: __builtin_classify_type(value) == HANOI_POINTER_CLASS ? hanoi_as_pointer : hanoi_as_thing)(&(value)),

#else

template <class... All> int hanoi_skip(const All &...) { return 0; }

/* Of the overloads that fit, the one with the highest rank is taken. */
template <int N> struct HanoiRank : HanoiRank<N - 1> {};
template <> struct HanoiRank<0> {};
typedef HanoiRank<6> HanoiBest;

template <class T> auto hanoi_list(const T &pile, long long *items, int most, HanoiRank<2>) -> decltype(int(pile.top())) {
    int count = (int)pile.size();
    T rest = pile;
    for (int at = count - 1; at >= 0 && count <= most; at--, rest.pop()) items[at] = (long long)rest.top();
    return count;
}
template <class T> auto hanoi_list(const T &pile, long long *items, int most, HanoiRank<1>) -> decltype(int(*pile.begin())) {
    int count = 0;
    for (auto item = pile.begin(); item != pile.end() && count <= most; ++item) items[count++] = (long long)*item;
    return count;
}
template <class T> int hanoi_list_at(const void *pile, long long *items, int most) {
    return hanoi_list(*(const T *)pile, items, most, HanoiBest());
}

template <class T> struct HanoiText {};
template <> struct HanoiText<char> { static void show(char value) { hanoi_letter(value); } };
template <> struct HanoiText<char *> { static void show(const char *value) { hanoi_text(value); } };
template <> struct HanoiText<const char *> : HanoiText<char *> {};
template <class T> auto hanoi_show(const T &value, const char *, HanoiRank<6>) -> decltype(HanoiText<T>::show(value)) {
    HanoiText<T>::show(value);
}
template <class T> auto hanoi_show(const T &value, const char *, HanoiRank<5>) -> decltype(hanoi_text(value.c_str())) {
    hanoi_text(value.c_str());
}
template <class T> auto hanoi_show(const T &value, const char *, HanoiRank<4>) -> decltype(hanoi_number(value % 2)) {
    hanoi_number((long long)value);
}
template <class T>
auto hanoi_show(const T &pile, const char *name, HanoiRank<3>) -> decltype((void)hanoi_list(pile, 0, 0, HanoiBest())) {
    hanoi_watch(&pile, name, hanoi_list_at<T>);
    hanoi_thing(&pile);
}
template <class T> auto hanoi_show(T *thing, const char *, HanoiRank<1>) -> decltype(hanoi_thing(thing)) {
    hanoi_thing(thing);
}
template <class T> void hanoi_show(const T &thing, const char *, HanoiRank<0>) { hanoi_thing((const void *)&thing); }
#define HANOI_ARGUMENT(value) hanoi_show(value, #value, HanoiBest()),

template <class T> int hanoi_global(const T &pile, const char *name) {
    hanoi_watch(&pile, name, hanoi_list_at<T>);
    return 0;
}
template <class T, int N> int hanoi_global(const T (&piles)[N], const char *) {
    static const char *const names[] = {"[0]", "[1]", "[2]", "[3]", "[4]", "[5]", "[6]", "[7]"};
    for (int at = 0; at < N && at < 8; at++) hanoi_global(piles[at], names[at]);
    return 0;
}
#define HANOI_GLOBAL(pile) static int hanoi_watches_##pile = hanoi_global(pile, #pile);

#endif
