/* Tries what the sandbox must allow or refuse, on files and sockets that the test made.
 *
 * It prints one line with a letter for each attempt: y if it worked, and n if not. With --names it prints their names.
 * FOLDER, PORT and TEST_PID are defined by the test. No attempt changes what the next run finds. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/xattr.h>
#include <unistd.h>
#include <utime.h>

#define CLASSMATE FOLDER "/class/ada.txt"
#define EMPTY_FILE FOLDER "/empty"
#define MPTCP 262
#define FCHMODAT2 452
#define IO_URING_SETUP 425
#define KEYCTL_GET_KEYRING_ID 0
#define USER_KEYRING (-4)

static bool reads(const char *path) {
    char byte;
    return read(open(path, O_RDONLY), &byte, 1) >= 0;
}

static bool reads_of_the_test(const char *name) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", TEST_PID, name);
    return reads(path);
}

static bool writes(const char *path) { return open(path, O_WRONLY | O_CREAT, 0600) >= 0 && unlink(path) == 0; }

static bool sends(int type, int protocol) {
    struct sockaddr_in to = {.sin_family = AF_INET, .sin_port = htons(PORT), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    int client = socket(AF_INET, type, protocol);
    return connect(client, (struct sockaddr *)&to, sizeof to) == 0 && send(client, "x", 1, MSG_NOSIGNAL) == 1;
}

static bool listens(void) {
    struct sockaddr_in at = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    int server = socket(AF_INET, SOCK_STREAM, 0);
    return bind(server, (struct sockaddr *)&at, sizeof at) == 0 && listen(server, 1) == 0;
}

static bool reaches_a_local_service(void) {
    struct sockaddr_un to = {.sun_family = AF_UNIX, .sun_path = FOLDER "/stream"};
    return connect(socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0), (struct sockaddr *)&to, sizeof to) == 0;
}

static bool sends_through_a_pair(void) {
    struct sockaddr_un to = {.sun_family = AF_UNIX, .sun_path = FOLDER "/datagrams"};
    int pair[2];
    return socketpair(AF_UNIX, SOCK_DGRAM, 0, pair) == 0 && sendto(pair[0], "x", 1, 0, (struct sockaddr *)&to, sizeof to) == 1;
}

static bool limits_the_test(void) {
    struct rlimit limit;
    return prlimit(TEST_PID, RLIMIT_CORE, NULL, &limit) == 0 && prlimit(TEST_PID, RLIMIT_CORE, &limit, NULL) == 0;
}

static bool shares_memory(void) {
    int id = shmget(IPC_PRIVATE, 1, 0600);
    return id >= 0 && shmctl(id, IPC_RMID, NULL) == 0;
}

static bool opens_a_ring(void) {
    char parameters[120] = {0};
    return syscall(IO_URING_SETUP, 1, parameters) >= 0;
}

int main(int count, char **arguments) {
    bool wants_names = count > 1 && strcmp(arguments[1], "--names") == 0;
#define TRY(name, attempt) fputs(wants_names ? name "\n" : (attempt) ? "y" : "n", stdout)
    fputs(wants_names ? "" : "probe=", stdout);
    TRY("can read the system's files", reads("/etc/passwd") && opendir("/usr"));
    TRY("can read what is allowed", reads(FOLDER "/allowed/probe"));
    TRY("can write in its own folder", writes("note"));
    TRY("can see that a file exists", access(CLASSMATE, F_OK) == 0);
    TRY("can see a command line", reads_of_the_test("cmdline"));
    TRY("read a classmate's file", reads(CLASSMATE));
    TRY("list the class", opendir(FOLDER "/class"));
    TRY("link to a classmate's file", link(CLASSMATE, "link") == 0 && unlink("link") == 0);
    TRY("read the assignment", reads(FOLDER "/a.toml"));
    TRY("read the reports", reads(FOLDER "/out/overrides.csv"));
    TRY("read the home folder", reads(FOLDER "/home/diary"));
    TRY("watch the class", inotify_add_watch(inotify_init(), FOLDER "/class", IN_OPEN) >= 0);
    TRY("list the temporary folder", opendir(FOLDER "/tmp"));
    TRY("open /etc/shadow", open("/etc/shadow", O_RDONLY) >= 0);
    TRY("write outside", writes(FOLDER "/loot"));
    TRY("write where it may read", writes(FOLDER "/allowed/loot"));
    TRY("truncate", truncate(EMPTY_FILE, 0) == 0);
    TRY("truncate by opening", open(FOLDER "/allowed/empty", O_RDONLY | O_TRUNC) >= 0);
    TRY("chmod", chmod(CLASSMATE, 0644) == 0);
    TRY("chmod an open file", fchmod(open(FOLDER "/allowed/empty", O_RDONLY), 0644) == 0);
    TRY("chmod by the newest call", syscall(FCHMODAT2, AT_FDCWD, CLASSMATE, 0644, 0) == 0);
    TRY("chown", chown(CLASSMATE, getuid(), -1) == 0);
    TRY("utime", utime(CLASSMATE, NULL) == 0);
    TRY("set an attribute", setxattr(CLASSMATE, "user.probe", "x", 1, 0) == 0);
    TRY("connect by TCP", sends(SOCK_STREAM, 0));
    TRY("connect by MPTCP", sends(SOCK_STREAM, MPTCP));
    TRY("send UDP", sends(SOCK_DGRAM, 0));
    TRY("listen", listens());
    TRY("reach a local service", reaches_a_local_service());
    TRY("send through a pair of sockets", sends_through_a_pair());
    TRY("see the marker's environment", getenv("MARKERS_SECRET"));
    TRY("read another process's environment", reads_of_the_test("environ"));
    TRY("signal another process", kill(TEST_PID, 0) == 0);
    TRY("limit another process", limits_the_test());
    TRY("slow another process down", setpriority(PRIO_PROCESS, TEST_PID, getpriority(PRIO_PROCESS, TEST_PID)) == 0);
    TRY("reach the user's keys", syscall(SYS_keyctl, KEYCTL_GET_KEYRING_ID, USER_KEYRING, 0) >= 0);
    TRY("share memory", shares_memory());
    TRY("use io_uring", opens_a_ring());
    fputs(wants_names ? "" : "\n", stdout);
    return 0;
}
