#include "farnarkle.h"

// Returns how many tiles match a tile in a different position of the other sequence.
// A tile that is a farnarkle doesn't count, and no tile counts twice.
// Leave the sequences as you found them.
int count_arkles(int sequence1[N_TILES], int sequence2[N_TILES]) {
    return 0; // TODO
}
