// Behaves as the lab's io_test. With an argument, it does so twice.

int autotest_read(int *tiles);
void autotest_print(int *tiles);

int main(int argc, char *argv[]) {
    (void)argv;
    for (int round = 0; round < argc; round++) {
        // Valid tiles, so that one which was never read cannot be refused by luck.
        int tiles[AUTOTEST_MOST_TILES];
        for (int i = 0; i < AUTOTEST_MOST_TILES; i++) tiles[i] = 1;
        fputs("Enter sequence: ", stdout);
        if (autotest_read(tiles) != 1) {
            puts("Could not read tiles");
            continue;
        }
        fputs("Sequence read was: ", stdout);
        autotest_print(tiles);
    }
    return 0;
}
