// What every file of the program agrees on.
//
// A secret or a guess is a string of N_DIGITS digits, such as "0528". Its array needs one more place
// than that, for the '\0' that ends every string.

#define N_DIGITS 4

int count_bulls(char secret[], char guess[]);
int count_cows(char secret[], char guess[]);
void make_secret(char secret[]);
void play(char secret[]);
