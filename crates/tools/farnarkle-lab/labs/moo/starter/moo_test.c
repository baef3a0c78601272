// Your own tests of count.c and secret.c. An assert stops the program if its condition is false.

#include <assert.h>
#include <string.h>
#include "moo.h"

int main(void) {
    char secret[] = "2468", guess[] = "2135";
    assert(count_bulls(secret, guess) == 1);

    // TODO: more tests

    return 0;
}
