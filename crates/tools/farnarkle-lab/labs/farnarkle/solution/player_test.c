// Shows farnarkle_player playing one game. This file is finished.

#include <stdio.h>
#include "farnarkle.h"

int main(void) {
    int guesses[MAX_TURNS][N_TILES] = {{0}};
    int farnarkles[MAX_TURNS] = {0}, arkles[MAX_TURNS] = {0};
    int hidden[N_TILES];
    create_random_tiles(hidden);
    printf("Hidden guess is: ");
    print_tiles(hidden);

    for (int i = 0; i < MAX_TURNS; i++) {
        int guess[N_TILES] = {0};
        farnarkle_player(i + 1, guesses, farnarkles, arkles, guess);
        for (int position = 0; position < N_TILES; position++) {
            guesses[i][position] = guess[position];
        }
        farnarkles[i] = count_farnarkles(hidden, guess);
        arkles[i] = count_arkles(hidden, guess);

        printf("Player guess for turn %d: ", i + 1);
        print_tiles(guess);
        printf("%d farnarkles %d arkles\n", farnarkles[i], arkles[i]);
        if (farnarkles[i] == N_TILES) {
            printf("Player took %d turns to guess code.\n", i + 1);
            return 0;
        }
    }
    printf("Player did not guess code in %d turns.\n", MAX_TURNS);
    return 1;
}
