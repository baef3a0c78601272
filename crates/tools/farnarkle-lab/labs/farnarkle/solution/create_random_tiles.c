// This file is finished.

#include <stdlib.h>
#include <time.h>
#include "farnarkle.h"

// Fills tiles with random numbers from 1 to MAX_TILE.
void create_random_tiles(int tiles[N_TILES]) {
    static int is_seeded = 0;
    if (!is_seeded) {
        srand(time(NULL));
        is_seeded = 1;
    }
    for (int position = 0; position < N_TILES; position++) {
        tiles[position] = 1 + rand() % MAX_TILE;
    }
}
