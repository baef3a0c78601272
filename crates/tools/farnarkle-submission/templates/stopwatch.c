// Linked into a sanitized build of a program that ran for too long. After a while it fakes a crash,
// and the sanitizer then says which line was running.

#define _DEFAULT_SOURCE
#include <signal.h>
#include <stddef.h>
#include <sys/time.h>

static void crash(int number) {
    (void)number;
    raise(SIGSEGV);
}

__attribute__((constructor)) static void start(void) {
    struct itimerval half_a_second = {{0, 0}, {0, 500000}};
    signal(SIGPROF, crash);
    setitimer(ITIMER_PROF, &half_a_second, NULL);
}
