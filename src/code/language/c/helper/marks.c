/* What the marks do: count the steps, answer the questions, and write the events to standard output. */

#define _GNU_SOURCE
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef __linux__
#include <unistd.h>
#endif

#include "clock.h"
#include "marks.h"
#include "serve.h"

enum { MOST_PEG_LISTS = 16, MOST_ITEMS = 64, MOST_VARIANTS = 16 };

static long long steps_left;
static int most_depth, wants_calls, wants_peg_lists, input_ends, depth, last_line, needs_comma;
/* The answers that are left to read, and the first that has not been reported as read. */
static const char *answers = "", *unreported = "";
static char answers_path[] = "hanoi/answers";

#define NO_RESULT LLONG_MIN
long long __hanoi_result = NO_RESULT;

static struct PegList {
    const void *address;
    const char *name;
    int (*list)(const void *, long long *, int);
    /* It is only sure to exist until the call that was handed it returns. */
    int depth, count;
    long long items[MOST_ITEMS + 1];
} peg_lists[MOST_PEG_LISTS];
static int peg_list_count;

static void end(const char *ending) {
    printf("\036{\"end\":%s}\n", ending);
    fflush(NULL);
    _Exit(0);
}

static void look_at_peg_lists(void) {
    for (struct PegList *peg_list = peg_lists; peg_list < peg_lists + peg_list_count; peg_list++) {
        long long items[MOST_ITEMS + 1];
        int count = peg_list->list(peg_list->address, items, MOST_ITEMS);
        if (count < 0 || count > MOST_ITEMS) continue;
        size_t size = (size_t)count * sizeof *items;
        if (count == peg_list->count && memcmp(items, peg_list->items, size) == 0) continue;
        peg_list->count = count;
        memcpy(peg_list->items, items, size);
        printf("\036{\"peg_list\":[\"%s\",[", peg_list->name);
        for (int at = 0; at < count; at++) printf(at ? ",%lld" : "%lld", items[at]);
        printf("]]}\n");
    }
}

static const struct PegList *peg_list_at(const void *address) {
    for (int at = 0; at < peg_list_count; at++)
        if (peg_lists[at].address == address) return &peg_lists[at];
    return NULL;
}

void __hanoi_watch(const void *address, const char *name, int (*list)(const void *, long long *, int)) {
    for (int at = 0; at < peg_list_count; at++)
        if (strcmp(peg_lists[at].name, name) == 0) return;
    if (wants_peg_lists && !peg_list_at(address) && peg_list_count < MOST_PEG_LISTS)
        peg_lists[peg_list_count++] = (struct PegList){address, name, list, depth + 1, -1, {0}};
}

void __hanoi_at(int line) {
    last_line = line;
    if (--steps_left < 0) end("\"endless\"");
    look_at_peg_lists();
    if (wants_calls) printf("\036%d\n", line);
}

/* A comma is put between two values, and before an opening bracket that follows a value. */
void __hanoi_write(const char *json) {
    if (!wants_calls) return;
    if (needs_comma && !strchr("]}", json[0])) putchar(',');
    fputs(json, stdout);
    needs_comma = !strchr("[:\n", json[strlen(json) - 1]);
}

void __hanoi_begin(const char *name) {
    if (wants_calls) printf("\036{\"call\":[\"%s\",[", name);
    needs_comma = 0;
}

void __hanoi_number(long long value) {
    char json[32];
    snprintf(json, sizeof json, "%lld", value);
    __hanoi_write(json);
}

void __hanoi_text(const char *value) {
    char json[256] = "\"";
    size_t length = 1;
    for (; wants_calls && value && *value && length < sizeof json - 2; value++)
        json[length++] = (unsigned char)*value < ' ' || strchr("\"\\", *value) ? ' ' : *value;
    json[length] = '"';
    __hanoi_write(json);
}

void __hanoi_letter(char value) { __hanoi_text((char[]){value, 0}); }

/* Numbers things as they are met, since addresses differ from run to run. 0 when there is no number to give. */
static int identity(const void *address) {
    static const void *met[MOST_ITEMS];
    for (int at = 0; address && at < MOST_ITEMS; at++) {
        if (!met[at]) met[at] = address;
        if (met[at] == address) return at + 1;
    }
    return 0;
}

void __hanoi_thing(const void *address) {
    const struct PegList *peg_list = peg_list_at(address);
    char json[128] = "{\"shown\":\"...\"}";
    if (peg_list) snprintf(json, sizeof json, "{\"shown\":\"%.40s\",\"peg_list\":\"%.40s\"}", peg_list->name, peg_list->name);
    else if (identity(address)) snprintf(json, sizeof json, "{\"shown\":\"...\",\"peg_list\":\"stack %d\"}", identity(address));
    __hanoi_write(json);
}

int __hanoi_entered(void) {
    __hanoi_write("]]}\n");
    if (++depth > most_depth) {
        char ending[40];
        snprintf(ending, sizeof ending, "{\"too_deep\":%d}", last_line);
        end(ending);
    }
    return 0;
}

void __hanoi_left(int *unused) {
    (void)unused;
    look_at_peg_lists();
    while (peg_list_count > 0 && peg_lists[peg_list_count - 1].depth >= depth) peg_list_count--;
    depth--;
    if (wants_calls && __hanoi_result == NO_RESULT) printf("\036\"return\"\n");
    else if (wants_calls) printf("\036{\"returned\":%lld}\n", __hanoi_result);
    __hanoi_result = NO_RESULT;
}

int __hanoi_size_literal(int index) {
    char name[32];
    snprintf(name, sizeof name, "HANOI_SIZE_LITERAL_%d", index);
    return getenv(name) ? atoi(getenv(name)) : 0;
}

static int variants[MOST_VARIANTS], variant_count;

static void read_variants(const char *numbers) {
    for (int length; numbers && variant_count < MOST_VARIANTS && sscanf(numbers, "%d%n", &variants[variant_count], &length) == 1; numbers += length)
        variant_count++;
}

int __hanoi_is_chosen(int first, int last) {
    for (int at = 0; at < variant_count; at++)
        if (first <= variants[at] && variants[at] <= last) return 1;
    return 0;
}

int __hanoi_call_number(void) { return getenv("HANOI_CALL_NUMBER") ? atoi(getenv("HANOI_CALL_NUMBER")) : 0; }

static long long read_clock(void) { return advance_clock(steps_left, depth); }

static void report_answer(void) {
    printf("\036{\"answer\":\"%.*s\"}\n", (int)strcspn(unreported, "\n\t\"\\"), unreported);
    unreported += strcspn(unreported, "\n");
    unreported += *unreported == '\n';
}

/* The path itself if there is such a file, and else that of the answers. */
char *__hanoi_input_path(const char *path) {
    FILE *file = strcmp(path, "/dev/stdin") == 0 ? NULL : fopen(path, "r");
    if (file) return fclose(file), (char *)path;
    if (!*answers && !input_ends) end("\"asked\"");
    while (*unreported) report_answer();
    return answers_path;
}

#if defined(__linux__) || defined(__APPLE__)
static ssize_t read_one(void *unused, char *buffer, size_t size) {
    (void)unused, (void)size;
    if (!*answers && input_ends) return 0;
    if (!*answers) end("\"asked\"");
    if (answers == unreported) report_answer();
    *buffer = *answers++;
    return 1;
}
#endif
#ifdef __APPLE__
static int read_one_on_apple(void *unused, char *buffer, int size) { return (int)read_one(unused, buffer, (size_t)size); }
#endif

static void crash(int signal_number) {
    const char *kind = signal_number == SIGSEGV  ? "a segmentation fault, which comes of a bad index or pointer"
                       : signal_number == SIGFPE ? "a division by zero"
                                                 : "an abort, from an exception or a failed assertion";
    char ending[200];
    snprintf(ending, sizeof ending, "{\"raised\":{\"kind\":\"%s\",\"message\":\"\",\"line\":%d}}", kind, last_line);
    /* The crash may have come in the middle of a mark. */
    if (needs_comma) putchar('\n');
    end(ending);
}

static char *whole_file(const char *name) {
    FILE *file = fopen(name, "rb");
    enum { MOST = 1 << 18 };
    char *text = calloc(MOST + 1, 1);
    if (file && text) text[fread(text, 1, MOST, file)] = 0;
    if (file) fclose(file);
    return text;
}

__attribute__((constructor(101))) static void start(void) {
    /* A program that starts itself again is not served a second time. */
    if (!getenv("HANOI_JOB")) serve();
    read_variants(getenv("HANOI_VARIANTS"));
    const char *job = getenv("HANOI_JOB");
    if (!job || sscanf(job, "%lld %d %d %d %d", &steps_left, &most_depth, &wants_calls, &wants_peg_lists, &input_ends) != 5) return;
    answers = unreported = whole_file(answers_path);
#if defined(__linux__)
    stdin = fopencookie(NULL, "r", (cookie_io_functions_t){.read = read_one});
#elif defined(__APPLE__)
    stdin = fropen(NULL, read_one_on_apple);
#else
    freopen(answers_path, "r", stdin);
#endif
    signal(SIGSEGV, crash);
    signal(SIGFPE, crash);
    signal(SIGABRT, crash);
    signal(SIGILL, crash);
    printf("\036\"start\"\n");
    fflush(stdout);
}

#ifdef __linux__
/* The library's own uses /tmp whatever TMPDIR says, and the sandbox refuses that. */
__attribute__((weak)) FILE *tmpfile(void) {
    char name[] = "hanoi/temporary-XXXXXX";
    int descriptor = mkstemp(name);
    return descriptor < 0 || unlink(name) != 0 ? NULL : fdopen(descriptor, "w+b");
}
#endif
