/*
 * Tower of Hanoi without recursion
 * The jobs that are still to do are kept in a linked list.
 */
#include <stdio.h>
#include <stdlib.h>

typedef struct Job {
    int disks;
    int single;
    char from;
    char to;
    char spare;
    struct Job *next;
} Job;

Job *head = NULL;
Job *tail = NULL;
long moveCount = 0;

Job *newJob(int disks, int single, char from, char to, char spare)
{
    Job *job = malloc(sizeof(Job));
    if (job == NULL) {
        printf("Out of memory\n");
        exit(1);
    }
    job->disks = disks;
    job->single = single;
    job->from = from;
    job->to = to;
    job->spare = spare;
    job->next = NULL;
    return job;
}

void addJob(Job *job)
{
    if (head == NULL) {
        head = job;
        tail = job;
    } else {
        tail->next = job;
        tail = job;
    }
}

Job *nextJob(void)
{
    Job *job = head;
    head = head->next;
    if (head == NULL) {
        tail = NULL;
    }
    return job;
}

int jobsLeft(void)
{
    return head != NULL;
}

void printMove(int disk, char from, char to)
{
    moveCount++;
    printf("%ld. Move disk %d from %c to %c\n", moveCount, disk, from, to);
}

void doJob(Job *job)
{
    int n = job->disks;

    printMove(n, job->from, job->to);
    if (n == 1) {
        return;
    }
    if (n % 2 == 0) {
        addJob(newJob(n - 1, 0, job->from, job->spare, job->to));
        addJob(newJob(n - 1, 0, job->to, job->spare, job->from));
    } else {
        addJob(newJob(n - 1, 0, job->from, job->to, job->spare));
        addJob(newJob(n - 1, 0, job->spare, job->from, job->to));
    }
}

void solve(int n)
{
    moveCount = 0;
    addJob(newJob(n, 0, 'A', 'C', 'B'));
    while (jobsLeft()) {
        Job *job = nextJob();
        doJob(job);
        free(job);
    }
}

void banner(void)
{
    int i;
    for (i = 0; i < 30; i++) {
        putchar('=');
    }
    printf("\n       TOWER OF HANOI\n");
    for (i = 0; i < 30; i++) {
        putchar('=');
    }
    putchar('\n');
}

int main(void)
{
    int n;

    banner();
    printf("Enter the number of disks: ");
    if (scanf("%d", &n) != 1) {
        printf("That is not a number.\n");
        return 1;
    }
    if (n < 1) {
        printf("There must be at least one disk.\n");
        return 1;
    }
    solve(n);
    printf("Finished after %ld moves.\n", moveCount);
    return 0;
}
