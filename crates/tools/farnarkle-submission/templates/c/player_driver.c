// Speaks the player protocol for a student's function.

void autotest_play(int turn, int *previous_guesses, int *farnarkles, int *arkles, int *guess);

struct history {
    int guesses[AUTOTEST_MAX_TURNS * AUTOTEST_MOST_TILES];
    int farnarkles[AUTOTEST_MAX_TURNS], arkles[AUTOTEST_MAX_TURNS];
};

static int next_number(FILE *referee) {
    int number;
    if (fscanf(referee, "%d", &number) != 1) exit(1);
    return number;
}

int main(void) {
    // A stray scanf in the player finds the end of the input, not the referee's next line.
    FILE *referee = fdopen(dup(0), "r"), *moves = fdopen(3, "w");
    if (!referee || !moves || !freopen("/dev/null", "r", stdin)) return 1;
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);

    static struct history history, copy;
    int n = autotest_n_tiles, turns = 0;
    char word[8];
    while (fscanf(referee, "%7s", word) == 1) {
        if (word[0] == 't' && turns < AUTOTEST_MAX_TURNS) {
            for (int i = 0; i < n; i++) history.guesses[turns * n + i] = next_number(referee);
            history.farnarkles[turns] = next_number(referee);
            history.arkles[turns++] = next_number(referee);
        } else if (word[0] == 'g') {
            int guess[AUTOTEST_MOST_TILES];
            for (int i = 0; i < AUTOTEST_MOST_TILES; i++) guess[i] = -1;
            copy = history;
            autotest_play(turns + 1, copy.guesses, copy.farnarkles, copy.arkles, guess);
            fflush(stdout);
            for (int i = 0; i < n; i++) fprintf(moves, "%d ", guess[i]);
            fputc('\n', moves);
            fflush(moves);
        }
    }
    return 0;
}
