#include <stdlib.h>
#include "moo.h"

void make_secret(char secret[]) {
    secret[N_DIGITS] = '\0';
    for (int place = 0; place < N_DIGITS; place++) {
        secret[place] = "0123456789"[rand() % 9];
    }
}
