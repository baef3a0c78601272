// Starts a game. This file is finished. To choose the secret yourself, run: ./moo 0528

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include "moo.h"

int main(int argc, char *argv[]) {
    char secret[N_DIGITS + 1];
    if (argc == 1) {
        srand(time(NULL));
        make_secret(secret);
    } else if (strlen(argv[1]) == N_DIGITS) {
        strcpy(secret, argv[1]);
    } else {
        printf("A secret has %d digits\n", N_DIGITS);
        return 1;
    }
    play(secret);
    return 0;
}
