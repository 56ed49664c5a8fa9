// A Wordle strategy and its walker, written by `treegen export --format c`.
// C99 or C++, with no library, heap, recursion or floating point.
//
//     wordle_node node = wordle_start();
//     char word[WORDLE_WORD_BYTES];
//     wordle_word(node, word);                                // play this
//     node = wordle_follow(node, wordle_read_pattern("bybbg"));
//
// Include it in one source file: each file that uses it gets its own copy of the nodes.

#include <stdbool.h>
#include <stdint.h>

// <tree> The constants of the layout: WORDLE_LENGTH, WORDLE_NODE_BYTES and so on.
// </tree>

// These chips copy constants to RAM unless told not to, and read flash in their own way.
// The bytes are stored under a mask, because three 33s in a row hang the Mega's old bootloader.
#if defined(__AVR__)
#include <avr/pgmspace.h>
#elif defined(ESP8266)
#include <pgmspace.h>
#endif
#if defined(__AVR__) || defined(ESP8266)
#define WORDLE_FLASH PROGMEM
#define WORDLE_READ(address) (uint8_t)(pgm_read_byte(address) ^ WORDLE_MASK)
#else
#define WORDLE_FLASH
#define WORDLE_READ(address) (uint8_t)(*(address) ^ WORDLE_MASK)
#endif

// avr-gcc allows no array over 32,767 bytes. A larger tree is kept in parts, in far flash.
#if defined(__AVR_HAVE_ELPM__) && WORDLE_NODE_BYTES > 32767
#define WORDLE_IS_FAR 1
#define WORDLE_FAR_ADDRESS(part) (__extension__ pgm_get_far_address(part))
// After the program's other constants, which must stay in the first 64 KB.
#define WORDLE_NODE_FLASH __attribute__((section(".text.wordle_nodes"), aligned(2)))
#else
#define WORDLE_IS_FAR 0
#define WORDLE_NODE_FLASH WORDLE_FLASH
#endif

#if defined(__AVR__) && ((WORDLE_NODE_BYTES > 32767 && !WORDLE_IS_FAR) || WORDLE_NODE_BYTES + WORDLE_CODE_BYTES > FLASHEND)
#error "This tree is too large for this AVR chip. Export it with --compact or --max-bytes N, or use a Mega or a 32-bit board."
#elif defined(WORDLE_MAX_FLASH) && WORDLE_NODE_BYTES > WORDLE_MAX_FLASH
#error "This tree is too large for WORDLE_MAX_FLASH. Export it with --compact or --max-bytes N."
#endif

// <tree> The arrays wordle_alphabet (UTF-8, each letter padded with zeros) and wordle_nodes.
// In far flash, also wordle_part(n): the address of the nth part of the nodes.
// </tree>

// A 32-bit chip saves many registers at each call, so fewer calls take less stack.
#if defined(__GNUC__) && !defined(__AVR__)
#define WORDLE_FLAT static inline __attribute__((always_inline))
#else
#define WORDLE_FLAT static inline
#endif

// The narrowest types that will do, since an 8-bit chip pays for every byte.
#if WORDLE_ALL_GREEN < 0xFFFF
typedef uint16_t wordle_pattern;
#else
typedef uint32_t wordle_pattern;
#endif
#if defined(__AVR__) && WORDLE_ALL_GREEN < 0xFFFF && !WORDLE_IS_FAR
typedef uint16_t wordle_number;
#else
typedef uint32_t wordle_number;
#endif

#define WORDLE_BAD_PATTERN (WORDLE_ALL_GREEN + 1u)
#define WORDLE_WORD_BYTES (WORDLE_LENGTH * WORDLE_LETTER_SIZE + 1u)

WORDLE_FLAT uint8_t wordle_byte(wordle_number at) {
#if WORDLE_IS_FAR
    uint32_t address = wordle_part((uint8_t)(at / WORDLE_PART_BYTES)) + at % WORDLE_PART_BYTES;
    return (uint8_t)(pgm_read_byte_far(address) ^ WORDLE_MASK);
#else
    return WORDLE_READ(wordle_nodes + at);
#endif
}

WORDLE_FLAT wordle_number wordle_entry(wordle_number column, uint8_t size, wordle_number index) {
    wordle_number at = (wordle_number)(column + index * size);
    wordle_number number = 0;
    for (; size > 0; size--, at++) number = (wordle_number)(number << 8 | wordle_byte(at));
    return number;
}

// A word's letters wait at the end of its buffer, which their UTF-8 reaches only once they are read.
WORDLE_FLAT uint8_t *wordle_letters_in(char word[WORDLE_WORD_BYTES]) {
    return (uint8_t *)word + WORDLE_WORD_BYTES - WORDLE_LENGTH;
}

WORDLE_FLAT char *wordle_to_utf8(char word[WORDLE_WORD_BYTES]) {
    char *end = word;
    for (uint8_t place = 0; place < WORDLE_LENGTH; place++) {
        const uint8_t *from = wordle_alphabet + wordle_letters_in(word)[place] * WORDLE_LETTER_SIZE;
        *end++ = (char)WORDLE_READ(from);
        for (uint8_t at = 1; at < WORDLE_LETTER_SIZE && WORDLE_READ(from + at) != 0; at++) {
            *end++ = (char)WORDLE_READ(from + at);
        }
    }
    *end = '\0';
    return word;
}

// Colours such as "bybbg" or "01002" as a pattern: a base-3 number, the first tile most
// significant. Spaces and line ends are skipped. Anything else gives WORDLE_BAD_PATTERN.
static inline wordle_pattern wordle_read_pattern(const char *colours) {
    wordle_pattern pattern = 0;
    uint8_t tiles = 0;
    for (; *colours != '\0'; colours++) {
        char tile = *colours;
        uint8_t colour;
        if (tile == ' ' || tile == '\t' || tile == '\r' || tile == '\n') continue;
        if (tile >= 'A' && tile <= 'Z') tile = (char)(tile - 'A' + 'a');
        if (tile == 'g' || tile == '2') colour = 2;
        else if (tile == 'y' || tile == '1') colour = 1;
        else if (tile == 'b' || tile == '0' || tile == 'x') colour = 0;
        else if (tile == '.' || tile == '-' || tile == '_') colour = 0;
        else return WORDLE_BAD_PATTERN;
        if (tiles++ == WORDLE_LENGTH) return WORDLE_BAD_PATTERN;
        pattern = (wordle_pattern)(pattern * 3u + colour);
    }
    return tiles == WORDLE_LENGTH ? pattern : (wordle_pattern)WORDLE_BAD_PATTERN;
}

