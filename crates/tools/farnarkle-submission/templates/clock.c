// Linked into every program. A clock that ticks once a call makes srand(time(NULL)) repeatable, and a
// dramatic pause is free. Each is weak, in case a student has a function of the same name.

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

// A failed test is run again with this set, so that a crash loses nothing that was printed.
__attribute__((constructor)) static void autotest_unbuffer(void) {
    if (getenv("AUTOTEST_UNBUFFERED")) setvbuf(stdout, NULL, _IONBF, 0);
}

// clang's sanitizers bring a weak time of their own, which would win over a weak one here.
#ifndef AUTOTEST_NO_OTHER_TIME
__attribute__((weak))
#endif
time_t time(time_t *result) {
    static time_t ticks;
    const char *later = getenv("AUTOTEST_LATER");
    time_t now = 1500000000 + ++ticks + (later ? atol(later) : 0);
    if (result) *result = now;
    return now;
}

__attribute__((weak)) unsigned sleep(unsigned seconds) {
    (void)seconds;
    return 0;
}

__attribute__((weak)) int usleep(unsigned microseconds) {
    (void)microseconds;
    return 0;
}
