/* Lets one process serve many runs, each in a fork of it. To start a program in the sandbox takes far longer. */

#if defined(__unix__) || defined(__APPLE__)
#include <sys/wait.h>
#include <unistd.h>

/* Only the fork returns with 1. A signal that ends it ends this process too, so that the tool sees which it was. */
static int is_a_new_fork(void) {
    pid_t child = fork();
    if (child == 0) {
        if (!freopen("/dev/null", "r", stdin)) _Exit(1);
        return 1;
    }
    int status;
    if (child < 0 || waitpid(child, &status, 0) < 0) _Exit(1);
    if (WIFSIGNALED(status)) raise(WTERMSIG(status));
    printf("\036\"ready\"\n");
    fflush(stdout);
    return 0;
}
#else
/* Without fork, a process serves one run. */
static int is_a_new_fork(void) { return 1; }
#endif

/* Returns in the process that is to run the program. Each line of input asks for a run, with variables as in A=1;B=2. */
static void serve(void) {
    static char request[4096];
    do {
        if (!fgets(request, sizeof request, stdin)) _Exit(0);
    } while (!is_a_new_fork());
    for (char *variable = strtok(request, ";\n"); variable; variable = strtok(NULL, ";\n")) putenv(variable);
}
