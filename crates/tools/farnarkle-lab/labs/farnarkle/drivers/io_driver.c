// Behaves as the lab's io_test. With the argument "twice" it does so twice, and with "survive" it
// prints nothing.

#include "neighbours.c"

int autotest_read(int *tiles);
void autotest_print(int *tiles);

// What the driver has to say is kept apart from what the student's code prints.
static void complain(const char *words, int number) {
#ifdef AUTOTEST_STANDALONE
    printf(words, number);
#else
    dprintf(3, words, number);
#endif
}

int main(int argc, char *argv[]) {
    AUTOTEST_ARRAY(tiles, autotest_n_tiles);
    for (int round = 0; round < argc; round++) {
        // Valid tiles, so that one which was never read cannot be refused by luck.
        for (int i = 0; i < autotest_n_tiles + AUTOTEST_SPARE; i++) tiles[i] = 1;
        if (argc > 1 && strcmp(argv[1], "survive") == 0) {
            autotest_read(tiles);
            break;
        }
        fputs("Enter sequence: ", stdout);
        int result = autotest_read(tiles);
        if (result != 1) {
            if (result != 0) complain("fail: read_tiles returned %d, and should return 1 or 0.\n", result);
            puts("Could not read tiles");
            continue;
        }
        // Every test's line ends with a newline, so a read that found its number has not met the end.
        if (feof(stdin)) {
            complain("fail: read_tiles returned 1 after meeting the end of the input, "
                     "where at a keyboard it would keep waiting.\n", 0);
        }
        fputs("Sequence read was: ", stdout);
        autotest_print(tiles);
    }
    return 0;
}
