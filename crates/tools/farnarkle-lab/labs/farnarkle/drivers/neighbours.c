// The lab's functions, known to be right, for a student's file to be linked with.
//
// Each is weak, so a student's function of the same name replaces it. The one under test is left
// out altogether, so that a misspelt name cannot pass by borrowing ours. Every other name is static
// or starts with autotest_. The board is read from two variables, so one object serves every board.

#define _DEFAULT_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define WEAK __attribute__((weak))
#define AUTOTEST_MOST_TILES 16
#define AUTOTEST_MAX_TURNS 100

// An array has room to spare, so that a loop with a hard-coded bound finds zeros and not chance.
// A sanitizer can name the line that overruns one, so with a sanitizer there is none.
#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define AUTOTEST_SANITIZED
#endif
#endif
#if defined(__SANITIZE_ADDRESS__) || defined(AUTOTEST_SANITIZED)
#define AUTOTEST_SPARE 0
#else
#define AUTOTEST_SPARE (2 * AUTOTEST_MOST_TILES)
#endif
// Zeros on the stack, where the lab's own arrays are. On the heap, dcc would talk about malloc.
#define AUTOTEST_ARRAY(name, length) \
    int name[(length) + AUTOTEST_SPARE]; \
    memset(name, 0, sizeof name)

// Optimising is most of the time that gcc takes over a driver, and only the counting gains from it.
#if defined(__clang__) || defined(AUTOTEST_STANDALONE)
#define AUTOTEST_OPTIMISER_OFF
#define AUTOTEST_OPTIMISER_ON
#else
#define AUTOTEST_OPTIMISER_OFF _Pragma("GCC push_options") _Pragma("GCC optimize \"O0\"")
#define AUTOTEST_OPTIMISER_ON _Pragma("GCC pop_options")
#endif

extern const int autotest_n_tiles, autotest_max_tile;

// Our solutions go here, under names that the drivers can rely on whatever the student defines.
#define FARNARKLE_H
#define N_TILES autotest_n_tiles
#define MAX_TILE autotest_max_tile
#define read_tiles autotest_read_tiles
#define print_tiles autotest_print_tiles
#define count_farnarkles autotest_farnarkles
#define count_arkles autotest_arkles
AUTOTEST_OPTIMISER_OFF
#include "../solution/farnarkle_io.c"
AUTOTEST_OPTIMISER_ON
#include "../solution/count_farnarkles.c"
#include "../solution/count_arkles.c"
#undef FARNARKLE_H
#undef N_TILES
#undef MAX_TILE
#undef read_tiles
#undef print_tiles
#undef count_farnarkles
#undef count_arkles

#ifndef TESTING_COUNT_FARNARKLES
// A count_arkles may call this for each of millions of pairs.
WEAK int count_farnarkles(int *a, int *b) {
    if (autotest_n_tiles != 4) return autotest_farnarkles(a, b);
    return (a[0] == b[0]) + (a[1] == b[1]) + (a[2] == b[2]) + (a[3] == b[3]);
}
#endif

#ifndef TESTING_COUNT_ARKLES
WEAK int count_arkles(int *a, int *b) { return autotest_arkles(a, b); }
#endif

AUTOTEST_OPTIMISER_OFF

static int sequences_read;

#ifndef TESTING_FARNARKLE_IO
WEAK int read_tiles(int *tiles) {
    sequences_read++;
    return autotest_read_tiles(tiles);
}

WEAK void print_tiles(int *tiles) { autotest_print_tiles(tiles); }
#endif

// The one-file edition has code that names these, though no other exercise's test runs it.
#ifndef AUTOTEST_STANDALONE
#ifndef AUTOTEST_ONE_FILE_GAME
WEAK void play_farnarkle(void) { abort(); }
#endif
#ifndef TESTING_FARNARKLE_PLAYER
WEAK void farnarkle_ai(void) { abort(); }
WEAK void farnarkle_player(void) { abort(); }
#endif
#endif

// Gives the test's secret. A game that asks again after reading a guess gets other tiles, as it
// would from the real function, and so does a player that wants a random guess. Where the reading is
// the student's own we cannot see it, and AUTOTEST_OWN_FILES keeps the secret to the first call.
WEAK void create_random_tiles(int *tiles) {
    static int first_call = -1;
    static unsigned long long state = 1;
    if (first_call < 0) first_call = sequences_read;
    char *secret = first_call == sequences_read ? getenv("FARNARKLE_SECRET") : NULL;
#ifndef AUTOTEST_STANDALONE
    static int has_noted;
    if (!secret && getenv("FARNARKLE_SECRET") && !has_noted++) {
        dprintf(3, "note: create_random_tiles is called again in the middle of the game, so the secret changes.\n");
    }
#endif
    if (getenv("AUTOTEST_OWN_FILES")) sequences_read++;
    for (int i = 0; i < autotest_n_tiles; i++) {
        state = state * 6364136223846793005ULL + 1442695040888963407ULL;
        tiles[i] = secret ? strtol(secret, &secret, 10) : (long)(state >> 33) % autotest_max_tile + 1;
    }
}
