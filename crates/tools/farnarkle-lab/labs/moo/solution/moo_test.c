#include <assert.h>
#include <string.h>
#include "moo.h"

// Whether this pair gets this score, and comes through the counting unchanged.
static int scores(const char *secret, const char *guess, int bulls, int cows) {
    char s[N_DIGITS + 1], g[N_DIGITS + 1];
    strcpy(s, secret);
    strcpy(g, guess);
    int is_right = count_bulls(s, g) == bulls && count_cows(s, g) == cows;
    return is_right && strcmp(s, secret) == 0 && strcmp(g, guess) == 0;
}

static void test_counts(void) {
    assert(scores("2468", "1357", 0, 0));
    assert(scores("2468", "2468", 4, 0));
    assert(scores("2468", "8642", 0, 4));
    assert(scores("2468", "2841", 1, 2));
    assert(scores("2468", "4411", 1, 0));
    assert(scores("2468", "6611", 0, 1));
    assert(scores("6611", "2468", 0, 1));
    assert(scores("2468", "2000", 1, 0));
    assert(scores("0468", "1011", 0, 1));
}

static void test_secrets(void) {
    int seen[N_DIGITS][10] = {{0}}, repeats = 0;
    for (int draw = 0; draw < 1000; draw++) {
        char secret[] = "??????";
        make_secret(secret);
        assert(strlen(secret) == N_DIGITS && strspn(secret, "0123456789") == N_DIGITS);
        for (int i = 0; i < N_DIGITS; i++) seen[i][secret[i] - '0']++;
        repeats += secret[0] == secret[1];
    }
    for (int i = 0; i < N_DIGITS; i++) {
        for (int digit = 0; digit < 10; digit++) assert(seen[i][digit] > 0);
    }
    assert(repeats > 0);
}

int main(void) {
    test_counts();
    test_secrets();
    return 0;
}
