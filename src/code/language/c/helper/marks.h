/* The marks. This comes before the learner's code, so it includes no header that would hide a missing one.
   Its names are reserved ones, since a learner may well have a hanoi_show of their own. */

#ifdef __cplusplus
extern "C" {
#endif
void __hanoi_at(int line);
void __hanoi_begin(const char *name);
void __hanoi_number(long long value);
void __hanoi_letter(char value);
void __hanoi_text(const char *value);
void __hanoi_thing(const void *address);
void __hanoi_write(const char *json);
int __hanoi_entered(void);
void __hanoi_left(int *unused);
int __hanoi_size_literal(int index);
/* Whether this run takes one of these variants of a batch of edits. */
int __hanoi_is_chosen(int first, int last);
/* Which of the teacher's calls is to be made. */
int __hanoi_call_number(void);
char *__hanoi_input_path(const char *path);
/* What the function that is now returning gave, if that is a whole number. */
extern long long __hanoi_result;
void __hanoi_watch(const void *address, const char *name, int (*list)(const void *, long long *, int));
#ifdef __cplusplus
}
#endif

#define HANOI_ENTER(name, ...) \
    int __hanoi_call __attribute__((cleanup(__hanoi_left))) = (__hanoi_begin(name), __VA_ARGS__ __hanoi_entered());

/* The answers and the marks stay where they are, whatever file a contest's code names. */
#define __hanoi_reopen(path, mode, stream) ((stream) == stdin || (stream) == stdout ? (stream) : freopen(path, mode, stream))

#ifndef __cplusplus

static inline int __hanoi_ignore(int zero, ...) { return zero; }
#define __hanoi_skip(...) __hanoi_ignore(0, ##__VA_ARGS__)
static inline void __hanoi_as_int(const void *value) { __hanoi_number(*(const int *)value); }
static inline void __hanoi_as_long(const void *value) { __hanoi_number(*(const long *)value); }
static inline void __hanoi_as_long_long(const void *value) { __hanoi_number(*(const long long *)value); }
static inline void __hanoi_as_char(const void *value) { __hanoi_letter(*(const char *)value); }
static inline void __hanoi_as_text(const void *value) { __hanoi_text(*(const char *const *)value); }
static inline void __hanoi_as_pointer(const void *value) { __hanoi_thing(*(const void *const *)value); }
static inline void __hanoi_as_thing(const void *value) { (void)value, __hanoi_thing(0); }
enum { HANOI_POINTER_CLASS = 5 };
#define HANOI_ARGUMENT(value)                                                                                   \
    _Generic((value), int: __hanoi_as_int, unsigned: __hanoi_as_int, long: __hanoi_as_long,                     \
             unsigned long: __hanoi_as_long, long long: __hanoi_as_long_long,                                   \
             unsigned long long: __hanoi_as_long_long, char: __hanoi_as_char, char *: __hanoi_as_text,          \
             const char *: __hanoi_as_text,                                                                     \
             default: __builtin_classify_type(value) == HANOI_POINTER_CLASS ? __hanoi_as_pointer : __hanoi_as_thing)(&(value)),

/* Makes a call, and reports its result unless it has none. */
#define HANOI_IS_VOID(call) __builtin_types_compatible_p(__typeof__(call), void)
#define HANOI_REPORT(call)                                                                \
    __auto_type __hanoi_value = __builtin_choose_expr(HANOI_IS_VOID(call), (call, 0), call); \
    if (!HANOI_IS_VOID(call)) __hanoi_write("\036{\"result\":"), HANOI_ARGUMENT(__hanoi_value) __hanoi_write("}\n");

#else

template <class... All> int __hanoi_skip(const All &...) { return 0; }

/* Of the overloads that fit, the one with the highest rank is taken. */
template <int N> struct __HanoiRank : __HanoiRank<N - 1> {};
template <> struct __HanoiRank<0> {};
typedef __HanoiRank<6> __HanoiBest;

/* Only the library's containers are looked into. A method of the learner's would be a part of the run. */
template <class T, class = typename T::const_iterator>
auto __hanoi_list(const T &peg_list, long long *items, int most, __HanoiRank<1>) -> decltype(int(*peg_list.begin())) {
    /* A pop too many leaves a size that is far too large. */
    if (peg_list.size() > (unsigned)most) return -1;
    int count = 0;
    for (const auto &item : peg_list) items[count++] = (long long)item;
    return count;
}
template <class T, class Container = typename T::container_type>
auto __hanoi_list(const T &peg_list, long long *items, int most, __HanoiRank<2>) -> decltype(int(peg_list.top())) {
    struct Opened : T {
        static const Container &inside(const T &stack) { return stack.*&Opened::c; }
    };
    return __hanoi_list(Opened::inside(peg_list), items, most, __HanoiRank<1>());
}
template <class T> int __hanoi_list_at(const void *peg_list, long long *items, int most) {
    return __hanoi_list(*(const T *)peg_list, items, most, __HanoiBest());
}

template <class T> struct __HanoiText {};
template <> struct __HanoiText<char> { static void show(char value) { __hanoi_letter(value); } };
template <> struct __HanoiText<char *> { static void show(const char *value) { __hanoi_text(value); } };
template <> struct __HanoiText<const char *> : __HanoiText<char *> {};
template <class T> auto __hanoi_show(const T &value, const char *, __HanoiRank<6>) -> decltype(__HanoiText<T>::show(value)) {
    __HanoiText<T>::show(value);
}
template <class T> auto __hanoi_show(const T &value, const char *, __HanoiRank<5>) -> decltype(__hanoi_text(value.c_str())) {
    __hanoi_text(value.c_str());
}
template <class T> auto __hanoi_show(const T &value, const char *, __HanoiRank<4>) -> decltype(__hanoi_number(value % 2)) {
    __hanoi_number((long long)value);
}
template <class T>
auto __hanoi_show(const T &peg_list, const char *name, __HanoiRank<3>) -> decltype((void)__hanoi_list(peg_list, 0, 0, __HanoiBest())) {
    __hanoi_watch(&peg_list, name, __hanoi_list_at<T>);
    __hanoi_thing(&peg_list);
}
template <class T> auto __hanoi_show(T *thing, const char *, __HanoiRank<1>) -> decltype(__hanoi_thing(thing)) {
    __hanoi_thing(thing);
}
template <class T> void __hanoi_show(const T &thing, const char *, __HanoiRank<0>) { __hanoi_thing((const void *)&thing); }
#define HANOI_ARGUMENT(value) __hanoi_show(value, #value, __HanoiBest()),

template <class T> int __hanoi_global(const T &peg_list, const char *name) {
    __hanoi_watch(&peg_list, name, __hanoi_list_at<T>);
    return 0;
}
template <class T, int N> int __hanoi_global(const T (&peg_lists)[N], const char *) {
    static const char *const names[] = {"[0]", "[1]", "[2]", "[3]", "[4]", "[5]", "[6]", "[7]"};
    for (int at = 0; at < N && at < 8; at++) __hanoi_global(peg_lists[at], names[at]);
    return 0;
}
#define HANOI_GLOBAL(peg_list) static int __hanoi_watches_##peg_list = __hanoi_global(peg_list, #peg_list);

#endif
