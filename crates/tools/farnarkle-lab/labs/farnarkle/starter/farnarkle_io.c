#include <stdio.h>
#include "farnarkle.h"

// Fills tiles with N_TILES numbers from the input.
// Returns 1 if they were all there and each is from 1 to MAX_TILE, and 0 if not.
int read_tiles(int tiles[N_TILES]) {
    return 0; // TODO
}

// Prints one line, such as: 4 2 7 7
void print_tiles(int tiles[N_TILES]) {
    // TODO
}
