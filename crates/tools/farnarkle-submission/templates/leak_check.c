// Linked, with --wrap=main, into a program that is checked for leaks.

#include <unistd.h>

int __real_main(int argc, char **argv, char **environment);

static pid_t first_process;

// A child process is not allowed to read what the check needs, and holds only a copy of the memory.
int __lsan_is_turned_off(void) { return getpid() != first_process; }

// The check takes any pointer on the stack to be in use. So main runs far down the stack, and what it
// leaves there is out of the check's sight once it has returned.
__attribute__((noinline)) static int far_down(int argc, char **argv, char **environment) {
    char gap[1 << 16];
    int status = __real_main(argc, argv, environment);
    // The compiler must assume that this reads the whole gap. clang would shrink one that was only volatile.
    __asm__ volatile("" : : "r"(gap) : "memory");
    return status;
}

int __wrap_main(int argc, char **argv, char **environment) {
    first_process = getpid();
    return far_down(argc, argv, environment);
}
