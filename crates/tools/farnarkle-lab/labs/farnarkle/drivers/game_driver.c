// The main of the one-file edition, whose game is a function.

#define AUTOTEST_ONE_FILE_GAME
#include "neighbours.c"

void autotest_game(int *hidden);

int main(void) {
    AUTOTEST_ARRAY(hidden, autotest_n_tiles);
    create_random_tiles(hidden);
    autotest_game(hidden);
    return 0;
}
