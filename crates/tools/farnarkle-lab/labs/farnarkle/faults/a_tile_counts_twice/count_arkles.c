#include "farnarkle.h"

// Any int may be passed, since players score half-built guesses too.
int count_arkles(int a[N_TILES], int b[N_TILES]) {
    // Bit j is set while b[j] is free to be an arkle.
    int spare = 0, arkles = 0;
    for (int j = 0; j < N_TILES; j++) spare |= (a[j] != b[j]) << j;
    for (int i = 0; i < N_TILES; i++) {
        int matches = 0;
        for (int j = 0; j < N_TILES; j++) matches |= (a[i] == b[j]) << j;
        matches &= a[i] == b[i] ? 0 : spare;
        arkles += matches != 0;
    }
    return arkles;
}
