#include <stdio.h>
#include "farnarkle.h"

int read_tiles(int tiles[N_TILES]) {
    for (int *tile = tiles; tile < tiles + N_TILES; tile++) {
        if (scanf("%d", tile) < 1 || *tile < 0 || *tile > MAX_TILE) return 0;
    }
    return 1;
}

void print_tiles(int tiles[N_TILES]) {
    for (int i = 1; i <= N_TILES; i++) printf("%d%c", tiles[i - 1], i == N_TILES ? '\n' : ' ');
}
