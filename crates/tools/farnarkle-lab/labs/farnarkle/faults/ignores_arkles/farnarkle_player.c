#include "farnarkle.h"

// Plays the first sequence that fits every score.
void farnarkle_player(int turn, int guesses[MAX_TURNS][N_TILES], int farnarkles[MAX_TURNS], int arkles[MAX_TURNS], int guess[N_TILES]) {
    int misfits = 1;
    for (long number = 0; misfits > 0; number++) {
        long digits = number;
        for (int i = 0; i < N_TILES; i++, digits /= MAX_TILE) guess[i] = (int)(digits % MAX_TILE) + 1;
        misfits = 0;
        for (int t = 0; t < turn - 1 && misfits == 0; t++) {
            misfits += count_farnarkles(guess, guesses[t]) != farnarkles[t];
        }
    }
}
