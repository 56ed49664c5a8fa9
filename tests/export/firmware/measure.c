// Prints the table form's deepest stack in bytes and, on AVR, its slowest move and count in cycles.

#include "board.h"
#include "calls.h"

#define PAINT 0xA5
#define PAINTED 200

static void report(const char *label, unsigned number) {
    char digits[8], *first = digits + 7;
    *first = '\0';
    *--first = '\n';
    do *--first = '0' + number % 10; while (number /= 10);
    put(label);
    put(first);
}

#if defined(__AVR__)
#define STACK_TOP(top) top = (volatile uint8_t *)SP + 1
// Timer 1 counts every cycle. Past 65,535 it sets a flag, and the figure stays there.
#define TIMED(worst, call) \
    do { \
        TCCR1B = 1, TCNT1 = 0, TIFR1 = 1 << TOV1; \
        call; \
        unsigned cycles = TCNT1; \
        if (TIFR1 & 1 << TOV1) cycles = 0xFFFF; \
        if (cycles > worst) worst = cycles; \
    } while (0)
#else
#define STACK_TOP(top) __asm__ volatile("mov %0, sp" : "=r"(top))
#define TIMED(worst, call) call
#endif

int main(void) {
    char word[WORDLE_WORD_BYTES], colours[WORDLE_LENGTH + 1];
    unsigned slowest_move = 0, slowest_count = 0, stack = PAINTED;
    volatile unsigned kept;
    volatile uint8_t *top;
    STACK_TOP(top);
    for (unsigned depth = 1; depth <= PAINTED; depth++) *(top - depth) = PAINT;
    for (wordle_node node = 0; node < WORDLE_INNER_COUNT; node++) {
        for (unsigned pattern = 0; pattern <= WORDLE_ALL_GREEN; pattern++) {
            wordle_node child;
            colours[WORDLE_LENGTH] = '\0';
            for (unsigned place = WORDLE_LENGTH, rest = pattern; place > 0; place--, rest /= 3) {
                colours[place - 1] = "byg"[rest % 3];
            }
            TIMED(slowest_move, child = move(node, colours, word));
            TIMED(slowest_count, kept = count(child));
            kept = candidates(child) + list(child, WORDLE_NONE) + marks(child);
        }
    }
    (void)kept;
    while (*(top - stack) == PAINT) stack--;
    report("stack ", stack);
    report("move ", slowest_move);
    report("count ", slowest_count);
    stop();
    return 0;
}
