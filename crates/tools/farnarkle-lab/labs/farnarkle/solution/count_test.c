// Tries count_farnarkles and count_arkles. This file is finished.

#include <stdio.h>
#include <stdlib.h>
#include "farnarkle.h"

static void ask_for(char *what, int tiles[N_TILES]) {
    printf("Enter %s: ", what);
    if (read_tiles(tiles) != 1) {
        printf("Could not read %s\n", what);
        exit(1);
    }
}

int main(void) {
    int hidden[N_TILES], guess[N_TILES];
    ask_for("hidden sequence", hidden);
    ask_for("guess", guess);
    printf("%d farnarkles\n", count_farnarkles(hidden, guess));
    printf("%d arkles\n", count_arkles(hidden, guess));
    return 0;
}
