// Speaks the player protocol for a student's function. On its own, it also takes the line
// "secret TILES", plays a whole game against those tiles, and answers "won" or "lost".

#include "neighbours.c"

void autotest_play(int turn, int *previous_guesses, int *farnarkles, int *arkles, int *guess);

static struct {
    int turns, guesses[AUTOTEST_MAX_TURNS * AUTOTEST_MOST_TILES];
    int farnarkles[AUTOTEST_MAX_TURNS], arkles[AUTOTEST_MAX_TURNS];
} history;

static int next_number(FILE *referee) {
    int number;
    if (fscanf(referee, "%d", &number) != 1) exit(1);
    return number;
}

// The player gets copies, so that what it does to them lasts only for its turn.
static int *next_guess(void) {
    static int answer[AUTOTEST_MOST_TILES];
    int n = autotest_n_tiles;
    AUTOTEST_ARRAY(guesses, AUTOTEST_MAX_TURNS * n);
    AUTOTEST_ARRAY(farnarkles, AUTOTEST_MAX_TURNS);
    AUTOTEST_ARRAY(arkles, AUTOTEST_MAX_TURNS);
    AUTOTEST_ARRAY(guess, n);
    memcpy(guesses, history.guesses, AUTOTEST_MAX_TURNS * n * sizeof(int));
    memcpy(farnarkles, history.farnarkles, sizeof history.farnarkles);
    memcpy(arkles, history.arkles, sizeof history.arkles);
    // The turns that have not been played hold zeros here, but the lab does not promise that.
    if (getenv("AUTOTEST_JUNK")) {
        for (int turn = history.turns; turn < AUTOTEST_MAX_TURNS; turn++) {
            for (int i = 0; i < n; i++) guesses[turn * n + i] = 1;
            farnarkles[turn] = arkles[turn] = n;
        }
    }
    for (int i = 0; i < n + AUTOTEST_SPARE; i++) guess[i] = -1;
    autotest_play(history.turns + 1, guesses, farnarkles, arkles, guess);
    fflush(stdout);
    return memcpy(answer, guess, n * sizeof(int));
}

#ifdef AUTOTEST_STANDALONE
static int wins(int *secret) {
    int n = autotest_n_tiles;
    for (; history.turns < AUTOTEST_MAX_TURNS; history.turns++) {
        int *guess = next_guess();
        for (int i = 0; i < n; i++) {
            if (guess[i] < 1 || guess[i] > autotest_max_tile) return 0;
            history.guesses[history.turns * n + i] = guess[i];
        }
        history.arkles[history.turns] = autotest_arkles(secret, guess);
        if ((history.farnarkles[history.turns] = autotest_farnarkles(secret, guess)) == n) return 1;
    }
    return 0;
}
#endif

int main(void) {
    // A stray scanf in the player finds the end of the input, not the referee's next line. dcc has
    // its own stdin, which freopen would break, so the descriptor is replaced beneath it.
    FILE *referee = fdopen(dup(0), "r"), *moves = fdopen(3, "w"), *nothing = fopen("/dev/null", "r");
    if (!referee || !moves || !nothing || dup2(fileno(nothing), 0) < 0) return 1;
    if (!getenv("AUTOTEST_UNBUFFERED")) setvbuf(stdout, NULL, _IOLBF, BUFSIZ);

    int n = autotest_n_tiles;
    char word[8];
    while (fscanf(referee, "%7s", word) == 1) {
        if (word[0] == 't' && history.turns < AUTOTEST_MAX_TURNS) {
            for (int i = 0; i < n; i++) history.guesses[history.turns * n + i] = next_number(referee);
            history.farnarkles[history.turns] = next_number(referee);
            history.arkles[history.turns++] = next_number(referee);
        } else if (word[0] == 'g') {
            int *guess = next_guess();
            for (int i = 0; i < n; i++) fprintf(moves, "%d ", guess[i]);
            fputc('\n', moves);
#ifdef AUTOTEST_STANDALONE
        } else if (word[0] == 's') {
            int secret[AUTOTEST_MOST_TILES];
            for (int i = 0; i < n; i++) secret[i] = next_number(referee);
            fputs(wins(secret) ? "won\n" : "lost\n", moves);
#endif
        }
        fflush(moves);
    }
    return 0;
}
