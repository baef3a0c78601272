#include <stdlib.h>
#include "moo.h"

// Fills secret with a string of N_DIGITS random digits. It may start with 0, and digits may repeat.
// Use rand, but not srand: main calls that, once.
void make_secret(char secret[]) {
    // TODO
}
