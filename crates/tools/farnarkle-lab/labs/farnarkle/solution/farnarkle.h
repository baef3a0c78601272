// What every file of the program agrees on. A driver defines FARNARKLE_H to keep these constants out.

#ifndef FARNARKLE_H
#define FARNARKLE_H

#define N_TILES 4
#define MAX_TILE 8
#define MAX_TURNS 100

int read_tiles(int tiles[N_TILES]);
void print_tiles(int tiles[N_TILES]);
int count_farnarkles(int sequence1[N_TILES], int sequence2[N_TILES]);
int count_arkles(int sequence1[N_TILES], int sequence2[N_TILES]);
void create_random_tiles(int tiles[N_TILES]);
void farnarkle_player(int turn, int previous_guesses[MAX_TURNS][N_TILES], int farnarkles[MAX_TURNS], int arkles[MAX_TURNS], int guess[N_TILES]);

#endif
