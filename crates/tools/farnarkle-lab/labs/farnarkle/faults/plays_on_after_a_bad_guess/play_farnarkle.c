#include <stdio.h>
#include "farnarkle.h"

int main(void) {
    int hidden[N_TILES], guess[N_TILES], turn = 0, farnarkles;
    create_random_tiles(hidden);
    do {
        printf("Enter guess for turn %d: ", ++turn);
        if (read_tiles(guess) == 0) {
            printf("Could not read guess\n");
        }
        farnarkles = count_farnarkles(hidden, guess);
        printf("%d farnarkles %d arkles\n", farnarkles, count_arkles(hidden, guess));
    } while (farnarkles < N_TILES);
    printf("You win\n");
    return 0;
}
