// Tries make_secret, by drawing many secrets and saying what they are like. This file is finished.
//
//     ./try_secret form      are they strings of four digits?
//     ./try_secret digits    can every digit stand in every place?
//     ./try_secret variety   do they differ from each other, and can a digit repeat?
//     ./try_secret seed      is the seed left to main?

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include "moo.h"

#define DRAWS 2000

static char secrets[DRAWS][N_DIGITS + 1];

// Stops the program at the first secret that is not a string of digits.
static void draw_secrets(void) {
    for (int i = 0; i < DRAWS; i++) {
        char *secret = secrets[i];
        memset(secret, '?', N_DIGITS + 1);
        make_secret(secret);
        if (secret[N_DIGITS] != '\0') {
            printf("A secret has no '\\0' after its %d digits\n", N_DIGITS);
            exit(1);
        }
        for (int place = 0; place < N_DIGITS; place++) {
            if (secret[place] < '0' || secret[place] > '9') {
                printf("secret[%d] is character number %d, which is not a digit\n", place, secret[place]);
                exit(1);
            }
        }
    }
}

static void show_digits(void) {
    for (int place = 0; place < N_DIGITS; place++) {
        printf("secret[%d] can be:", place);
        for (char digit = '0'; digit <= '9'; digit++) {
            int times = 0;
            for (int i = 0; i < DRAWS; i++) times += secrets[i][place] == digit;
            if (times > 0) printf(" %c", digit);
        }
        printf("\n");
    }
}

static void show_variety(void) {
    static int seen[10000];
    int different = 0, repeats = 0;
    for (int i = 0; i < DRAWS; i++) {
        different += seen[atoi(secrets[i])]++ == 0;
        repeats += strchr(secrets[i] + 1, secrets[i][0]) != NULL;
    }
    printf("Most secrets are different: %s\n", different > DRAWS / 2 ? "yes" : "no");
    printf("A secret can have a digit twice: %s\n", repeats > 0 ? "yes" : "no");
}

// If make_secret leaves srand alone, starting again from one seed gives the same secrets again.
static void show_seed(void) {
    static char first[DRAWS][N_DIGITS + 1];
    srand(7);
    draw_secrets();
    memcpy(first, secrets, sizeof first);
    srand(7);
    draw_secrets();
    int same_again = memcmp(first, secrets, sizeof first) == 0;
    srand(8);
    draw_secrets();
    int differs = memcmp(first, secrets, sizeof first) != 0;
    printf("The seed that main gives to srand decides the secrets: %s\n", same_again && differs ? "yes" : "no");
}

int main(int argc, char *argv[]) {
    char *question = argc > 1 ? argv[1] : "form";
    draw_secrets();
    if (strcmp(question, "digits") == 0) show_digits();
    else if (strcmp(question, "variety") == 0) show_variety();
    else if (strcmp(question, "seed") == 0) show_seed();
    else printf("Every secret is a string of %d digits\n", N_DIGITS);
    return 0;
}
