// ---- The compact form ----
// Only the words are stored, and a few bits for each choice. A move is one pass over the words, to
// find those that fit the clues. The latest game is remembered, and a node of any other is reached
// by playing its game again. That memory is shared, so call these functions from one thread only.

// A node whose word can win there is that word's index. A probe's node is the index of a word that
// fits there, plus WORDLE_PROBE as many times as it takes to differ from the nodes above it.
#if WORDLE_LARGEST_NODE < 0xFFFF
typedef uint16_t wordle_node;
#else
typedef uint32_t wordle_node;
#endif
#define WORDLE_PROBE ((wordle_node)1 << WORDLE_INDEX_BITS)

// Off the tree. Every function takes it: it has an empty word, and no moves or words left.
#define WORDLE_NONE WORDLE_WORD_COUNT

// A bit for each place of a word, and a pattern that is known to be valid.
#if WORDLE_LENGTH <= 8
typedef uint8_t wordle_places;
#else
typedef uint16_t wordle_places;
#endif
#if WORDLE_LENGTH <= 5
typedef uint8_t wordle_shown;
#else
typedef wordle_pattern wordle_shown;
#endif

#define WORDLE_BLOCK_WORDS 128u
#define WORDLE_WINDOW_BYTES 32u
#define WORDLE_FEW 15u
#define WORDLE_NO_MORE 0x80u

// Copies of a large function would cost flash. In the scan's loop, calls would cost time.
#if defined(__GNUC__)
#define WORDLE_APART static __attribute__((noinline, unused))
#define WORDLE_HOT static inline __attribute__((always_inline))
#else
#define WORDLE_APART static
#define WORDLE_HOT static inline
#endif

// The latest game: its first `known` guesses, and the patterns that lead from each to the next.
typedef struct {
    uint8_t guess[WORDLE_LENGTH];
    wordle_shown pattern;
    wordle_node node;
} wordle_row;
static wordle_row wordle_rows[WORDLE_MOST_GUESSES];
static uint8_t wordle_known;

// The words that fit the clues before the last of those guesses, unless `count` is 0, and the index
// of that guess.
static struct {
    wordle_node count, listed, first[WORDLE_FEW], guess;
} wordle_found;

// What the rows say of each letter.
typedef struct {
    wordle_places barred;  // the last place has the lowest bit
    uint8_t copies;        // at least this many; with WORDLE_NO_MORE, exactly
} wordle_clue;
static wordle_clue wordle_clues[WORDLE_LETTER_COUNT];

// Where a scan has got to in each place of a word.
typedef struct {
    uint8_t letter, rank, edge;
    int8_t spare;  // how many letters the word may still have besides those that the rows demand
} wordle_level;
static wordle_level wordle_levels[WORDLE_LENGTH];

// ---- The rules ----

// The pattern of `guess`, if the answer is `answer`.
WORDLE_APART wordle_shown wordle_colours(const uint8_t *guess, const uint8_t *answer) {
    wordle_shown pattern = 0;
    for (uint8_t place = 0; place < WORDLE_LENGTH; place++) {
        // Greens claim their letters first, then yellows from the left.
        int8_t unclaimed = 0;
        for (uint8_t other = 0; other < WORDLE_LENGTH; other++) {
            if (guess[other] == answer[other]) continue;
            if (answer[other] == guess[place]) unclaimed++;
            if (guess[other] == guess[place] && other < place) unclaimed--;
        }
        pattern = (wordle_shown)(pattern * 3u);
        if (guess[place] == answer[place]) pattern = (wordle_shown)(pattern + 2u);
        else if (unclaimed > 0) pattern++;
    }
    return pattern;
}

// Sets the clues from the rows before `end`, and returns how many letters they leave spare.
WORDLE_APART int8_t wordle_learn(const wordle_row *end) {
    int8_t spare = WORDLE_LENGTH;
    wordle_clue *clue, *clues_end = wordle_clues + WORDLE_LETTER_COUNT;
    for (clue = wordle_clues; clue != clues_end; clue++) clue->barred = clue->copies = 0;
    for (const wordle_row *row = wordle_rows; row != end; row++) {
        for (uint8_t letter = 0; letter < WORDLE_LETTER_COUNT; letter++) {
            wordle_shown pattern = row->pattern;
            wordle_places bit = 1;
            uint8_t shown = 0;
            clue = wordle_clues + letter;
            for (uint8_t place = WORDLE_LENGTH; place-- > 0; bit = (wordle_places)(bit << 1)) {
                uint8_t colour = (uint8_t)(pattern % 3u);
                pattern /= 3u;
                if (row->guess[place] != letter) {
                    if (colour == 2) clue->barred |= bit;
                    continue;
                }
                if (colour != 2) clue->barred |= bit;
                uint8_t known = clue->copies % WORDLE_NO_MORE;
                if (colour == 0) clue->copies |= WORDLE_NO_MORE;
                else if (shown++ == known) clue->copies++, spare--;
            }
        }
    }
    return spare;
}

// How many letters are still spare after the one at `level`: below 0 if no word can end like that.
WORDLE_HOT int8_t wordle_spare(const wordle_level *level, wordle_places bit) {
    uint8_t letter = level->letter;
    const wordle_clue *clue = wordle_clues + letter;
    if (clue->barred & bit) return -1;
    int8_t spare = level->spare;
    uint8_t copies = clue->copies;
    for (;;) {
        if (copies == 0) return (int8_t)(spare - 1);
        if (copies == WORDLE_NO_MORE) return -1;
        do {
            bit = (wordle_places)(bit >> 1);
            if (bit == 0) return spare;
        } while ((++level)->letter != letter);
        copies--;
    }
}

// ---- The words ----
// Each block of words is a trie, which starts at their last letter. An edge is a nibble: how many
// letters of its level's order it passes over, and whether it is its parent's last edge.

WORDLE_HOT bool wordle_is_answer(wordle_node word) {
    if (WORDLE_LISTED_COUNT == WORDLE_WORD_COUNT) return true;
    uint8_t bits = wordle_byte((wordle_number)(WORDLE_LISTED_AT + word / 8u));
    // An 8-bit chip shifts by one bit at a time, unless the distance is a constant.
    if (word & 4) bits = (uint8_t)(bits >> 4);
    if (word & 2) bits = (uint8_t)(bits >> 2);
    return (bits & (word & 1 ? 2 : 1)) != 0;
}

WORDLE_FLAT void wordle_add(wordle_node word) {
    if (wordle_found.count < WORDLE_FEW) wordle_found.first[wordle_found.count] = word;
    wordle_found.count++;
    if (wordle_is_answer(word)) wordle_found.listed++;
}

typedef struct {
    wordle_number at;  // the byte that was read last
    uint8_t held;      // its second nibble, with 16 added, or else 0
} wordle_reader;

WORDLE_HOT wordle_reader wordle_open(wordle_number block) {
    wordle_number start = wordle_entry(WORDLE_STARTS_AT, WORDLE_START_SIZE, block);
    wordle_reader reader = {(wordle_number)(WORDLE_TRIES_AT + start - 1u), 0};
    return reader;
}

// Returns the next edge. The nibbles before it that only pass over letters are added to `rank`.
WORDLE_HOT uint8_t wordle_edge(wordle_reader *reader, uint8_t *rank) {
    for (;;) {
        uint8_t nibble = reader->held;
        reader->held = 0;
        if (nibble == 0) {
            nibble = wordle_byte(++reader->at);
            reader->held = (uint8_t)(nibble >> 4 | 16);
        }
        nibble &= 15;
        if (nibble < 14) return nibble;
        *rank = (uint8_t)(*rank + 7);
        if (nibble == 15) *rank = (uint8_t)(*rank + 7);
    }
}

// Reads past the `levels` below an edge, and returns how many words they held.
WORDLE_HOT uint8_t wordle_skip(wordle_reader *reader, uint8_t levels) {
    uint8_t words = 0, unused = 0;
    wordle_places lasts = 1;  // a bit for each edge on the way down: whether it is a last edge
    for (;;) {
        while (--levels > 0) {
            lasts = (wordle_places)(lasts << 1);
            if (wordle_edge(reader, &unused) & 1) lasts |= 1;
        }
        do words++;
        while (!(wordle_edge(reader, &unused) & 1));
        for (levels = 2; lasts & 1; levels++) lasts = (wordle_places)(lasts >> 1);
        if (lasts == 0) return words;
        lasts = (wordle_places)(lasts >> 1);
    }
}

// Goes through the words that fit the rows before `end`, from the index `from`. It adds `all` of
// them to wordle_found, or else stops at the first, with its letters in wordle_levels.
WORDLE_APART wordle_node wordle_scan(const wordle_row *end, wordle_node from, bool all) {
    wordle_levels[WORDLE_LENGTH - 1].spare = wordle_learn(end);
    do {
        wordle_reader reader = wordle_open(from / WORDLE_BLOCK_WORDS);
        uint8_t place = WORDLE_LENGTH - 1;
        wordle_places bit = 1;
        wordle_level *level = wordle_levels + place;
        wordle_number order = 0;
        int8_t early = (int8_t)(from % WORDLE_BLOCK_WORDS);  // words to go until the one at `from`
        uint8_t rank = 0;
        for (;;) {
            uint8_t edge = wordle_edge(&reader, &rank);
            rank = (uint8_t)(rank + (uint8_t)(edge >> 1));
            level->letter = wordle_byte(order + rank);
            int8_t spare = wordle_spare(level, bit);
            if (place == 0) {
                if (spare >= 0 && early <= 0) {
                    wordle_node index = (wordle_node)(from + (uint8_t)-early);
                    if (!all) return index;
                    wordle_add(index);
                }
                early--;
            } else if (spare >= 0) {
                level->rank = rank, level->edge = edge;
                (--level)->spare = spare;
                rank = 0, place--, order += WORDLE_LETTER_COUNT, bit = (wordle_places)(bit << 1);
                continue;
            } else if (!(edge & bit & 1)) {  // the top level's last edge ends the block anyway
                early = (int8_t)(early - wordle_skip(&reader, place));
            }
            for (; edge & 1; place++, order -= WORDLE_LETTER_COUNT) {
                bit = (wordle_places)(bit >> 1);
                if (bit == 0) goto next_block;
                level++;
                rank = level->rank, edge = level->edge;
            }
            rank++;
        }
    next_block:
        from = (wordle_node)((from | (WORDLE_BLOCK_WORDS - 1u)) + 1u);
    } while (from < WORDLE_WORD_COUNT);
    return WORDLE_NONE;
}

WORDLE_APART void wordle_spell(wordle_node index, uint8_t *word) {
    wordle_scan(wordle_rows, index, false);
    for (uint8_t place = 0; place < WORDLE_LENGTH; place++) word[place] = wordle_levels[place].letter;
}

// ---- The choices ----
// No keys are stored. A key's hash picks a window of the table and a mask, and its bit is the parity
// of the window under the mask.

static uint32_t wordle_hash;

WORDLE_APART uint8_t wordle_draw(void) {
    wordle_hash = (wordle_hash ^ wordle_hash >> 16) * UINT32_C(0x2C1B3C6D) + wordle_found.first[0];
    return (uint8_t)(wordle_hash >> 24);
}

// Reads a number up to `most`, from its lowest bit, for as long as another bit could be set. A
// bit's key is the first word that was found, and a tag that counts up.
WORDLE_APART wordle_node wordle_recall(uint16_t tag, wordle_node most) {
    wordle_node number = 0;
    for (wordle_node weight = 1; weight <= (wordle_node)(most - number); weight *= 2u, tag++) {
        wordle_hash = tag;
        wordle_number at = 0;
        do {
            for (uint8_t left = 5; left > 0; left--) at = (wordle_number)(at << 8 | wordle_draw());
            at &= WORDLE_WINDOW_MASK;
        } while (at > WORDLE_NODE_BYTES - WORDLE_CHOICES_AT - WORDLE_WINDOW_BYTES);
        uint8_t bits = 0;
        for (uint8_t left = WORDLE_WINDOW_BYTES; left > 0; left--) {
            bits = (uint8_t)(bits ^ (wordle_draw() & wordle_byte(WORDLE_CHOICES_AT + at++)));
        }
        for (; bits != 0; bits &= (uint8_t)(bits - 1)) number ^= weight;
    }
    return number;
}

// The index of the word to play: by its place among a few that were found, or else in full.
WORDLE_FLAT wordle_node wordle_choose(uint8_t rows) {
    uint16_t tag = (uint16_t)(rows * 32u + WORDLE_SEED);
    wordle_node count = wordle_found.count;
    if (count <= WORDLE_FEW) {
        wordle_node choice = wordle_recall(tag, (wordle_node)(count - (count < WORDLE_PROBES_FROM)));
        if (choice < count) return wordle_found.first[choice];
    }
    return wordle_recall((uint16_t)(tag + 4u), WORDLE_LAST_INDEX);
}

// ---- The positions ----

// Makes a word the guess of `row`, and returns whether it can win there.
WORDLE_APART bool wordle_try(wordle_node word, wordle_row *row) {
    wordle_spell(word, row->guess);
    for (const wordle_row *above = wordle_rows; above != row; above++) {
        if (wordle_colours(above->guess, row->guess) != above->pattern) return false;
    }
    return word < WORDLE_WORD_COUNT;
}

// Works out the node after the first `rows` of the latest game, and forgets any later rows.
WORDLE_APART wordle_node wordle_settle(uint8_t rows) {
    wordle_row *row = wordle_rows + rows;
    wordle_known = rows;
    wordle_found.count = wordle_found.listed = wordle_found.first[0] = 0;
    if (rows == 0 && WORDLE_WORD_COUNT > WORDLE_FEW) {
        wordle_found.count = WORDLE_WORD_COUNT, wordle_found.listed = WORDLE_LISTED_COUNT;
    } else {
        if (rows == WORDLE_MOST_GUESSES) return WORDLE_NONE;
        wordle_scan(row, 0, true);
        // Colours that contradict each other can let words through the scan, but then none fits.
        if (!wordle_try(wordle_found.first[0], row)) return wordle_found.count = 0, WORDLE_NONE;
    }
    wordle_node node = wordle_found.guess = wordle_choose(rows);
    if (!wordle_try(node, row)) {
        // Taking the first and second word in turn keeps the numbers of long games in 16 bits.
        bool has_second = WORDLE_PROBES_FROM > 1 || wordle_found.count > 1;
        node = (wordle_node)(wordle_found.first[rows % 2 && has_second] + WORDLE_PROBE);
        for (const wordle_row *above = wordle_rows; above != row; above++) {
            if (above->node == node) node = (wordle_node)(node + WORDLE_PROBE);
        }
    }
    wordle_known++;
    return row->node = node;
}

WORDLE_FLAT bool wordle_is_node(wordle_node node) { return node % WORDLE_PROBE < WORDLE_WORD_COUNT; }

// How many rows come before `node`. If it is not in the latest game, one is played for its word.
WORDLE_APART uint8_t wordle_reach(wordle_node node) {
    static uint8_t answer[WORDLE_LENGTH];
    uint8_t rows;
    wordle_row *row = wordle_rows;
    for (rows = 0; rows < wordle_known; rows++, row++) {
        if (row->node == node) return rows;
    }
    wordle_spell(node % WORDLE_PROBE, answer);
    for (rows = 0, row = wordle_rows; wordle_settle(rows) != node; rows++, row++) {
        row->pattern = wordle_colours(row->guess, answer);
        if (row->pattern == WORDLE_ALL_GREEN) break;
    }
    return rows;
}

// Makes wordle_found describe `node`. Returns false if it is off the tree.
WORDLE_APART bool wordle_visit(wordle_node node) {
    if (!wordle_is_node(node)) return false;
    uint8_t rows = wordle_reach(node);
    if (wordle_found.count == 0 || (uint8_t)(rows + 1) != wordle_known) wordle_settle(rows);
    return true;
}

// The index of the word to play at a node, or WORDLE_NONE.
WORDLE_APART wordle_node wordle_played_at(wordle_node node) {
    if (node < WORDLE_WORD_COUNT) return node;
    return wordle_visit(node) ? wordle_found.guess : WORDLE_NONE;
}

// ---- Playing ----

// The start of a game.
static inline wordle_node wordle_start(void) { return WORDLE_START; }

// Writes the word to play at `node`, in UTF-8 with a final zero, and returns `word`.
static inline char *wordle_word(wordle_node node, char word[WORDLE_WORD_BYTES]) {
    word[0] = '\0';
    if (!wordle_is_node(node)) return word;
    wordle_spell(wordle_played_at(node), wordle_letters_in(word));
    return wordle_to_utf8(word);
}

// The node after `pattern`, or WORDLE_NONE if no word fits. Test for WORDLE_ALL_GREEN first:
// a win has no node.
static inline wordle_node wordle_follow(wordle_node node, wordle_pattern pattern) {
    if (!wordle_is_node(node) || pattern >= WORDLE_ALL_GREEN) return WORDLE_NONE;
    uint8_t rows = wordle_reach(node);
    wordle_rows[rows].pattern = (wordle_shown)pattern;
    return wordle_settle((uint8_t)(rows + 1));
}

// Whether the word is played only to learn more: it is none of the words left.
static inline bool wordle_is_probe(wordle_node node) { return node >= WORDLE_WORD_COUNT; }

// Whether the word is on the answer list.
static inline bool wordle_is_listed(wordle_node node) {
    wordle_node word = wordle_played_at(node);
    return word < WORDLE_WORD_COUNT && wordle_is_answer(word);
}

// How many listed answers fit the clues.
static inline wordle_node wordle_candidate_count(wordle_node node) {
    return wordle_visit(node) ? wordle_found.listed : 0;
}

// How many words fit the clues, of all that the tree wins.
static inline wordle_node wordle_left_count(wordle_node node) {
    return wordle_visit(node) ? wordle_found.count : 0;
}

// The words left at `node`, one by one, as the nodes that win them. Start with WORDLE_NONE for
// `previous`, and stop when it comes back.
static inline wordle_node wordle_next_left(wordle_node node, wordle_node previous) {
    wordle_node from = previous >= WORDLE_NONE ? 0 : (wordle_node)(previous + 1u);
    if (!wordle_is_node(node) || from == WORDLE_WORD_COUNT) return WORDLE_NONE;
    return wordle_scan(wordle_rows + wordle_reach(node), from, false);
}
