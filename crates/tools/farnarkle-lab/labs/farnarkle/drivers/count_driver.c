// Behaves as the lab's count_test, unless it is given arguments.
//
// "pairs MILLISECONDS" counts many pairs. It reads how many rows and columns there are and then
// their sequences, and writes one byte for each pair to descriptor 3. It stops after the row in
// which it has used that much CPU time.

#include "neighbours.c"

#define CHANGED_ITS_ARGUMENTS 127
#define NO_VALUE 126

int autotest_count(int *sequence1, int *sequence2);

static int *autotest_a, *autotest_b;

AUTOTEST_OPTIMISER_ON

static inline signed char count_pair(const int *row, const int *column, int n) {
    int *a = autotest_a, *b = autotest_b, changed = 0;
    memcpy(a, row, n * sizeof *a);
    memcpy(b, column, n * sizeof *b);
    int count = autotest_count(a, b);
    for (int i = 0; i < n; i++) changed |= (a[i] ^ row[i]) | (b[i] ^ column[i]);
    if (changed) return CHANGED_ITS_ARGUMENTS;
    return count < -1000000 ? NO_VALUE : count < -100 ? -100 : count > 100 ? 100 : count;
}

#ifndef AUTOTEST_STANDALONE
static int count_pairs(long milliseconds) {
    int n = autotest_n_tiles, rows, columns;
    if (scanf("%d %d", &rows, &columns) != 2) return 1;
    int *tiles = calloc((size_t)(rows + columns) * n, sizeof *tiles);
    signed char *counts = malloc(columns);
    FILE *channel = fdopen(3, "w");
    for (int i = 0; i < (rows + columns) * n; i++) {
        if (scanf("%d", &tiles[i]) != 1) return 1;
    }
    // A single row is sent pair by pair, to show which pair a crash came at.
    int batch = rows == 1 ? 1 : columns;
    for (int row = 0; row < rows; row++) {
        for (int start = 0; start < columns; start += batch) {
            const int *a = tiles + row * n, *b = tiles + (rows + start) * n;
            // Nearly all pairs are on the lab's board, and a known length makes much faster code.
            if (n == 4) for (int i = 0; i < batch; i++) counts[i] = count_pair(a, b + i * 4, 4);
            else for (int i = 0; i < batch; i++) counts[i] = count_pair(a, b + i * n, n);
            fwrite(counts, 1, batch, channel);
            fflush(channel);
        }
        if (clock() / (CLOCKS_PER_SEC / 1000) > milliseconds) break;
    }
    free(tiles);
    free(counts);
    return 0;
}
#else
// On its own, the driver judges too: it tries pairs until one is wrong, or the time is up. They
// are taken in a scattered order, which on a small board comes to every pair.
static int count_pairs(long milliseconds) {
    unsigned long long n_pairs = 1, pair = 0;
    int n = autotest_n_tiles, tiles[2 * AUTOTEST_MOST_TILES];
    for (int i = 0; i < 2 * n; i++) n_pairs *= autotest_max_tile;
    for (unsigned long long tried = 1; tried <= n_pairs && tried <= (n_pairs >> 25 ? 200000 : n_pairs); tried++) {
        unsigned long long digits = pair = (pair + 1000000000000000003ULL % n_pairs) % n_pairs;
        for (int i = 0; i < 2 * n; i++, digits /= autotest_max_tile) tiles[i] = digits % autotest_max_tile + 1;
#ifdef TESTING_COUNT_ARKLES
        int right = autotest_arkles(tiles, tiles + n), found = count_pair(tiles, tiles + n, n);
#else
        int right = autotest_farnarkles(tiles, tiles + n), found = count_pair(tiles, tiles + n, n);
#endif
        if (found != right) {
            autotest_print_tiles(tiles);
            autotest_print_tiles(tiles + n);
            if (found == CHANGED_ITS_ARGUMENTS) puts("The function changed one of those.");
            else printf("The count for those should be %d.\n", right);
            return 0;
        }
        if (tried % 4096 == 0 && clock() / (CLOCKS_PER_SEC / 1000) > milliseconds) break;
    }
    puts("Every count was right.");
    return 0;
}
#endif

AUTOTEST_OPTIMISER_OFF

static int ask(const char *what, int *tiles) {
    printf("Enter %s: ", what);
    if (autotest_read_tiles(tiles) == 1) return 1;
    printf("Could not read %s\n", what);
    return 0;
}

int main(int argc, char *argv[]) {
    AUTOTEST_ARRAY(hidden, autotest_n_tiles);
    AUTOTEST_ARRAY(guess, autotest_n_tiles);
    autotest_a = hidden, autotest_b = guess;
    if (argc > 1) return count_pairs(argc > 2 ? atol(argv[2]) : 1000000000);
    if (!ask("hidden sequence", hidden) || !ask("guess", guess)) return 1;
#ifdef TESTING_COUNT_ARKLES
    printf("%d farnarkles\n", autotest_farnarkles(hidden, guess));
    printf("%d arkles\n", autotest_count(hidden, guess));
#else
    printf("%d farnarkles\n", autotest_count(hidden, guess));
#endif
    return 0;
}
