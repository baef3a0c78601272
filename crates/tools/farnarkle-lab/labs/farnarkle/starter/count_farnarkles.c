#include "farnarkle.h"

// Returns how many positions hold the same tile in both sequences.
// Leave the sequences as you found them.
int count_farnarkles(int sequence1[N_TILES], int sequence2[N_TILES]) {
    return 0; // TODO
}
