// The least program that calls all of the walker; with EMPTY, none of it.

#include "calls.h"

int main(void) {
#ifndef EMPTY
    char word[WORDLE_WORD_BYTES];
    volatile wordle_node node = move(wordle_start(), "", word);
    node = count(node) + candidates(node) + list(node, node) + marks(node);
#endif
    return 0;
}
