#include "farnarkle.h"

int count_farnarkles(int a[N_TILES], int b[N_TILES]) {
    int same = 0;
    for (int i = 0; i < 4; i++) same += a[i] == b[i];
    return same;
}
