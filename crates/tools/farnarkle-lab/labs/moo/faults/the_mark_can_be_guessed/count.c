#include <string.h>
#include "moo.h"

int count_bulls(char secret[], char guess[]) {
    int bulls = 0;
    for (int i = 0; i < N_DIGITS; i++) {
        if (secret[i] == guess[i]) bulls++;
    }
    return bulls;
}

int count_cows(char secret[], char guess[]) {
    char s[N_DIGITS + 1], g[N_DIGITS + 1];
    strcpy(s, secret);
    strcpy(g, guess);
    for (int i = 0; i < N_DIGITS; i++) {
        if (s[i] == g[i]) {
            s[i] = '0';
            g[i] = '+';
        }
    }
    int cows = 0;
    for (int i = 0; i < N_DIGITS; i++) {
        for (int j = 0; j < N_DIGITS; j++) {
            if (s[j] == g[i]) {
                cows++;
                s[j] = '0';
                g[i] = '+';
            }
        }
    }
    return cows;
}
