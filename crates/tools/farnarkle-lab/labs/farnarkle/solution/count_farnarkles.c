#include "farnarkle.h"

int count_farnarkles(int a[N_TILES], int b[N_TILES]) {
    int same = 0;
    for (int i = 0; i < N_TILES; i++) same += a[i] == b[i];
    return same;
}
