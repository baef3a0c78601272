#include <stdio.h>
#include "moo.h"

// Asks for guesses at the secret until one is right, or the input ends. STEPS.md shows a whole game.
void play(char secret[]) {
    // TODO
}
