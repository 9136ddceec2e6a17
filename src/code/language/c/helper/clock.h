/* A part of marks.c: a clock that moves only when it is read, so that a loop which waits for it is soon over. */

#include <time.h>

#define SECOND 1000000000LL
#define SHORTEST_TICK (SECOND / 1000)
#define LONGEST_TICK (60 * SECOND)
/* A loop that does more than this between two readings is at work, and is not waiting. */
enum { MOST_STEPS_OF_A_WAIT = 4 };

/* In nanoseconds. The ticks double for as long as the program does nothing but wait. */
static long long advance_clock(long long steps_left, int depth) {
    static long long now, tick, last_steps_left;
    static int last_depth;
    int is_waiting = tick > 0 && depth == last_depth && last_steps_left - steps_left <= MOST_STEPS_OF_A_WAIT;
    tick = !is_waiting ? SHORTEST_TICK : tick < LONGEST_TICK ? 2 * tick : tick;
    last_steps_left = steps_left, last_depth = depth;
    return now += tick;
}

static long long read_clock(void);

#ifdef _WIN32
clock_t clock(void) { return (clock_t)(read_clock() / (SECOND / CLOCKS_PER_SEC)); }
#else
#include <sys/select.h>

/* These take the place of the library's, and give way to the learner's own. C++'s clocks call them too. */
#define STAND_IN __attribute__((weak))

STAND_IN clock_t clock(void) { return (clock_t)(read_clock() / (SECOND / CLOCKS_PER_SEC)); }

STAND_IN time_t time(time_t *copy) {
    time_t now = (time_t)(read_clock() / SECOND);
    return copy ? *copy = now : now;
}

STAND_IN int clock_gettime(clockid_t unused, struct timespec *result) {
    long long now = ((void)unused, read_clock());
    *result = (struct timespec){.tv_sec = now / SECOND, .tv_nsec = now % SECOND};
    return 0;
}

STAND_IN int timespec_get(struct timespec *result, int base) { return clock_gettime(CLOCK_REALTIME, result), base; }

STAND_IN int gettimeofday(struct timeval *result, void *unused) {
    long long now = ((void)unused, read_clock());
    *result = (struct timeval){.tv_sec = now / SECOND, .tv_usec = now % SECOND / 1000};
    return 0;
}
#endif
