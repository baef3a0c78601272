#include <stdio.h>
#include "farnarkle.h"

// A game looks like this. If a guess cannot be read, say so and stop.
//
//     Enter guess for turn 1: 8 5 4 5
//     3 farnarkles 0 arkles
//     Enter guess for turn 2: 3 5 4 5
//     4 farnarkles 0 arkles
//     You win
int main(void) {
    int hidden_sequence[N_TILES];
    create_random_tiles(hidden_sequence);

    // TODO

    return 0;
}
