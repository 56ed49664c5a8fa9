// Makes the moves that its input names, and prints all that the walker says of each new node.
// A line is two slots, as letters from A, and colours: the node in the first is followed, and the
// result is kept in the second. With a * after the colours, the words left are listed too.
// On AVR, each reply ends with the cycles of the move and its count, and the deepest stack.

#include "board.h"
#include "wordle.h"

#define APART __attribute__((noinline, noclone))

static void put_number(uint32_t number) {
    char digits[12], *first = digits + 11;
    *first = '\0';
    do *--first = '0' + number % 10; while (number /= 10);
    *--first = ' ';
    put(first);
}

#if defined(__AVR__)

#define PAINT 0xA5
#define PAINTED 300

static volatile uint8_t *top;
static uint32_t cycles;

// Timer 1 counts every 256th cycle, so it needs no interrupt, which would use the stack.
#define START() \
    top = (volatile uint8_t *)SP + 1; \
    for (unsigned depth = 1; depth <= PAINTED; depth++) *(top - depth) = PAINT; \
    TCCR1B = 1 << CS12, TCNT1 = 0
#define MOVED() cycles = (TCNT1 + 1ul) * 256
#define FINISH() \
    for (stack = PAINTED; *(top - stack) == PAINT;) stack--

#else

#define START()
#define MOVED()
#define FINISH()

#endif

static wordle_node slots[64], left, candidates, first_left;
static char line[WORDLE_LENGTH + 3], word[WORDLE_WORD_BYTES];
static bool is_listing, is_probe, is_listed;
static unsigned stack;

APART static void move(void) {
    wordle_node node = wordle_follow(slots[line[0] - 'A'], wordle_read_pattern(line + 2));
    wordle_word(node, word);
    left = wordle_left_count(node);
    slots[line[1] - 'A'] = node;
}

APART static void ask(wordle_node node) {
    candidates = wordle_candidate_count(node);
    is_probe = wordle_is_probe(node), is_listed = wordle_is_listed(node);
    if (is_listing) first_left = wordle_next_left(node, WORDLE_NONE);
}

int main(void) {
    slots[0] = wordle_start();
    put(wordle_word(slots[0], word));
    for (;;) {
        put(" ?\n");
        uint8_t typed = 0;
        is_listing = false;
        for (int key; (key = get()) != '\n';) {
            if (key < 0) return 0;
            if (key == '*') is_listing = true;
            else line[typed++] = key;
        }
        START();
        move();
        MOVED();
        wordle_node node = slots[line[1] - 'A'];
        ask(node);
        FINISH();
        put(word);
        put_number(is_probe), put_number(is_listed), put_number(candidates), put_number(left);
        if (is_listing) {
            for (wordle_node each = first_left; each != WORDLE_NONE; each = wordle_next_left(node, each)) {
                put(" ");
                put(wordle_word(each, word));
            }
        }
#if defined(__AVR__)
        put_number(cycles), put_number(stack);
#endif
    }
}
