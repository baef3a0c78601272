// The lab's functions, known to be right, for a student's file to be linked with.
//
// Each is weak, so a student's function of the same name replaces it. The one under test is left
// out altogether, so that a misspelt name cannot pass by borrowing ours. Every other name is static
// or starts with autotest_. The board comes from the adapter, so one object serves every board.

#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#define WEAK __attribute__((weak))
#define AUTOTEST_MOST_TILES 16

extern const int autotest_n_tiles, autotest_max_tile;

static int sequences_read;

#ifndef TESTING_FARNARKLE_IO
WEAK int read_tiles(int *tiles) {
    sequences_read++;
    for (int *tile = tiles; tile < tiles + autotest_n_tiles; tile++) {
        if (scanf("%d", tile) < 1 || *tile <= 0 || *tile > autotest_max_tile) return 0;
    }
    return 1;
}

WEAK void print_tiles(int *tiles) {
    for (int i = 1; i <= autotest_n_tiles; i++) {
        printf("%d%c", tiles[i - 1], i == autotest_n_tiles ? '\n' : ' ');
    }
}
#endif

#ifndef TESTING_COUNT_FARNARKLES
WEAK int count_farnarkles(int *a, int *b) {
    int same = 0;
    for (int i = 0; i < autotest_n_tiles; i++) same += a[i] == b[i];
    return same;
}
#endif

#ifndef TESTING_COUNT_ARKLES
// Any int may be passed, since players score half-built guesses too.
WEAK int count_arkles(int *a, int *b) {
    int spare[AUTOTEST_MOST_TILES], n_spare = 0, arkles = 0;
    for (int i = 0; i < autotest_n_tiles; i++) {
        if (a[i] != b[i]) spare[n_spare++] = b[i];
    }
    for (int i = 0; i < autotest_n_tiles; i++) {
        int j = a[i] == b[i] ? n_spare : 0;
        while (j < n_spare && spare[j] != a[i]) j++;
        if (j < n_spare) {
            spare[j] = spare[--n_spare];
            arkles++;
        }
    }
    return arkles;
}
#endif

// Gives the test's secret. A game that asks again after reading a guess gets other tiles, as it
// would from the real function, and so does a player that wants a random guess.
WEAK void create_random_tiles(int *tiles) {
    static int first_call = -1;
    static unsigned long long state = 1;
    if (first_call < 0) first_call = sequences_read;
    char *secret = first_call == sequences_read ? getenv("FARNARKLE_SECRET") : NULL;
    for (int i = 0; i < autotest_n_tiles; i++) {
        state = state * 6364136223846793005ULL + 1442695040888963407ULL;
        tiles[i] = secret ? strtol(secret, &secret, 10) : (long)(state >> 33) % autotest_max_tile + 1;
    }
}

// A clock that ticks once a call makes srand(time(NULL)) repeatable, and a dramatic pause free.
WEAK time_t time(time_t *result) {
    static time_t now = 1500000000;
    now++;
    if (result) *result = now;
    return now;
}

WEAK unsigned sleep(unsigned seconds) {
    (void)seconds;
    return 0;
}

WEAK int usleep(unsigned microseconds) {
    (void)microseconds;
    return 0;
}
