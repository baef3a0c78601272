#include "moo.h"

// Returns how many places have the same digit in the secret and the guess.
// Leave both strings as you found them.
int count_bulls(char secret[], char guess[]) {
    return 0; // TODO
}

// Returns how many digits of the guess are in the secret at some other place.
// A digit that is a bull doesn't count, and no digit of either string counts twice.
// Leave both strings as you found them.
int count_cows(char secret[], char guess[]) {
    return 0; // TODO
}
