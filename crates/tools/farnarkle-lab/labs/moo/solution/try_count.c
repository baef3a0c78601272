// Tries count_bulls and count_cows. This file is finished.
//
//     ./try_count 0528 5522    scores one guess against a secret
//     ./try_count 0528         scores every guess, and says how many get each score

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include "moo.h"

// Counts with copies, and stops the program if a count has changed one.
static void score(char secret[], char guess[], int *bulls, int *cows) {
    char secret_copy[N_DIGITS + 1], guess_copy[N_DIGITS + 1];
    strcpy(secret_copy, secret);
    strcpy(guess_copy, guess);
    *bulls = count_bulls(secret_copy, guess_copy);
    *cows = count_cows(secret_copy, guess_copy);
    if (strcmp(secret_copy, secret) != 0 || strcmp(guess_copy, guess) != 0) {
        printf("Counting changed %s and %s to %.4s and %.4s\n", secret, guess, secret_copy, guess_copy);
        exit(1);
    }
}

static void score_every_guess(char secret[]) {
    int guesses[N_DIGITS + 1][N_DIGITS + 1] = {{0}};
    for (int number = 0; number <= 9999; number++) {
        char guess[16];
        int bulls, cows;
        sprintf(guess, "%04d", number);
        score(secret, guess, &bulls, &cows);
        if (bulls < 0 || bulls > N_DIGITS || cows < 0 || cows > N_DIGITS - bulls) {
            printf("%s gets bulls %d, cows %d, which cannot be\n", guess, bulls, cows);
            exit(1);
        }
        guesses[bulls][cows]++;
    }
    for (int bulls = 0; bulls <= N_DIGITS; bulls++) {
        for (int cows = 0; cows <= N_DIGITS - bulls; cows++) {
            printf("bulls %d, cows %d: %d guesses\n", bulls, cows, guesses[bulls][cows]);
        }
    }
}

int main(int argc, char *argv[]) {
    if (argc < 2 || strlen(argv[1]) != N_DIGITS || (argc > 2 && strlen(argv[2]) != N_DIGITS)) {
        printf("Give a secret and a guess, as in: ./try_count 0528 5522\n");
        return 1;
    }
    if (argc == 2) {
        score_every_guess(argv[1]);
    } else {
        int bulls, cows;
        score(argv[1], argv[2], &bulls, &cows);
        printf("bulls %d, cows %d\n", bulls, cows);
    }
    return 0;
}
