// Behaves as the lab's count_test. With an argument, it counts many pairs instead: it reads how
// many rows and columns there are and then their sequences, and writes one byte for each pair to
// descriptor 3.

#define CHANGED_ITS_ARGUMENTS 127

int autotest_count(int *sequence1, int *sequence2);

static signed char count_pair(const int *row, const int *column) {
    // Room to spare, so that a loop with a hard-coded bound finds zeros and not chance.
    static int a[2 * AUTOTEST_MOST_TILES], b[2 * AUTOTEST_MOST_TILES];
    int n = autotest_n_tiles, changed = 0;
    for (int i = 0; i < n; i++) a[i] = row[i], b[i] = column[i];
    int count = autotest_count(a, b);
    for (int i = 0; i < n; i++) changed |= (a[i] ^ row[i]) | (b[i] ^ column[i]);
    if (changed) return CHANGED_ITS_ARGUMENTS;
    return count < -100 ? -100 : count > 100 ? 100 : count;
}

static int count_pairs(void) {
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
            for (int i = 0; i < batch; i++) {
                counts[i] = count_pair(tiles + row * n, tiles + (rows + start + i) * n);
            }
            fwrite(counts, 1, batch, channel);
            fflush(channel);
        }
    }
    return 0;
}

static int ask(const char *what, int *tiles) {
    printf("Enter %s: ", what);
    if (read_tiles(tiles) == 1) return 1;
    printf("Could not read %s\n", what);
    return 0;
}

int main(int argc, char *argv[]) {
    (void)argv;
    if (argc > 1) return count_pairs();
    int hidden[AUTOTEST_MOST_TILES] = {0}, guess[AUTOTEST_MOST_TILES] = {0};
    if (!ask("hidden sequence", hidden) || !ask("guess", guess)) return 1;
#ifdef TESTING_COUNT_ARKLES
    printf("%d farnarkles\n", count_farnarkles(hidden, guess));
    printf("%d arkles\n", autotest_count(hidden, guess));
#else
    printf("%d farnarkles\n", autotest_count(hidden, guess));
#endif
    return 0;
}
