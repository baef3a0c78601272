// For the tournament, put your own zids in the next line, and keep its spacing.
// lab pair: z0000000  z0000000

#include "farnarkle.h"

// Fills guess with the move for this turn. The first turn is 1.
// Earlier turn number i + 1 guessed previous_guesses[i], and scored farnarkles[i] and arkles[i].
// When only one sequence could have given all those scores, guess it.
void farnarkle_player(int turn, int previous_guesses[MAX_TURNS][N_TILES], int farnarkles[MAX_TURNS], int arkles[MAX_TURNS], int guess[N_TILES]) {
    // TODO
}
