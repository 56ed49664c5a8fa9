// Every function of the walker, called as a program would call it.

#include "wordle.h"

#define APART __attribute__((noinline, noclone))

// A move: read the colours, follow them, and spell the next word.
APART wordle_node move(wordle_node node, const char *colours, char *word) {
    node = wordle_follow(node, wordle_read_pattern(colours));
    wordle_word(node, word);
    return node;
}

APART unsigned count(wordle_node node) { return wordle_left_count(node); }
APART unsigned candidates(wordle_node node) { return wordle_candidate_count(node); }
APART unsigned list(wordle_node node, wordle_node last) { return wordle_next_left(node, last); }
APART unsigned marks(wordle_node node) { return wordle_is_probe(node) + wordle_is_listed(node); }
