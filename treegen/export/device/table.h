// ---- The table form ----
// Every position is a node, so a move is a search among a few numbers. Inner nodes are numbered
// first, level by level, and then the leaves. So a node's inner children are one run of numbers and
// its leaves another, and so is each level of any subtree.

#if WORDLE_NODE_COUNT < 0xFFFF
typedef uint16_t wordle_node;
#else
typedef uint32_t wordle_node;
#endif

// Off the tree. Every function takes it: it has an empty word, and no moves or words left.
#define WORDLE_NONE WORDLE_NODE_COUNT

// Where the inner children of `node` start, or else its leaves. Those of node + 1 start after them.
WORDLE_FLAT wordle_node wordle_first_child(wordle_node node, bool leaves) {
    wordle_number column = leaves ? WORDLE_FIRST_LEAF_AT : WORDLE_FIRST_INNER_AT;
    return (wordle_node)wordle_entry(column, WORDLE_INDEX_SIZE, node);
}

static inline bool wordle_is_inner(wordle_node node) {
    wordle_node inner_count = WORDLE_INNER_COUNT;  // a variable, or a count of 0 draws a warning
    return node < inner_count;
}

WORDLE_FLAT bool wordle_bit(wordle_number column, wordle_node node) {
    if (node >= WORDLE_NONE) return false;
    return (wordle_byte(column + node / 8u) >> node % 8u & 1) != 0;
}

// A binary search among siblings, which are in rising order of pattern.
WORDLE_FLAT wordle_node wordle_find(wordle_node first, wordle_node end, wordle_pattern wanted) {
    while (first < end) {
        wordle_node middle = (wordle_node)(first + (wordle_node)(end - first) / 2u);
        wordle_number found = wordle_entry(WORDLE_PATTERNS_AT, WORDLE_PATTERN_SIZE, middle);
        if (found == wanted) return middle;
        if (found < wanted) first = (wordle_node)(middle + 1u);
        else end = middle;
    }
    return WORDLE_NONE;
}

// Changes the word from base 256 to the base of its alphabet: one byte for each letter.
WORDLE_FLAT void wordle_unpack(wordle_node node, uint8_t letters[WORDLE_LENGTH]) {
    wordle_number start = WORDLE_WORDS_AT + (wordle_number)node * WORDLE_WORD_SIZE;
    for (uint8_t at = 0; at < WORDLE_WORD_SIZE; at++) {
        unsigned carry = wordle_byte(start + at);
        for (uint8_t place = WORDLE_LENGTH; place-- > 0;) {
            if (at > 0) carry += letters[place] * 256u;
            letters[place] = (uint8_t)(carry % WORDLE_LETTER_COUNT);
            carry /= WORDLE_LETTER_COUNT;
        }
    }
}

// A walk through the runs of a subtree: its top node, then each level's leaves and inner nodes.
typedef struct {
    wordle_node first, end;              // this run
    wordle_node parents, parents_end;    // the last run of inner nodes
    bool leaves;
} wordle_runs;

WORDLE_FLAT void wordle_first_run(wordle_runs *run, wordle_node node) {
    run->first = run->parents = node;
    run->end = run->parents_end = (wordle_node)(node + 1u);
    run->leaves = false;
}

WORDLE_FLAT bool wordle_next_run(wordle_runs *run) {
    if (run->parents == run->parents_end || !wordle_is_inner(run->parents)) return false;
    run->leaves = !run->leaves;
    run->first = wordle_first_child(run->parents, run->leaves);
    run->end = wordle_first_child(run->parents_end, run->leaves);
    if (!run->leaves) run->parents = run->first, run->parents_end = run->end;
    return true;
}

// How many nodes of a run win, eight at a time. With `listed`, only those that win an answer.
WORDLE_FLAT wordle_node wordle_count_run(wordle_node first, wordle_node end, bool listed) {
    wordle_node count = 0;
    while (first < end) {
        uint8_t bits = wordle_byte(WORDLE_WINS_AT + first / 8u);
        uint8_t taken = (uint8_t)(8u - first % 8u);
        if (listed) bits = (uint8_t)(bits & wordle_byte(WORDLE_LISTED_AT + first / 8u));
        bits = (uint8_t)(bits >> first % 8u);
        if ((wordle_node)(end - first) < taken) {
            taken = (uint8_t)(end - first);
            bits = (uint8_t)(bits & ((1u << taken) - 1u));
        }
        for (; bits != 0; bits = (uint8_t)(bits & (bits - 1))) count++;
        first = (wordle_node)(first + taken);
    }
    return count;
}

static inline wordle_node wordle_count(wordle_node node, bool listed) {
    if (node >= WORDLE_NONE) return 0;
    wordle_number count = 0;
    wordle_runs run;
    wordle_first_run(&run, node);
    do {
        count += wordle_count_run(run.first, run.end, listed);
    } while (wordle_next_run(&run));
    return (wordle_node)count;
}

// ---- Playing ----

// The start of a game.
static inline wordle_node wordle_start(void) { return 0; }

// Writes the word to play at `node`, in UTF-8 with a final zero, and returns `word`.
static inline char *wordle_word(wordle_node node, char word[WORDLE_WORD_BYTES]) {
    word[0] = '\0';
    if (node >= WORDLE_NONE) return word;
    wordle_unpack(node, wordle_letters_in(word));
    return wordle_to_utf8(word);
}

// The node after `pattern`, or WORDLE_NONE if no word fits. Test for WORDLE_ALL_GREEN first:
// a win has no node.
static inline wordle_node wordle_follow(wordle_node node, wordle_pattern pattern) {
    if (!wordle_is_inner(node)) return WORDLE_NONE;
    wordle_node child = WORDLE_NONE;
    for (uint8_t leaves = 0; leaves < 2 && child == WORDLE_NONE; leaves++) {
        wordle_node first = wordle_first_child(node, leaves);
        child = wordle_find(first, wordle_first_child((wordle_node)(node + 1u), leaves), pattern);
    }
    return child;
}

// Whether the word is played only to learn more: it is none of the words left.
static inline bool wordle_is_probe(wordle_node node) { return !wordle_bit(WORDLE_WINS_AT, node); }

// Whether the word is on the answer list.
static inline bool wordle_is_listed(wordle_node node) { return wordle_bit(WORDLE_LISTED_AT, node); }

// How many listed answers fit the clues.
static inline wordle_node wordle_candidate_count(wordle_node node) {
    return wordle_count(node, true);
}

// How many words fit the clues, of all that the tree wins.
static inline wordle_node wordle_left_count(wordle_node node) { return wordle_count(node, false); }

// The words left at `node`, one by one, as the nodes that win them. Start with WORDLE_NONE for
// `previous`, and stop when it comes back.
static inline wordle_node wordle_next_left(wordle_node node, wordle_node previous) {
    if (node >= WORDLE_NONE) return WORDLE_NONE;
    wordle_node least = (wordle_node)(previous >= WORDLE_NONE ? 0u : previous + 1u);
    wordle_node found = WORDLE_NONE;
    wordle_runs run;
    wordle_first_run(&run, node);
    do {
        for (node = run.first < least ? least : run.first; node < run.end && node < found; node++) {
            if (wordle_bit(WORDLE_WINS_AT, node)) found = node;
        }
    } while (wordle_next_run(&run));
    return found;
}
