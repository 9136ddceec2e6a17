/* Lets one process serve many runs, each in a fork of it. To start a program in the sandbox takes far longer. */

#if defined(__unix__) || defined(__APPLE__)
#include <sys/wait.h>
#include <unistd.h>

/* Returns only in a fork. Each line of input asks for one, and holds its environment, as in A=1;B=2. */
static void serve(void) {
    static char request[4096];
    while (fgets(request, sizeof request, stdin)) {
        pid_t child = fork();
        if (child == 0) {
            for (char *variable = strtok(request, ";\n"); variable; variable = strtok(NULL, ";\n")) putenv(variable);
            if (!freopen("/dev/null", "r", stdin)) _Exit(1);
            return;
        }
        int status;
        if (child < 0 || waitpid(child, &status, 0) < 0) _Exit(1);
        if (WIFSIGNALED(status)) printf("\n\036{\"end\":\"crashed\"}\n");
        printf("\036\"ready\"\n");
        fflush(stdout);
    }
    _Exit(0);
}
#else
/* Without fork, a process serves one run. */
static void serve(void) {
    static char request[4096];
    if (!fgets(request, sizeof request, stdin)) _Exit(0);
    for (char *variable = strtok(request, ";\n"); variable; variable = strtok(NULL, ";\n")) putenv(variable);
}
#endif
