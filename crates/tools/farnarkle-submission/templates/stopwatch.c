// Linked into every sanitized program. One that ran for too long is run again with this set. After a
// while it fakes a crash, and the sanitizer then says which line was running.

#define _DEFAULT_SOURCE
#include <signal.h>
#include <stdlib.h>
#include <sys/time.h>

static void autotest_crash(int number) {
    (void)number;
    raise(SIGSEGV);
}

__attribute__((constructor)) static void autotest_start(void) {
    struct itimerval half_a_second = {{0, 0}, {0, 500000}};
    if (!getenv("AUTOTEST_STOPWATCH")) return;
    signal(SIGPROF, autotest_crash);
    setitimer(ITIMER_PROF, &half_a_second, NULL);
}
