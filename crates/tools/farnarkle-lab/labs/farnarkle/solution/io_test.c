// Tries read_tiles and print_tiles. This file is finished.

#include <stdio.h>
#include "farnarkle.h"

int main(void) {
    int sequence[N_TILES];
    printf("Enter sequence: ");
    if (read_tiles(sequence) != 1) {
        printf("Could not read tiles\n");
        return 0;
    }
    printf("Sequence read was: ");
    print_tiles(sequence);
    return 0;
}
