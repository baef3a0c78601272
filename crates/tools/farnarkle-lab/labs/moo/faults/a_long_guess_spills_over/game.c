#include <stdio.h>
#include <string.h>
#include "moo.h"

// Reads a whole line, however long, and keeps its start. Returns 0 if the input has ended.
static int read_line(char line[], int size) {
    int length = 0, letter = getchar();
    if (letter == EOF) return 0;
    while (letter != '\n' && letter != EOF && length < size - 1) {
        if (length < size - 1) line[length++] = (char)letter;
        letter = getchar();
    }
    line[length] = '\0';
    return 1;
}

static int is_a_guess(char line[]) {
    return strlen(line) == N_DIGITS && strspn(line, "0123456789") == N_DIGITS;
}

void play(char secret[]) {
    int guesses = 0;
    while (1) {
        char guess[N_DIGITS + 2];
        printf("Type in a guess at the four digit number\n");
        if (!read_line(guess, N_DIGITS + 2)) {
            printf("The secret was %s\n", secret);
            return;
        }
        if (!is_a_guess(guess)) {
            printf("That guess doesn't count: it needs four digits\n");
            continue;
        }
        guesses++;
        int bulls = count_bulls(secret, guess);
        if (bulls == N_DIGITS) break;
        printf("Your scores are: bulls %d, cows %d\n", bulls, count_cows(secret, guess));
    }
    printf("You got it in %d %s\n", guesses, guesses == 1 ? "guess" : "guesses");
}
